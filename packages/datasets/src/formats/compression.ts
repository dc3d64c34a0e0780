import { extname } from "node:path";
import { DatasetError } from "../error.js";

export type Codec = "gzip" | "deflate";

const UNSUPPORTED = new Set(".bz2 .snappy .lz4 .zst .zstd .xz .lzo .lzo_deflate .br .zip .7z .tgz".split(" "));

/** The codec that a file's suffix names. Content never chooses one. */
export function codecFor(path: string): Codec | undefined {
  const suffix = /\.tar\.gz$/i.test(path) ? ".tgz" : extname(path).toLowerCase();
  if (suffix === ".gz") return "gzip";
  if (suffix === ".deflate") return "deflate";
  if (!UNSUPPORTED.has(suffix)) return undefined;
  throw new DatasetError(
    "UNSUPPORTED_CODEC",
    `${path} is a ${suffix} file, and only .gz and .deflate can be decompressed. Unpack it, or compress it with gzip.`,
  );
}

/** Decompresses a whole file, whose stored bytes `read` yields from a given offset. */
export async function* decompress(
  path: string,
  codec: Codec,
  read: (start: number) => AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const zlib = await import("node:zlib");
  const stream = (codec === "gzip" ? zlib.createGunzip : zlib.createInflate)({ chunkSize: 256 * 1024 });
  const corrupt = (problem: string, cause?: unknown) =>
    new DatasetError(
      "CORRUPT_FILE",
      `${path} is not a complete ${codec} file: ${problem} at byte ${stream.bytesWritten}. ` +
        "Copy it again, or change its suffix if it is not compressed.",
      { cause },
    );
  const closed = new Promise((resolve) => stream.once("close", resolve));
  let stored = 0;
  const feeding = (async () => {
    for await (const chunk of read(0)) {
      stored += chunk.length;
      await Promise.race([new Promise((resolve) => stream.write(chunk, resolve)), closed]);
      if (stream.destroyed) return;
    }
    if (stored === 0) throw corrupt("it ends");
    stream.end();
  })().catch((error) => stream.destroy(error));
  try {
    yield* stream;
  } catch (error) {
    throw error instanceof DatasetError || !(error instanceof Error) ? error : corrupt(error.message, error);
  } finally {
    stream.destroy();
    await feeding;
  }
  // zlib stops without a word at whatever follows its stream. Only padding may.
  for await (const rest of read(stream.bytesWritten)) {
    if (rest.some((byte) => byte !== 0)) throw corrupt("other data follows its end");
  }
}
