import { excerpt, HeddleError, invalid, requireInteger, requireOneOf } from "@heddle/base";
import type { Table } from "../../schema/cells.js";
import { RollCall } from "../../schema/names.js";
import type { Field } from "../../schema/types.js";
import { mapAtOnce } from "../../stores/at-once.js";
import { folderColumns } from "../../stores/partition-folders.js";
import { ByteWindow } from "../input/byte-window.js";
import { type EncodingOptions, endOf, type FileOptions, type Paths, type Reading } from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import type { Block } from "../input/refining.js";
import { Rejects } from "../input/rejects.js";
import type { Need, Scan } from "../input/scan.js";
import { type Loose, type RecordOptions, TableFormat } from "../input/table-format.js";
import { ColumnSink, csvBenches } from "./column-sink.js";
import { type Hints, type Layout, readLayout } from "./layout.js";
import type { CsvRow } from "./row-compiler.js";
import { requireSeparator } from "./row-parser.js";
import { type Folders, type RowSinks, recordSinks } from "./row-sink.js";
import { type Checkpoint, checkpointAt, type Syntax, skipToRowStart } from "./row-starts.js";
import { readRows } from "./rows.js";
import { type NamedColumns, namedColumns, requireOneTable } from "./shared-columns.js";
import { matchHeader, TableMaker } from "./tables.js";

export interface CsvOptions<T = CsvRow, Row = CsvRow> extends FileOptions, EncodingOptions, RecordOptions<T, Row> {
  /** One ASCII character. By default, each file's own: a comma, semicolon, tab or pipe, or what its `sep=` line says. */
  readonly separator?: string;
  /** For files without a header row: the columns' names, or false for `column_1`, `column_2` and so on. */
  readonly header?: boolean | readonly string[];
  /** The number of lines above the header. By default, a title is recognised and skipped. */
  readonly skipLines?: number;
  /** False makes every quote plain text, as in the TSV that databases write. */
  readonly quoting?: boolean;
  /** What comes before a quote inside quotes: another quote, as by default, or a backslash, as Spark writes it. */
  readonly escape?: '"' | "\\";
  /** With one, the options are `WithSchema`. */
  readonly schema?: undefined;
}

interface CsvSplit extends FileSplit {
  /** Read by the driver for a file of several splits, and for those whose headers it compares. */
  readonly layout?: Layout;
  /** The nearest place before the split where the driver knows the parser's state. */
  readonly checkpoint?: Checkpoint;
  /** The different headers that the driver has seen in the input, which this file's must agree with. */
  readonly others?: readonly NamedColumns[];
}

/** Splits smaller than this could each look back over far more than their own bytes, so the driver does it once. */
const SMALL_SPLIT = 4 * 2 ** 20;
/** The driver reads the headers of this many files. Tasks compare the rest with those, so that no job waits for them all. */
const COMPARED_FILES = 16;

function checkedHeader(header: boolean | readonly string[]): boolean | readonly string[] {
  if (typeof header === "boolean") return header;
  const isName = (name: unknown, at: number) => typeof name === "string" && header.indexOf(name) === at;
  if (Array.isArray(header) && header.length > 0 && header.every(isName)) return [...header];
  throw invalid(`header must be true, false or an array of different names, not ${excerpt(header)}.`);
}

/** Reads rows as objects of strings, keyed by each file's header. */
export class CsvFormat extends TableFormat<CsvSplit> {
  private readonly hints: Hints;

  constructor(path: Paths, options: Loose<CsvOptions> = {}, reading?: Reading) {
    super(path, options, reading);
    const { separator, header = true, skipLines, quoting = true } = options;
    if (separator !== undefined) requireSeparator(separator);
    if (skipLines !== undefined) requireInteger("skipLines", skipLines, 0);
    requireOneOf("escape", options.escape, ['"', "\\"]);
    const backslash = options.escape === "\\";
    if (backslash && (!quoting || separator === "\\")) {
      const message = "escape applies only inside quotes, so it needs quoting, and a separator other than itself.";
      throw invalid(message);
    }
    this.hints = { separator, header: checkedHeader(header), skipLines, quoting: Boolean(quoting), backslash };
  }

  override async splits(options: { readonly parallelism: number }): Promise<readonly FileSplit[]> {
    const ranges = await super.splits(options);
    const files = ranges.filter(({ start }) => start === 0);
    const { layouts, others } = await this.compareHeaders(files);
    if (this.fields) await this.requireColumns(files, layouts, this.fields);
    const splits: CsvSplit[] = [];
    let layout: Layout | undefined;
    let checkpoint: Checkpoint | undefined;
    for (const split of ranges) {
      const file = this.fileOf(split);
      if (split.start === 0) {
        layout = layouts.get(split) ?? (split.length < file.size ? await readLayout(file, this.hints) : undefined);
        checkpoint = layout && firstRow(layout);
      } else if (layout && checkpoint && split.start > checkpoint.offset && splits.at(-1)!.length < SMALL_SPLIT) {
        checkpoint = await checkpointAt(file, this.syntaxOf(layout), checkpoint, split.start);
      }
      // The search for a row's start does not follow quotes that come after a space, so such a file is read whole.
      if (!layout?.spaced) splits.push({ ...split, layout, checkpoint, others });
      else if (split.start === 0) splits.push({ ...split, length: file.size, layout, checkpoint, others });
    }
    return splits;
  }

  protected async *blocksOf(split: CsvSplit, scan: Scan | undefined, isPlaced: boolean): AsyncIterable<Block> {
    const layout = await this.layoutOf(split);
    if (!layout) return;
    const folders = [...folderColumns(split.path)].map(([name, value]) => [name, value ?? ""] as const);
    if (scan || isPlaced) yield* this.columnsOf(split, layout, folders, scan?.need ?? "all", isPlaced);
    else yield* this.rowsOf(split, layout, recordSinks(layout, folders));
  }

  protected async *tablesOf(split: CsvSplit, { need }: Scan, withOthers = false): AsyncIterable<Block<Table>> {
    const layout = await this.layoutOf(split);
    if (!layout) return;
    const maker = new TableMaker(this.fields!, split.path, layout, need, withOthers);
    for await (const block of this.columnsOf(split, layout, [], maker.needs, true))
      yield { ...block, rows: maker.tableOf(block.rows) };
  }

  private async layoutOf(split: CsvSplit): Promise<Layout | undefined> {
    const layout = split.layout ?? (await readLayout(this.fileOf(split), this.hints));
    if (layout) for (const other of split.others ?? []) requireOneTable(other, this.namesOf(split, layout));
    return layout;
  }

  private columnsOf(split: CsvSplit, layout: Layout, folders: Folders, need: Need, isPlaced: boolean) {
    return csvBenches.lend((bench) => {
      const sink = new ColumnSink(bench, layout, folders, need, isPlaced);
      return this.rowsOf(split, layout, ({ bytes }) => sink.start(bytes));
    });
  }

  private async *rowsOf<Rows>(split: CsvSplit, layout: Layout, sinks: RowSinks<Rows>): AsyncIterable<Block<Rows>> {
    const file = this.fileOf(split);
    const { dataStart } = layout;
    const syntax = this.syntaxOf(layout);
    const { start, checkpoint = firstRow(layout) } = split;
    const isAtTop = start === 0 || start < dataStart;
    const here = isAtTop ? undefined : await checkpointAt(file, syntax, checkpoint, start);
    // No state is found after a syntax error. Reading from the first row then reports that error, in its true place.
    const malformed = !isAtTop && !here;
    const window = new ByteWindow(file, here?.offset ?? dataStart);
    try {
      if (here && !(await skipToRowStart(window, here.state, endOf(split), syntax))) return;
      for await (const block of readRows(window, endOf(split), layout, sinks)) {
        if (!malformed) yield block;
        else if (block.flaws[0]) await new Rejects(file, start, undefined).add(block.flaws[0]);
      }
    } finally {
      await window.close();
    }
    if (malformed) {
      throw new HeddleError("FILE_CHANGED", `${file.path} changed while it was being read. Run the job again.`);
    }
  }

  /** Reads the headers of files from all over the input, and of more if those are empty. */
  private async compareHeaders(files: readonly FileSplit[]) {
    const layouts = new Map<FileSplit, Layout>();
    const distinct = new Map<string, NamedColumns>();
    const stride = files.length > 1 && this.hints.header === true ? Math.ceil(files.length / COMPARED_FILES) : 0;
    for (let round = 0; round < stride && layouts.size === 0; round++) {
      const chosen = files.filter((_, at) => at % stride === round);
      const found = await mapAtOnce(chosen, (split) => readLayout(this.fileOf(split), this.hints));
      for (const [at, split] of chosen.entries()) {
        const layout = found[at];
        if (!layout) continue;
        layouts.set(split, layout);
        const columns = this.namesOf(split, layout);
        const key = JSON.stringify(columns.names);
        if (distinct.has(key)) continue;
        for (const other of distinct.values()) requireOneTable(other, columns);
        distinct.set(key, columns);
      }
    }
    return { layouts, others: [...distinct.values()] };
  }

  /** Reads more headers until it has met each of the schema's columns. Mostly, the first has them all. */
  private async requireColumns(
    files: readonly FileSplit[],
    known: ReadonlyMap<FileSplit, Layout>,
    fields: readonly Field[],
  ): Promise<void> {
    const roll = new RollCall();
    const unknown = files.filter((split) => !known.has(split));
    for (let some = [...known.keys()]; roll.count < fields.length && some.length + unknown.length > 0; ) {
      const layouts = await mapAtOnce(
        some,
        async (split) => known.get(split) ?? readLayout(this.fileOf(split), this.hints),
      );
      for (const [at, layout] of layouts.entries()) {
        const match = layout && matchHeader(fields, some[at]!.path, layout);
        if (match) roll.hear(fields, (_, field) => match.indexes[field]! >= 0, match.names);
      }
      some = unknown.splice(0, COMPARED_FILES);
    }
    roll.requireAll(this.filesOf(files));
  }

  /** A schema takes a name in any letter case. */
  private namesOf({ path }: FileSplit, layout: Layout): NamedColumns {
    return namedColumns(path, layout, this.fields !== undefined);
  }

  private syntaxOf({ separator, quoting, spaced, backslash }: Layout): Syntax {
    return { separator, quoting, spaced, backslash, lenient: this.tolerance !== undefined };
  }
}

const firstRow = ({ dataStart }: Layout): Checkpoint => ({ offset: dataStart, state: "field start" });
