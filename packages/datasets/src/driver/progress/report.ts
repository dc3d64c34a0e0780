import { channel } from "node:diagnostics_channel";
import type { TaskSuccess } from "../../executor/messages.js";
import type { StagePlan } from "../../plan/stages.js";
import type { Task } from "../scheduling/job.js";

/** How `heddle run --report` hears of a script's contexts. */
const listeners = channel("heddle:report");

const newFigures = ({ name, partitions }: StagePlan) => ({
  name,
  startedAt: new Date(),
  durationMs: 0,
  partitions,
  finishedTasks: 0,
  taskMs: 0,
  slowestTaskMs: 0,
  shuffledRecords: 0,
  shuffledBytes: 0,
  spilledBytes: 0,
  retries: 0,
  speculativeCopies: 0,
});

type Figures = ReturnType<typeof newFigures>;

/** What a context's jobs have done. Stages are recorded only if someone listens, as a script can run any number. */
export class Report {
  readonly #counters = new Map<string, number>();
  readonly #stages: Figures[] = [];
  readonly #open = new WeakMap<StagePlan, { readonly figures: Figures; readonly tried: Set<number> }>();

  /** Adds to a named total, such as `skippedRecords`. */
  count(name: string, amount: number): void {
    this.#counters.set(name, (this.#counters.get(name) ?? 0) + amount);
  }

  publish(): void {
    listeners.publish(this);
  }

  launched({ stage, partition, isCopy }: Task): void {
    if (!listeners.hasSubscribers) return;
    let entry = this.#open.get(stage);
    if (!entry) {
      entry = { figures: newFigures(stage), tried: new Set() };
      this.#open.set(stage, entry);
      this.#stages.push(entry.figures);
    }
    if (isCopy) entry.figures.speculativeCopies++;
    else if (entry.tried.has(partition)) entry.figures.retries++;
    entry.tried.add(partition);
  }

  /** An attempt that was still wanted has ended, with `success` or without. */
  ended({ stage }: Task, success: TaskSuccess | undefined): void {
    const figures = this.#open.get(stage)?.figures;
    if (!figures) return;
    figures.durationMs = Date.now() - figures.startedAt.getTime();
    if (!success) return;
    figures.finishedTasks++;
    figures.taskMs += success.tookMs;
    figures.slowestTaskMs = Math.max(figures.slowestTaskMs, Math.round(success.tookMs));
    figures.shuffledRecords += success.shuffledRecords ?? 0;
    figures.shuffledBytes += success.output?.bytes ?? 0;
    figures.spilledBytes += success.spilledBytes ?? 0;
  }

  toJSON() {
    return {
      counters: Object.fromEntries(this.#counters),
      stages: this.#stages.map((figures) => ({ ...figures, taskMs: Math.round(figures.taskMs) })),
    };
  }
}
