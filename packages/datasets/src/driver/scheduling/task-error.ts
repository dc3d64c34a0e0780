import { HeddleError, oneLine } from "@heddle/base";
import { decodeValue } from "@heddle/closures";
import type { Culprit, ShownRecord } from "../../executor/messages.js";

/** A record of an input file. */
export interface InputRecord {
  readonly path: string;
  /** From 1. A line that is far into a large file has an `offset` in bytes instead, and Parquet has a `row`, from 1. */
  readonly line?: number;
  readonly offset?: number;
  readonly row?: number;
  /** A copy, unless it takes over 64 KiB. */
  readonly record: unknown;
}

/** The error of a job that failed because a task did. What the task threw is its `cause`. */
export class TaskError extends HeddleError {
  /** A copy of what the function, save or shuffle that failed was given, unless that cannot be sent or takes over 64 KiB. */
  declare readonly record?: unknown;
  /** True if fields that the job does not use may have been left out of `record`. */
  declare readonly isPruned?: boolean;
  /** What `record` was made from, if it was made from one record of a file. */
  declare readonly input?: InputRecord;
}

function copyOf({ copy }: ShownRecord): unknown {
  try {
    return copy && decodeValue(copy);
  } catch {
    // Its class is one that the driver cannot make. The message shows it all the same.
    return undefined;
  }
}

export const fieldsOf = ({ record, isPruned, input }: Culprit): Pick<TaskError, "record" | "isPruned" | "input"> => ({
  record: copyOf(record),
  isPruned,
  ...(input && { input: { ...input, record: copyOf(input.record) } }),
});

/** Such as `orders.csv, line 7`. */
export function placeOf({ path, line, row, offset }: Omit<InputRecord, "record">): string {
  const within = line ? `, line ${line}` : row ? `, row ${row}` : offset === undefined ? "" : `, byte ${offset}`;
  return oneLine(path) + within;
}

/** The lines of a message that tell of the record. */
export function linesOf({ record, input }: Culprit): string {
  const source = input && input.record.text !== record.text ? `: ${input.record.text}` : "";
  return `\n  on the record ${record.text}${input ? `\n  from ${placeOf(input)}${source}` : ""}`;
}
