const DATA_ROW = "D".charCodeAt(0);
/** A message starts with its kind and its length, and a row goes on with its number of fields. */
const HEADER_BYTES = 5;
const ROW_HEADER_BYTES = 7;
const FULL_BYTES = 2 ** 18;

/** Rows as the server sends them: each field is its length in four bytes, or -1 for null, and then its bytes. */
export interface RawRows {
  readonly bytes: Buffer;
  /** Where the first field of each row is. */
  readonly starts: Int32Array;
}

/** Gathers the rows among a server's messages, and passes the others on. */
export class RowBuffer {
  #bytes = Buffer.allocUnsafe(2 * FULL_BYTES);
  #starts: number[] = [];
  /** Where the first message that is not whole begins, and where it ends so far. */
  #next = 0;
  #end = 0;

  constructor(private readonly passOn: (message: Buffer) => void) {}

  get isFull(): boolean {
    return this.#next >= FULL_BYTES;
  }

  add(chunk: Buffer): void {
    if (this.#end + chunk.length > this.#bytes.length) this.#moveOn(0, 2 * (this.#end + chunk.length));
    const bytes = this.#bytes;
    const end = this.#end + chunk.copy(bytes, this.#end);
    let at = this.#next;
    while (at + HEADER_BYTES <= end) {
      const after = at + 1 + bytes.readUInt32BE(at + 1);
      if (after > end) break;
      if (bytes[at] === DATA_ROW) this.#starts.push(at + ROW_HEADER_BYTES);
      else this.passOn(Buffer.from(bytes.subarray(at, after)));
      at = after;
    }
    [this.#next, this.#end] = [at, end];
  }

  take(): RawRows {
    const rows = { bytes: this.#bytes.subarray(0, this.#next), starts: new Int32Array(this.#starts) };
    this.#starts = [];
    this.#moveOn(this.#next, 2 * FULL_BYTES + this.#end - this.#next);
    return rows;
  }

  /** Goes on in new memory, with the bytes `from` there on. */
  #moveOn(from: number, size: number): void {
    const bytes = Buffer.allocUnsafe(size);
    this.#end = this.#bytes.copy(bytes, 0, from, this.#end);
    this.#next -= from;
    this.#bytes = bytes;
  }
}
