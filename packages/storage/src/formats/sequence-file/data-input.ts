/** A key or value of a SequenceFile. Longs are bigints, and BytesWritable is a Uint8Array. */
export type WritableValue = string | number | bigint | boolean | Uint8Array | null;

/** Reads Hadoop's encodings from `bytes[at, end)`. Whatever does not fit, or makes no sense, is a RangeError. */
export class DataInput {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
    public end = bytes.length,
  ) {}

  /** Moves past `count` bytes, and returns where they start. */
  skip(count: number): number {
    if (count < 0 || this.at + count > this.end) throw new RangeError(`a length of ${count} bytes does not fit`);
    this.at += count;
    return this.at - count;
  }

  slice(count: number): Buffer {
    return this.bytes.subarray(this.skip(count), this.at);
  }

  int(): number {
    return this.bytes.readInt32BE(this.skip(4));
  }

  boolean(): boolean {
    return this.bytes[this.skip(1)] !== 0;
  }

  /** A first byte from -112 up is the value. A lower one gives the sign, and the count of big-endian bytes. */
  vint(): number {
    const first = this.bytes.readInt8(this.skip(1));
    if (first >= -112) return first;
    const count = first < -120 ? -120 - first : -112 - first;
    const magnitude = this.bytes.readUIntBE(this.skip(count), count);
    return first < -120 ? -1 - magnitude : magnitude;
  }

  vlong(): bigint {
    const first = this.bytes.readInt8(this.skip(1));
    if (first >= -112) return BigInt(first);
    let magnitude = 0n;
    for (let at = this.skip(first < -120 ? -120 - first : -112 - first); at < this.at; at++) {
      magnitude = (magnitude << 8n) | BigInt(this.bytes[at]!);
    }
    return first < -120 ? ~magnitude : magnitude;
  }

  text(): string {
    return this.bytes.toString("utf8", this.skip(this.vint()), this.at);
  }

  /** Reads a Writable that must take exactly `length` bytes. */
  writable(read: WritableReader, length: number): WritableValue {
    const { end } = this;
    this.at = this.skip(length);
    this.end = this.at + length;
    const value = read(this);
    if (this.at !== this.end) throw new RangeError(`a key or value does not fill its ${length} bytes`);
    this.end = end;
    return value;
  }
}

export type WritableReader = (input: DataInput) => WritableValue;

const readers: Record<string, WritableReader> = {
  Text: (input) => input.text(),
  BytesWritable: (input) => new Uint8Array(input.slice(input.int())),
  ByteWritable: (input) => input.bytes.readInt8(input.skip(1)),
  ShortWritable: (input) => input.bytes.readInt16BE(input.skip(2)),
  IntWritable: (input) => input.int(),
  LongWritable: (input) => input.bytes.readBigInt64BE(input.skip(8)),
  VIntWritable: (input) => input.vint(),
  VLongWritable: (input) => input.vlong(),
  FloatWritable: (input) => input.bytes.readFloatBE(input.skip(4)),
  DoubleWritable: (input) => input.bytes.readDoubleBE(input.skip(8)),
  BooleanWritable: (input) => input.boolean(),
  NullWritable: () => null,
};

/** By Java class name. */
export const WRITABLES: ReadonlyMap<string, WritableReader> = new Map(
  Object.entries(readers).map(([name, read]) => [`org.apache.hadoop.io.${name}`, read]),
);
