import type { Quota } from "@heddle/storage/internal";
import { PendingTasks, type Placement, type Slot } from "./pending-tasks.js";
import { RecentTimes } from "./recent-times.js";

/** Tasks this short spend more time on the round trip than on their work. */
const QUICK_TASK_MS = 2;
const TASKS_TO_JUDGE_BY = 8;

export interface TrackedStage<Self> {
  readonly partitions: number;
  readonly parents: readonly Self[];
  /** Whether a task may run twice at once. */
  readonly copyable: boolean;
  /** Whether a task may run again after it may have had effects. */
  readonly repeatable: boolean;
  /** Those that each of its tasks counts against. */
  readonly quotas?: readonly Quota[];
  trace(partition: number): Placement;
}

/** The tasks of a map stage, or those of a result stage that one job wants, and how far they have got. */
export class TaskSet<Stage extends TrackedStage<Stage>> {
  /** The executor on which each finished partition ran. */
  readonly done = new Map<number, string>();
  readonly running = new Set<number>();
  /** For each partition, the executors of the attempts that it has spent. */
  readonly failures = new Map<number, string[]>();
  /** The partitions that have been launched, each with why its last attempt failed, if it did. */
  readonly tried = new Map<number, Error | undefined>();
  readonly fetchFailures = new Map<number, number>();
  /** The tracker's count of changes among executors, when this set last took them into account. */
  epoch = -1;
  #pending: PendingTasks | undefined;
  #stalled: readonly string[] = [];
  readonly #times = new RecentTimes();
  #recentMs = 0;

  constructor(
    readonly stage: Stage,
    readonly partitions: readonly number[],
  ) {}

  get isComplete(): boolean {
    return this.done.size === this.partitions.length;
  }

  get isQuick(): boolean {
    return this.#times.count >= TASKS_TO_JUDGE_BY && this.#recentMs < QUICK_TASK_MS;
  }

  /** Whether its tasks may queue on an executor. One that is lost there must be safe to run again. */
  get canGoAhead(): boolean {
    return this.isQuick && this.stage.repeatable;
  }

  /** Of the latest tasks to finish. */
  get medianMs(): number {
    return this.#times.medianMs;
  }

  /** Arranged on first use, when the stages before have run and so it is known what is cached where. */
  pending(slots: readonly Slot[], now: number, expectedHosts: () => readonly string[]): PendingTasks {
    if (!this.#pending) {
      this.#pending = new PendingTasks(slots, now, expectedHosts());
      this.#stalled = slots.filter((slot) => slot.stalled).map((slot) => slot.id);
      for (const partition of this.partitions) {
        if (!this.done.has(partition)) this.requeue(partition);
      }
    }
    return this.#pending;
  }

  requeue(partition: number): void {
    if (!this.#pending || this.running.has(partition)) return;
    let placement = this.stage.trace(partition);
    // Computing a cached partition again is better than waiting for an executor that may be stuck for good.
    if (this.#stalled.length > 0 && !placement.pinned)
      placement = { ...placement, executors: placement.executors.filter((id) => !this.#stalled.includes(id)) };
    this.#pending.add(partition, placement, this.failures.get(partition) ?? []);
  }

  catchUp(epoch: number): void {
    if (this.epoch !== epoch) this.rearrange();
    this.epoch = epoch;
  }

  rearrange(): void {
    this.#pending = undefined;
  }

  finish(partition: number, executor: string, tookMs: number): void {
    this.done.set(partition, executor);
    this.#times.add(tookMs);
    this.#recentMs += (tookMs - this.#recentMs) / Math.min(this.#times.count, TASKS_TO_JUDGE_BY);
  }

  /** No job needs the set any more. A later one starts with all its attempts. */
  rest(): void {
    this.failures.clear();
    this.fetchFailures.clear();
    for (const partition of this.tried.keys()) if (!this.done.has(partition)) this.tried.delete(partition);
    this.rearrange();
  }
}
