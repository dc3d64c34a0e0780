import { excerpt, HeddleError } from "@heddle/base";
import { Decimal } from "@heddle/storage";
import { compareWithNearest, nanosOf } from "@heddle/storage/internal";

/**
 * A key is encoded as bytes that sort as the key does, and of which no key's are a prefix of another's. Hashing,
 * equality and order then need no knowledge of types, and are the same in every process. The bytes are packed into
 * big-endian 32-bit words and padded with zeros, so that they compare four at a time.
 *
 * The first byte is the tag, which orders keys of different types. Text is code units and a 0: one byte (unit + 1)
 * below 0x7f, two bytes below 0x4000, otherwise three.
 *
 * Numbers, bigints and decimals share a tag. Each is the largest double that is not above it, then a 0 if that is all
 * of it, and otherwise a 1 and its digits. A date is likewise its milliseconds, and then any nanoseconds.
 */
export const Tag = {
  end: 0,
  undefined: 1,
  null: 2,
  false: 3,
  true: 4,
  number: 5,
  date: 7,
  string: 8,
  bytes: 9,
  array: 10,
  object: 11,
} as const;

const MAX_DEPTH = 64;
const STRING_TAG = Tag.string;
const float = new DataView(new ArrayBuffer(8));

/** Appends encoded keys to one growing array. */
export class KeyWriter {
  words: Int32Array = new Int32Array(256);
  /** Words in use. Setting it back discards the keys written since. */
  size = 0;
  /** The bytes of the word being built, and how many they are. */
  #word = 0;
  #filled = 0;

  append(key: unknown): void {
    if (typeof key === "string" && this.#appendAscii(key)) return;
    if (key === undefined)
      throw invalidKey("A key is undefined. Check the field's name, or use null for a missing key.");
    this.#word = this.#filled = 0;
    this.#value(key, 0);
    if (this.#filled === 0) return;
    this.reserve(1);
    this.words[this.size++] = this.#word << (32 - 8 * this.#filled);
  }

  /** Appends a key that is already encoded. */
  copy(words: Int32Array, start: number, end: number): void {
    this.reserve(end - start);
    const target = this.words;
    let at = this.size;
    for (let i = start; i < end; i++) target[at++] = words[i]!;
    this.size = at;
  }

  protected reserve(count: number): void {
    if (this.size + count <= this.words.length) return;
    const larger = new Int32Array(Math.max(this.size + count, this.words.length * 2));
    larger.set(this.words);
    this.words = larger;
  }

  #appendAscii(text: string): boolean {
    const length = text.length;
    this.reserve((length >> 2) + 2);
    const words = this.words;
    let at = this.size;
    let word: number = STRING_TAG;
    let free = 24;
    for (let i = 0; i < length; i++) {
      // Keys come in so many of V8's string representations that `text.charCodeAt` would be looked up every time.
      const unit = String.prototype.charCodeAt.call(text, i);
      if (unit >= 0x7f) return false;
      word = (word << 8) | (unit + 1);
      free -= 8;
      if (free === 0) {
        words[at++] = word;
        word = 0;
        free = 32;
      }
    }
    words[at] = word << free;
    this.size = at + 1;
    return true;
  }

  #byte(byte: number): void {
    this.#word = (this.#word << 8) | byte;
    if (++this.#filled < 4) return;
    this.reserve(1);
    this.words[this.size++] = this.#word;
    this.#filled = 0;
  }

  #int32(value: number): void {
    // It completes the word being built, and its last bytes begin the next.
    const bits = 8 * this.#filled;
    this.reserve(1);
    this.words[this.size++] = bits === 0 ? value : (this.#word << (32 - bits)) | (value >>> bits);
    this.#word = value;
  }

  #unit(unit: number): void {
    if (unit >= 0x4000) this.#byte(0xc0);
    if (unit >= 0x7f) this.#byte(unit < 0x4000 ? 0x80 | (unit >> 8) : unit >> 8);
    this.#byte(unit < 0x7f ? unit + 1 : unit & 0xff);
  }

  /** With `below`, it writes the double just below `value`. */
  #double(tag: number, value: number, below = false): void {
    // Adding 0 turns -0 into 0. NaN has many bit patterns, so it is given one, which sorts last.
    float.setFloat64(0, value + 0);
    const first = Number.isNaN(value) ? 0x7ff80000 : float.getInt32(0);
    const second = Number.isNaN(value) ? 0 : float.getInt32(4);
    const high = first < 0 ? ~first : first ^ 0x80000000;
    const low = first < 0 ? ~second : second;
    this.#byte(tag);
    this.#int32(below && low === 0 ? (high - 1) | 0 : high);
    this.#int32(below ? (low - 1) | 0 : low);
  }

  #exact(value: bigint | Decimal): void {
    const nearest = Number(value);
    const side = compareWithNearest(value, nearest);
    this.#double(Tag.number, nearest, side < 0);
    this.#byte(side === 0 ? 0 : 1);
    if (side === 0) return;
    const text = String(value);
    const flip = text.startsWith("-") ? -1 : 0;
    const point = text.indexOf(".");
    let end = text.length;
    if (point >= 0) while (text[end - 1] === "0") end--;
    if (end === point + 1) end--;
    this.#int32((point < 0 ? end : point) ^ flip);
    for (let i = -flip; i < end; i++) this.#byte((text.charCodeAt(i) ^ flip) & 0xff);
    this.#byte(flip & 0xff);
  }

  #date(date: Date): void {
    const nanos = nanosOf(date);
    this.#double(Tag.date, date.getTime());
    this.#byte(nanos === 0 ? 0 : 1);
    if (nanos !== 0) this.#int32(nanos);
  }

  #value(key: unknown, depth: number): void {
    if (typeof key === "number") {
      this.#double(Tag.number, key);
      this.#byte(0);
    } else if (typeof key === "bigint" || key instanceof Decimal) this.#exact(key);
    else if (typeof key === "boolean") this.#byte(key ? Tag.true : Tag.false);
    else if (key === null || key === undefined) this.#byte(key === null ? Tag.null : Tag.undefined);
    else if (key instanceof Date) this.#date(key);
    else {
      this.#sequence(key, depth);
      this.#byte(Tag.end);
    }
  }

  #sequence(key: NonNullable<unknown>, depth: number): void {
    if (depth > MAX_DEPTH) throw invalidKey(`A key refers to itself, or is nested more than ${MAX_DEPTH} deep.`);
    if (typeof key === "string") {
      this.#byte(Tag.string);
      for (let i = 0; i < key.length; i++) this.#unit(key.charCodeAt(i));
    } else if (Array.isArray(key)) {
      this.#byte(Tag.array);
      for (let i = 0; i < key.length; i++) this.#value(key[i], depth + 1);
    } else if (key instanceof Uint8Array) {
      this.#byte(Tag.bytes);
      for (let i = 0; i < key.length; i++) this.#unit(key[i]!);
    } else if (isPlainObject(key)) {
      this.#byte(Tag.object);
      for (const name of Object.keys(key).sort()) {
        this.#value(name, depth);
        this.#value(key[name], depth + 1);
      }
    } else {
      throw invalidKey(
        `${excerpt(key)} cannot be a key or part of one, because it has no value to compare. Use strings, numbers, ` +
          "bigints, Decimals, booleans, null, dates, byte arrays, or arrays and plain objects of those.",
      );
    }
  }
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

const invalidKey = (message: string) => new HeddleError("INVALID_KEY", message);
