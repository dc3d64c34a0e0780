import { channel } from "node:diagnostics_channel";
import type { ProgressEvent, ProgressReader, Reuse } from "./events.js";
import type { StageFigures } from "./figures.js";

/** How `heddle run --report` hears of a script's contexts: when each opens, and again when it closes. */
const listeners = channel("heddle:report");

/** What a context's jobs have done. Stages are kept only if someone listens, as a script can run any number. */
export class Report implements ProgressReader {
  readonly #counters: Record<string, number> = {};
  readonly #reuse: Reuse[] = [];
  readonly #stages = new Set<StageFigures>();

  constructor() {
    listeners.publish(this);
  }

  read(event: ProgressEvent): void {
    if (event.kind === "launched" && listeners.hasSubscribers) this.#stages.add(event.task.stage.figures);
    else if (event.kind === "counted") this.#counters[event.name] = (this.#counters[event.name] ?? 0) + event.amount;
    else if (event.kind === "reused" && listeners.hasSubscribers) this.#reuse.push(event.reuse);
    else if (event.kind === "closed") listeners.publish(this);
  }

  toJSON() {
    const stages = [...this.#stages].map(({ totals, ...stage }) => ({
      name: stage.name,
      startedAt: new Date(stage.startedAt),
      durationMs: Math.max(0, stage.endedAt - stage.startedAt),
      partitions: stage.partitions,
      finishedTasks: stage.times.count,
      taskMs: Math.round(totals.taskMs),
      slowestTaskMs: Math.round(stage.slowestTaskMs),
      shuffledRecords: totals.shuffledRecords,
      shuffledBytes: totals.shuffledBytes,
      spilledBytes: totals.spilledBytes,
      retries: stage.retries,
      speculativeCopies: stage.speculativeCopies,
      steps: stage.steps.all,
    }));
    return { counters: this.#counters, stages, reuse: this.#reuse };
  }
}
