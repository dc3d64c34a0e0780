import type { Batches } from "../input/input-format.js";

/**
 * A destination for records, as in Hadoop: tasks write where nobody looks yet, and the job publishes what one attempt at
 * each partition wrote. The format stays on the driver. Only the writer that `begin` gives travels to executors.
 */
export interface OutputFormat<T, Written = unknown, Result = unknown> {
  /** Shown by the progress bar, and in errors. */
  readonly name?: string;
  /** Called before any task: the place to refuse the destination, and to make room for staging. */
  begin(job: OutputJob<T>): TaskWriter<T, Written> | Promise<TaskWriter<T, Written>>;
  /** Called once, if every partition has succeeded, with what the one attempt that counts gave for each, in order. */
  commit(written: readonly Written[], job: OutputJob<T>): Result | Promise<Result>;
  /** Called if `begin`, a task or `commit` failed, or the job was cancelled. The job fails with `error` all the same. */
  abort?(error: unknown, job: OutputJob<T>): unknown;
  /**
   * Removes what is not published, after `commit` or `abort`. An attempt that is no longer wanted may still be writing
   * then, so it is called again once a context's executors are gone.
   */
  cleanUp?(job: Pick<OutputJob<T>, "id">): unknown;
}

/** One save. */
export interface OutputJob<T = unknown> {
  /** Hex digits that no other job has. */
  readonly id: string;
  readonly partitions: number;
  readonly signal?: AbortSignal;
  /** Goes through all the records during `begin`, as to infer a schema. They are kept, rather than computed again. */
  survey<Found>(survey: Survey<Found, T>): Promise<Found>;
}

/** A fold over all the records. Its functions travel to executors, and may modify their first argument. */
export interface Survey<Found, T = unknown> {
  readonly zero: Found;
  add(found: Found, record: T): Found;
  merge(a: Found, b: Found): Found;
}

/** Writes partitions. It travels to executors as functions do, with what it captures. */
export interface TaskWriter<T, Written = unknown> {
  /** Takes every batch. Returning commits the task, and the result, which must be cloneable, says what it wrote. */
  write(batches: Batches<T>, task: TaskAttempt): Written | Promise<Written>;
  /** Called if `write` failed or the attempt was cancelled, unless its process was lost. */
  abort?(error: unknown, task: TaskAttempt): unknown;
}

export interface TaskAttempt {
  readonly partition: number;
  /** No two attempts of a job have the same, and two at one partition may run at once. */
  readonly attempt: number;
  /** Fires when the attempt is no longer wanted. */
  readonly signal?: AbortSignal;
}
