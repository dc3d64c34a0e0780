import { excerpt, invalid, requireOneOf } from "@heddle/base";
import type { Batch } from "../../vectors/vector.js";
import type { TableSaveOptions } from "../output/options.js";
import { type Output, storedColumns, type Target } from "../output/output-format.js";
import { isStruct } from "../output/unwritable.js";
import type { ParquetSettings } from "./encode/encode.js";
import { absorbRow, type ParquetSchema, schemaOf } from "./schema.js";
import { rowSpecimens } from "./specimens.js";
import { fieldsOf } from "./written-columns.js";

export interface ParquetSaveOptions extends Omit<TableSaveOptions, "compression"> {
  /** The type of every column. By default, it is inferred from all the records. */
  readonly schema?: ParquetSchema;
  /** Of the pages inside each file. The default is Snappy. */
  readonly compression?: "snappy" | "gzip" | "zstd" | "none";
}

export function parquetOutput({ schema, compression = "snappy" }: ParquetSaveOptions, target: Target): Output<object> {
  requireOneOf("compression", compression, ["snappy", "gzip", "zstd", "none"]);
  const formatFor = (whole: ParquetSchema) => {
    const stored = new Set(storedColumns(Object.keys(whole), target));
    const schema = Object.fromEntries(Object.entries(whole).filter(([name]) => stored.has(name)));
    // Refuses a wrong type here, rather than in every task.
    fieldsOf(schema, []);
    return { suffix: ".parquet", settings: { schema, compression }, takesColumns: true, encode: parquetBytes };
  };
  if (schema === undefined)
    return {
      survey: { zero: {}, add: absorbRow, specimens: rowSpecimens, merge: absorbRow },
      format: (specimen = {}) => formatFor(schemaOf(specimen)),
    };
  if (!isStruct(schema)) throw invalid(`schema must be such as { id: "int64" }, not ${excerpt(schema)}.`);
  const format = formatFor(schema);
  return { format: () => format };
}

/** The library is loaded by the first call. */
export async function* parquetBytes(
  batches: AsyncIterable<Batch>,
  settings: ParquetSettings,
): AsyncIterable<Uint8Array> {
  yield* (await import("./encode/encode.js")).encode(batches, settings);
}
