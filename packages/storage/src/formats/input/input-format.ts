/** Records on their way: nothing awaits per record, only per batch. */
export type Batches<T = unknown> = AsyncIterable<readonly T[]>;

/**
 * A source of records, as in Hadoop: it lists splits on the driver and reads one split on an executor.
 * The format travels to executors as functions do, with what it captures. A split must be cloneable data.
 */
export interface InputFormat<T, Split = unknown> {
  /** Shown by `explain()` and the progress bar. */
  readonly name?: string;
  /** Called once, at the first action. `parallelism` is how many tasks should be able to run at once; the count returned is free. */
  splits(options: {
    readonly parallelism: number;
    readonly signal?: AbortSignal;
  }): readonly Split[] | Promise<readonly Split[]>;
  /**
   * Yields the split's records in batches, the same records in the same order every time. Each batch must be a fresh
   * array. Reading can stop early, so release resources in a `finally` block. `signal` fires if the task is cancelled.
   */
  read(split: Split, task?: { readonly signal?: AbortSignal }): AsyncIterable<readonly T[]> | Iterable<readonly T[]>;
  /** Changes whenever the split's records do, such as a table's version. Without it, `memoize` reuses nothing of the split. */
  versionOf?(split: Split): string | Promise<string>;
  /** Hosts on which the split is cheap to read. None means anywhere. */
  preferredHosts?(split: Split): readonly string[];
  /** Names the split in the error of a task that failed on it. */
  describe?(split: Split): string;
  /**
   * Releases what `splits` holds on to, such as a connection. It is called on the driver once its splits will not be read
   * again: when the context closes, or the dataset has become garbage.
   */
  close?(): unknown;
}
