import type { Table } from "../../schema/cells.js";
import { fieldsOf, type SchemaOptions, type SpeltField } from "../../schema/options.js";
import type { RecordOf, Schema } from "../../schema/schema.js";
import type { Habits } from "../../schema/text-reader.js";
import { Typer } from "../../schema/typer.js";
import { doubted, type Typing, typingOf, UNTYPED } from "../../schema/typing.js";
import { recordsOf } from "../../vectors/records.js";
import type { Batch } from "../../vectors/vector.js";
import { type FileOptions, FileRangeFormat, type Paths, type Reading } from "./file-format.js";
import type { FileSplit } from "./file-splits.js";
import type { BadRecordOptions } from "./ledger.js";
import { placeAt } from "./line-counter.js";
import type { PlacedBatch } from "./locate.js";
import { type Parse, parserOf, requireParse } from "./parse.js";
import { type Block, parsed, typed } from "./refining.js";
import { Rejects, type Unit } from "./rejects.js";
import type { Need, Scan, Scannable } from "./scan.js";

/** `Row` is what the format or its schema makes of a row, and `T` what `parse` makes of that. */
export interface RecordOptions<T, Row> {
  /** Checks each record, and gives the dataset its type. What it refuses is a bad record. */
  readonly parse?: Parse<T, Row>;
  /** Sets bad records aside. By default the first one fails the job. */
  readonly badRecords?: BadRecordOptions;
}

/** A reader's options with a `schema`, which leaves no say to those that choose the types of values. */
export type WithSchema<Options, S extends Schema, T = RecordOf<S>, Row = RecordOf<S>> = Omit<
  Options,
  "schema" | "parse" | "largeIntegers" | "decimals"
> &
  SchemaOptions<S> &
  RecordOptions<T, NoInfer<Row>>;

/** Any options of a format, as its constructor takes them. */
export type Loose<Options> = Omit<Options, "schema" | "parse"> & Partial<SchemaOptions> & RecordOptions<unknown, never>;

export const isNeeded = (need: Need, name: string): boolean => typeof need === "string" || need.has(name);

/** For each input, by file: what a process has found out about the columns of those that have several splits. */
const learnt = new WeakMap<object, Map<string, Map<string, Habits>>>();

/** A format whose records may be given a schema and parsed, and may be bad. */
export abstract class TableFormat<Split extends FileSplit> extends FileRangeFormat implements Scannable<Split> {
  /** Those of the schema, if there is one. */
  readonly fields: readonly SpeltField[] | undefined;
  protected readonly parse: Parse<unknown, never> | undefined;
  protected readonly unit: Unit = "byte";

  constructor(path: Paths, options: Loose<FileOptions>, reading?: Reading) {
    super(path, options, reading);
    this.fields = fieldsOf(options);
    this.parse = requireParse(options.parse);
  }

  /** The rows, without a schema. Unless `isPlaced`, nobody asks for their sources. Without a scan, they are best as records. */
  protected abstract blocksOf(split: Split, scan: Scan | undefined, isPlaced: boolean): AsyncIterable<Block>;

  /** The rows, for a schema. */
  protected abstract tablesOf(split: Split, scan: Scan, withOthers?: boolean): AsyncIterable<Block<Table>>;

  /** `parse` may give anything, but mostly gives what it was given. */
  async typingOf(splits: readonly Split[]): Promise<Typing> {
    const typing = await this.rowTypingOf(splits);
    return this.parse && "fields" in typing ? doubted({ kind: "guess", fields: typing.fields }) : typing;
  }

  protected async rowTypingOf(_splits: readonly Split[]): Promise<Typing> {
    return this.fields ? typingOf({ kind: "struct", fields: this.fields, required: false }) : UNTYPED;
  }

  async *read(split: Split): AsyncIterable<readonly unknown[]> {
    for await (const batch of this.batchesOf(split, undefined)) yield recordsOf(batch);
  }

  scan(split: Split, scan: Scan): AsyncIterable<Batch> {
    return this.batchesOf(split, this.parse ? undefined : scan);
  }

  override async *placed(split: Split, scan?: Scan): AsyncIterable<PlacedBatch> {
    const file = this.fileOf(split);
    const whole = scan && !this.parse ? { ...scan, need: "all" as const } : undefined;
    // A function may have effects, so it is not called again. Only it could tell which records it has set aside.
    if (this.tolerance && typeof this.parse === "function") return;
    const blocks = this.tolerance ? this.refined(split, whole, true) : this.unparsed(split, whole, true);
    for await (const { rows, sourceOf } of blocks) {
      const at = (place: number) => (this.unit === "row" ? { path: file.path, row: place } : placeAt(file, place));
      yield { batch: rows, placeOf: (index) => at(sourceOf(index).place) };
    }
  }

  private async *batchesOf(split: Split, scan: Scan | undefined): AsyncIterable<Batch> {
    const rejects = new Rejects(this.fileOf(split), split.start, this.tolerance, this.unit);
    try {
      for await (const { rows, flaws } of this.refined(split, scan, false)) {
        for (const flaw of flaws) await rejects.add(flaw);
        if (rows.length > 0) yield rows;
      }
    } finally {
      await rejects.close();
    }
  }

  private refined(split: Split, scan: Scan | undefined, isPlaced: boolean): AsyncIterable<Block> {
    const { parse } = this;
    const blocks = this.unparsed(split, scan, isPlaced || parse !== undefined);
    return parse ? this.parsedBlocks(blocks, parserOf(parse)) : blocks;
  }

  private unparsed(split: Split, scan: Scan | undefined, isPlaced: boolean): AsyncIterable<Block> {
    const { fields } = this;
    return fields ? this.typedBlocks(split, fields, scan ?? { need: "all" }) : this.blocksOf(split, scan, isPlaced);
  }

  private async *parsedBlocks(blocks: AsyncIterable<Block>, parse: (value: unknown) => unknown): AsyncIterable<Block> {
    for await (const block of blocks) yield await parsed(block, parse, (this.tolerance?.max ?? 0) + 1);
  }

  private async *typedBlocks(split: Split, fields: readonly SpeltField[], scan: Scan): AsyncIterable<Block> {
    const origin = {
      // A format that can skip rows may skip the one that shows a column's way.
      fromTop: split.start === 0 && this.unit === "byte",
      whole: () => this.wholeOf(split),
      habits: this.habitsOf(split),
    };
    const typer = new Typer(fields, origin, (name) => isNeeded(scan.need, name));
    for await (const block of this.tablesOf(split, scan)) yield await typed(block, typer);
  }

  private async *wholeOf(split: Split): AsyncIterable<Table> {
    const whole = { ...split, start: 0, length: split.fileSize };
    for await (const { rows } of this.tablesOf(whole, { need: "all" }, true)) yield rows;
  }

  private habitsOf({ path, length, fileSize, version }: Split): Map<string, Habits> {
    if (length === fileSize) return new Map();
    const [files, key] = [learnt.get(this) ?? new Map(), `${fileSize} ${version} ${path}`];
    learnt.set(this, files.set(key, files.get(key) ?? new Map()));
    return files.get(key);
  }
}
