import type { ExecutorUse, PoolUse } from "../launcher.js";

/** A change is reported at once, since the script may go on to compute. Only a long run of them is thinned out. */
const PACE = { everyMs: 100, burst: 20 };
/** The count of waiting tasks changes with every task, and is only for metrics. */
const BACKLOG_EVERY_MS = 1000;
const TRAITS = ["use", "isFragile", "holdsData"] as const;

type Uses = ReadonlyMap<string, ExecutorUse>;
type Backlog = Omit<PoolUse, "changed">;

/** Decides what a launcher is told of a pool's use, and when. */
export class Reporter {
  #last = { uses: new Map() as Uses, waitingTasks: 0, unasked: 0, at: Number.NEGATIVE_INFINITY };
  #allowedAt = Number.NEGATIVE_INFINITY;

  /** The report to make now, or else the time at which to ask again. */
  next(uses: Uses, backlog: Backlog, now: number): PoolUse | number {
    const last = this.#last;
    const changed = new Map(
      [...uses].filter(([id, use]) => TRAITS.some((key) => last.uses.get(id)?.[key] !== use[key])),
    );
    const isNews = changed.size > 0 || Math.sign(backlog.waitingTasks) !== Math.sign(last.waitingTasks);
    const isSame = !isNews && backlog.waitingTasks === last.waitingTasks && backlog.unasked === last.unasked;
    const dueAt = isSame ? Number.POSITIVE_INFINITY : isNews ? this.#allowedAt : last.at + BACKLOG_EVERY_MS;
    if (now < dueAt) return dueAt;
    this.#allowedAt = Math.max(this.#allowedAt, now - PACE.burst * PACE.everyMs) + PACE.everyMs;
    this.#last = { uses, ...backlog, at: now };
    return { changed, ...backlog };
  }
}
