import type { SchemaElement } from "hyparquet-writer";
import type { Texts } from "../../../vectors/vector.js";
import type { Scaling } from "../written-columns.js";

const WIDTHS: Record<string, number> = { BOOLEAN: 4, INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8 };
/** Up to this length, a loop copies bytes faster than a call does. */
const SHORT_BYTES = 128;

/** The rows of a page while it fills, in the PLAIN encoding, except that a boolean is an integer of 32 bits. */
export class PlainValues {
  /** The bytes of a value, or zero if they vary. */
  readonly width: number;
  rows = 0;
  /** The rows that have no value. */
  nulls: number[] = [];
  #length = 0;
  #bytes = Buffer.alloc(0);
  #view: DataView = new DataView(this.#bytes.buffer);
  readonly #type: SchemaElement["type"];

  constructor({ type, type_length: length = 0 }: SchemaElement) {
    this.#type = type;
    this.width = WIDTHS[type!] ?? length;
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  /** Roughly the memory that it takes. */
  get size(): number {
    return this.#length + 8 * this.nulls.length;
  }

  clear(): void {
    this.rows = this.#length = 0;
    this.nulls = [];
  }

  /** A value that its column has accepted. */
  add(value: unknown): void {
    if (value === null) this.nulls.push(this.rows);
    else if (this.width === 0) this.#addBytes(value as string | Uint8Array);
    else this.#addFixed(value as number | bigint | boolean | Uint8Array);
    this.rows++;
  }

  /** In these three, a row of -1 is a null. This one adds nothing, and gives false, unless all the numbers fit. */
  addIntegers(values: Float64Array, rows: Int32Array, { times, per, least, limit }: Scaling): boolean {
    const [view, width, nulls] = [this.#room(rows.length * this.width), this.width, this.nulls.length];
    const isScaled = times !== per;
    let at = this.#length;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i]!;
      if (row < 0) {
        this.nulls.push(this.rows + i);
        continue;
      }
      const value = values[row]!;
      const whole = Math.floor(isScaled ? (value * times) / per + 0.5 : value);
      if (!(least <= whole && whole < limit) || (isScaled ? (whole * per) / times : whole) !== value) {
        this.nulls.length = nulls;
        return false;
      }
      view.setInt32(at, whole, true);
      if (width === 8) view.setInt32(at + 4, Math.floor(whole / 2 ** 32), true);
      at += width;
    }
    this.#length = at;
    this.rows += rows.length;
    return true;
  }

  addDoubles(values: Float64Array, rows: Int32Array): void {
    const view = this.#room(8 * rows.length);
    let at = this.#length;
    for (let i = 0; i < rows.length; i++) {
      if (rows[i]! < 0) this.nulls.push(this.rows + i);
      else {
        view.setFloat64(at, values[rows[i]!]!, true);
        at += 8;
      }
    }
    this.#length = at;
    this.rows += rows.length;
  }

  /** Stops once it holds `full` bytes, since a few rows may repeat a long string. It gives how many it added. */
  addTexts({ bytes, starts, ends }: Texts, rows: Int32Array, full: number): number {
    const source = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const lastWord = bytes.length - 4;
    let [view, end, i] = [this.#view, this.#length, 0];
    for (let room = this.#bytes.length; i < rows.length && end < full; i++) {
      const row = rows[i]!;
      if (row < 0) {
        this.nulls.push(this.rows + i);
        continue;
      }
      const start = starts[row]!;
      const length = ends[row]! - start;
      if (end + length + 8 > room) {
        this.#length = end;
        view = this.#room(length + 8);
        room = this.#bytes.length;
      }
      view.setUint32(end, length, true);
      end += 4;
      if (length > SHORT_BYTES) this.#bytes.set(bytes.subarray(start, start + length), end);
      else if (start + length > lastWord) for (let k = 0; k < length; k++) view.setUint8(end + k, bytes[start + k]!);
      else for (let k = 0; k < length; k += 4) view.setInt32(end + k, source.getInt32(start + k, true), true);
      end += length;
    }
    this.#length = end;
    this.rows += i;
    return i;
  }

  #room(more: number): DataView {
    if (this.#length + more > this.#bytes.length) {
      const bytes = Buffer.allocUnsafeSlow(Math.ceil(1.5 * this.#length) + more);
      bytes.set(this.bytes);
      this.#bytes = bytes;
      this.#view = new DataView(bytes.buffer);
    }
    return this.#view;
  }

  #addBytes(value: string | Uint8Array): void {
    const isText = typeof value === "string";
    const view = this.#room(4 + (isText && value.length <= SHORT_BYTES ? 3 * value.length : Buffer.byteLength(value)));
    const at = this.#length + 4;
    if (!isText) this.#bytes.set(value, at);
    const length = isText ? this.#bytes.write(value, at) : value.length;
    view.setUint32(at - 4, length, true);
    this.#length = at + length;
  }

  #addFixed(value: number | bigint | boolean | Uint8Array): void {
    const [view, at, type] = [this.#room(this.width), this.#length, this.#type];
    if (type === "DOUBLE") view.setFloat64(at, value as number, true);
    else if (type === "FLOAT") view.setFloat32(at, value as number, true);
    else if (type === "INT64") view.setBigInt64(at, value as bigint, true);
    else if (type !== "FIXED_LEN_BYTE_ARRAY") view.setInt32(at, Number(value), true);
    else if (typeof value === "object") this.#bytes.set(value, at);
    else {
      for (let word = this.width - 8, rest = value as bigint; word >= 0; word -= 8, rest >>= 64n)
        view.setBigInt64(at + word, rest);
    }
    this.#length += this.width;
  }
}
