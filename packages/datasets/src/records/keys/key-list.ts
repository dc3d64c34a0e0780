import { KeyWriter } from "./key-writer.js";
import { compareWords } from "./order.js";

/** Encoded keys, side by side: key `i` is `words[offsets[i]]` up to `words[offsets[i + 1]]`. */
export interface Keys {
  readonly count: number;
  readonly words: Int32Array;
  readonly offsets: Int32Array;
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

  clear(): void {
    this.count = this.size = 0;
  }
}

/** How many of the sorted `keys` are less than `bound`. */
export function countBelow({ count, words, offsets }: Keys, bound: Int32Array): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareWords(words, offsets[middle]!, offsets[middle + 1]!, bound, 0, bound.length) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
