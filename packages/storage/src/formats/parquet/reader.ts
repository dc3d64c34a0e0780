import type { Table } from "../../schema/cells.js";
import type { RecordOf, Schema } from "../../schema/schema.js";
import { nameOf } from "../../schema/types.js";
import type { Typing } from "../../schema/typing.js";
import type { Batch, Columns } from "../../vectors/vector.js";
import { endOf } from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import type { Block } from "../input/refining.js";
import type { Forecast, Scan } from "../input/scan.js";
import type { WithSchema } from "../input/table-format.js";
import { ColumnFormat, type ParquetOptions, WHOLE } from "./column-format.js";
import { signatureOf } from "./column-type.js";
import type { ParquetSplit } from "./part.js";
import { requirePlainFolders } from "./tables.js";

/** Without a schema, the columns are those of `T`, unless `parse` makes it. */
export type ParquetOptionsFor<T> =
  ParquetOptions<NoInfer<keyof T & string>, T> | (ParquetOptions<string, T> & { readonly parse: object });

export type ParquetOptionsWith<S extends Schema, Column extends keyof S & string, T> = WithSchema<
  Omit<ParquetOptions, "columns">,
  S,
  T,
  RecordOf<Pick<S, Column>>
> & { readonly columns?: readonly Column[] };

/** Reads a folder of files, which together give the rows their columns. */
export class ParquetFormat extends ColumnFormat<ParquetSplit> {
  /** A scan may skip the file by its folders, or read little of it. */
  override async withContent(split: ParquetSplit, scan?: Scan): Promise<FileSplit> {
    return scan ? split : super.withContent(split);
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
    const [{ rowsOf }, { partOf }, file] = await Promise.all([
      import("./rows.js"),
      import("./part.js"),
      this.fileOf(split),
    ]);
    yield* rowsOf(file, await partOf(file, split, this.settings));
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
    const { blocksOf, cellsInPart, tableOf } = await import("./typed.js");
    for await (const block of blocksOf(this.fileOf(split), split, this.settings, this.widened(scan), this.showsRows))
      yield {
        ...block,
        rows: tableOf(this.fields!, block.rows, (field, values) => cellsInPart(field, values, block.part)),
      };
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
