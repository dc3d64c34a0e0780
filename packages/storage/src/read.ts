import type { CsvOptions } from "./formats/csv/reader.js";
import { FileFormat, type Paths } from "./formats/input/file-format.js";
import type { FileSplit } from "./formats/input/file-splits.js";
import type { InputFormat } from "./formats/input/input-format.js";
import { BadRecordLedger, type BadRecordOptions } from "./formats/input/ledger.js";
import type { Findings, Tolerance } from "./formats/input/rejects.js";
import type { WithSchema } from "./formats/input/table-format.js";
import { type WithoutPath, type WithPath, withPath } from "./formats/input/with-path.js";
import type { JsonLinesOptions } from "./formats/json-lines/reader.js";
import type { ParquetOptionsFor, ParquetOptionsWith } from "./formats/parquet/reader.js";
import type { WritableValue } from "./formats/sequence-file/data-input.js";
import type { SequenceFileOptions } from "./formats/sequence-file/reader.js";
import { type FormatName, inputFormat } from "./formats/table.js";
import type { KeyValueTextOptions, TextOptions } from "./formats/text/reader.js";
import type { BinaryFilesOptions, WholeTextFilesOptions } from "./formats/whole-files/reader.js";
import type { RecordOf, Schema } from "./schema/schema.js";
import type { Typed, Typing } from "./schema/typing.js";
import type { DeltaOptions, DeltaOptionsWith } from "./tables/delta/table.js";
import type { PostgresOptions } from "./tables/postgres/table.js";
import { isTable, TABLES, type TableName } from "./tables/table.js";

/** The records of some files, in order. The files are listed on first use, and each pass reads them again. */
export interface Reader<T> extends AsyncIterable<T> {
  /** Several times faster than a record at a time. No batch is empty. */
  batches(): AsyncIterable<readonly T[]>;
  toArray(): Promise<T[]>;
  /** How many records the `badRecords` option has set aside. */
  readonly badRecordCount: number;
}

export class FormatReader<T> implements Reader<T> {
  readonly ledger: BadRecordLedger | undefined;
  readonly #formatWith: (tolerance?: Tolerance) => InputFormat<T>;
  #format: InputFormat<T>;
  readonly #withPath: boolean;
  #holders = 0;
  #splits: Promise<readonly unknown[]> | undefined;

  constructor(
    name: FormatName | TableName,
    path: Paths,
    options?: { readonly badRecords?: BadRecordOptions; readonly withPath?: boolean },
  ) {
    this.#withPath = options?.withPath === true;
    this.ledger = options?.badRecords && new BadRecordLedger(options.badRecords);
    this.#formatWith = (tolerance) =>
      isTable(name)
        ? (TABLES[name].input(path as string, options as never, { tolerance }) as InputFormat<T>)
        : inputFormat(name, path, options, { tolerance });
    this.#format = this.#formatWith();
  }

  get badRecordCount(): number {
    return this.ledger?.count ?? 0;
  }

  async files(): Promise<string[]> {
    return this.#format instanceof FileFormat ? this.#format.filesOf(await this.#list()) : [];
  }

  /** For a caller that has a `hold` on it. */
  async typing(): Promise<Typing | undefined> {
    return this.#withPath ? undefined : (this.#format as Partial<Typed>).typingOf?.(await this.#list());
  }

  async *batches(): AsyncIterable<readonly T[]> {
    const { ledger } = this;
    // The latest findings of this pass, which grow while their split is read.
    let findings: readonly Findings[] = [];
    const add = (latest: readonly Findings[]) => {
      findings = latest;
    };
    const account = () => {
      ledger?.add(findings);
      ledger?.signal.throwIfAborted();
    };
    const format = ledger ? this.#formatWith({ ...ledger.limits, ledger: { add } }) : this.#format;
    const release = this.hold();
    try {
      for (const split of await this.#list()) {
        for await (const batch of format.read(split)) {
          account();
          if (batch.length > 0) yield this.#withPath ? (withPath((split as FileSplit).path, batch) as T[]) : batch;
        }
        account();
      }
    } finally {
      await Promise.all([ledger?.save(), release()]);
    }
    ledger?.signal.throwIfAborted();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<T> {
    for await (const batch of this.batches()) yield* batch;
  }

  async toArray(): Promise<T[]> {
    const records: T[] = [];
    for await (const batch of this.batches()) for (const record of batch) records.push(record);
    return records;
  }

  /** A format that must be closed is listed anew, and so may give other records, once nobody holds it. */
  hold(): () => Promise<void> {
    this.#holders++;
    return async () => {
      if (--this.#holders > 0 || !this.#format.close) return;
      const closed = this.#format;
      [this.#format, this.#splits] = [this.#formatWith(), undefined];
      await closed.close?.();
    };
  }

  #list(): Promise<readonly unknown[]> {
    this.#splits ??= Promise.resolve(this.#format.splits({ parallelism: 1 }));
    return this.#splits;
  }
}

/** Lines, without their line ends. */
export function read(format: "text", path: Paths, options?: WithoutPath<TextOptions>): Reader<string>;
export function read(
  format: "text",
  path: Paths,
  options: WithPath<TextOptions>,
): Reader<[path: string, record: string]>;
/** Lines, each cut at its first tab. */
export function read(
  format: "keyValueText",
  path: Paths,
  options?: WithoutPath<KeyValueTextOptions>,
): Reader<[string, string]>;
export function read(
  format: "keyValueText",
  path: Paths,
  options: WithPath<KeyValueTextOptions>,
): Reader<[path: string, record: [string, string]]>;
/** Each file's path and text. */
export function read(format: "wholeText", path: Paths, options?: WholeTextFilesOptions): Reader<[string, string]>;
/** Each file's path and bytes. */
export function read(format: "binary", path: Paths, options?: BinaryFilesOptions): Reader<[string, Uint8Array]>;
/** Rows, as objects of the schema's types. */
export function read<const S extends Schema, T = RecordOf<S>>(
  format: "csv",
  path: Paths,
  options: WithoutPath<WithSchema<CsvOptions, S, T>>,
): Reader<NoInfer<T>>;
export function read<const S extends Schema, T = RecordOf<S>>(
  format: "csv",
  path: Paths,
  options: WithPath<WithSchema<CsvOptions, S, T>>,
): Reader<[path: string, record: NoInfer<T>]>;
/** Rows, as objects of strings by the header. Name the columns, as in `<"id" | "amount">`, to type them. */
export function read<Column extends string = string, T = Record<Column, string>>(
  format: "csv",
  path: Paths,
  options?: WithoutPath<CsvOptions<T, Record<Column, string>>>,
): Reader<NoInfer<T>>;
export function read<Column extends string = string, T = Record<Column, string>>(
  format: "csv",
  path: Paths,
  options: WithPath<CsvOptions<T, Record<Column, string>>>,
): Reader<[path: string, record: NoInfer<T>]>;
/** The object on each line, with the schema's types. */
export function read<const S extends Schema, T = RecordOf<S>>(
  format: "jsonLines",
  path: Paths,
  options: WithoutPath<WithSchema<JsonLinesOptions, S, T>>,
): Reader<NoInfer<T>>;
export function read<const S extends Schema, T = RecordOf<S>>(
  format: "jsonLines",
  path: Paths,
  options: WithPath<WithSchema<JsonLinesOptions, S, T>>,
): Reader<[path: string, record: NoInfer<T>]>;
/** The JSON value on each line. `T` comes from the `parse` option, and without it is taken on trust. */
export function read<T = unknown>(
  format: "jsonLines",
  path: Paths,
  options?: WithoutPath<JsonLinesOptions<T>>,
): Reader<T>;
export function read<T = unknown>(
  format: "jsonLines",
  path: Paths,
  options: WithPath<JsonLinesOptions<T>>,
): Reader<[path: string, record: T]>;
/** The rows of Parquet files, as objects of the schema's types. */
export function read<
  const S extends Schema,
  Column extends keyof S & string = keyof S & string,
  T = RecordOf<Pick<S, Column>>,
>(format: "parquet", path: Paths, options: WithoutPath<ParquetOptionsWith<S, Column, T>>): Reader<NoInfer<T>>;
export function read<
  const S extends Schema,
  Column extends keyof S & string = keyof S & string,
  T = RecordOf<Pick<S, Column>>,
>(
  format: "parquet",
  path: Paths,
  options: WithPath<ParquetOptionsWith<S, Column, T>>,
): Reader<[path: string, record: NoInfer<T>]>;
/** The rows of Parquet files, as objects. `T` comes from the `parse` option, and without it is taken on trust. */
export function read<T = Record<string, unknown>>(
  format: "parquet",
  path: Paths,
  options?: WithoutPath<ParquetOptionsFor<T>>,
): Reader<T>;
export function read<T = Record<string, unknown>>(
  format: "parquet",
  path: Paths,
  options: WithPath<ParquetOptionsFor<T>>,
): Reader<[path: string, record: T]>;
/** The pairs of Hadoop SequenceFiles; longs are bigints. `K` and `V` are taken on trust. */
export function read<K = WritableValue, V = WritableValue>(
  format: "sequenceFile",
  path: Paths,
  options?: WithoutPath<SequenceFileOptions>,
): Reader<[K, V]>;
export function read<K = WritableValue, V = WritableValue>(
  format: "sequenceFile",
  path: Paths,
  options: WithPath<SequenceFileOptions>,
): Reader<[path: string, record: [K, V]]>;
/** The rows of a Delta Lake table, as objects of the schema's types. */
export function read<
  const S extends Schema,
  Column extends keyof S & string = keyof S & string,
  T = RecordOf<Pick<S, Column>>,
>(format: "delta", path: string, options: DeltaOptionsWith<S, Column, T>): Reader<NoInfer<T>>;
/** The rows of a Delta Lake table, as objects. `T` comes from the `parse` option, and without it is taken on trust. */
export function read<T = Record<string, unknown>>(format: "delta", path: string, options?: DeltaOptions<T>): Reader<T>;
/** The rows of a PostgreSQL table or query, each pass from one snapshot. `T` is taken on trust. */
export function read<T = Record<string, unknown>>(format: "postgres", url: string, options: PostgresOptions): Reader<T>;
export function read(format: FormatName | TableName, path: Paths, options?: object): Reader<unknown> {
  return new FormatReader(format, path, options);
}
