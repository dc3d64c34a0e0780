// How rows become a table's files. It travels to executors, and its libraries are loaded by the first call.
import { hasCode } from "@heddle/base";
import type { SchemaElement } from "hyparquet-writer";
import type { Encoder } from "../../../formats/output/file-type.js";
import { joinParquet } from "../../../formats/parquet/writer.js";
import { fieldsOf } from "../../../formats/parquet/written-columns.js";
import type { Type } from "../../../schema/types.js";
import type { Batch } from "../../../vectors/vector.js";
import { type Column, columnsIn } from "../log/schema.js";
import type { FileSettings } from "./options.js";

type Restated = Partial<SchemaElement>;

/** In the order of a Parquet schema's elements, in which a list and a map have a repeated group inside. */
function restated(type: Type, own: Restated = {}): Restated[] {
  if (type.kind === "struct") return [own, ...restatedAll(columnsIn(type))];
  if (type.kind === "list") return [own, {}, ...restated(type.element)];
  if (type.kind === "map") return [own, {}, ...restated(type.key), ...restated(type.value)];
  return [type.kind === "json" ? { ...own, converted_type: "UTF8", logical_type: { type: "STRING" } } : own];
}

const restatedAll = (columns: readonly Column[]): Restated[] =>
  columns.flatMap(({ type, stored, id }) => restated(type, { name: stored, field_id: id }));

export async function* deltaBytes(batches: AsyncIterable<Batch>, { columns, compression, table }: FileSettings) {
  const { encodeAs } = await import("../../../formats/parquet/encode/encode.js");
  try {
    yield* encodeAs(batches, fieldsOf(columns), compression, { restated: restatedAll(columns) });
  } catch (error) {
    if (table && error instanceof Error && hasCode(error, "UNWRITABLE_VALUE")) {
      const remedy = "isUnnamedColumn" in error ? "mergeSchema: true adds to" : "only overwriteSchema changes";
      error.message += ` The schema is that of ${table}, which ${remedy}.`;
    }
    throw error;
  }
}

export async function deltaStatistics(last: Uint8Array, settings: FileSettings): Promise<string> {
  return (await import("./statistics.js")).statisticsIn(last, settings);
}

export const encoderOf = (settings: FileSettings): Encoder<FileSettings> => ({
  suffix: `.${settings.compression === "none" ? "uncompressed" : settings.compression}.parquet`,
  settings,
  takesColumns: true,
  encode: deltaBytes,
  join: joinParquet,
  summarize: deltaStatistics,
});
