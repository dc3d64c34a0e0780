// Compresses pages and gives them their headers.
import { gzipSync } from "node:zlib";
import type { CompressionCodec, Encoding } from "hyparquet";
import { Encodings, PageTypes } from "hyparquet/src/constants.js";
import type { ByteWriter } from "hyparquet-writer";
import { serializeTCompactProtocol, ThriftStruct } from "hyparquet-writer/src/thrift.js";
import { bench, copyOf, type Span } from "./bench.js";

const CODECS = { snappy: "SNAPPY", gzip: "GZIP", zstd: "ZSTD", none: "UNCOMPRESSED" } as const;
const SNAPPY_TABLE_BYTES = 2 ** 15;
const [PLAIN, RLE] = [Encodings.indexOf("PLAIN"), Encodings.indexOf("RLE")];
/** Types of Thrift's compact protocol. */
const [I32, STRUCT] = [5, 12];

type ThriftField = ThriftStruct["fields"][number];

export type Compression = keyof typeof CODECS;

export interface Codec {
  readonly name: CompressionCodec;
  /** The result may be on the bench. */
  compress(bytes: Span): Uint8Array;
}

function snappy({ at, length }: Span): Uint8Array {
  const [to, table] = [bench.reserve(length + Math.ceil(length / 6)), bench.reserve(SNAPPY_TABLE_BYTES)];
  return bench.bytes(to, bench.run.snappy(at, length, to, table));
}

export async function codecOf(compression: Compression): Promise<Codec> {
  const name = CODECS[compression];
  if (name === "SNAPPY") return { name, compress: snappy };
  if (name === "UNCOMPRESSED") return { name, compress: ({ at, length }) => bench.bytes(at, length) };
  const compress =
    name === "GZIP" ? gzipSync : await (await import("../../codecs/zstd-writer.js")).loadZstdCompressor();
  return { name, compress: (span) => compress(copyOf(span)) };
}

/**
 * Writes a dictionary's page, or with an `encoding`, a page of data, and gives what its size would be without
 * compression. The fields are those of PageHeader in parquet.thrift.
 */
export function writePage(out: ByteWriter, body: Span, count: number, codec: Codec, encoding?: Encoding): number {
  const [start, stored] = [out.offset, codec.compress(body)];
  const integers = (...values: number[]) => values.map((value, at): ThriftField => [at + 1, I32, value]);
  const details = encoding ? integers(count, Encodings.indexOf(encoding), RLE, RLE) : integers(count, PLAIN);
  const header = integers(PageTypes.indexOf(encoding ? "DATA_PAGE" : "DICTIONARY_PAGE"), body.length, stored.length);
  header.push([encoding ? 5 : 7, STRUCT, new ThriftStruct(details)]);
  serializeTCompactProtocol(out, new ThriftStruct(header) as object as Record<string, unknown>);
  const size = out.offset - start + body.length;
  out.appendBytes(stored);
  return size;
}
