import type { StagePlan } from "../../plan/stages.js";
import { messageOf } from "../progress/failures.js";
import type { Task } from "./job.js";

interface History {
  /** The partitions that have been launched, each with why its last attempt failed, if it did. */
  readonly tried: Map<number, Error | undefined>;
  /** When lost work was last announced, by the tracker's count of changes among executors. */
  epoch?: number;
}

/** Puts into words each task that is run again. */
export class Retries {
  /** Jobs share a map stage's tasks, and each has its own of a result stage. */
  readonly #histories = new WeakMap<StagePlan | NonNullable<Task["job"]>, History>();

  failed(task: Task, cause: Error): void {
    this.#historyOf(task).tried.set(task.partition, cause);
  }

  /** No job waits for the task any more, so the next to want it starts afresh. */
  abandoned(task: Task): void {
    this.#historyOf(task).tried.delete(task.partition);
  }

  /** What to say of a task that is being launched. An executor takes many tasks with it, which get one line. */
  announce(task: Task, epoch: number): string | undefined {
    const { stage, partition, isCopy } = task;
    const history = this.#historyOf(task);
    const [isRetry, cause] = [history.tried.has(partition), history.tried.get(partition)];
    history.tried.set(partition, undefined);
    if (!isRetry || isCopy) return undefined;
    if (cause) return `Retrying partition ${partition} of ${stage.name}, after: ${messageOf(cause).split("\n")[0]}`;
    if (history.epoch === epoch) return undefined;
    history.epoch = epoch;
    return `Retrying the tasks of ${stage.name} that were lost with an executor, from partition ${partition}.`;
  }

  #historyOf({ job, stage }: Task): History {
    const history = this.#histories.get(job ?? stage) ?? { tried: new Map() };
    this.#histories.set(job ?? stage, history);
    return history;
  }
}
