import type { Keys } from "./key-list.js";
import { compareWords } from "./order.js";

const INSERTION_SORT_LIMIT = 24;

/**
 * Sorts positions by their keys, stably and without a comparison function: by the keys' first word, then each run of
 * ties by the next word, and so on. The time is linear in the words needed to tell the keys apart.
 */
export class RadixSorter {
  readonly #keys: Keys;
  readonly #order: Int32Array;
  /** The word being sorted on, for each entry of `#order`. */
  readonly #digits: Int32Array;
  readonly #spareOrder: Int32Array;
  readonly #spareDigits: Int32Array;
  readonly #counts = new Int32Array(256);

  constructor(keys: Keys, order: Int32Array) {
    this.#keys = keys;
    this.#order = order;
    this.#digits = new Int32Array(order.length);
    this.#spareOrder = new Int32Array(order.length);
    this.#spareDigits = new Int32Array(order.length);
  }

  sort(from: number, to: number): void {
    const pending = to - from > 1 ? [from, to, 0] : [];
    while (pending.length > 0) {
      const depth = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      const varying = this.#loadDigits(start, end, depth);
      if (end - start <= INSERTION_SORT_LIMIT) {
        this.#insertionSort(start, end, depth);
      } else {
        this.#sortDigits(start, end, varying);
        this.#findTies(start, end, depth + 1, pending);
      }
    }
  }

  /** Returns the bits that are not the same in every digit. */
  #loadDigits(start: number, end: number, depth: number): number {
    const { words, offsets } = this.#keys;
    const order = this.#order;
    const digits = this.#digits;
    const first = words[offsets[order[start]!]! + depth]!;
    let varying = 0;
    for (let i = start; i < end; i++) {
      const digit = words[offsets[order[i]!]! + depth]!;
      digits[i] = digit;
      varying |= digit ^ first;
    }
    return varying;
  }

  #sortDigits(start: number, end: number, varying: number): void {
    let swapped = false;
    for (let shift = 0; shift < 32; shift += 8) {
      if (((varying >>> shift) & 0xff) === 0) continue;
      this.#countBytes(swapped ? this.#spareDigits : this.#digits, start, end, shift);
      this.#turnCountsIntoPlaces(start);
      this.#distribute(start, end, shift, swapped);
      swapped = !swapped;
    }
    if (!swapped) return;
    this.#order.set(this.#spareOrder.subarray(start, end), start);
    this.#digits.set(this.#spareDigits.subarray(start, end), start);
  }

  // One loop to a method: V8 compiles a long-running loop while those after it are still unknown, and then keeps failing.
  #countBytes(digits: Int32Array, start: number, end: number, shift: number): void {
    const counts = this.#counts.fill(0);
    for (let i = start; i < end; i++) counts[(digits[i]! >>> shift) & 0xff]!++;
  }

  #turnCountsIntoPlaces(start: number): void {
    const counts = this.#counts;
    for (let byte = 0, place = start; byte < counts.length; byte++) {
      const count = counts[byte]!;
      counts[byte] = place;
      place += count;
    }
  }

  #distribute(start: number, end: number, shift: number, swapped: boolean): void {
    const order = swapped ? this.#spareOrder : this.#order;
    const digits = swapped ? this.#spareDigits : this.#digits;
    const nextOrder = swapped ? this.#order : this.#spareOrder;
    const nextDigits = swapped ? this.#digits : this.#spareDigits;
    const places = this.#counts;
    for (let i = start; i < end; i++) {
      const digit = digits[i]!;
      const target = places[(digit >>> shift) & 0xff]!++;
      nextDigits[target] = digit;
      nextOrder[target] = order[i]!;
    }
  }

  #findTies(start: number, end: number, nextDepth: number, pending: number[]): void {
    const { offsets } = this.#keys;
    const digits = this.#digits;
    for (let first = start, next = start + 1; first < end; first = next++) {
      while (next < end && digits[next] === digits[first]) next++;
      if (next - first === 1) continue;
      // No key is a prefix of another, so if one of the tied keys ends here then all do, and they are equal.
      const position = this.#order[first]!;
      if (offsets[position]! + nextDepth < offsets[position + 1]!) pending.push(first, next, nextDepth);
    }
  }

  #insertionSort(start: number, end: number, depth: number): void {
    const { words, offsets } = this.#keys;
    const order = this.#order;
    const digits = this.#digits;
    for (let i = start + 1; i < end; i++) {
      const position = order[i]!;
      const digit = digits[i]!;
      let j = i;
      for (; j > start; j--) {
        const otherDigit = digits[j - 1]!;
        if (otherDigit >>> 0 < digit >>> 0) break;
        const other = order[j - 1]!;
        if (otherDigit === digit) {
          const rest = offsets[position]! + depth + 1;
          const otherRest = offsets[other]! + depth + 1;
          if (compareWords(words, otherRest, offsets[other + 1]!, words, rest, offsets[position + 1]!) <= 0) break;
        }
        order[j] = other;
        digits[j] = otherDigit;
      }
      order[j] = position;
      digits[j] = digit;
    }
  }
}
