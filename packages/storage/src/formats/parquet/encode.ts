import { gzipSync } from "node:zlib";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import type { Batches } from "../input/input-format.js";
import { isStruct, unwritable } from "../output/unwritable.js";
import { NOT_A_ROW, type ParquetSchema } from "./schema.js";
import { encodedIfVaried, releaseViews, type Text } from "./text-column.js";
import { fieldsOf } from "./written-columns.js";

export interface ParquetSettings {
  readonly schema: ParquetSchema;
  readonly compression: keyof typeof CODECS;
}

const CODECS = { snappy: "SNAPPY", gzip: "GZIP", zstd: "ZSTD", none: "UNCOMPRESSED" } as const;
/** A row group is held in memory until it is written. */
const GROUP_ROWS = 2 ** 16;
const GROUP_BYTES = 32 * 2 ** 20;

export async function* encode(batches: Batches, { schema, compression }: ParquetSettings): AsyncGenerator<Uint8Array> {
  const { names, elements, check } = fieldsOf(schema, []);
  const zstd = compression === "zstd" ? await import("../codecs/zstd-writer.js") : undefined;
  const out = new ByteWriter();
  const writer = new ParquetWriter({
    writer: out,
    schema: [{ name: "schema", num_children: names.length }, ...elements],
    codec: CODECS[compression],
    compressors: { GZIP: (bytes) => gzipSync(bytes), ZSTD: await zstd?.loadZstdCompressor() },
  });
  const scale = { bytes: 0 };
  const columns = names.map((): unknown[] => []);
  const columnData = names.map((name, at) => ({
    name,
    // Made when the library asks, so that only one column's bytes are held at a time.
    get data() {
      const values = columns[at] ?? [];
      return schema[name] === "string" ? encodedIfVaried(values as Text[]) : values;
    },
  }));
  let rows = 0;

  const endGroup = () => {
    if (rows === 0) return;
    writer.write({ columnData, rowGroupSize: rows });
    for (const chunk of writer.row_groups.at(-1)?.columns ?? []) releaseViews(chunk.meta_data?.statistics ?? {});
    for (const at of columns.keys()) columns[at] = [];
    rows = 0;
    scale.bytes = 0;
  };
  const written = () => {
    const bytes = new Uint8Array(out.getBuffer());
    out.index = 0;
    return bytes;
  };

  for await (const batch of batches) {
    for (const record of batch) {
      if (!isStruct(record)) throw unwritable("A record", record, NOT_A_ROW);
      const values = check(record, scale);
      if (values.length === 0) throw unwritable("A record", record, "and Parquet cannot hold a row without columns.");
      for (let at = 0; at < values.length; at++) columns[at]?.push(values[at]);
      if (++rows < GROUP_ROWS && scale.bytes < GROUP_BYTES) continue;
      endGroup();
      yield written();
    }
  }
  endGroup();
  // JSON was handed over as text, since the library's own conversion would round bigints.
  for (const element of elements) if (element.logical_type?.type === "JSON") element.converted_type = "JSON";
  writer.finish();
  yield written();
}
