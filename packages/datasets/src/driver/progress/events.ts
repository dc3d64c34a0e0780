// The one stream of what a context's jobs do. The terminal, the report and the dashboard each read it.
import type { TaskSuccess } from "../../executor/messages.js";
import type { TrackedTask } from "../tracker/commands.js";
import type { StageFigures } from "./figures.js";

export interface ShownStage {
  readonly figures: StageFigures;
  readonly parents: readonly ShownStage[];
  /** A task's first split, as the input format describes it. */
  describe(partition: number): string | undefined;
}

export interface ShownJob {
  /** Each after those that it reads. The job wants `partitions` of the last. */
  readonly stages: readonly ShownStage[];
  readonly partitions: readonly number[];
  readonly streaming: boolean;
}

export type ShownTask = TrackedTask<ShownStage, ShownJob>;

/** What a `memoize` has found of earlier runs' work. */
export interface Reuse {
  readonly name: string;
  /** In order of computing. `before` names the operator that takes these. */
  readonly parts: readonly { readonly reused: number; readonly total: number; readonly before?: string }[];
  /** Why not all. */
  readonly reasons: readonly string[];
}

export type ProgressEvent =
  /** Why there are no executors yet. */
  | { readonly kind: "waiting"; readonly reason: string }
  | { readonly kind: "joined"; readonly id: string; readonly host: string }
  | { readonly kind: "lost"; readonly id: string; readonly error: Error }
  /** An idle executor has been given back, which is no fault. */
  | { readonly kind: "released"; readonly id: string }
  | { readonly kind: "submitted"; readonly job: ShownJob }
  /** The `error` is left out if the script itself cancelled the job. */
  | { readonly kind: "settled"; readonly job: ShownJob; readonly error?: unknown }
  /** `gaveUp`: its failure was the last allowed. `forgotten`: the driver has stopped waiting for it, however it ended. */
  | { readonly kind: "launched" | "gaveUp" | "forgotten"; readonly task: ShownTask }
  | { readonly kind: "succeeded"; readonly task: ShownTask; readonly success: TaskSuccess }
  | { readonly kind: "failed"; readonly task: ShownTask; readonly error: Error }
  /** Some of a stage's output has been lost with an executor. */
  | { readonly kind: "recounted"; readonly stage: ShownStage; readonly finishedTasks: number }
  | { readonly kind: "counted"; readonly name: "skippedRecords" | "guardedValues"; readonly amount: number }
  | { readonly kind: "reused"; readonly reuse: Reuse }
  | { readonly kind: "warning"; readonly message: string }
  /** What a task printed is about to be written. */
  | { readonly kind: "printing" }
  | { readonly kind: "closed" };

export interface ProgressReader {
  read(event: ProgressEvent): void;
}

/** Each makes one more reader for every context that this process opens. */
export const audience = new Set<() => ProgressReader>();

/** Adds each event to the figures of its stages, so that no reader need count, and then passes it on. */
export class Progress {
  readonly #readers: readonly ProgressReader[];

  constructor(readers: readonly ProgressReader[]) {
    this.#readers = [...readers, ...Array.from(audience, (readerFor) => readerFor())];
  }

  emit(event: ProgressEvent): void {
    this.#count(event);
    for (const reader of this.#readers) reader.read(event);
  }

  #count(event: ProgressEvent): void {
    switch (event.kind) {
      case "submitted":
        for (const stage of event.job.stages) {
          const { figures } = stage;
          figures.jobs++;
          if (stage === event.job.stages.at(-1)) figures.totals.tasks += event.job.partitions.length;
          else figures.totals.tasks = figures.partitions;
        }
        break;
      case "settled":
        for (const { figures } of event.job.stages) figures.jobs--;
        break;
      case "launched":
        event.task.stage.figures.launched(event.task);
        break;
      case "succeeded":
        event.task.stage.figures.succeeded(event.success);
        event.task.stage.figures.steps.add(event.task.partition, event.success.flows);
        break;
      case "failed":
        event.task.stage.figures.totals.failedAttempts++;
        break;
      case "gaveUp":
        event.task.stage.figures.failed = true;
        break;
      case "forgotten":
        event.task.stage.figures.endedAt = Date.now();
        break;
      case "recounted":
        event.stage.figures.totals.finishedTasks = event.finishedTasks;
    }
  }
}
