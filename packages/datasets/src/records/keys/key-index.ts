import type { Keys } from "./key-list.js";
import { compareWords, hashWords } from "./order.js";

const INITIAL_SLOTS = 1024;
/** Stands where a short key's first word would. No tag is this large. */
const LONG = -1;

/** Where in `slots` to start looking for the three words at `at`. */
function homeOf(words: Int32Array, at: number, seed: number, slots: Int32Array): number {
  let hash = Math.imul(seed ^ words[at]!, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + 1]!, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + 2]!, 0xc2b2ae35);
  return ((hash ^ (hash >>> 15)) << 2) & (slots.length - 4);
}

/**
 * Finds keys' positions in a list of distinct keys. A slot is four words: a summary of the key, and its position plus
 * one. A key of up to three words is its own summary, so finding it touches one cache line, where a `Map` touches
 * several. A longer key's is its hash and length.
 */
export class KeyIndex {
  readonly #keys: Keys;
  /** Random, so that no input can be made to collide. Nothing observable depends on it. */
  readonly #seed = (Math.random() * 2 ** 32) | 0;
  #slots = new Int32Array(4 * INITIAL_SLOTS);
  /** For each key of the prepared batch, its summary and its home slot. */
  #batch = new Int32Array(0);
  /** Only there to give the loads in `prepare` a use. */
  touched = 0;

  constructor(keys: Keys) {
    this.#keys = keys;
  }

  get byteLength(): number {
    return this.#slots.byteLength;
  }

  /** Makes room for a batch of keys, and loads their slots. Back to back like this, the cache misses overlap. */
  prepare({ count, words, offsets }: Keys): void {
    while ((this.#keys.count + count) * 6 > this.#slots.length) this.#grow();
    if (4 * count > this.#batch.length) this.#batch = new Int32Array(4 * count);
    const batch = this.#batch;
    const slots = this.#slots;
    const seed = this.#seed;
    for (let i = 0; i < count; i++) {
      const start = offsets[i]!;
      const length = offsets[i + 1]! - start;
      if (length > 3) {
        batch[4 * i] = LONG;
        batch[4 * i + 1] = hashWords(words, start, start + length, seed);
        batch[4 * i + 2] = length;
      } else {
        // Words past the key's end become 0, without branches that would be hard to predict.
        const hasSecond = (1 - length) >> 31;
        const hasThird = (2 - length) >> 31;
        batch[4 * i] = words[start]!;
        batch[4 * i + 1] = words[start - hasSecond]! & hasSecond;
        batch[4 * i + 2] = words[start - 2 * hasThird]! & hasThird;
      }
      batch[4 * i + 3] = homeOf(batch, 4 * i, seed, slots);
    }
    let touched = 0;
    for (let i = 0; i < count; i++) touched ^= slots[batch[4 * i + 3]!]!;
    this.touched = touched;
  }

  /** The position of key `i` of the prepared batch. A new key gets the next one, and the caller must add it there. */
  place(keys: Keys, i: number): number {
    const slots = this.#slots;
    const first = this.#batch[4 * i]!;
    const second = this.#batch[4 * i + 1]!;
    const third = this.#batch[4 * i + 2]!;
    for (let at = this.#batch[4 * i + 3]!; ; at = (at + 4) & (slots.length - 4)) {
      const found = slots[at + 3]! - 1;
      if (found < 0) {
        slots[at] = first;
        slots[at + 1] = second;
        slots[at + 2] = third;
        slots[at + 3] = this.#keys.count + 1;
        return this.#keys.count;
      }
      if (((slots[at]! ^ first) | (slots[at + 1]! ^ second) | (slots[at + 2]! ^ third)) !== 0) continue;
      if (first !== LONG) return found;
      const start = keys.offsets[i]!;
      const known = this.#keys.offsets[found]!;
      if (compareWords(keys.words, start, start + third, this.#keys.words, known, known + third) === 0) return found;
    }
  }

  clear(): void {
    this.#slots.fill(0);
  }

  /** In order of slot, so that both tables are walked from start to end. */
  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 4) {
      if (old[from + 3] === 0) continue;
      let at = homeOf(old, from, this.#seed, slots);
      while (slots[at + 3] !== 0) at = (at + 4) & (slots.length - 4);
      for (let word = 0; word < 4; word++) slots[at + word] = old[from + word]!;
    }
    this.#slots = slots;
  }
}
