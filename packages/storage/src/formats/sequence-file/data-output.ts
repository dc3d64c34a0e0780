import { ILL_FORMED, isFloat, isInteger, isWellFormed, unwritable } from "../output/unwritable.js";

/** Writes Hadoop's encodings. */
export class DataOutput {
  size = 0;
  #buffer = Buffer.allocUnsafe(256);

  /** All that has been written since the last call. It is valid until the next write. */
  take(): Buffer {
    const bytes = this.#buffer.subarray(0, this.size);
    this.size = 0;
    return bytes;
  }

  /** Has `write` fill the next `count` bytes. */
  put(count: number, write: (buffer: Buffer, at: number) => unknown): void {
    if (this.size + count > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * (this.size + count));
    write(this.#buffer, this.size);
    this.size += count;
  }

  byte(value: number): void {
    this.put(1, (buffer, at) => buffer.writeInt8(value, at));
  }

  int(value: number): void {
    this.put(4, (buffer, at) => buffer.writeInt32BE(value, at));
  }

  bytes(bytes: Uint8Array): void {
    this.put(bytes.length, (buffer, at) => buffer.set(bytes, at));
  }

  vint(value: number | bigint): void {
    if (value >= -112 && value <= 127) {
      this.byte(Number(value));
      return;
    }
    const digits: number[] = [];
    for (let left = value < 0 ? ~BigInt(value) : BigInt(value); left > 0n; left >>= 8n)
      digits.unshift(Number(left & 255n));
    this.byte((value < 0 ? -120 : -112) - digits.length);
    this.bytes(Uint8Array.from(digits));
  }

  text(text: string): void {
    const length = Buffer.byteLength(text);
    this.vint(length);
    this.put(length, (buffer, at) => buffer.write(text, at));
  }
}

/** Writes the value, or returns false if the class cannot hold exactly that. */
type Writer = (out: DataOutput, value: unknown) => unknown;

const fixed =
  (count: number): Writer =>
  (out, value) =>
    isInteger(value, 8 * count) && out.put(count, (buffer, at) => buffer.writeIntBE(Number(value), at, count));

const WRITERS: Record<WritableClass, Writer> = {
  Text: (out, value) => typeof value === "string" && out.text(value),
  BytesWritable(out, value) {
    if (!(value instanceof Uint8Array)) return false;
    out.int(value.length);
    return out.bytes(value);
  },
  ByteWritable: fixed(1),
  ShortWritable: fixed(2),
  IntWritable: fixed(4),
  LongWritable: (out, value) =>
    isInteger(value, 64) && out.put(8, (buffer, at) => buffer.writeBigInt64BE(BigInt(value), at)),
  VIntWritable: (out, value) => isInteger(value, 32) && out.vint(value),
  VLongWritable: (out, value) => isInteger(value, 64) && out.vint(value),
  FloatWritable: (out, value) => isFloat(value) && out.put(4, (buffer, at) => buffer.writeFloatBE(value, at)),
  DoubleWritable: (out, value) =>
    typeof value === "number" && out.put(8, (buffer, at) => buffer.writeDoubleBE(value, at)),
  BooleanWritable: (out, value) => typeof value === "boolean" && out.byte(Number(value)),
  NullWritable: (_, value) => value === null || value === undefined,
};

/** A class of `org.apache.hadoop.io`. */
export type WritableClass =
  | "Text"
  | `${"Bytes" | "Byte" | "Short" | "Int" | "Long" | "VInt" | "VLong" | "Float" | "Double" | "Boolean" | "Null"}Writable`;
export const WRITABLE_CLASSES = Object.keys(WRITERS);

export function writerOf(name: WritableClass, place: string): (out: DataOutput, value: unknown) => void {
  const write: Writer = WRITERS[name];
  return (out, value) => {
    if (typeof value === "string" && !isWellFormed(value)) throw unwritable(place, value, ILL_FORMED);
    if (write(out, value) === false) {
      throw unwritable(
        place,
        value,
        `which ${name} cannot hold exactly. Convert it with map(), or pass another class.`,
      );
    }
  };
}
