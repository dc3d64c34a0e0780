import { gatherShifted, isRange } from "../columns/gathering.js";
import { KeyWriter } from "./key-writer.js";
import { compareWords } from "./order.js";

/** Encoded keys, side by side: key `i` is `words[offsets[i]]` up to `words[offsets[i + 1]]`. */
export interface Keys {
  readonly count: number;
  readonly words: Int32Array;
  readonly offsets: Int32Array;
}

/** Copies some keys to where the first of `ends` says, notes where each then ends, and returns the last of those. */
function gatherEach(
  words: Int32Array,
  offsets: Int32Array,
  rows: Int32Array,
  target: Int32Array,
  ends: Int32Array,
): number {
  let at = ends[0]!;
  for (let i = 0; i < rows.length; i++) {
    for (let word = offsets[rows[i]!]!, end = offsets[rows[i]! + 1]!; word < end; word++) target[at++] = words[word]!;
    ends[i + 1] = at;
  }
  return at;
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

  /** Adds some of another list's keys, each at most once. */
  gather({ count, words, offsets }: Keys, rows: Int32Array): void {
    if (this.count + rows.length >= this.offsets.length) {
      const larger = new Int32Array(2 * (this.count + rows.length) + 1);
      larger.set(this.offsets);
      this.offsets = larger;
    }
    if (!isRange(rows)) {
      this.reserve(offsets[count]!);
      this.size = gatherEach(words, offsets, rows, this.words, this.offsets.subarray(this.count));
      this.count += rows.length;
      return;
    }
    const [start, end] = [offsets[rows[0]!]!, offsets[rows[0]! + rows.length]!];
    this.reserve(end - start);
    this.words.set(words.subarray(start, end), this.size);
    gatherShifted(offsets.subarray(1), rows, this.size - start, this.offsets, this.count + 1);
    this.count += rows.length;
    this.size += end - start;
  }

  clear(): void {
    this.count = this.size = 0;
  }
}

/** Reverses the order of the keys, in place. */
export function invert({ count, words, offsets }: Keys): void {
  for (let at = offsets[count]!; at-- > 0; ) words[at] = ~words[at]!;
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
