import { checked } from "./api/calls.js";

export { HeddleError, HeddleError as DatasetError } from "@heddle/base";
export {
  EXECUTOR_ENTRY,
  type ExecutorLoss,
  type ExecutorRequest,
  type Launcher,
  type LauncherEvents,
} from "@heddle/runtime";
export type { ConnectOptions, Context } from "./api/context.js";
export type { Dataset, SampleOptions } from "./api/dataset.js";
export type { ShowOptions } from "./api/show.js";
export type { JoinOptions } from "./driver/actions/broadcast-join.js";
export type { ActionOptions } from "./driver/actions/collect.js";
export type { ForeachOptions } from "./driver/actions/foreach.js";
export type { DatasetGroupOptions } from "./driver/actions/run-group.js";
export type { CheckpointOptions } from "./driver/actions/save.js";
export type { CsvSaveOptions, ParquetSaveOptions, SequenceFileSaveOptions } from "./driver/actions/save-formats.js";
export type { SaveOptions, TableSaveOptions } from "./driver/actions/save-options.js";
export type { MapAsyncOptions } from "./executor/operators/map-async.js";
export type {
  BlockLocation,
  FileStatus,
  FileSystem,
  ReadOptions,
  WritableFileSystem,
} from "./file-systems/file-system.js";
export { S3FileSystem, type S3Options } from "./file-systems/s3/file-system.js";
export { WebHdfsFileSystem, type WebHdfsOptions } from "./file-systems/webhdfs/file-system.js";
export type {
  BadRecordOptions,
  BinaryFilesOptions,
  CsvOptions,
  InputFormat,
  JsonLinesOptions,
  KeyValueTextOptions,
  ParquetOptions,
  SequenceFileOptions,
  TextOptions,
  WholeTextFilesOptions,
  WritableValue,
} from "./formats/index.js";
export type { ParquetSchema, ParquetType } from "./output/parquet/schema.js";
export type { WritableClass } from "./output/writables.js";
export type { ShuffleOptions, SortOptions } from "./plan/wide.js";
export type { Accumulator } from "./sharing/accumulator.js";
export type { Broadcast } from "./sharing/broadcast.js";
export type { PerExecutor } from "./sharing/per-executor.js";
export { Decimal } from "./values/decimal.js";
export { Timestamp } from "./values/timestamp.js";

/** Starts executors, by default one for each core of this machine. Under `heddle run`, its flags are the defaults. */
export const connect = checked.connect;
export const { executorCommand, executorLoss } = checked;
