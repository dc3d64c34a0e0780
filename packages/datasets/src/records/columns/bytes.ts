const aligned = (size: number): number => size + (-size & 7);

/** Writes sections that each start on a multiple of 8 bytes, so that a reader can view them as typed arrays. */
export class ByteWriter {
  #bytes: Buffer;
  size = 0;

  constructor(capacity = 1024) {
    this.#bytes = Buffer.allocUnsafeSlow(capacity);
  }

  /** What has been written, valid until the next write. */
  get written(): Buffer {
    return this.#bytes.subarray(0, this.size);
  }

  /** Writes two integers, and returns where, for `patch`. */
  header(first: number, second: number): number {
    const at = this.#reserve(8);
    this.patch(at, first, second);
    return at;
  }

  patch(at: number, first: number, second: number): void {
    this.#bytes.writeInt32LE(first, at);
    this.#bytes.writeInt32LE(second, at + 4);
  }

  /** Room to fill before the next write, as with `float64s`. */
  int32s(count: number): Int32Array {
    const at = this.#reserve(4 * count);
    return new Int32Array(this.#bytes.buffer, at, count);
  }

  float64s(count: number): Float64Array {
    const at = this.#reserve(8 * count);
    return new Float64Array(this.#bytes.buffer, at, count);
  }

  blob(bytes: Uint8Array): void {
    this.header(bytes.length, 0);
    const at = this.#reserve(bytes.length);
    this.#bytes.set(bytes, at);
  }

  /** Never UTF-8, which is slower both ways and would lose unpaired surrogates. */
  text(text: string, wide = Buffer.byteLength(text) !== text.length): void {
    this.textSpace(text.length, wide).write(text, wide ? "utf16le" : "latin1");
  }

  /** Room for text of this many code units, to fill before the next write. */
  textSpace(units: number, wide: boolean): Buffer {
    const length = wide ? 2 * units : units;
    this.header(length, Number(wide));
    const at = this.#reserve(length);
    return this.#bytes.subarray(at, at + length);
  }

  #reserve(length: number): number {
    const at = this.size;
    this.size = aligned(at + length);
    if (this.size > this.#bytes.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(this.size, 2 * this.#bytes.length));
      this.#bytes.copy(larger, 0, 0, at);
      this.#bytes = larger;
    }
    // Padding would otherwise carry whatever the allocator left there into files and onto the network.
    for (let i = at + length; i < this.size; i++) this.#bytes[i] = 0;
    return at;
  }
}

/** Reads what `ByteWriter` wrote. Arrays and blobs may be views of the input. */
export class ByteReader {
  readonly #bytes: Buffer;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get size(): number {
    return this.#bytes.length;
  }

  header(): [number, number] {
    const at = this.#take(8);
    return [this.#bytes.readInt32LE(at), this.#bytes.readInt32LE(at + 4)];
  }

  int32s(count: number): Int32Array {
    const { buffer, byteOffset } = this.#takeAligned(4 * count);
    return new Int32Array(buffer, byteOffset, count);
  }

  float64s(count: number): Float64Array {
    const { buffer, byteOffset } = this.#takeAligned(8 * count);
    return new Float64Array(buffer, byteOffset, count);
  }

  blob(): Buffer {
    const [length] = this.header();
    const at = this.#take(length);
    return this.#bytes.subarray(at, at + length);
  }

  text(): string {
    const [length, wide] = this.header();
    const at = this.#take(length);
    return this.#bytes.toString(wide ? "utf16le" : "latin1", at, at + length);
  }

  /** What came over a socket can lie at any address, and then needs a copy. */
  #takeAligned(length: number): Uint8Array {
    const at = this.#take(length);
    const bytes = this.#bytes.subarray(at, at + length);
    return bytes.byteOffset % 8 === 0 ? bytes : Buffer.from(bytes);
  }

  #take(length: number): number {
    const at = this.#position;
    if (length < 0 || at + length > this.#bytes.length) throw new RangeError("A block of records is cut short.");
    this.#position = aligned(at + length);
    return at;
  }
}
