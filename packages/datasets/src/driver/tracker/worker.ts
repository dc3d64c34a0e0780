import type { Slot } from "./pending-tasks.js";

/** An executor as the tracker sees it. */
export class Worker<Task> implements Slot {
  /** `draining` takes no tasks; what `unreachable` has written is also given up. */
  state: "ready" | "draining" | "unreachable" = "ready";
  stalled = false;
  /** In the order that they run in. */
  readonly tasks = new Set<Task>();
  readonly streams = new Set<Task>();

  constructor(
    readonly id: string,
    readonly host: string,
  ) {}

  get load(): number {
    return this.tasks.size + 2 * this.streams.size;
  }
}
