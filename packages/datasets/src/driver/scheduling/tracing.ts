import type { TaskSet, Tracer } from "@heddle/runtime";
import type { Holdings } from "./holdings.js";
import type { Job, Task } from "./job.js";
import type { StageRun } from "./stage-run.js";

interface Traced {
  readonly set: TaskSet;
  /** Any task beyond these only makes again what was lost, which is the cluster's doing and not the job's work. */
  left: number;
}

/** Tells a tracer which tasks become ready, and for how long each occupies its executor. */
export class Tracing {
  /** By job for a result stage, and otherwise by stage. */
  readonly #sets = new WeakMap<object, Traced>();
  #open = new Set<TaskSet>();
  /** Each executor's unanswered tasks. The first has had the executor since the one before it ended. */
  readonly #lanes = new Map<string, Set<Task>>();

  constructor(
    private readonly tracer: Tracer,
    private readonly holdings: Holdings,
  ) {}

  /** Call with all that can run, before any of its tasks is launched. */
  ready(runnable: readonly { readonly stage: StageRun; readonly job: Job | undefined }[]): void {
    const open = new Set(runnable.flatMap(({ stage, job }) => this.#sets.get(job ?? stage)?.set ?? []));
    for (const set of [...this.#open, ...open]) set.isOpen = open.has(set);
    this.#open = open;
    for (const { stage, job } of runnable) {
      if (this.#sets.has(job ?? stage)) continue;
      const set = this.tracer.stages.open({ gang: false, shuffle: !job, once: !stage.repeatable });
      this.#sets.set(job ?? stage, { set, left: job?.partitions.length ?? stage.partitions });
      open.add(set);
      if (this.holdings.caches.size > 0) this.tracer.note({ cache: true });
    }
  }

  launched(task: Task): void {
    const lane = this.#lanes.get(task.executor) ?? new Set();
    this.#lanes.set(task.executor, lane.add(task));
    this.tracer.working(task.executor);
    if (lane.size === 1) this.#begin(task);
  }

  /** Does nothing for a task that has been said to have ended. */
  ended(task: Task, hasSucceeded: boolean): void {
    const { executor } = task;
    const lane = this.#lanes.get(executor);
    const [first] = lane ?? [];
    if (!first || !lane?.delete(task)) return;
    const running = this.#tracedOf(first)?.set.running;
    const [beganAt, traced] = [running?.get(executor), this.#tracedOf(task)];
    running?.delete(executor);
    if (hasSucceeded && traced && beganAt !== undefined) traced.set.add(beganAt, Number(traced.left-- > 0));
    if (this.holdings.hasValues(executor)) this.tracer.note({ fragile: true });
    const [next] = lane;
    if (next) this.#begin(next);
    else this.#lanes.delete(executor);
  }

  #tracedOf({ job, stage }: Task): Traced | undefined {
    return this.#sets.get(job ?? stage);
  }

  #begin(task: Task): void {
    if (!this.tracer.stages.isInGang(task.executor))
      this.#tracedOf(task)?.set.running.set(task.executor, performance.now());
  }
}
