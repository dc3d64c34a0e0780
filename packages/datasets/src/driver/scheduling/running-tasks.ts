import { setMaxListeners } from "node:events";
import type { Task } from "./job.js";

/** How long a cancelled task has to stop before its executor is replaced. */
const ABORT_GRACE_MS = 5000;

/** The attempts that executors have been sent and have not answered, and the means to stop them. */
export class RunningTasks {
  readonly #tasks = new Map<Task, { readonly controller: AbortController; deadline?: NodeJS.Timeout }>();
  readonly #controllers = new WeakMap<object, AbortController>();

  constructor(private readonly onForgotten: (task: Task) => void) {}

  /** Unless it may be stopped `alone`, a task shares its signal with its job or map stage: one each would be costly. */
  add(task: Task, alone: boolean): AbortSignal {
    const owner = alone ? task : (task.job ?? task.stage);
    let controller = this.#controllers.get(owner);
    if (!controller || controller.signal.aborted) {
      controller = new AbortController();
      setMaxListeners(0, controller.signal);
      this.#controllers.set(owner, controller);
    }
    this.#tasks.set(task, { controller });
    return controller.signal;
  }

  has(task: Task): boolean {
    return this.#tasks.has(task);
  }

  /** `overdue` is called if the task does not end soon. */
  abort(task: Task, overdue?: () => void): void {
    const running = this.#tasks.get(task);
    running?.controller.abort();
    if (running && overdue) running.deadline = setTimeout(overdue, ABORT_GRACE_MS).unref();
  }

  forget(task: Task): void {
    clearTimeout(this.#tasks.get(task)?.deadline);
    if (this.#tasks.delete(task)) this.onForgotten(task);
  }

  /** In the order that they were sent. */
  on(executor: string): Task[] {
    return [...this.#tasks.keys()].filter((task) => task.executor === executor);
  }

  abandonAll(): void {
    for (const task of this.#tasks.keys()) {
      this.abort(task);
      this.forget(task);
    }
  }
}
