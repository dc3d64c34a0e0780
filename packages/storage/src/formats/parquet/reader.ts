import { choices, excerpt, invalid, quote, requireOneOf } from "@heddle/base";
import type { Table } from "../../schema/cells.js";
import { fieldsOf, type SpeltField } from "../../schema/options.js";
import type { RecordOf, Schema } from "../../schema/schema.js";
import { nameOf } from "../../schema/types.js";
import type { Typing } from "../../schema/typing.js";
import type { Batch, Columns } from "../../vectors/vector.js";
import { endOf, type FileOptions, type Paths, type Reading } from "../input/file-format.js";
import type { Block } from "../input/refining.js";
import type { Forecast, Scan } from "../input/scan.js";
import { type Loose, type RecordOptions, TableFormat, type WithSchema } from "../input/table-format.js";
import { signatureOf } from "./column-type.js";
import type { ReadSettings } from "./footer.js";
import type { ValueOptions } from "./leaves.js";
import type { ParquetSplit } from "./part.js";
import { requirePlainFolders } from "./tables.js";

export interface ParquetOptions<Column extends string = string, T = unknown, Row = Record<string, unknown>>
  extends Omit<FileOptions, "maxRecordSize">,
    ValueOptions,
    RecordOptions<T, Row> {
  /** The only columns to read. By default, all. */
  readonly columns?: readonly Column[];
  /** With one, the options are `WithSchema`. */
  readonly schema?: undefined;
}

/** Without a schema, the columns are those of `T`, unless `parse` makes it. */
export type ParquetOptionsFor<T> =
  ParquetOptions<NoInfer<keyof T & string>, T> | (ParquetOptions<string, T> & { readonly parse: object });

export type ParquetOptionsWith<S extends Schema, Column extends keyof S & string, T> = WithSchema<
  Omit<ParquetOptions, "columns">,
  S,
  T,
  RecordOf<Pick<S, Column>>
> & { readonly columns?: readonly Column[] };

const WHOLE: Scan = { need: "all" };

function checkedColumns(columns: readonly string[] | undefined): string[] | undefined {
  if (columns === undefined) return undefined;
  if (Array.isArray(columns) && columns.every((name) => typeof name === "string")) return [...new Set(columns)];
  throw invalid(`columns must be an array of names, not ${excerpt(columns)}.`);
}

function fieldNamed(name: string, fields: readonly SpeltField[]): SpeltField {
  const field = fields.find((each) => each.name === name);
  if (field) return field;
  const names = fields.map((each) => each.name);
  throw invalid(`columns names ${quote(name)}, which the schema lacks. ${choices(name, names)}`);
}

/** Reads rows as objects. A split owns the row groups whose middle is in it. */
export class ParquetFormat extends TableFormat<ParquetSplit> {
  override readonly fields: readonly SpeltField[] | undefined;
  protected override readonly unit = "row";
  private readonly settings: ReadSettings;

  constructor(path: Paths, options: Loose<ParquetOptions> = {}, reading?: Reading) {
    super(path, options, reading);
    const { decimals, dateOverflow } = options;
    const columns = checkedColumns(options.columns);
    requireOneOf("decimals", decimals, ["number", "string"]);
    requireOneOf("dateOverflow", dateOverflow, ["error", "nearest", "null"]);
    const all = fieldsOf(options);
    if (all && decimals) throw invalid('With a schema, leave out decimals, and give such a column the type "string".');
    this.fields = all && (columns?.map((name) => fieldNamed(name, all)) ?? all);
    this.settings = {
      columns,
      decimals,
      dateOverflow,
      fields: this.fields,
      countsBadRows: this.tolerance !== undefined,
    };
  }

  override async splits(options: { readonly parallelism: number }): Promise<readonly ParquetSplit[]> {
    const splits = await super.splits(options);
    const files = splits.filter(({ start }) => start === 0).map((split) => this.fileOf(split));
    const [first] = files;
    if (!first) return splits;
    await requirePlainFolders(
      first.fileSystem,
      files.map(({ path }) => path),
      this.paths,
    );
    // One whole file needs no other's schema, and the driver need not load the library.
    if (splits.length === 1 && !this.fields) return splits;
    const { survey, surveyForSchema } = await import("./survey.js");
    const surveys = await (this.fields ? surveyForSchema : survey)(files, this.settings);
    let file = -1;
    return splits.flatMap((split) => {
      if (split.start === 0) file++;
      const { middles, schema, folders, noted } = surveys[file]!;
      const ownsRows = middles.some((middle) => middle >= split.start && middle < endOf(split));
      return ownsRows || split.length === split.fileSize
        ? { ...split, schema, ...(folders.length > 0 && { folders }), ...(noted && { noted }) }
        : [];
    });
  }

  override essenceOf(split: ParquetSplit): unknown[] {
    const noted = Array.from(split.noted ?? [], ([name, type]) => `${nameOf(type)} ${name}`);
    return [...super.essenceOf(split), split.schema && signatureOf(split.schema), ...noted.sort()];
  }

  protected override async rowTypingOf(splits: readonly ParquetSplit[]): Promise<Typing> {
    if (this.fields) return super.rowTypingOf(splits);
    const files = new Map(splits.map((split) => [split.path, this.fileOf(split)]));
    return (await (await import("./typing.js")).typingOfFiles([...files.values()], this.settings)).typing;
  }

  override async *read(split: ParquetSplit): AsyncIterable<readonly unknown[]> {
    if (this.fields || this.parse) return yield* super.read(split);
    const { readRowGroups } = await import("./rows.js");
    yield* readRowGroups(this.fileOf(split), split, this.settings);
  }

  override async *scan(split: ParquetSplit, scan: Scan): AsyncIterable<Batch> {
    if (this.fields || this.parse) return yield* super.scan(split, scan);
    const { scanRowGroups } = await import("./scan/scan.js");
    yield* (await scanRowGroups(this.fileOf(split), split, this.settings, scan)) ?? [];
  }

  protected async *blocksOf(split: ParquetSplit, scan: Scan = WHOLE): AsyncIterable<Block<Columns>> {
    const { blocksOf } = await import("./typed.js");
    yield* blocksOf(this.fileOf(split), split, this.settings, scan, true);
  }

  protected async *tablesOf(split: ParquetSplit, scan: Scan): AsyncIterable<Block<Table>> {
    const { blocksOf, tableOf } = await import("./typed.js");
    const showsRows = this.parse !== undefined || this.tolerance?.saves === true;
    for await (const block of blocksOf(this.fileOf(split), split, this.settings, this.widened(scan), showsRows))
      yield { ...block, rows: tableOf(this.fields!, block.rows, block.part) };
  }

  /** `parse` sees every row whole, and a bad one is saved whole. */
  private widened(scan: Scan): Scan {
    return this.parse ? WHOLE : this.fields && this.tolerance?.saves ? { ...scan, need: "all" } : scan;
  }

  async forecast(splits: readonly ParquetSplit[], scan: Scan): Promise<Forecast> {
    const { forecast } = await import("./scan/choice.js");
    return forecast(
      splits.map((split) => [this.fileOf(split), split]),
      this.settings,
      this.widened(scan),
    );
  }
}
