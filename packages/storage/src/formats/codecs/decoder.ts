// A decoder is a generator that yields what it has decoded, or the number of stored bytes that it wants in view. So one
// decoder serves both a file, whose bytes are awaited, and a part of a SequenceFile, which is decoded without a pause.
import { HeddleError } from "@heddle/base";

export type Decoding<Result = void> = Generator<Uint8Array | number, Result>;
export type Decoder = (input: StoredBytes) => Decoding;

/** For valid data that cannot be decoded here. `what` is to follow the file's name, and gives the remedy. */
export const unsupported = (what: string, options?: ErrorOptions) =>
  new HeddleError("UNSUPPORTED_CODEC", what, options);

/** The stored bytes that a decoder has yet to consume. */
export class StoredBytes {
  /** How many it has consumed. */
  offset = 0;

  constructor(
    public bytes: Buffer = Buffer.alloc(0),
    public ended = false,
  ) {}

  /** Brings `count` bytes into view. False if the data ends first. */
  *has(count: number): Decoding<boolean> {
    if (this.bytes.length < count && !this.ended) yield count;
    return this.bytes.length >= count;
  }

  /** The next `count` bytes, which must be there. */
  *peek(count: number): Decoding<Buffer> {
    if (!(yield* this.has(count))) throw new RangeError("it ends");
    return this.bytes.subarray(0, count);
  }

  *take(count: number): Decoding<Buffer> {
    const bytes = yield* this.peek(count);
    this.advance(count);
    return bytes;
  }

  advance(count: number): void {
    this.bytes = this.bytes.subarray(count);
    this.offset += count;
  }
}

export async function* decodeChunks(
  decoder: Decoder,
  input: StoredBytes,
  chunks: AsyncGenerator<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  try {
    for (const step of decoder(input)) {
      if (typeof step !== "number") {
        yield step;
        continue;
      }
      const pieces: Uint8Array[] = [input.bytes];
      for (let length = input.bytes.length; length < step && !input.ended; ) {
        const next = await chunks.next();
        if (next.done) input.ended = true;
        else length += pieces[pieces.push(next.value) - 1]!.length;
      }
      input.bytes = Buffer.concat(pieces);
    }
  } finally {
    await chunks.return(undefined);
  }
}

/** Undefined if the result would have more than `limit` bytes. */
export function decodeWhole(decoder: Decoder, bytes: Buffer, limit: number): Buffer | undefined {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for (const step of decoder(new StoredBytes(bytes, true))) {
    if (typeof step === "number") continue;
    length += step.length;
    if (length > limit) return undefined;
    pieces.push(step);
  }
  return Buffer.concat(pieces, length);
}
