import type { WorkStage, WorkTotals } from "@heddle/runtime";
import { RecentTimes } from "../tracker/recent-times.js";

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

  constructor(
    readonly id: number,
    readonly name: string,
    readonly parents: readonly number[],
  ) {}

  describe(runningTasks: number): WorkStage {
    const { id, name, parents, startedAt, endedAt, slowestTaskMs, totals } = this;
    const medianTaskMs = this.times.count > 0 ? this.times.medianMs : 0;
    const state = this.#stateWith(runningTasks);
    return { id, name, parents, state, startedAt, endedAt, runningTasks, medianTaskMs, slowestTaskMs, totals };
  }

  #stateWith(runningTasks: number): WorkStage["state"] {
    if (this.totals.finishedTasks >= this.totals.tasks) return "done";
    if (this.jobs === 0) return this.failed ? "failed" : "stopped";
    return runningTasks > 0 ? "running" : "waiting";
  }
}
