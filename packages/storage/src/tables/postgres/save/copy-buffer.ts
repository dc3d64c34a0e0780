/** Bytes in the binary format of COPY, where each field follows its length. The memory grows as it must. */
export class CopyBuffer {
  bytes = Buffer.allocUnsafe(2 ** 16);
  view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  end = 0;

  /** Makes room at the end, and gives where it begins. It may replace `bytes` and `view`. */
  reserve(length: number): number {
    const at = this.end;
    this.end += length;
    if (this.end > this.bytes.length) {
      const bytes = Buffer.allocUnsafe(2 * this.end);
      this.bytes.copy(bytes, 0, 0, at);
      [this.bytes, this.view] = [bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length)];
    }
    return at;
  }

  /** Begins a field of this length, and gives where its bytes go. */
  field(length: number): number {
    const at = this.reserve(4 + length);
    this.view.setInt32(at, length);
    return at + 4;
  }

  /** Ends the field whose bytes began `at` here, for one whose length was not known then. */
  endField(at: number, end: number): true {
    this.view.setInt32(at - 4, end - at);
    this.end = end;
    return true;
  }

  int16(value: number): void {
    const at = this.reserve(2);
    this.view.setInt16(at, value);
  }

  int32(value: number): void {
    const at = this.reserve(4);
    this.view.setInt32(at, value);
  }

  /** A field of eight bytes. A number must be a safe integer. */
  int64Field(value: number | bigint): true {
    const at = this.field(8);
    if (typeof value === "bigint") this.view.setBigInt64(at, value);
    else {
      this.view.setInt32(at, Math.floor(value / 2 ** 32));
      this.view.setUint32(at + 4, value >>> 0);
    }
    return true;
  }

  bytesField(source: Uint8Array, start = 0, end = source.length): true {
    let at = this.field(end - start);
    const { bytes } = this;
    // A few bytes are quicker to copy one by one.
    if (end - start > 48) bytes.set(source.subarray(start, end), at);
    else for (let from = start; from < end; ) bytes[at++] = source[from++]!;
    return true;
  }

  textField(text: string): true {
    const at = this.field(3 * text.length);
    return this.endField(at, at + this.bytes.write(text, at));
  }

  /** Valid until more is added. */
  take(): Buffer {
    const taken = this.bytes.subarray(0, this.end);
    this.end = 0;
    return taken;
  }
}
