// Compresses pages and gives them their headers.
import { gzipSync } from "node:zlib";
import type { CompressionCodec, Encoding } from "hyparquet";
import { Encodings, PageTypes } from "hyparquet/src/constants.js";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { serializeTCompactProtocol } from "hyparquet-writer/src/thrift.js";
import { bench, copyOf, type Span } from "./bench.js";

const CODECS = { snappy: "SNAPPY", gzip: "GZIP", zstd: "ZSTD", none: "UNCOMPRESSED" } as const;
const SNAPPY_TABLE_BYTES = 2 ** 15;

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

export interface WrittenPage {
  /** With its header. */
  readonly bytes: Uint8Array;
  /** What that would be without compression. */
  readonly size: number;
}

const header = new ByteWriter();

/** A dictionary's page, or with an `encoding`, a page of data. The fields are those of PageHeader in parquet.thrift. */
export function pageOf(body: Span, count: number, codec: Codec, encoding?: Encoding): WrittenPage {
  const stored = codec.compress(body);
  const levels = Encodings.indexOf("RLE");
  const details = { field_1: count, field_2: Encodings.indexOf(encoding ?? "PLAIN") };
  header.index = 0;
  serializeTCompactProtocol(header, {
    field_1: PageTypes.indexOf(encoding ? "DATA_PAGE" : "DICTIONARY_PAGE"),
    field_2: body.length,
    field_3: stored.length,
    field_5: encoding && { ...details, field_3: levels, field_4: levels },
    field_7: encoding ? undefined : details,
  });
  return { bytes: Buffer.concat([header.getBytes(), stored]), size: header.index + body.length };
}
