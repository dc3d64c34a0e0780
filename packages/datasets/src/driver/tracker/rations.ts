import type { Quota } from "@heddle/storage/internal";

/**
 * Counts the tasks that use each thing that has a quota. A task takes its place in all its quotas at once, so none holds
 * one while it waits for another.
 */
export class Rations<Task> {
  readonly #used = new Map<string, number>();
  readonly #held = new Map<Task, ReadonlySet<string>>();

  /** How many more tasks with these quotas may start. */
  roomFor(quotas: readonly Quota[] = []): number {
    return Math.max(0, Math.min(...quotas.map(({ key, tasks }) => tasks - (this.#used.get(key) ?? 0))));
  }

  take(task: Task, quotas: readonly Quota[] = []): void {
    if (quotas.length === 0) return;
    const keys = new Set(quotas.map(({ key }) => key));
    this.#held.set(task, keys);
    this.#add(keys, 1);
  }

  giveBack(task: Task): void {
    this.#add(this.#held.get(task) ?? [], -1);
    this.#held.delete(task);
  }

  #add(keys: Iterable<string>, count: number): void {
    for (const key of keys) this.#used.set(key, (this.#used.get(key) ?? 0) + count);
  }
}
