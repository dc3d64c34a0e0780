import type { TaskSet, TrackedStage } from "./task-set.js";

/** One job's claim on the executors. A map stage that several jobs need is counted for the oldest. */
export class Turn<Stage extends TrackedStage<Stage>, Job> {
  /** Its sets that can run, in the order in which it would have them run. `job` is set for its result stage. */
  runnable: { readonly set: TaskSet<Stage>; readonly job: Job | undefined }[] = [];
  /** How much executors' time it has had, counted from where the others stood when it came. */
  servedMs: number;

  constructor(
    readonly results: TaskSet<Stage>,
    others: Iterable<Turn<Stage, Job>>,
  ) {
    const least = Array.from(others).reduce((least, { servedMs }) => Math.min(least, servedMs), Infinity);
    this.servedMs = least === Infinity ? 0 : least;
  }

  get running(): number {
    return this.runnable.reduce((sum, { set }) => sum + set.running.size, 0);
  }
}

/** A free executor goes to the job that has fewest at work, and of those to the one that has had least. */
export const byNeed = (a: { running: number; servedMs: number }, b: typeof a): number =>
  a.running - b.running || a.servedMs - b.servedMs;
