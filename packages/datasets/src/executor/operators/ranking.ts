import { invert, KeyList, type Keys } from "../../records/keys/key-list.js";
import { KeyWriter } from "../../records/keys/key-writer.js";
import { compareKeys, compareWords } from "../../records/keys/order.js";
import { byKey } from "../../records/keys/sorting.js";

type Entry = readonly [key: unknown, record: unknown];

const MIN_SLACK = 64;

/** Fills `rows` with the positions of keys that come before a bound, if there is one, and returns how many it found. */
function findBetter(
  { count, words, offsets }: Keys,
  from: number,
  bound: Int32Array,
  size: number,
  sign: number,
  rows: Int32Array,
): number {
  let found = 0;
  for (let row = from; row < count && found < rows.length; row++) {
    rows[found] = row;
    found += Number(size === 0 || sign * compareWords(words, offsets[row]!, offsets[row + 1]!, bound, 0, size) < 0);
  }
  return found;
}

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
    if (this.#worst === undefined || this.#sign * compareKeys(key, this.#worst[0]) < 0) this.addAll([[key, record]]);
  }

  addAll(entries: readonly unknown[]): void {
    for (const entry of entries as readonly Entry[])
      if (this.#entries.push(entry) > 2 * this.#count + MIN_SLACK) this.best();
  }

  /** The positions of the keys that might be kept, a few at a time. Add those before asking for more. */
  *contenders(keys: Keys): Generator<Int32Array> {
    const rows = new Int32Array(Math.min(keys.count, this.#count + MIN_SLACK));
    for (let next = 0; next < keys.count; next = rows.at(-1)! + 1) {
      const worst = new KeyWriter();
      if (this.#worst) worst.append(this.#worst[0]);
      const count = findBetter(keys, next, worst.words, worst.size, this.#sign, rows);
      yield rows.subarray(0, count);
      if (count < rows.length) return;
    }
  }

  best(): readonly Entry[] {
    const [entries, keys] = [this.#entries, new KeyList()];
    // A single key is compared with nothing, and so may be anything.
    if (entries.length > 1) {
      for (const [key] of entries) {
        keys.append(key);
        keys.commit();
      }
      if (this.#sign < 0) invert(keys);
      this.#entries = Array.from(byKey(keys, false).order.subarray(0, this.#count), (at) => entries[at]!);
    }
    this.#worst = this.#entries[this.#count - 1];
    return this.#entries;
  }
}
