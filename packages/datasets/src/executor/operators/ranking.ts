import type { Keys } from "../../records/keys/key-list.js";
import { KeyWriter } from "../../records/keys/key-writer.js";
import { compareKeys, compareWords } from "../../records/keys/order.js";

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

  add(key: unknown, record: unknown): void {
    if (this.#worst !== undefined && this.#sign * compareKeys(key, this.#worst[0]) >= 0) return;
    if (this.#entries.push([key, record]) > 2 * this.#count + MIN_SLACK) this.best();
  }

  addAll(entries: readonly unknown[]): void {
    for (const [key, record] of entries as readonly Entry[]) this.add(key, record);
  }

  /** The positions of the keys that might be kept, a few at a time. Add those before asking for more. */
  *contenders({ count, words, offsets }: Keys): Generator<Int32Array> {
    for (let row = 0; row < count; ) {
      const worst = new KeyWriter();
      if (this.#worst) worst.append(this.#worst[0]);
      const rows: number[] = [];
      for (; row < count && rows.length <= this.#count + MIN_SLACK; row++) {
        const order = compareWords(words, offsets[row]!, offsets[row + 1]!, worst.words, 0, worst.size);
        if (worst.size === 0 || this.#sign * order < 0) rows.push(row);
      }
      yield new Int32Array(rows);
    }
  }

  best(): readonly Entry[] {
    this.#entries = this.#entries.sort((a, b) => this.#sign * compareKeys(a[0], b[0])).slice(0, this.#count);
    this.#worst = this.#entries[this.#count - 1];
    return this.#entries;
  }
}
