// What compiled code calls. Text is a range of well-formed UTF-8.
import { Decoder, type Texts } from "@heddle/storage/internal";
import type { Separators } from "./separators.js";

export { Decoder };

export const DAY_MS = 86_400_000;
const LAST_MS = 8.64e15;
const REMEMBERED = 2 ** 13;
const MAX_INTEGERS = 2 ** 23;
const GUARD_FAILED = Symbol("A guard failed");

export function fail(): never {
  throw GUARD_FAILED;
}

/** A value that can be compared with any other, since it is no object of which there may be copies. */
export const primitive = <T>(value: T): T => (typeof value === "object" && value !== null ? fail() : value);

export function primitives<T>(values: Iterable<T> | undefined): Iterable<T> | undefined {
  if (values) for (const value of values) primitive(value);
  return values;
}

/** The double that stands for the result of arithmetic on bigints, which have no -0. */
export const exact = (value: number): number => (Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value + 0 : fail());

export function compareBytes(a: Uint8Array, i: number, aEnd: number, b: Uint8Array, j: number, bEnd: number): number {
  for (; i < aEnd && j < bEnd; i++, j++) if (a[i] !== b[j]) return a[i]! - b[j]!;
  return aEnd - i - (bEnd - j);
}

/** The length of the string, in which a character of four bytes counts twice. */
export function unitsIn(bytes: Uint8Array, start: number, end: number): number {
  let units = 0;
  for (let at = start; at < end; at++) units += Number((bytes[at]! & 0xc0) !== 0x80) + Number(bytes[at]! >= 0xf0);
  return units;
}

/** Where an index of the string is. A negative one counts from the end. Half a character is no UTF-8, and fails. */
export function offsetOf(bytes: Uint8Array, start: number, end: number, index: number, isAscii: boolean): number {
  if (isAscii) return index < 0 ? Math.max(start, end + index) : Math.min(end, start + index);
  let left = index < 0 ? Math.max(0, unitsIn(bytes, start, end) + index) : index;
  let at = start;
  while (left > 0 && at < end) {
    const byte = bytes[at]!;
    at += byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    left -= byte < 0xf0 ? 1 : 2;
  }
  return left < 0 ? fail() : at;
}

/** The value of up to 15 digits with perhaps a minus and a point, and NaN for any other text. */
export function decimal(bytes: Uint8Array, start: number, end: number): number {
  const first = bytes[start] === 0x2d ? start + 1 : start;
  if (first >= end || end - first > 15) return Number.NaN;
  let value = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at]! - 0x30;
    if (digit >>> 0 <= 9) value = value * 10 + digit;
    else if (digit === -2 && point < 0 && at > first) point = at;
    else return Number.NaN;
  }
  // Both are exact, so their quotient is the nearest number.
  if (point >= 0) value /= POWERS[end - point - 1]!;
  return first === start ? value : -value;
}

const POWERS = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

export const clipTime = (time: number): number => (Math.abs(time) <= LAST_MS ? Math.trunc(time) + 0 : Number.NaN);

/** Remembers a slow function of an integer, since columns of dates have few different ones. */
function remembered<T>(compute: (key: number) => T): (key: number) => T {
  const keys = new Float64Array(REMEMBERED).fill(Number.NaN);
  const results = new Array<T>(REMEMBERED);
  const renew = (key: number, slot: number) => {
    results[slot] = compute(key);
    keys[slot] = key;
  };
  return (key) => {
    const slot = key & (REMEMBERED - 1);
    if (keys[slot] !== key) renew(key, slot);
    return results[slot]!;
  };
}

const textOfDay = remembered((day) => new Date(day * DAY_MS).toISOString());
/** Its key counts days as if each year had 13 months of 32. */
const startOfDay = remembered((key) => {
  const parts = [Math.floor(key / 416), Math.floor(key / 32) % 13, key % 32];
  return Date.parse(parts.map((part, at) => String(part).padStart(at === 0 ? 4 : 2, "0")).join("-"));
});

/** The year, month, day and weekday of a day since 1970, from bits 12, 8, 3 and 0 on. */
export const calendar = remembered((day) => {
  const date = new Date(day * DAY_MS);
  return (date.getUTCFullYear() << 12) | (date.getUTCMonth() << 8) | (date.getUTCDate() << 3) | date.getUTCDay();
});

export const isoText = (time: number): string =>
  time % DAY_MS === 0 ? textOfDay(time / DAY_MS) : new Date(time).toISOString();

/** The time of `YYYY-MM-DD`, and NaN for any other text. */
export function isoDay(bytes: Uint8Array, start: number, end: number): number {
  if (end - start !== 10) return Number.NaN;
  let digits = 0;
  for (let at = 0; at < 10; at++) {
    const digit = bytes[start + at]! - 0x30;
    if (at === 4 || at === 7 ? digit !== -3 : digit >>> 0 > 9) return Number.NaN;
    if (digit >= 0) digits = digits * 10 + digit;
  }
  const [month, day] = [((digits / 100) | 0) % 100, digits % 100];
  return month > 12 || day > 31 ? Number.NaN : startOfDay(((digits / 10_000) | 0) * 416 + month * 32 + day);
}

/** For each entry of a dictionary: 1 if it passes a test, 0 if not, and 2 if the test throws. */
export function tabulate({ bytes, starts, ends }: Texts, test: (entry: string) => boolean): Uint8Array {
  const [table, decoder] = [new Uint8Array(starts.length), Decoder.of(bytes)];
  for (let at = 0; at < table.length; at++) {
    try {
      table[at] = Number(test(decoder.string(starts[at]!, ends[at]!)));
    } catch {
      table[at] = 2;
    }
  }
  return table;
}

/** Finds integers much sooner than a Map does, which is given a double as an object. */
export class IntegerIndex {
  /** Each is a key, and its position plus one. */
  readonly slots: Float64Array;
  readonly shift: number;

  constructor(keys: readonly number[]) {
    this.shift = Math.clz32(4 * keys.length + 1);
    this.slots = new Float64Array(2 * 2 ** (32 - this.shift));
    for (const [at, key] of keys.entries()) this.slots.set([key, at + 1], this.#slotOf(key));
  }

  /** -1 for a key that it lacks. */
  find(key: number): number {
    return (this.slots[this.#slotOf(key) + 1]! | 0) - 1;
  }

  #slotOf(key: number): number {
    const { slots } = this;
    let slot = (Math.imul((key | 0) ^ (key / 2 ** 32), 0x9e3779b1) >>> this.shift) << 1;
    while (slots[slot] !== key && slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}

/** Lists of integers, for one record at a time. */
export class Arena {
  integers = new Int32Array(1024);
  size = 0;

  reserve(count: number): number {
    const at = this.size;
    this.size += count;
    if (this.size > MAX_INTEGERS) fail();
    if (this.size > this.integers.length) {
      const larger = new Int32Array(2 * this.size);
      larger.set(this.integers);
      this.integers = larger;
    }
    return at;
  }

  /** Adds where each piece starts and ends. With `runs`, separators that touch are one. */
  split(bytes: Buffer, start: number, end: number, separators: Separators, runs: boolean): number {
    let index = separators.seek(bytes, start);
    const first = this.reserve(2 * (end - start) + 2);
    const { integers } = this;
    const { positions } = separators;
    let next = first;
    integers[next] = start;
    for (let at = positions[index]!; at < end; at = positions[++index]!) {
      if (!runs || next === first || integers[next] !== at) {
        integers[next + 1] = at;
        next += 2;
      }
      integers[next] = at + 1;
    }
    integers[next + 1] = end;
    this.size = next + 2;
    separators.rest(index, end);
    return first;
  }
}

const lowered = new WeakMap<Buffer, Buffer>();

/** A copy with the ASCII letters in lower case. */
export function inLowerCase(bytes: Buffer): Buffer {
  let copy = lowered.get(bytes);
  if (copy) return copy;
  copy = Buffer.allocUnsafeSlow(bytes.length + 3);
  copy.set(bytes);
  const words = new Int32Array(copy.buffer, 0, copy.length >> 2);
  for (let at = 0; at < words.length; at++) {
    // Four at a time: a byte's top bit is set by the first sum from "A" on, and by the second from after "Z".
    const low = words[at]! & 0x7f7f7f7f;
    words[at]! |= (((low + 0x3f3f3f3f) ^ (low + 0x25252525)) & ~words[at]! & 0x80808080) >>> 2;
  }
  copy = copy.subarray(0, bytes.length);
  lowered.set(bytes, copy);
  return copy;
}

/** The UTF-8 of the strings that a batch's functions make. */
export class TextBuilder {
  bytes = Buffer.allocUnsafeSlow(1024);
  size = 0;

  range(source: Uint8Array, start: number, end: number): void {
    const bytes = this.#room(end - start);
    let { size } = this;
    for (let at = start; at < end; at++) bytes[size++] = source[at]!;
    this.size = size;
  }

  string(text: string): void {
    const bytes = this.#room(3 * text.length);
    const { size } = this;
    let at = 0;
    if (text.length < 32)
      for (; at < text.length && text.charCodeAt(at) < 0x80; at++) bytes[size + at] = text.charCodeAt(at);
    const length = at === text.length ? at : bytes.write(text, size);
    if (length !== text.length && /\p{Cs}/u.test(text)) fail();
    this.size += length;
  }

  #room(more: number): Buffer {
    if (this.size + more <= this.bytes.length) return this.bytes;
    // A batch of such strings is better made one at a time.
    if (this.size + more > 2 ** 25) fail();
    this.bytes = Buffer.concat([this.bytes], 2 * (this.size + more));
    return this.bytes;
  }
}
