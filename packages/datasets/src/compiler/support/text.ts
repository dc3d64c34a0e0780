// Text is a range of well-formed UTF-8.
import { Decoder, type Texts } from "@heddle/storage/internal";
import { fail } from "./guards.js";

export function compareBytes(a: Uint8Array, i: number, aEnd: number, b: Uint8Array, j: number, bEnd: number): number {
  for (; i < aEnd && j < bEnd; i++, j++) if (a[i] !== b[j]) return a[i]! - b[j]!;
  return aEnd - i - (bEnd - j);
}

const widthOf = (lead: number) => (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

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
    at += widthOf(byte);
    left -= byte < 0xf0 ? 1 : 2;
  }
  return left < 0 ? fail() : at;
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

/** Remembers something of a whole buffer, which may serve many batches. */
function ofBuffer<T>(compute: (bytes: Buffer) => T): (bytes: Buffer) => T {
  const results = new WeakMap<Buffer, T>();
  return (bytes) => (results.has(bytes) ? results : results.set(bytes, compute(bytes))).get(bytes)!;
}

/** Copies the bytes that are not ASCII, and returns how many they are. */
function copyBeyondAscii(bytes: Buffer, target: Buffer): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const lastWord = bytes.length - 4;
  let size = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (at <= lastWord && (view.getInt32(at, true) & 0x80808080) === 0) at += 3;
    else if (bytes[at]! >= 0x80) target[size++] = bytes[at]!;
  }
  return size;
}

const beyondAscii = ofBuffer((bytes) => {
  if (Decoder.of(bytes).isAscii) return "";
  const kept = Buffer.allocUnsafe(bytes.length);
  return kept.toString(undefined, 0, copyBeyondAscii(bytes, kept));
});

/** Whether a pattern matches none of a buffer's characters beyond ASCII. */
export const lacks = (bytes: Buffer, pattern: RegExp): boolean => !pattern.test(beyondAscii(bytes));

/** Makes copies in which the 26 ASCII letters from `first` on have the other case. */
const recasing = (first: number) =>
  ofBuffer((bytes) => {
    const copy = Buffer.allocUnsafeSlow(bytes.length + 3);
    copy.set(bytes);
    const words = new Int32Array(copy.buffer, 0, copy.length >> 2);
    const [from, past] = [(0x80 - first) * 0x01010101, (0x80 - first - 26) * 0x01010101];
    for (let at = 0; at < words.length; at++) {
      // Four at a time: a byte's top bit is set by one sum from the first letter on, and by the other from after the last.
      const low = words[at]! & 0x7f7f7f7f;
      words[at]! ^= (((low + from) ^ (low + past)) & ~words[at]! & 0x80808080) >>> 2;
    }
    return copy.subarray(0, bytes.length);
  });

export const inLowerCase = recasing(0x41);
export const inUpperCase = recasing(0x61);

function isSpace(bytes: Buffer, start: number, end: number): boolean {
  const byte = bytes[start]!;
  return byte < 0x80 ? byte === 0x20 || (byte - 9) >>> 0 < 5 : /^\s/.test(bytes.toString(undefined, start, end));
}

export function afterSpaces(bytes: Buffer, start: number, end: number): number {
  while (start < end && isSpace(bytes, start, start + widthOf(bytes[start]!))) start += widthOf(bytes[start]!);
  return start;
}

export function beforeSpaces(bytes: Buffer, start: number, end: number): number {
  for (let last = end - 1; last >= start; end = last--) {
    while ((bytes[last]! & 0xc0) === 0x80) last--;
    if (!isSpace(bytes, last, end)) break;
  }
  return end;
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

  number(value: number): void {
    if (value >>> 0 !== value) this.string(`${value}`);
    else {
      const bytes = this.#room(10);
      for (let rest = value; rest >= 10; rest = (rest / 10) >>> 0) this.size++;
      let at = this.size++;
      for (let rest = value >>> 0; at >= 0; at--) {
        bytes[at] = 0x30 + (rest % 10);
        rest = (rest / 10) >>> 0;
        if (rest === 0) break;
      }
    }
  }

  #room(more: number): Buffer {
    if (this.size + more <= this.bytes.length) return this.bytes;
    // A batch of such strings is better made one at a time.
    if (this.size + more > 2 ** 25) fail();
    this.bytes = Buffer.concat([this.bytes], 2 * (this.size + more));
    return this.bytes;
  }
}
