import { checked } from "./api/calls.js";

export { HeddleError, HeddleError as DatasetError } from "@heddle/base";
export {
  EXECUTOR_ENTRY,
  type ExecutorLoss,
  type ExecutorRequest,
  type ExecutorUse,
  type Launcher,
  type LauncherEvents,
  type PoolUse,
  type Recall,
} from "@heddle/runtime";
export {
  type BadRecordOptions,
  type BinaryFilesOptions,
  type BlockLocation,
  type ColumnType,
  type CommittingFileSystem,
  type CsvOptions,
  type CsvSaveOptions,
  Decimal,
  type DeltaCommit,
  type DeltaOptions,
  type DeltaSaveOptions,
  type DeltaSaveResult,
  type DeltaTable,
  deltaHistory,
  describeDelta,
  type FileStatus,
  type FileSystem,
  HdfsFileSystem,
  type HdfsOptions,
  type InputFormat,
  type JsonLinesOptions,
  type KeyValueTextOptions,
  type OutputFormat,
  type OutputJob,
  type ParquetOptions,
  type ParquetSaveOptions,
  type ParquetSchema,
  type ParquetType,
  type PostgresOptions,
  type PostgresSaveOptions,
  type PostgresSaveResult,
  type ReadOptions,
  type RecordOf,
  S3FileSystem,
  type S3Options,
  type SaveOptions,
  type Schema,
  type SchemaOptions,
  type SequenceFileOptions,
  type SequenceFileSaveOptions,
  type Survey,
  type TableSaveOptions,
  type TaskAttempt,
  type TaskWriter,
  type TextOptions,
  Timestamp,
  WebHdfsFileSystem,
  type WebHdfsOptions,
  type WholeTextFilesOptions,
  type WithoutPath,
  type WithPath,
  type WritableClass,
  type WritableFileSystem,
  type WritableValue,
  type WriteResult,
} from "@heddle/storage";
export type { ForeachOptions } from "./api/actions.js";
export { type Agg, type Aggregator, agg, type QuantileOptions, type SummaryOf } from "./api/agg.js";
export type { BatchOptions, CallOptions, MapAsyncOptions, MapOptions } from "./api/calling.js";
export type { CheckpointOptions } from "./api/checkpoint.js";
export type { ConnectOptions, Context } from "./api/context.js";
export type {
  Dataset,
  JoinOptions,
  SampleOptions,
  ShuffleOptions,
  SortedGroup,
  SortOptions,
} from "./api/dataset.js";
export type { ColumnDescription, DescribeOptions, Description } from "./api/describe.js";
export type { MemoizeByKeyOptions, MemoizeOptions } from "./api/memoizing.js";
export type { ShowOptions } from "./api/show.js";
export type { ActionOptions } from "./driver/actions/results.js";
export type { DatasetGroupOptions } from "./driver/actions/run-group.js";
export { type InputRecord, TaskError } from "./driver/scheduling/task-error.js";
export type { Accumulator } from "./sharing/accumulator.js";
export type { Broadcast } from "./sharing/broadcast.js";
export type { PerExecutor } from "./sharing/per-executor.js";
export type { Aggregation } from "./summaries/measure.js";

/** Starts executors, by default one for each core of this machine. Under `heddle run`, its flags are the defaults. */
export const connect = checked.connect;
export const { executorCommand, executorLoss } = checked;
