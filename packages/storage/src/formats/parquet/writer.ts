import { requireOneOf } from "@heddle/base";
import { parseSchema } from "../../schema/types.js";
import type { Batch } from "../../vectors/vector.js";
import type { InputFile } from "../input/input-file.js";
import {
  type FileType,
  type Knowledge,
  NO_KNOWLEDGE,
  type Piece,
  storedColumns,
  type Target,
} from "../output/file-type.js";
import type { TableSaveOptions } from "../output/options.js";
import { type ParquetShape, parquetConflict } from "./appending.js";
import type { ParquetSettings } from "./encode/encode.js";
import type { Findings } from "./findings.js";
import { SavedColumns } from "./saved-columns.js";
import type { ParquetSchema } from "./schema.js";

export interface ParquetSaveOptions extends Omit<TableSaveOptions, "compression"> {
  /** The types of some columns, or of all. Any other keeps the type that it was read with, or has one inferred. */
  readonly schema?: ParquetSchema;
  /** Of the pages inside each file. The default is Snappy. */
  readonly compression?: "snappy" | "gzip" | "zstd" | "none";
}

export function parquetOutput(
  options: ParquetSaveOptions,
  target: Target,
  knowledge: Knowledge<ParquetShape> = NO_KNOWLEDGE,
): FileType<Findings, ParquetShape> {
  const { schema: written, compression = "snappy" } = options;
  requireOneOf("compression", compression, ["snappy", "gzip", "zstd", "none"]);
  const given = written === undefined ? [] : parseSchema(written);
  const columns = new SavedColumns(given, target.partitionBy, knowledge);
  // A column that is a string in some folders is one in all.
  const untyped = new Set(knowledge.beside.flatMap((shape) => shape.untyped));
  return {
    survey: columns.survey,
    infers: given.length === 0,
    requiredFolders: given.flatMap(({ name, type }) =>
      type.required && target.partitionBy.includes(name) ? name : [],
    ),
    knowing: (more) => parquetOutput(options, target, more),
    encoder(found, beside) {
      const { schema, fields } = columns.settle(found, beside);
      const stored = new Set(storedColumns(Object.keys(schema), target));
      const entries = Object.entries(schema);
      const folders = entries.filter(([name]) => !stored.has(name) && !untyped.has(name));
      const settings = {
        schema: Object.fromEntries(entries.filter(([name]) => stored.has(name))),
        folders: folders.length > 0 ? Object.fromEntries(folders) : undefined,
        fields: fields.filter((name) => stored.has(name)),
        compression,
      };
      return { suffix: ".parquet", settings, takesColumns: true, encode: parquetBytes, join: joinParquet };
    },
    shapeOf: async (file: InputFile) => (await import("./stored-schema.js")).storedSchemaOf(file),
    conflict: parquetConflict,
  };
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
