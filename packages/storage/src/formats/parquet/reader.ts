import { excerpt, invalid, requireOneOf } from "@heddle/base";
import type { Columns } from "../../vectors/vector.js";
import { endOf, type FileOptions, FileRangeFormat, type Paths, type Reading } from "../input/file-format.js";
import type { Forecast, Scan, Scannable } from "../input/scan.js";
import { signatureOf } from "./column-type.js";
import type { ReadSettings } from "./footer.js";
import type { ValueOptions } from "./leaves.js";
import type { ParquetSplit } from "./part.js";
import { requirePlainFolders } from "./tables.js";

export interface ParquetOptions<Column extends string = string>
  extends Omit<FileOptions, "maxRecordSize">,
    ValueOptions {
  /** The only columns to read. By default, all. */
  readonly columns?: readonly Column[];
}

/** Reads rows as objects. A split owns the row groups whose middle is in it. */
export class ParquetFormat extends FileRangeFormat implements Scannable<ParquetSplit> {
  private readonly settings: ReadSettings;

  constructor(path: Paths, options: ParquetOptions = {}, reading?: Reading) {
    super(path, options, reading);
    const { columns, decimals, dateOverflow } = options;
    if (columns !== undefined && !(Array.isArray(columns) && columns.every((name) => typeof name === "string"))) {
      throw invalid(`columns must be an array of names, not ${excerpt(columns)}.`);
    }
    requireOneOf("decimals", decimals, ["number", "string"]);
    requireOneOf("dateOverflow", dateOverflow, ["error", "nearest", "null"]);
    this.settings = { columns: columns && [...new Set(columns)], decimals, dateOverflow };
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
    if (splits.length === 1) return splits;
    const surveys = await (await import("./survey.js")).survey(files, this.settings);
    let file = -1;
    return splits.flatMap((split) => {
      if (split.start === 0) file++;
      const { middles, schema, folders } = surveys[file]!;
      const ownsRows = middles.some((middle) => middle >= split.start && middle < endOf(split));
      return ownsRows || split.length === split.fileSize
        ? { ...split, schema, ...(folders.length > 0 && { folders }) }
        : [];
    });
  }

  override essenceOf(split: ParquetSplit): unknown[] {
    return [...super.essenceOf(split), split.schema && signatureOf(split.schema)];
  }

  async *read(split: ParquetSplit): AsyncIterable<object[]> {
    const { readRowGroups } = await import("./rows.js");
    yield* readRowGroups(this.fileOf(split), split, this.settings);
  }

  async *scan(split: ParquetSplit, scan: Scan): AsyncIterable<Columns> {
    const { scanRowGroups } = await import("./scan/scan.js");
    yield* await scanRowGroups(this.fileOf(split), split, this.settings, scan);
  }

  async forecast(splits: readonly ParquetSplit[], scan: Scan): Promise<Forecast> {
    const { forecast } = await import("./scan/choice.js");
    return forecast(
      splits.map((split) => [this.fileOf(split), split]),
      this.settings,
      scan,
    );
  }
}
