import type { Keys } from "../../records/keys/key-list.js";
import { hashesOf } from "../../records/keys/sorting.js";

const BITS_PER_KEY = 16;

const maskOf = (hash: number) => (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10));

/** The keys of a join's small side, as a Bloom filter. It lets about one in a hundred other keys through. */
export class Sieve {
  readonly #words: Int32Array;
  readonly #shift: number;

  constructor(keys: number) {
    const bits = Math.ceil(Math.log2(Math.max(2, (keys * BITS_PER_KEY) / 32)));
    this.#words = new Int32Array(2 ** bits);
    this.#shift = 32 - bits;
  }

  add(keys: Keys): void {
    const [hashes, words, shift] = [hashesOf(keys), this.#words, this.#shift];
    for (let i = 0; i < hashes.length; i++) words[Math.imul(hashes[i]!, 0x9e3779b1) >>> shift]! |= maskOf(hashes[i]!);
  }

  /** The positions of the keys that may have a match. */
  pass(keys: Keys): Int32Array {
    const [hashes, words, shift] = [hashesOf(keys), this.#words, this.#shift];
    let count = 0;
    for (let i = 0; i < hashes.length; i++) {
      const hash = hashes[i]!;
      const mask = maskOf(hash);
      hashes[count] = i;
      count += Number((words[Math.imul(hash, 0x9e3779b1) >>> shift]! & mask) === mask);
    }
    return hashes.subarray(0, count);
  }
}
