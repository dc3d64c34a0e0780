import { hash } from "node:crypto";
import { ClosureError } from "./errors.js";

// Below this length, a loop in JavaScript beats a call into Node.
const SHORT_STRING = 24;
const ENCODINGS = ["latin1", "utf16le"] as const;

export class ByteWriter {
  #buffer = Buffer.allocUnsafeSlow(512);
  #view = new DataView(this.#buffer.buffer);
  #length = 0;

  #reserve(count: number): void {
    if (this.#length + count <= this.#buffer.length) return;
    const grown = Buffer.allocUnsafeSlow(Math.max(this.#buffer.length * 2, this.#length + count + 512));
    this.#buffer.copy(grown, 0, 0, this.#length);
    this.#buffer = grown;
    this.#view = new DataView(grown.buffer);
  }

  byte(value: number): void {
    this.#reserve(1);
    this.#buffer[this.#length++] = value;
  }

  /** An unsigned 32-bit integer, seven bits to a byte. */
  count(value: number): void {
    this.#reserve(5);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.#buffer[this.#length++] = rest | 128;
    this.#buffer[this.#length++] = rest;
  }

  double(value: number): void {
    this.#reserve(8);
    this.#view.setFloat64(this.#length, value, true);
    this.#length += 8;
  }

  /** Latin-1 or UTF-16, as V8 holds it: unlike UTF-8, these keep a lone surrogate. */
  string(value: string): void {
    const wide = /[\u0100-\uffff]/.test(value);
    this.count(value.length * 2 + Number(wide));
    this.#reserve(wide ? value.length * 2 : value.length);
    if (wide || value.length > SHORT_STRING) {
      this.#length += this.#buffer.write(value, this.#length, ENCODINGS[Number(wide)]);
    } else {
      for (let i = 0; i < value.length; i++) this.#buffer[this.#length++] = value.charCodeAt(i);
    }
  }

  bytes(value: Uint8Array): void {
    this.count(value.length);
    this.#reserve(value.length);
    this.#buffer.set(value, this.#length);
    this.#length += value.length;
  }

  /** The SHA-256 of what was written, in hex. */
  digest(): string {
    return hash("sha256", this.#buffer.subarray(0, this.#length));
  }

  /** What was written, followed by what `rest` holds. */
  finish(rest?: ByteWriter): Uint8Array {
    const result = new Uint8Array(this.#length + (rest ? rest.#length : 0));
    this.#buffer.copy(result, 0, 0, this.#length);
    if (rest) rest.#buffer.copy(result, this.#length, 0, rest.#length);
    return result;
  }
}

export function damaged(detail: string): ClosureError {
  return new ClosureError(
    "BAD_PAYLOAD",
    `These bytes cannot be decoded: ${detail}`,
    "Check that every process runs the same version of Heddle.",
  );
}

export class ByteReader {
  readonly #buffer: Buffer;
  readonly #view: DataView;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  #advance(count: number): number {
    const start = this.#position;
    this.#position += count;
    if (this.#position > this.#buffer.length) throw damaged("they end too soon");
    return start;
  }

  version(expected: number): void {
    const found = this.byte();
    if (found !== expected) throw damaged(`their format is ${found}, not ${expected}`);
  }

  peek(): number | undefined {
    return this.#buffer[this.#position];
  }

  byte(): number {
    return this.#view.getUint8(this.#advance(1));
  }

  count(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.byte();
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  }

  double(): number {
    return this.#view.getFloat64(this.#advance(8), true);
  }

  string(): string {
    const header = this.count();
    const wide = header & 1;
    const start = this.#advance((header >>> 1) * (wide + 1));
    return this.#buffer.toString(ENCODINGS[wide], start, this.#position);
  }

  rest(): Uint8Array {
    return this.#buffer.subarray(this.#position);
  }

  /** A view of the input, to be copied by whoever keeps it. */
  bytes(): Uint8Array {
    const start = this.#advance(this.count());
    return this.#buffer.subarray(start, this.#position);
  }
}
