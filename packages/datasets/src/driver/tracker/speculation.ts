import type { TrackedTask } from "./commands.js";
import type { TaskSet, TrackedStage } from "./task-set.js";
import type { Worker } from "./worker.js";

/** A straggler has run this many times as long as its stage's median task, and at least this long. */
const SLOWNESS = 3;
export const MIN_STRAGGLER_MS = 1000;
export const stragglerMs = (medianMs: number): number => Math.max(MIN_STRAGGLER_MS, SLOWNESS * medianMs);
/** Work stops waiting for an executor that is still busy with a dismissed task after this long. */
const STALLED_AFTER_MS = 1000;
/** Replacing the executor costs its cache and its shuffle output, so that is put off for much longer. */
const EVICT_AFTER_MS = 60_000;

/** The tracker's knowledge of slow tasks: which may get a copy, which are racing, and which have lost. */
export class Speculation<Stage extends TrackedStage<Stage>, Task extends TrackedTask<Stage, unknown>> {
  /** When each task that may yet get a copy was launched, oldest first. */
  readonly #launched = new Map<Task, number>();
  readonly #rivals = new Map<Task, Task>();
  /** Dismissed tasks that have not ended, and since when. */
  readonly #losers = new Map<Task, number | undefined>();
  #wakeAt = Number.POSITIVE_INFINITY;

  watch(task: Task, now: number): void {
    this.#launched.set(task, now);
  }

  race(original: Task, copy: Task): void {
    this.#launched.delete(original);
    this.#rivals.set(original, copy).set(copy, original);
  }

  /** Forgets a task, and returns the rival that runs on. */
  end(task: Task): Task | undefined {
    const rival = this.#rivals.get(task);
    for (const known of [this.#launched, this.#rivals, this.#losers]) known.delete(task);
    if (rival) this.#rivals.delete(rival);
    return rival;
  }

  rivalOf(task: Task): Task | undefined {
    return this.#rivals.get(task);
  }

  dismiss(task: Task): void {
    this.#losers.set(task, undefined);
  }

  /** The executors that losers hold up, and those among them that are now to be given up. */
  stalls(now: number): { stalled: Set<string>; hopeless: Set<string> } {
    const [stalled, hopeless] = [new Set<string>(), new Set<string>()];
    for (const [task, since = now] of this.#losers) {
      this.#losers.set(task, since);
      if (this.#isDue(since + STALLED_AFTER_MS, now)) stalled.add(task.executor);
      if (this.#isDue(since + EVICT_AFTER_MS, now)) hopeless.add(task.executor);
    }
    return { stalled, hopeless };
  }

  /** Stragglers of `set`, each with an idle executor for its copy. The caller launches each before it takes the next. */
  *stragglers(
    set: TaskSet<Stage>,
    setOf: (task: Task) => TaskSet<Stage> | undefined,
    ready: readonly Worker<Task>[],
    now: number,
  ): Generator<readonly [Task, Worker<Task>]> {
    if (2 * set.done.size < set.partitions.length || !ready.some((worker) => worker.load === 0)) return;
    const patience = stragglerMs(set.medianMs);
    for (const [task, launched] of this.#launched) {
      if (setOf(task) !== set) continue;
      if (!this.#isDue(launched + patience, now)) return;
      // A copy of a task that reads a cache would have to compute what is cached.
      if (set.stage.trace(task.partition).executors.length > 0) continue;
      const failedOn = set.failures.get(task.partition) ?? [];
      const idle = ready.filter(({ id, load }) => load === 0 && !failedOn.includes(id));
      const slowHost = ready.find(({ id }) => id === task.executor)?.host;
      const worker = idle.find(({ host }) => host !== slowHost) ?? idle[0];
      if (worker) yield [task, worker];
    }
  }

  /** The earliest time that was found not to have come yet, since the last call. */
  takeWakeAt(): number {
    const wakeAt = this.#wakeAt;
    this.#wakeAt = Number.POSITIVE_INFINITY;
    return wakeAt;
  }

  #isDue(time: number, now: number): boolean {
    if (time > now) this.#wakeAt = Math.min(this.#wakeAt, time);
    return time <= now;
  }
}
