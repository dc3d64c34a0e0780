import { checkStart, refuseUnmarkedUtf16, START_BYTES, UTF16_BYTES } from "./encoding.js";
import { type InputFile, readContent } from "./input-file.js";

/** Input bytes in a first batch: few enough for its records to come soon. */
export const BATCH_SIZE = 64 * 1024;
/** Later ones grow to this, which hides the cost of a batch even from compiled code. */
const LARGEST_BATCH = 512 * 1024;

const NOTHING = Buffer.alloc(0);

/** A window that slides forward over a file. Its memory is reused, so copy whatever must outlive the next `fill`. */
export class ByteWindow {
  /** The bytes in view. */
  bytes: Buffer = NOTHING;
  /** Whether the file ends where `bytes` does. */
  ended = false;
  private store: Buffer = NOTHING;
  private chunk: Buffer = NOTHING;
  /** Where in `chunk` the bytes in view end. */
  private used = 0;
  private step = BATCH_SIZE;
  private readonly chunks: AsyncGenerator<Uint8Array>;

  constructor(
    readonly file: InputFile,
    /** Where in the file `bytes` starts. */
    public offset: number,
  ) {
    this.chunks = readContent(file, offset);
  }

  /** Brings more into view, if there is more. A long view doubles, so rescanning a long record stays linear. */
  async fill(): Promise<void> {
    const kept = this.bytes.length;
    const most = kept + Math.max(this.step, Math.min(kept, this.file.maxRecordSize - kept));
    this.step = Math.min(this.step + BATCH_SIZE / 4, LARGEST_BATCH);
    const least = Math.min(2 * kept + 1, most);
    while (this.bytes.length < least && !this.ended) {
      if (this.used < this.chunk.length) {
        this.extend(most);
        continue;
      }
      // The next chunk may be read into this one's memory, unless the whole file has been fetched.
      if (!this.file.content?.length) this.moveToStore(this.bytes.length);
      const { done = false, value = NOTHING } = await this.chunks.next();
      this.ended = done;
      this.chunk = Buffer.from(value.buffer, value.byteOffset, value.length);
      this.used = 0;
    }
  }

  /** Brings at least `count` bytes into view. False if the file ends first. */
  async need(count: number): Promise<boolean> {
    while (this.bytes.length < count && !this.ended) await this.fill();
    return this.bytes.length >= count;
  }

  advance(count: number): void {
    this.bytes = this.bytes.subarray(count);
    this.offset += count;
  }

  /** For a window at the start of a text file. */
  async skipByteOrderMark(): Promise<void> {
    await this.need(START_BYTES);
    this.advance(checkStart(this.file.path, "utf-8", this.bytes));
  }

  /** Likewise, unless the user has said what the encoding is. */
  async refuseUtf16(): Promise<void> {
    await this.need(UTF16_BYTES);
    if (this.file.encoding === undefined) refuseUnmarkedUtf16(this.file.path, this.bytes);
  }

  async close(): Promise<void> {
    await this.chunks.return(undefined);
  }

  /** Takes more of the chunk into view. Only a view that spans two chunks is copied. */
  private extend(most: number): void {
    const [{ length }, from] = [this.bytes, this.used];
    this.used = Math.min(from + most - length, this.chunk.length);
    if (length <= from) this.bytes = this.chunk.subarray(from - length, this.used);
    else {
      this.moveToStore(most);
      this.bytes = this.store.subarray(0, length + this.chunk.copy(this.store, length, from, this.used));
    }
  }

  /** Puts the bytes in view at the start of the window's own memory, and makes that at least `size` long. */
  private moveToStore(size: number): void {
    if (this.store.length < size) this.store = Buffer.allocUnsafeSlow(size + (size >> 4));
    if (this.bytes.buffer === this.store.buffer && this.bytes.byteOffset === 0) return;
    this.bytes = this.store.subarray(0, this.bytes.copy(this.store));
  }
}

/** Runs `use` with a window at `offset`, and closes it. */
export async function withWindow<T>(file: InputFile, offset: number, use: (window: ByteWindow) => Promise<T>) {
  const window = new ByteWindow(file, offset);
  try {
    return await use(window);
  } finally {
    await window.close();
  }
}
