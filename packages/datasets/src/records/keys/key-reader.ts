import { Tag } from "./key-writer.js";

/** Whether `KeyReader` can rebuild this key. Any other travels beside its encoding, so that it keeps its exact form. */
export const isReadable = (key: unknown): boolean => typeof key === "string" || typeof key === "number";

const float = new DataView(new ArrayBuffer(8));

function readNumber(words: Int32Array, start: number): number {
  const high = (words[start]! << 8) | (words[start + 1]! >>> 24);
  const low = (words[start + 1]! << 8) | (words[start + 2]! >>> 24);
  float.setInt32(0, high < 0 ? high ^ 0x80000000 : ~high);
  float.setInt32(4, high < 0 ? low : ~low);
  const value = float.getFloat64(0);
  // V8 keeps a small integer unboxed only if it was computed as one.
  return (value | 0) === value ? value | 0 : value;
}

function readText(words: Int32Array, start: number): string {
  let position = 1;
  const next = () => (words[start + (position >> 2)]! >>> (24 - 8 * (position++ & 3))) & 0xff;
  let text = "";
  for (let byte = next(); byte !== 0; byte = next()) {
    text += String.fromCharCode(byte < 0x80 ? byte - 1 : ((byte < 0xc0 ? byte & 0x3f : next()) << 8) | next());
  }
  return text;
}

/** Decodes a batch of keys. ASCII keys become slices of one string, which is far cheaper than a string each. */
export class KeyReader {
  #keys: unknown[] = [];
  /** For each key, where its text ends in `#text`, or -1 if it is already in `#keys`. */
  #ends: number[] = [];
  #text = Buffer.allocUnsafeSlow(2 ** 14);
  #length = 0;

  /** `original` is the key itself where it is not readable, and otherwise undefined. */
  add(words: Int32Array, start: number, end: number, original: unknown): void {
    const isText = words[start]! >>> 24 === Tag.string;
    const isAscii = isText && this.#addAscii(words, start, end);
    this.#ends.push(isAscii ? this.#length : -1);
    if (isText) this.#keys.push(isAscii ? "" : readText(words, start));
    else this.#keys.push(original === undefined ? readNumber(words, start) : original);
  }

  /** The keys added since the last call. */
  take(): unknown[] {
    const keys = this.#keys;
    const ends = this.#ends;
    const text = this.#text.toString("latin1", 0, this.#length);
    for (let i = 0, from = 0; i < ends.length; i++) {
      const to = ends[i]!;
      if (to < 0) continue;
      keys[i] = text.slice(from, to);
      from = to;
    }
    this.#keys = [];
    this.#ends = [];
    this.#length = 0;
    return keys;
  }

  #addAscii(words: Int32Array, start: number, end: number): boolean {
    const needed = this.#length + 4 * (end - start);
    if (needed > this.#text.length) this.#text = Buffer.concat([this.#text], 2 * needed);
    const text = this.#text;
    let length = this.#length;
    for (let i = start, shift = 16; i < end; i++, shift = 24) {
      const word = words[i]!;
      if ((word & 0x80808080) !== 0) return false;
      for (; shift >= 0 && ((word >>> shift) & 0xff) !== 0; shift -= 8) text[length++] = (word >>> shift) - 1;
    }
    this.#length = length;
    return true;
  }
}
