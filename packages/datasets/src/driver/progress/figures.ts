import type { WorkTotals } from "@heddle/runtime";
import type { TaskSuccess } from "../../executor/messages.js";
import { RecentTimes } from "../tracker/recent-times.js";
import type { StepFigures } from "./steps.js";

export type Totals = { -readonly [Key in keyof WorkTotals]: number };

export const noTotals = (): Totals => ({
  tasks: 0,
  finishedTasks: 0,
  failedAttempts: 0,
  taskMs: 0,
  shuffledRecords: 0,
  shuffledBytes: 0,
  spilledBytes: 0,
  cachedBytes: 0,
  cacheHits: 0,
  cacheMisses: 0,
});

export function sumOf(all: readonly WorkTotals[]): Totals {
  const sum = noTotals();
  for (const key of Object.keys(sum) as (keyof Totals)[]) for (const totals of all) sum[key] += totals[key];
  return sum;
}

/** How a stage is doing. It does not refer to its plan, which would keep executors from deleting its shuffle. */
export class StageFigures {
  readonly totals = noTotals();
  readonly times = new RecentTimes();
  /** How many unfinished jobs need it. */
  jobs = 0;
  failed = false;
  startedAt = 0;
  endedAt = 0;
  slowestTaskMs = 0;
  retries = 0;
  speculativeCopies = 0;

  constructor(
    readonly name: string,
    readonly partitions: number,
    readonly steps: StepFigures,
  ) {}

  get isDone(): boolean {
    return this.totals.finishedTasks >= this.totals.tasks;
  }

  launched({ isCopy, retry }: { readonly isCopy: boolean; readonly retry?: object }): void {
    this.startedAt ||= Date.now();
    if (isCopy) this.speculativeCopies++;
    if (retry) this.retries++;
  }

  succeeded({ tookMs, shuffledRecords = 0, spilledBytes = 0, output, cached }: TaskSuccess): void {
    const { totals } = this;
    totals.finishedTasks = Math.min(totals.finishedTasks + 1, totals.tasks);
    totals.taskMs += tookMs;
    totals.shuffledRecords += shuffledRecords;
    totals.shuffledBytes += output?.bytes ?? 0;
    totals.spilledBytes += spilledBytes;
    for (const [, , addedBytes] of cached) {
      totals[addedBytes === undefined ? "cacheHits" : "cacheMisses"]++;
      totals.cachedBytes += addedBytes ?? 0;
    }
    this.times.add(tookMs);
    this.slowestTaskMs = Math.max(this.slowestTaskMs, tookMs);
  }
}
