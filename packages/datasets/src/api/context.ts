import { excerpt, HeddleError, invalid, requireSize, type Size } from "@heddle/base";
import { HANDLE, prepare } from "@heddle/closures";
import { Pool, type PoolOptions } from "@heddle/runtime";
import type {
  BadRecordOptions,
  BinaryFilesOptions,
  CsvOptions,
  DeltaOptions,
  DeltaOptionsWith,
  InputFormat,
  JsonLinesOptions,
  KeyValueTextOptions,
  ParquetOptionsFor,
  ParquetOptionsWith,
  Paths,
  PostgresOptions,
  RecordOf,
  Schema,
  SequenceFileOptions,
  TextOptions,
  WholeTextFilesOptions,
  WithoutPath,
  WithPath,
  WithSchema,
  WritableValue,
} from "@heddle/storage";
import { type FormatName, inputFormat, packed, TABLES } from "@heddle/storage/internal";
import { BadRecordAccumulator } from "../driver/bad-records.js";
import { Progress, type ProgressReader } from "../driver/progress/events.js";
import { Report } from "../driver/progress/report.js";
import { Terminal } from "../driver/progress/terminal.js";
import { Session } from "../driver/session.js";
import { registerOwnCode } from "../own-code.js";
import { SERVICE } from "../service-reference.js";
import { type Accumulator, DriverAccumulator, sumFrom } from "../sharing/accumulator.js";
import { type Broadcast, DriverBroadcast } from "../sharing/broadcast.js";
import { DriverPerExecutor, type PerExecutor } from "../sharing/per-executor.js";
import { requireSendable } from "./arguments.js";
import { sweepCheckpoints } from "./checkpoint.js";
import { Dataset, type Inferred, plansOf } from "./dataset.js";
import { parallelize, range, read, requestOf, union } from "./sources.js";

export interface ConnectOptions extends PoolOptions {
  /** The most that an action may bring to the driver. Default: a quarter of its heap, at most `1Gi`. */
  readonly maxResultSize?: Size;
  /** The largest record that may be shuffled, cached or returned. Default: `64Mi`. */
  readonly maxRecordSize?: Size;
  /** Lets idle executors race copies of unusually slow tasks. Default: false. */
  readonly speculation?: boolean;
  /** False runs functions as they are written, on whole records. That changes the speed, but not the records. Default: true. */
  readonly optimize?: boolean;
}

/** Where datasets come from. It owns the executors that compute them. */
export class Context {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** The most executors that the context may have. On a shared cluster it has only as many as it has tasks for. */
  get executors(): number {
    return this.#session.pool.size;
  }

  /** A copy of `values`, by default in `parallelism` partitions, or one for each value if that is fewer. */
  parallelize<T extends Inferred>(values: Iterable<T>, options?: { readonly partitions?: number }): Dataset<T> {
    if (!(Symbol.iterator in Object(values)))
      throw invalid(`parallelize() needs an array or another iterable, not ${excerpt(values)}.`);
    return new Dataset(this.#session, parallelize(this.#session, [...values], options?.partitions));
  }

  /** The numbers from `start` up to, but without, `end`. */
  range(
    start: number,
    end: number,
    options: { readonly step?: number; readonly partitions?: number } = {},
  ): Dataset<number> {
    const { step = 1, partitions } = options;
    return new Dataset(this.#session, range(this.#session, start, end, step, partitions));
  }

  /** The records of any input format. */
  read<T, Split>(format: InputFormat<T, Split>): Dataset<T> {
    return new Dataset(this.#session, read(this.#session, format));
  }

  /** Lines, without their line ends. */
  textFile(path: Paths, options?: WithoutPath<TextOptions>): Dataset<string>;
  textFile(path: Paths, options: WithPath<TextOptions>): Dataset<[path: string, record: string]>;
  textFile(path: Paths, options?: object): unknown {
    return this.#files("textFile", "text", path, options);
  }

  /** Lines, each cut at its first tab. */
  keyValueTextFile(path: Paths, options?: WithoutPath<KeyValueTextOptions>): Dataset<[string, string]>;
  keyValueTextFile(
    path: Paths,
    options: WithPath<KeyValueTextOptions>,
  ): Dataset<[path: string, record: [string, string]]>;
  keyValueTextFile(path: Paths, options?: object): unknown {
    return this.#files("keyValueTextFile", "keyValueText", path, options);
  }

  /** Each file's path and text. */
  wholeTextFiles(path: Paths, options?: WholeTextFilesOptions): Dataset<[string, string]> {
    return this.#files("wholeTextFiles", "wholeText", path, options);
  }

  /** Each file's path and bytes. */
  binaryFiles(path: Paths, options?: BinaryFilesOptions): Dataset<[string, Uint8Array]> {
    return this.#files("binaryFiles", "binary", path, options);
  }

  /** Rows, as objects of the schema's types. */
  csv<const S extends Schema, T = RecordOf<S>>(
    path: Paths,
    options: WithoutPath<WithSchema<CsvOptions, S, T>>,
  ): Dataset<NoInfer<T>>;
  csv<const S extends Schema, T = RecordOf<S>>(
    path: Paths,
    options: WithPath<WithSchema<CsvOptions, S, T>>,
  ): Dataset<[path: string, record: NoInfer<T>]>;
  /** Rows, as objects of strings by the header. Name the columns, as in `<"id" | "amount">`, to type them. */
  csv<Column extends string = string, T = Record<Column, string>>(
    path: Paths,
    options?: WithoutPath<CsvOptions<T, Record<Column, string>>>,
  ): Dataset<NoInfer<T>>;
  csv<Column extends string = string, T = Record<Column, string>>(
    path: Paths,
    options: WithPath<CsvOptions<T, Record<Column, string>>>,
  ): Dataset<[path: string, record: NoInfer<T>]>;
  csv(path: Paths, options?: object): unknown {
    return this.#files("csv", "csv", path, options);
  }

  /** The object on each line, with the schema's types. */
  jsonLines<const S extends Schema, T = RecordOf<S>>(
    path: Paths,
    options: WithoutPath<WithSchema<JsonLinesOptions, S, T>>,
  ): Dataset<NoInfer<T>>;
  jsonLines<const S extends Schema, T = RecordOf<S>>(
    path: Paths,
    options: WithPath<WithSchema<JsonLinesOptions, S, T>>,
  ): Dataset<[path: string, record: NoInfer<T>]>;
  /** The JSON value on each line. `T` comes from the `parse` option, and without it is taken on trust. */
  jsonLines<T = unknown>(path: Paths, options?: WithoutPath<JsonLinesOptions<T>>): Dataset<T>;
  jsonLines<T = unknown>(path: Paths, options: WithPath<JsonLinesOptions<T>>): Dataset<[path: string, record: T]>;
  jsonLines(path: Paths, options?: object): unknown {
    return this.#files("jsonLines", "jsonLines", path, options);
  }

  /** The rows of Parquet files, as objects of the schema's types. */
  parquet<const S extends Schema, Column extends keyof S & string = keyof S & string, T = RecordOf<Pick<S, Column>>>(
    path: Paths,
    options: WithoutPath<ParquetOptionsWith<S, Column, T>>,
  ): Dataset<NoInfer<T>>;
  parquet<const S extends Schema, Column extends keyof S & string = keyof S & string, T = RecordOf<Pick<S, Column>>>(
    path: Paths,
    options: WithPath<ParquetOptionsWith<S, Column, T>>,
  ): Dataset<[path: string, record: NoInfer<T>]>;
  /** The rows of Parquet files, as objects. `T` comes from the `parse` option, and without it is taken on trust. */
  parquet<T = Record<string, unknown>>(path: Paths, options?: WithoutPath<ParquetOptionsFor<T>>): Dataset<T>;
  parquet<T = Record<string, unknown>>(
    path: Paths,
    options: WithPath<ParquetOptionsFor<T>>,
  ): Dataset<[path: string, record: T]>;
  parquet(path: Paths, options?: object): unknown {
    return this.#files("parquet", "parquet", path, options);
  }

  /** The pairs of Hadoop SequenceFiles; longs are bigints. `K` and `V` are taken on trust. */
  sequenceFile<K = WritableValue, V = WritableValue>(
    path: Paths,
    options?: WithoutPath<SequenceFileOptions>,
  ): Dataset<[K, V]>;
  sequenceFile<K = WritableValue, V = WritableValue>(
    path: Paths,
    options: WithPath<SequenceFileOptions>,
  ): Dataset<[path: string, record: [K, V]]>;
  sequenceFile(path: Paths, options?: object): unknown {
    return this.#files("sequenceFile", "sequenceFile", path, options);
  }

  /** The rows of a Delta Lake table, as objects of the schema's types. */
  delta<const S extends Schema, Column extends keyof S & string = keyof S & string, T = RecordOf<Pick<S, Column>>>(
    path: string,
    options: DeltaOptionsWith<S, Column, T>,
  ): Dataset<NoInfer<T>>;
  /** The rows of a Delta Lake table, as objects. `T` comes from the `parse` option, and without it is taken on trust. */
  delta<T = Record<string, unknown>>(path: string, options?: DeltaOptions<T>): Dataset<T>;
  delta(path: string, options?: object): unknown {
    return this.#files("delta", "delta", path, options);
  }

  /** The rows of a PostgreSQL table or query, all from one snapshot. `T` is taken on trust. */
  postgres<T = Record<string, unknown>>(url: string, options: PostgresOptions): Dataset<T> {
    const format = TABLES.postgres.input(url, options, { caller: "postgres" });
    // The URL stays out of the plan, as it may hold a password.
    return new Dataset(this.#session, read(this.#session, format, requestOf("postgres", format.name ?? [], options)));
  }

  /** The partitions of all the datasets, in order. */
  union<T>(datasets: readonly Dataset<T>[]): Dataset<T> {
    return new Dataset(this.#session, union(this.#session, plansOf(this.#session, datasets)));
  }

  /** Sends a large read-only value to each executor once. Functions read it as `.value`. */
  broadcast<T>(value: T): Broadcast<T> {
    return new DriverBroadcast(value, (shared) => this.#session.scheduler.holdings.track(shared));
  }

  /** Each executor calls `create` when a task first calls `get()`, and `close` when the context closes. */
  perExecutor<T>(create: () => T, close?: (value: Awaited<T>) => unknown): PerExecutor<T> {
    const value = new DriverPerExecutor(create, close);
    this.#session.scheduler.holdings.track(value);
    return value;
  }

  /** A sum that tasks add to. */
  accumulator(start?: number): Accumulator<number>;
  /** A total of any type. `merge` is associative and commutative, may modify its first argument, and has `zero` as its neutral value. */
  accumulator<T>(zero: T, merge: (total: T, value: T) => T): Accumulator<T>;
  accumulator<T>(zero?: T, merge?: (total: T, value: T) => T): Accumulator<T> | Accumulator<number> {
    if (!merge && typeof (zero ?? 0) !== "number") {
      throw new HeddleError("INVALID_ARGUMENT", "An accumulator of anything but numbers needs a merge function.");
    }
    const accumulator = merge ? new DriverAccumulator({ zero: zero as T, merge }) : sumFrom(Number(zero ?? 0));
    this.#session.scheduler.holdings.track(accumulator);
    return accumulator;
  }

  /** Ends the executors and deletes their files. Running jobs fail. A script that ends without it is closed all the same. */
  close(): Promise<void> {
    return this.#session.pool.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  [HANDLE](): never {
    throw new HeddleError(
      "DATASET_IN_TASK",
      "a task cannot use the context. Make datasets and broadcasts outside the function.",
    );
  }

  #files<T>(caller: string, format: FormatName | "delta", path: Paths, options: object | undefined): Dataset<T> {
    const { badRecords, parse }: { badRecords?: BadRecordOptions; parse?: unknown } = options ?? {};
    requireSendable(parse);
    const bad =
      badRecords &&
      new BadRecordAccumulator(badRecords, (amount) =>
        this.#session.progress.emit({ kind: "counted", name: "skippedRecords", amount }),
      );
    if (bad) this.#session.scheduler.holdings.track(bad);
    const reading = { caller, tolerance: bad?.tolerance };
    const input: InputFormat<unknown> =
      format === "delta"
        ? TABLES.delta.input(path as string, options, reading)
        : inputFormat(format, path, options, reading);
    const reader = packed(input, options);
    return new Dataset(this.#session, read(this.#session, reader, requestOf(format, path, options)));
  }
}

export async function connect(options: ConnectOptions = {}): Promise<Context> {
  const { maxResultSize, speculation = false, optimize = true } = options;
  const maxResultBytes = maxResultSize === undefined ? undefined : requireSize("maxResultSize", maxResultSize, "1Mi");
  const maxRecordBytes = requireSize("maxRecordSize", options.maxRecordSize ?? "64Mi", "1Mi");
  registerOwnCode();
  // First, so that the executors start while this process gets ready to capture functions.
  const pool = await Pool.open(options, { service: SERVICE });
  const readers: ProgressReader[] = [new Terminal(), new Report()];
  if (pool.follow) {
    const dashboard = new (await import("../driver/progress/dashboard.js")).Dashboard();
    pool.follow(dashboard);
    readers.push(dashboard);
  }
  const session = new Session(pool, new Progress(readers), { maxResultBytes, maxRecordBytes, speculation, optimize });
  try {
    await prepare();
  } catch (error) {
    await pool.close();
    throw error;
  }
  sweepCheckpoints(session);
  return new Context(session);
}
