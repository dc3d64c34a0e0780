import { checked } from "./calls.js";

export { HeddleError } from "@heddle/base";
export type { WriteResult } from "./commit/file-output.js";
export type { CsvOptions } from "./formats/csv/reader.js";
export type { CsvSaveOptions } from "./formats/csv/writer.js";
export type { Paths } from "./formats/input/file-format.js";
export type { InputFormat } from "./formats/input/input-format.js";
export type { BadRecordOptions } from "./formats/input/ledger.js";
export type { WithSchema } from "./formats/input/table-format.js";
export type { WithoutPath, WithPath } from "./formats/input/with-path.js";
export type { JsonLinesOptions } from "./formats/json-lines/reader.js";
export type { SaveOptions, TableSaveOptions } from "./formats/output/options.js";
export type { OutputFormat, OutputJob, Survey, TaskAttempt, TaskWriter } from "./formats/output/output-format.js";
export type { ParquetOptions } from "./formats/parquet/column-format.js";
export type { ParquetOptionsFor, ParquetOptionsWith } from "./formats/parquet/reader.js";
export type { ParquetSchema, ParquetType } from "./formats/parquet/schema.js";
export type { ParquetSaveOptions } from "./formats/parquet/writer.js";
export type { WritableValue } from "./formats/sequence-file/data-input.js";
export type { WritableClass } from "./formats/sequence-file/data-output.js";
export type { SequenceFileOptions } from "./formats/sequence-file/reader.js";
export type { SequenceFileSaveOptions } from "./formats/sequence-file/writer.js";
export type { WriteOptions } from "./formats/table.js";
export type { KeyValueTextOptions, TextOptions } from "./formats/text/reader.js";
export type { BinaryFilesOptions, WholeTextFilesOptions } from "./formats/whole-files/reader.js";
export type { Reader } from "./read.js";
export type { SchemaOptions } from "./schema/options.js";
export type { ColumnType, RecordOf, Schema } from "./schema/schema.js";
export type { Commit, Committer, PartName, Readably, Replaced } from "./stores/committer.js";
export type {
  BlockLocation,
  CommittingFileSystem,
  FileStatus,
  FileSystem,
  ReadOptions,
  Recipe,
  Store,
  WritableFileSystem,
} from "./stores/file-system.js";
export { HdfsFileSystem, type HdfsOptions } from "./stores/hdfs/file-system.js";
export { LocalFileSystem } from "./stores/local/file-system.js";
export type { S3Options } from "./stores/s3/address.js";
export { S3FileSystem } from "./stores/s3/file-system.js";
export { WebHdfsFileSystem, type WebHdfsOptions } from "./stores/webhdfs/file-system.js";
export type { DeltaCommit, DeltaTable } from "./tables/delta/history.js";
export type { DeltaSaveOptions, DeltaSaveResult } from "./tables/delta/saving/options.js";
export type { DeltaOptions, DeltaOptionsWith } from "./tables/delta/table.js";
export type { PostgresOptions, PostgresSaveOptions, PostgresSaveResult } from "./tables/postgres/table.js";
export { Decimal } from "./values/decimal.js";
export { Timestamp } from "./values/timestamp.js";

/** Reads a file, a directory or a glob in the named format. Nothing is touched until the records are asked for. */
export const read = checked.read;
/** Saves records in the named format, or through an `OutputFormat`, all or nothing. */
export const write = checked.write;
/** A Delta Lake table's version, columns, size and `txn` versions. It reads only the log. */
export const describeDelta = checked.describeDelta;
/** The commits that are still in a Delta Lake table's log, the newest first: all of them, or the last `limit`. */
export const deltaHistory = checked.deltaHistory;
