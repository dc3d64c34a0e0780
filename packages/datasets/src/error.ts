import { HeddleError } from "@heddle/base";

/** Heddle's errors that lie in the data or the code, and so would be the same on any attempt and any machine. */
const PERMANENT_CODES: ReadonlySet<unknown> = new Set([
  "ACCUMULATOR_READ_IN_TASK",
  "AMBIGUOUS_HEADER",
  "AMBIGUOUS_SEPARATOR",
  "ASSIGNS_CAPTURED_VARIABLE",
  "BROADCAST_DESTROYED",
  "BROADCAST_TOO_LARGE",
  "CANNOT_SEND",
  "COMPARES_COPIES",
  "COLUMN_NOT_FOUND",
  "CORRUPT_FILE",
  "DATASET_IN_TASK",
  "DATE_OUT_OF_RANGE",
  "FILE_CHANGED",
  "HEADERS_DIFFER",
  "INVALID_ARGUMENT",
  "INVALID_ENCODING",
  "INVALID_KEY",
  "INVALID_RECORD",
  "KEY_KINDS_DIFFER",
  "KEY_TOO_LARGE",
  "MALFORMED_CSV",
  "MALFORMED_JSON",
  // It has had its retries, record by record.
  "MAP_ASYNC_FAILED",
  "MIXED_TYPES",
  "NOT_A_PAIR",
  "NOT_ITERABLE",
  "PACKAGE_SETTINGS_DIFFER",
  "RECORD_TOO_LARGE",
  "SCHEMA_CONFLICT",
  "TOO_MANY_BAD_RECORDS",
  "TRUNCATED_FILE",
  "UNINITIALISED_VARIABLE",
  "UNKNOWN_CLASS",
  "UNSUPPORTED_CODEC",
  "UNSUPPORTED_SEQUENCE_FILE",
  "UNWRITABLE_VALUE",
]);

/** Whether trying again is pointless. */
export const isPermanent = (error: unknown): boolean => error instanceof HeddleError && PERMANENT_CODES.has(error.code);

export const framesOf = (error: Error): string[] =>
  error.stack?.split("\n").filter((line) => /^\s+at /.test(line)) ?? [];

/** Heddle's own errors speak for themselves; any other is named by its class. */
export function summaryOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return typeof thrown === "string" ? thrown : "Not an Error";
  return thrown.name === "HeddleError" ? thrown.message : `${thrown.name}: ${thrown.message}`;
}

export const headlineOf = (thrown: unknown): string => summaryOf(thrown).slice(0, 2000).split("\n", 1)[0] ?? "";
