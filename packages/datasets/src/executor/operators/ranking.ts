import { compareKeys } from "../../records/keys/order.js";

type Entry = readonly [key: unknown, record: unknown];

const MIN_SLACK = 64;

/** Keeps the first `count` entries in order of key; of equal keys, those that came first. */
export class Ranking {
  readonly #count: number;
  readonly #sign: number;
  #entries: Entry[] = [];
  /** The last of the best, once there are enough. Most entries cost one comparison with it. */
  #worst: Entry | undefined;

  constructor(count: number, descending: boolean) {
    this.#count = count;
    this.#sign = descending ? -1 : 1;
  }

  addAll(entries: readonly unknown[]): void {
    for (const entry of entries as readonly Entry[]) {
      if (this.#worst !== undefined && this.#sign * compareKeys(entry[0], this.#worst[0]) >= 0) continue;
      if (this.#entries.push(entry) > 2 * this.#count + MIN_SLACK) this.best();
    }
  }

  best(): readonly Entry[] {
    this.#entries = this.#entries.sort((a, b) => this.#sign * compareKeys(a[0], b[0])).slice(0, this.#count);
    this.#worst = this.#entries[this.#count - 1];
    return this.#entries;
  }
}
