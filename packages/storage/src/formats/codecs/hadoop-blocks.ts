// How Hadoop's SnappyCodec and Lz4Codec frame their data. There is no magic number, checksum or trailer.
import { type Decoding, type StoredBytes, unsupported } from "./decoder.js";

type Library = Pick<typeof import("compress-utils/snappy/decompress"), "decompressSync">;

/** Hadoop's chunks have up to 256 KiB, unless it is configured otherwise. */
const LARGEST_CHUNK = 64 * 2 ** 20;
/** Neither codec makes anything smaller than this. */
const BEST_RATIO = 256;

/** Other framings that go by the same suffixes, by their first four bytes. */
const OTHER_FRAMINGS = new Map([
  ["\xff\x06\0\0", "Snappy's own framing"],
  ["\x82SNA", "snappy-java's framing"],
  ["LZ4B", "lz4-java's framing"],
]);

/** A block is its decoded length, and then chunks, each after its stored length. An empty file is one empty block. */
export function* hadoopBlocks(input: StoredBytes, library: Library): Decoding {
  const other = OTHER_FRAMINGS.get((yield* input.peek(4)).toString("latin1"));
  if (other) throw unsupported(`has ${other}, not Hadoop's. Unpack it, or compress it with zstd.`);
  do {
    for (let left = (yield* input.take(4)).readUInt32BE(); left > 0; ) {
      const length = (yield* input.take(4)).readUInt32BE();
      if (length === 0 || length > LARGEST_CHUNK) throw new RangeError("a chunk's length is wrong");
      const expectedSize = Math.min(left, length * BEST_RATIO);
      const decoded = library.decompressSync(yield* input.take(length), { expectedSize });
      left -= decoded.length;
      yield decoded;
    }
  } while (yield* input.has(1));
}
