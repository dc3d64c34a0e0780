import { extname } from "node:path";
import { pipeline } from "node:stream";
import { HeddleError, hasCode, messageOf } from "@heddle/base";
import { type Decoder, decodeChunks, StoredBytes, unsupported } from "./decoder.js";

/** The codecs that Node 20 lacks. */
const DECODERS = {
  zstd: () => import("./zstd.js"),
  bzip2: () => import("./bzip2.js"),
  lz4: () => import("./lz4.js"),
  snappy: () => import("./snappy.js"),
};

export type LibraryCodec = keyof typeof DECODERS;
export type Codec = "gzip" | "deflate" | LibraryCodec;

/** The codecs that files are written with, and their suffixes. */
export const WRITTEN_SUFFIXES = { gzip: ".gz", zstd: ".zst" } as const;
export type WrittenCodec = keyof typeof WRITTEN_SUFFIXES;

const CODECS = new Map<string, Codec>([
  [".gz", "gzip"],
  [".deflate", "deflate"],
  [".zst", "zstd"],
  [".zstd", "zstd"],
  [".bz2", "bzip2"],
  [".lz4", "lz4"],
  [".snappy", "snappy"],
]);
const UNSUPPORTED = /\.(?:xz|lzma|lzo|lzo_deflate|br|sz|zip|7z|tar|tgz|tbz2?|tzst|txz)$/i;

/** The codec that a file's suffix names. Content never chooses one. */
export function codecFor(path: string): Codec | undefined {
  const suffix = extname(path).toLowerCase();
  const codec = CODECS.get(suffix);
  const [refused] = (codec ? /\.tar\.\w+$/i : UNSUPPORTED).exec(path) ?? [];
  if (!refused) return codec;
  throw new HeddleError(
    "UNSUPPORTED_CODEC",
    `${path} is a ${refused.toLowerCase()} file, which cannot be read. Unpack it. ` +
      `Single files are decompressed if their names end in one of: ${[...CODECS.keys()].join(", ")}.`,
  );
}

export async function loadDecoder(codec: LibraryCodec): Promise<Decoder> {
  const { preload, decode } = await DECODERS[codec]();
  await preload();
  return decode;
}

/** Decompresses a whole file, whose stored bytes `read` yields from a given offset. */
export async function* decompress(
  path: string,
  codec: Codec,
  read: (start: number) => AsyncGenerator<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const input = new StoredBytes();
  const content =
    codec === "gzip" || codec === "deflate"
      ? (await import("./zlib.js")).inflate(codec, read, input)
      : decodeChunks(await loadDecoder(codec), input, read(0));
  try {
    yield* content;
  } catch (cause) {
    if (hasCode(cause, "UNSUPPORTED_CODEC")) throw unsupported(`${path} ${messageOf(cause)}`, { cause });
    if (cause instanceof HeddleError || !(cause instanceof Error)) throw cause;
    throw new HeddleError(
      "CORRUPT_FILE",
      `${path} is not a complete ${codec} file: ${cause.message} near byte ${input.offset}. ` +
        "Copy it again, or change its suffix if it is not compressed.",
      { cause },
    );
  }
}

export async function* compress(codec: WrittenCodec, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  if (codec === "zstd") return yield* (await import("./zstd-writer.js")).zstdFile(chunks);
  const { createGzip } = await import("node:zlib");
  // Errors reach the reader of the last stream.
  yield* pipeline(chunks, createGzip({ chunkSize: 256 * 1024 }), () => {});
}
