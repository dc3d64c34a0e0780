// What zstd, LZ4 and bzip2 files share: each is one or more frames, which a library decodes.
import type { Decoding, StoredBytes } from "./decoder.js";

type Library = Pick<typeof import("compress-utils/zstd/decompress"), "createDecompressStreamSync">;

/**
 * Decodes one frame, `step` stored bytes at a time. The library returns at once all that a step stands for, so the step
 * is what bounds the memory that a highly compressed file takes.
 */
export function* frame(input: StoredBytes, library: Library, step: number, maxOutput?: number): Decoding {
  const stream = library.createDecompressStreamSync({ singleStream: true, maxOutput });
  try {
    while (!stream.eof) {
      if (input.bytes.length === 0) yield* input.peek(1);
      const stored = input.bytes.subarray(0, step);
      const decoded = stream.write(stored);
      input.advance(stored.length - (stream.eof ? stream.unusedData.length : 0));
      if (decoded.length > 0) yield decoded;
    }
  } finally {
    stream.destroy();
  }
}

export function* magicNumber(input: StoredBytes): Decoding<number> {
  return (yield* input.peek(4)).readUInt32LE();
}

/** zstd and LZ4 both leave sixteen magic numbers to frames that hold no content, such as an index. */
export const isSkippable = (magic: number): boolean => magic >>> 4 === 0x184d2a5;

export function* skipFrame(input: StoredBytes): Decoding {
  for (let left = (yield* input.take(8)).readUInt32LE(4); left > 0; ) {
    left -= (yield* input.take(Math.min(left, 2 ** 16))).length;
  }
}
