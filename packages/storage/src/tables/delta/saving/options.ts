import { excerpt, invalid, requireKnownOptions, requireOneOf } from "@heddle/base";
import type { WriteResult } from "../../../commit/file-output.js";
import { type Destination, savingOf } from "../../../commit/saving.js";
import { isInteger } from "../../../formats/output/unwritable.js";
import type { ParquetSaveOptions } from "../../../formats/parquet/writer.js";
import { type Field, parseSchema } from "../../../schema/types.js";
import type { Txn } from "../log/actions.js";
import type { Column } from "../log/schema.js";

export interface DeltaSaveOptions extends Omit<ParquetSaveOptions, "singleFile"> {
  /** The save does nothing if the table has a commit of this `appId` with this `version` or a higher one. */
  readonly txn?: { readonly appId: string; readonly version: number | bigint };
  /** Adds the fields that the table lacks to it. By default they are an error. */
  readonly mergeSchema?: boolean;
  /** With `"overwrite"` or `"overwriteAll"`: gives the table the columns and the `partitionBy` of this save. */
  readonly overwriteSchema?: boolean;
}

export interface DeltaSaveResult extends WriteResult {
  /** Of the commit. If none was needed, it is the table's latest. */
  readonly version: number;
  /** Whether `txn` has shown that an earlier run made this save. */
  readonly skipped: boolean;
}

/** A save, checked. */
export interface DeltaSaving extends Destination {
  /** The types that `schema` gives. */
  readonly given: readonly Field[];
  readonly compression: NonNullable<ParquetSaveOptions["compression"]>;
  readonly txn: Txn | undefined;
  readonly mergeSchema: boolean;
  readonly overwriteSchema: boolean;
}

const OPTIONS = [
  "mode",
  "partitionBy",
  "txn",
  "schema",
  "mergeSchema",
  "overwriteSchema",
  "compression",
  "fileSize",
  "fileSystem",
  "signal",
];

export function deltaSavingOf(path: string, options: DeltaSaveOptions, caller: string): DeltaSaving {
  requireKnownOptions(caller, options, OPTIONS);
  const { txn, mergeSchema = false, overwriteSchema = false, schema, compression = "snappy", ...usual } = options;
  const saving = savingOf("parquet", path, usual, caller);
  requireOneOf("compression", compression, ["snappy", "gzip", "zstd", "none"]);
  requireOneOf("mergeSchema", mergeSchema, [true, false]);
  requireOneOf("overwriteSchema", overwriteSchema, [true, false]);
  if (overwriteSchema && saving.mode !== "overwrite" && saving.mode !== "overwriteAll")
    throw invalid('overwriteSchema needs the mode "overwrite" or "overwriteAll". To add columns, pass mergeSchema.');
  const { appId, version, ...others } = Object(txn);
  if (
    txn !== undefined &&
    !(appId && typeof appId === "string" && isInteger(version, 64) && Object.keys(others).length === 0)
  )
    throw invalid(`txn must be such as { appId: "nightly-orders", version: 20240501 }, not ${excerpt(txn)}.`);
  const given = schema === undefined ? [] : parseSchema(schema);
  return { ...saving, given, compression, txn: txn && { appId, version }, mergeSchema, overwriteSchema };
}

/** How its files are written. It is plain data. */
export interface FileSettings {
  /** Those that are in the files. A `json` among their types is a string there. */
  readonly columns: readonly Column[];
  readonly compression: DeltaSaving["compression"];
  /** The stored names of those that get statistics. */
  readonly indexed: readonly string[];
  /** Its path, if it has given the columns. */
  readonly table: string | undefined;
}
