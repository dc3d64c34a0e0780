import { unzipSync } from "node:zlib";
import type { CompressionCodec } from "hyparquet";

export type Decompress = (stored: Uint8Array, size: number) => Uint8Array;

/** Loads a codec, unless it is none or Snappy, which is undone where the page is decoded. */
export async function decompressorOf(codec: CompressionCodec): Promise<Decompress | undefined> {
  if (codec === "SNAPPY" || codec === "UNCOMPRESSED") return undefined;
  if (codec === "GZIP") return (stored) => unzipSync(stored);
  if (codec === "ZSTD") {
    const { preload, decompressSync } = await import("compress-utils/zstd/decompress");
    await preload();
    return (stored, size) => decompressSync(stored, { expectedSize: size });
  }
  const decompress = (await import("../library-column.js")).compressors[codec];
  if (!decompress) throw new Error(`parquet unsupported compression codec: ${codec}`);
  return decompress;
}
