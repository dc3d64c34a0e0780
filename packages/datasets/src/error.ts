import { HeddleError } from "@heddle/base";

/** Heddle's errors that a function may meet on any record, and so make none a bad one. */
const FAULTS_OF_CODE: ReadonlySet<unknown> = new Set([
  "ACCUMULATOR_READ_IN_TASK",
  "ASSIGNS_CAPTURED_VARIABLE",
  "BATCH_MISMATCH",
  "BROADCAST_DESTROYED",
  "CANNOT_SEND",
  "COMPARES_COPIES",
  "DATASET_IN_TASK",
  "PACKAGE_SETTINGS_DIFFER",
  "UNINITIALISED_VARIABLE",
  "UNKNOWN_CLASS",
]);

/** Heddle's errors that lie in the data or the code, and so would be the same on any attempt and any machine. */
const PERMANENT_CODES: ReadonlySet<unknown> = new Set([
  ...FAULTS_OF_CODE,
  "AMBIGUOUS_COLUMN",
  "AMBIGUOUS_HEADER",
  "AMBIGUOUS_SEPARATOR",
  "AMBIGUOUS_VALUE",
  "BROADCAST_TOO_LARGE",
  "COLUMN_NOT_FOUND",
  "CORRUPT_FILE",
  "DATE_OUT_OF_RANGE",
  "FILE_CHANGED",
  "HADOOP_MISCONFIGURED",
  "HADOOP_UNSUPPORTED",
  "HEADERS_DIFFER",
  "INVALID_ARGUMENT",
  "INVALID_ENCODING",
  "INVALID_KEY",
  "INVALID_RECORD",
  "INVALID_VALUE",
  "KEY_KINDS_DIFFER",
  "KEY_TOO_LARGE",
  "MALFORMED_CSV",
  "MALFORMED_JSON",
  // It has had its retries, record by record.
  "MAP_ASYNC_FAILED",
  "MEMO_LOST",
  "MIXED_TYPES",
  "NOT_A_NUMBER",
  "NOT_A_PAIR",
  "NOT_ITERABLE",
  "QUERY_REFUSED",
  "RECORD_TOO_LARGE",
  "SCHEMA_CONFLICT",
  "SNAPSHOT_LOST",
  "TABLE_NOT_FOUND",
  "TOO_MANY_BAD_RECORDS",
  "TRUNCATED_FILE",
  "UNSUPPORTED_CODEC",
  "UNSUPPORTED_FEATURE",
  "UNSUPPORTED_SEQUENCE_FILE",
  "UNWRITABLE_VALUE",
]);

/** Whether trying again is pointless. */
export const isPermanent = (error: unknown): boolean => error instanceof HeddleError && PERMANENT_CODES.has(error.code);

export const isFaultOfCode = (error: unknown): boolean =>
  error instanceof HeddleError && FAULTS_OF_CODE.has(error.code);

export const framesOf = (error: Error): string[] =>
  error.stack?.split("\n").filter((line) => /^\s+at /.test(line)) ?? [];

/** A line for a message: where the user's code threw. The driver points it at the source. */
export function frameLineOf(thrown: unknown): string {
  const frames = thrown instanceof Error ? framesOf(thrown) : [];
  const frame = frames.find((each) => each.includes("?shipped="));
  return frame ? `\n  ${frame.trim()}` : "";
}

/** Heddle's own errors speak for themselves; any other is named by its class. */
export function summaryOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return typeof thrown === "string" ? thrown : "Not an Error";
  return thrown.name === "HeddleError" ? thrown.message : `${thrown.name}: ${thrown.message}`;
}

export const headlineOf = (thrown: unknown): string => summaryOf(thrown).slice(0, 2000).split("\n", 1)[0] ?? "";
