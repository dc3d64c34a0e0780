import type { KeyList } from "./key-list.js";
import { compareWords, hashWords } from "./order.js";

const INITIAL_SLOTS = 1024;
/** Stands where a short key's first word would. No tag is this large. */
const LONG = -1;

/**
 * Finds a key's position in a `KeyList`. A slot is four words: the key itself when it fits in three, and its position
 * plus one. So looking up a short key touches one cache line, where a `Map` touches several and allocates.
 */
export class KeyIndex {
  readonly #keys: KeyList;
  /** Random, so that no input can be made to collide. Nothing observable depends on it. */
  readonly #seed = (Math.random() * 2 ** 32) | 0;
  #slots = new Int32Array(4 * INITIAL_SLOTS);

  constructor(keys: KeyList) {
    this.#keys = keys;
  }

  get byteLength(): number {
    return this.#slots.byteLength;
  }

  /** The position of the key that has been written but not committed. A new key is entered as the next position. */
  place(): number {
    const keys = this.#keys;
    if (keys.count * 6 > this.#slots.length) this.#grow();
    return this.#probe(keys.offsets[keys.count]!, keys.size, keys.count);
  }

  clear(): void {
    this.#slots.fill(0);
  }

  #probe(start: number, end: number, position: number): number {
    const { words, offsets } = this.#keys;
    const slots = this.#slots;
    const mask = slots.length - 4;
    const hash = hashWords(words, start, end, this.#seed);
    const length = end - start;
    const isLong = length > 3;
    const first = isLong ? LONG : words[start]!;
    const second = isLong ? hash : length > 1 ? words[start + 1]! : 0;
    const third = isLong ? length : length > 2 ? words[start + 2]! : 0;
    for (let at = (hash << 2) & mask; ; at = (at + 4) & mask) {
      const found = slots[at + 3]! - 1;
      if (found < 0) {
        slots[at] = first;
        slots[at + 1] = second;
        slots[at + 2] = third;
        slots[at + 3] = position + 1;
        return position;
      }
      if (slots[at] !== first || slots[at + 1] !== second || slots[at + 2] !== third) continue;
      if (!isLong || compareWords(words, start, end, words, offsets[found]!, offsets[found + 1]!) === 0) return found;
    }
  }

  #grow(): void {
    const { count, offsets } = this.#keys;
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let i = 0; i < count; i++) this.#probe(offsets[i]!, offsets[i + 1]!, i);
  }
}
