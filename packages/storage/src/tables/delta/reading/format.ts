import { excerpt, invalid, requireInteger } from "@heddle/base";
import type { Reading } from "../../../formats/input/file-format.js";
import type { Cutting, FileSplit } from "../../../formats/input/file-splits.js";
import type { Block } from "../../../formats/input/refining.js";
import type { Forecast, Scan } from "../../../formats/input/scan.js";
import type { Loose } from "../../../formats/input/table-format.js";
import { ColumnFormat, type ParquetOptions, WHOLE } from "../../../formats/parquet/column-format.js";
import { isOnDisk } from "../../../formats/parquet/ranges.js";
import type { Table } from "../../../schema/cells.js";
import { doubted, structOf, type Typing, typingOf } from "../../../schema/typing.js";
import { mapAtOnce } from "../../../stores/at-once.js";
import { withoutLastSlash } from "../../../stores/paths.js";
import type { Columns } from "../../../vectors/vector.js";
import { LogFolder } from "../log/folder.js";
import { momentIn } from "../log/partition-values.js";
import type { Contents, When } from "./files.js";
import type { DeltaSplit, TableScan } from "./scan.js";

/** Which of a table's versions is read. By default, the one that is latest at the first action. */
export interface DeltaVersion {
  readonly version?: number | bigint;
  /** The last version that was committed at or before this time. A string is ISO 8601, in UTC unless it has an offset. */
  readonly timestamp?: Date | string | number;
}

export interface DeltaRows extends DeltaVersion {
  /** Only the rows that were appended after this version. It fails if any were deleted or changed. */
  readonly since?: number | bigint;
}

const versionIn = (name: string, given: number | bigint | undefined, least: number) =>
  given === undefined ? undefined : requireInteger(name, typeof given === "bigint" ? Number(given) : given, least);

export function whenOf({ version, timestamp, since }: DeltaRows): When {
  const moment = typeof timestamp === "string" ? momentIn(timestamp) : timestamp;
  const time = moment instanceof Date || typeof moment === "number" ? new Date(moment).getTime() : Number.NaN;
  if (timestamp !== undefined && Number.isNaN(time))
    throw invalid(`timestamp must be a Date, or a string such as "2024-05-01T06:00:00Z", not ${excerpt(timestamp)}.`);
  if (timestamp !== undefined && version !== undefined) throw invalid("Pass either version or timestamp.");
  return {
    version: versionIn("version", version, 0),
    time: timestamp === undefined ? undefined : time,
    since: versionIn("since", since, -1),
  };
}

/** What each reader has found in the log, so that it keeps to one version. */
const listed = new WeakMap<DeltaFormat, Contents>();
/** Of each scan, by the table that it goes through. */
const prepared = new WeakMap<Scan, WeakMap<object, TableScan>>();

export class DeltaFormat extends ColumnFormat<DeltaSplit> {
  private readonly when: When;

  constructor(path: string, options: Loose<ParquetOptions> & DeltaRows, reading?: Reading) {
    super(path, options, reading);
    this.when = whenOf(options);
  }

  override async splits(cutting: Cutting): Promise<readonly DeltaSplit[]> {
    const { layout, files } = await this.contents();
    const table = { path: this.log().table, layout };
    const statuses = files.map(({ path, add }) => ({ path, size: add.size, modifiedAt: add.modificationTime }));
    const splits = await this.cut(statuses, cutting);
    return splits.flatMap((own, at) => own.map((split) => Object.assign(split, { table, add: files[at]!.add })));
  }

  /** With the commit, if the latest version was asked for: a save to the same table must not undo a later one. */
  override filesOf(splits: readonly unknown[]): string[] {
    const isLatest = Object.values(this.when).every((each) => each === undefined);
    const commit = isLatest ? listed.get(this)?.version : undefined;
    return [...super.filesOf(splits), ...(commit === undefined ? [] : [this.log().commitPath(commit)])];
  }

  /** A table's files never change. */
  override async stampOf({ fileSize, modifiedAt }: FileSplit): Promise<string> {
    return `${fileSize} ${modifiedAt}`;
  }

  override essenceOf(split: DeltaSplit): unknown[] {
    const { table, add } = split;
    const partition = table.layout.partitionBy.map(({ stored }) => add.partitionValues?.[stored]);
    const { storageType, pathOrInlineDv, offset } = add.deletionVector ?? {};
    return [...super.essenceOf(split), JSON.stringify([table.layout, partition, storageType, pathOrInlineDv, offset])];
  }

  /** The log tells whether a file is wanted. A local one is read faster than it is fetched. */
  override async withContent(split: DeltaSplit, scan = WHOLE): Promise<FileSplit> {
    if (isOnDisk(this.fileOf(split))) return split;
    const matters = await this.scanOf(split, scan)
      .then((each) => each.mayMatter(split))
      .catch(() => false);
    return matters ? super.withContent(split) : split;
  }

  async forecast(splits: readonly DeltaSplit[], scan: Scan): Promise<Forecast> {
    const { forecastOf } = await import("../../../formats/parquet/scan/choice.js");
    return forecastOf(
      await mapAtOnce(splits, async (split) => (await this.scanOf(split, scan)).forecastOf(this.fileOf(split), split)),
    );
  }

  protected override async rowTypingOf(splits: readonly DeltaSplit[]): Promise<Typing> {
    if (this.fields) return super.rowTypingOf(splits);
    const types = new Map((await this.contents()).layout.columns.map(({ name, type }) => [name, typingOf(type)]));
    const typing = structOf(this.settings.columns?.map((name) => [name, types.get(name)!]) ?? types);
    // The first and the last Date are more than some types hold.
    return this.settings.dateOverflow === "nearest" ? doubted(typing) : typing;
  }

  protected async *blocksOf(split: DeltaSplit, scan: Scan = WHOLE): AsyncIterable<Block<Columns>> {
    yield* (await this.scanOf(split, scan)).blocksOf(this.fileOf(split), split, this.showsRows);
  }

  protected async *tablesOf(split: DeltaSplit, scan: Scan): AsyncIterable<Block<Table>> {
    const rows = await this.scanOf(split, scan);
    for await (const block of this.blocksOf(split, scan)) yield { ...block, rows: rows.tableOf(block.rows) };
  }

  private async scanOf({ table }: DeltaSplit, scan: Scan): Promise<TableScan> {
    const known = prepared.get(scan) ?? new WeakMap<object, TableScan>();
    prepared.set(scan, known);
    if (!known.has(table))
      known.set(table, new (await import("./scan.js")).TableScan(table, this.settings, this.widened(scan)));
    return known.get(table)!;
  }

  private async contents(): Promise<Contents> {
    const contents =
      listed.get(this) ?? (await (await import("./files.js")).contentsWhen(this.log(), this.when, this.settings));
    if (!listed.has(this)) listed.set(this, contents);
    return listed.get(this)!;
  }

  private log(): LogFolder {
    const [path = ""] = this.paths;
    return new LogFolder(this.fileSystem, withoutLastSlash(this.fileSystem.resolve?.(path) ?? path));
  }
}
