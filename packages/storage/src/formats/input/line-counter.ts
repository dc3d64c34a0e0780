import { type InputFile, readContent } from "./input-file.js";

const LF = 0x0a;
const CR = 0x0d;
/** A line's number takes a pass over all that comes before it. Further in than this, the offset must do. */
const NUMBERED_BYTES = 256 * 2 ** 20;

interface Count {
  readonly file: string;
  offset: number;
  line: number;
  previous: number;
}

/** Where the latest counter stopped, for each input. A process mostly reads a file's splits in order. */
const reached = new WeakMap<object, Count>();

/** Numbers the lines at offsets that come in order, in one pass. */
export class LineCounter {
  #count: Count | undefined;
  #chunks: AsyncGenerator<Uint8Array> | undefined;
  #chunk: Uint8Array = new Uint8Array(0);

  constructor(private readonly file: InputFile) {}

  async lineAt(offset: number): Promise<number | undefined> {
    if (offset > NUMBERED_BYTES) return undefined;
    this.#count ??= this.#startFor(offset);
    const count = this.#count;
    this.#chunks ??= readContent(this.file, count.offset);
    while (count.offset < offset) {
      if (this.#chunk.length === 0) {
        const { done, value } = await this.#chunks.next();
        if (done) break;
        this.#chunk = value;
      }
      this.#pass(count, Math.min(this.#chunk.length, offset - count.offset));
    }
    return count.line;
  }

  async close(): Promise<void> {
    if (this.#count) reached.set(this.file.fileSystem, this.#count);
    await this.#chunks?.return(undefined);
  }

  #startFor(offset: number): Count {
    const { fileSystem, path, size, version, encoding } = this.file;
    const [file, known] = [JSON.stringify([path, size, version, encoding]), reached.get(fileSystem)];
    const isOfUse = version !== undefined && known?.file === file && known.offset <= offset;
    return isOfUse ? { ...known } : { file, offset: 0, line: 1, previous: 0 };
  }

  #pass(count: Count, length: number): void {
    const chunk = this.#chunk;
    let { line, previous } = count;
    for (let at = 0; at < length; at++) {
      const byte = chunk[at]!;
      if (byte === CR || (byte === LF && previous !== CR)) line++;
      previous = byte;
    }
    Object.assign(count, { offset: count.offset + length, line, previous });
    this.#chunk = chunk.subarray(length);
  }
}

export async function lineAt(file: InputFile, offset: number): Promise<number | undefined> {
  const counter = new LineCounter(file);
  try {
    return await counter.lineAt(offset);
  } finally {
    await counter.close();
  }
}

export async function placeAt(file: InputFile, offset: number) {
  const line = await lineAt(file, offset);
  return line === undefined ? { path: file.path, offset } : { path: file.path, line };
}
