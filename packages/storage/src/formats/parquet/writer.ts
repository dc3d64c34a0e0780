import { excerpt, invalid, requireOneOf } from "@heddle/base";
import type { Batch } from "../../vectors/vector.js";
import type { InputFile } from "../input/input-file.js";
import { type FileType, type Piece, storedColumns, type Target } from "../output/file-type.js";
import type { TableSaveOptions } from "../output/options.js";
import { isStruct } from "../output/unwritable.js";
import { following, type ParquetShape, parquetConflict } from "./appending.js";
import type { ParquetSettings } from "./encode/encode.js";
import { absorbRow, type ParquetSchema } from "./schema.js";
import { rowSpecimens } from "./specimens.js";
import { fieldsOf } from "./written-columns.js";

export interface ParquetSaveOptions extends Omit<TableSaveOptions, "compression"> {
  /** The type of every column. By default, it is inferred from all the records. */
  readonly schema?: ParquetSchema;
  /** Of the pages inside each file. The default is Snappy. */
  readonly compression?: "snappy" | "gzip" | "zstd" | "none";
}

export function parquetOutput(
  { schema, compression = "snappy" }: ParquetSaveOptions,
  target: Target,
): FileType<object, ParquetShape> {
  requireOneOf("compression", compression, ["snappy", "gzip", "zstd", "none"]);
  const encoderFor = (whole: ParquetSchema, given: object = whole) => {
    const stored = new Set(storedColumns(Object.keys(whole), target));
    const schema = Object.fromEntries(Object.entries(whole).filter(([name]) => stored.has(name)));
    // Refuses a wrong type here, rather than in every task.
    fieldsOf(schema, []);
    const settings = { schema, compression, fields: Object.keys(given).filter((name) => stored.has(name)) };
    return { suffix: ".parquet", settings, takesColumns: true, encode: parquetBytes, join: joinParquet };
  };
  const shapeOf = async (file: InputFile) => (await import("./stored-schema.js")).storedSchemaOf(file);
  const appending = { shapeOf, conflict: parquetConflict };
  if (schema === undefined)
    return {
      ...appending,
      survey: { zero: {}, add: absorbRow, specimens: rowSpecimens, merge: absorbRow },
      encoder: (specimen = {}, beside = []) => encoderFor(following(specimen, beside), specimen),
    };
  if (!isStruct(schema)) throw invalid(`schema must be such as { id: "int64" }, not ${excerpt(schema)}.`);
  const encoder = encoderFor(schema);
  return { ...appending, encoder: () => encoder };
}

/** The library is loaded by the first call. */
export async function* parquetBytes(
  batches: AsyncIterable<Batch>,
  settings: ParquetSettings,
): AsyncIterable<Uint8Array> {
  yield* (await import("./encode/encode.js")).encode(batches, settings);
}

export async function* joinParquet(pieces: AsyncIterable<Piece>): AsyncIterable<Uint8Array> {
  yield* (await import("./encode/join.js")).join(pieces);
}
