// How an engine runs an output format, and what more it offers Heddle's own.
import { randomBytes } from "node:crypto";
import { excerpt, HeddleError, invalid } from "@heddle/base";
import { reasonOf, warn } from "../../messages.js";
import type { Scalar } from "../../schema/types.js";
import type { Typing } from "../../schema/typing.js";
import type { Batches } from "../input/input-format.js";
import type { Rationed } from "../quota.js";
import type { OutputFormat, OutputJob, TaskAttempt, TaskWriter } from "./output-format.js";

/** Which records a task gets. With `partitionBy`, they are paired with their folders, and in order of folder. */
export interface Arrangement {
  readonly partitionBy: readonly string[];
  /** All the records of a folder, or all that there are, go to one task. */
  readonly singleFile: boolean;
  /** What the values of `partitionBy` must be. They need be known only once the job has begun. */
  readonly types?: readonly Scalar[];
}

export interface EngineFormat<Written = unknown, Result = unknown>
  extends OutputFormat<unknown, Written, Result>,
    Rationed {
  readonly arrangement?: Arrangement;
  /** The result of a save that an earlier run has made. No job is then run. */
  readonly earlierResult?: Result;
  begin(job: EngineJob): EngineWriter<Written> | Promise<EngineWriter<Written>>;
  commit(written: readonly Written[], job: EngineJob): Result | Promise<Result>;
  /** The error that the job is to fail with. */
  diagnose?(error: unknown): Promise<unknown>;
  /** For a process that is exiting, and cannot wait. */
  cleanUpNow?(): void;
}

export interface EngineWriter<Written = unknown> extends TaskWriter<unknown, Written> {
  /** Without it, no batch is columns. */
  readonly takesColumns?: boolean;
  /** Fails as `write` would on these records, and writes nothing. */
  check?(records: readonly unknown[]): Promise<void>;
}

export interface EngineJob extends OutputJob {
  /** The files that it reads. */
  inputs(): Promise<readonly string[]>;
  /** The directories to which it saves bad records. */
  readonly setAside: readonly string[];
  /** Whether its tasks run as another user of the system than the one who commits them. */
  readonly hasGuests?: boolean;
  /** Whether the program has asked for just so many partitions. */
  readonly setsPartitions?: boolean;
  /** What is known of the records' types. */
  typing?(): Promise<Typing | undefined>;
  /** The first few records, if looking at them does no harm. */
  glance?(): Promise<readonly unknown[] | undefined>;
  /** Whether any record has the field, even as null. */
  hasField(name: string): Promise<boolean>;
  /** Shares some items out, in order, among further tasks. */
  run<Item, Written>(items: readonly Item[], writer: TaskWriter<Item, Written>): Promise<Written[]>;
}

export const newJobId = (): string => randomBytes(16).toString("hex");

function requireMethods(value: unknown, names: readonly string[], expected: string): void {
  if (names.some((name) => typeof Object(value)[name] !== "function"))
    throw invalid(`${expected}, not ${excerpt(value)}.`);
}

export const requireFormat = (caller: string, format: unknown): void =>
  requireMethods(format, ["begin", "commit"], `${caller}() needs an OutputFormat, which has begin() and commit()`);

/** A failure to tidy up must hide neither a success nor the first error. */
async function tidy(what: string, step: () => unknown): Promise<void> {
  try {
    await step();
  } catch (error) {
    warn(`An output format's ${what} failed: ${reasonOf(error)}`);
  }
}

/** `tasks` writes every partition, and gives what the attempts that count have returned. */
export async function runJob<Written, Result>(
  format: EngineFormat<Written, Result>,
  job: EngineJob,
  tasks: (writer: EngineWriter<Written>) => Promise<readonly Written[]>,
): Promise<Result> {
  job.signal?.throwIfAborted();
  try {
    const writer = await format.begin(job);
    requireMethods(writer, ["write"], "An OutputFormat's begin() must give an object that has write()");
    const written = await tasks(writer);
    job.signal?.throwIfAborted();
    return await format.commit(written, job);
  } catch (cause) {
    const error = format.diagnose ? await format.diagnose(cause) : cause;
    await tidy("abort()", () => format.abort?.(error, job));
    throw error;
  } finally {
    await tidy("cleanUp()", () => format.cleanUp?.(job));
  }
}

/** A writer that swallows an error in its records, or stops early, must not commit part of its partition. */
export async function runTask<T, Written>(
  writer: TaskWriter<T, Written>,
  batches: Batches<T>,
  task: TaskAttempt,
): Promise<Written> {
  let ending: "whole" | { readonly error: unknown } | undefined;
  async function* watched(): AsyncGenerator<readonly T[]> {
    try {
      yield* batches;
      ending = "whole";
    } catch (error) {
      ending = { error };
      throw error;
    }
  }
  const input = watched();
  try {
    const written = await writer.write(input, task);
    if (ending === "whole") return written;
    const message = `write() returned before the end of partition ${task.partition}. It must take every batch, or throw.`;
    throw ending ? ending.error : new HeddleError("INVALID_ARGUMENT", `An OutputFormat's ${message}`);
  } catch (error) {
    await tidy("abort() of a task", () => writer.abort?.(error, task));
    throw error;
  } finally {
    await input.return(undefined);
  }
}
