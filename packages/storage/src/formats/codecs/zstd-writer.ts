import { compressSync, createCompressStream, preload } from "compress-utils/zstd/compress";
import xxhash from "xxhash-wasm";

/** Of the library's ten. The next takes twice as long, for files of much the same size. */
const LEVEL = 1;
const HAS_CHECKSUM = 0x04;

/** A function that makes one frame of its bytes, as a Parquet page needs. */
export async function loadZstdCompressor(): Promise<(bytes: Uint8Array) => Uint8Array> {
  await preload();
  return (bytes) => compressSync(bytes, { level: LEVEL });
}

let hashes: ReturnType<typeof xxhash> | undefined;

/**
 * Makes a single frame, since some readers stop after the first. The library writes no checksum, without which damage
 * could be read as data, so it is added here as RFC 8878 has it: a flag in the fifth byte, and the low half of XXH64.
 */
export async function* zstdFile(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  hashes ??= xxhash();
  const hash = (await hashes).create64();
  const stream = await createCompressStream({ level: LEVEL });
  let isFirst = true;
  function* flagged(bytes: Uint8Array) {
    if (bytes.length === 0) return;
    if (isFirst) bytes[4]! |= HAS_CHECKSUM;
    isFirst = false;
    yield bytes;
  }
  try {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield* flagged(stream.write(chunk));
    }
    yield* flagged(stream.finish());
  } finally {
    stream.destroy();
  }
  const checksum = Buffer.alloc(8);
  checksum.writeBigUInt64LE(hash.digest());
  yield checksum.subarray(0, 4);
}
