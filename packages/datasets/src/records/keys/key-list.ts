import { KeyWriter } from "./key-writer.js";
import { compareWords } from "./order.js";

/** Encoded keys, side by side: key `i` is `words[offsets[i]]` up to `words[offsets[i + 1]]`. */
export interface Keys {
  readonly count: number;
  readonly words: Int32Array;
  readonly offsets: Int32Array;
}

/** Notes where each of some keys ends, if they follow each other from `start` on, and returns the last end. */
export function measureKeys(
  offsets: Int32Array,
  rows: Int32Array,
  ends: Int32Array,
  at: number,
  start: number,
): number {
  let end = start;
  for (let i = 0; i < rows.length; i++) {
    end += offsets[rows[i]! + 1]! - offsets[rows[i]!]!;
    ends[at + i] = end;
  }
  return end;
}

export function gatherKeys(
  words: Int32Array,
  offsets: Int32Array,
  rows: Int32Array,
  target: Int32Array,
  start: number,
): void {
  for (let i = 0, at = start; i < rows.length; i++) {
    const end = offsets[rows[i]! + 1]!;
    for (let word = offsets[rows[i]!]!; word < end; word++) target[at++] = words[word]!;
  }
}

/** Keys under construction. What is written becomes the next key on `commit`. */
export class KeyList extends KeyWriter implements Keys {
  count = 0;
  offsets: Int32Array = new Int32Array(64);

  commit(): void {
    if (++this.count === this.offsets.length) {
      const larger = new Int32Array(this.count * 2);
      larger.set(this.offsets);
      this.offsets = larger;
    }
    this.offsets[this.count] = this.size;
  }

  /** Adds some of another list's keys. */
  gather({ words, offsets }: Keys, rows: Int32Array): void {
    if (this.count + rows.length >= this.offsets.length) {
      const larger = new Int32Array(2 * (this.count + rows.length) + 1);
      larger.set(this.offsets);
      this.offsets = larger;
    }
    const size = measureKeys(offsets, rows, this.offsets, this.count + 1, this.size);
    this.reserve(size - this.size);
    gatherKeys(words, offsets, rows, this.words, this.size);
    this.count += rows.length;
    this.size = size;
  }

  clear(): void {
    this.count = this.size = 0;
  }
}

/** How many of the sorted `keys` are less than `bound`, or with `orEqual` are not more. */
export function countBelow({ count, words, offsets }: Keys, bound: Int32Array, orEqual = false): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareWords(words, offsets[middle]!, offsets[middle + 1]!, bound, 0, bound.length) < Number(orEqual))
      low = middle + 1;
    else high = middle;
  }
  return low;
}
