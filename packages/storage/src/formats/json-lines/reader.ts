import { invalid, requireOneOf } from "@heddle/base";
import type { Table } from "../../schema/cells.js";
import { RollCall } from "../../schema/names.js";
import type { Field } from "../../schema/types.js";
import { addColumns, folderColumns } from "../../stores/partition-folders.js";
import { type LargeIntegers, parseEveryDigit } from "../../values/json.js";
import { isStruct } from "../../values/struct.js";
import type { Fault } from "../input/bad-record.js";
import { type EncodingOptions, endOf, type FileOptions, type Paths, type Reading } from "../input/file-format.js";
import type { Cutting, FileSplit } from "../input/file-splits.js";
import { type RecordBlock, recordBlocks } from "../input/record-blocks.js";
import type { Block } from "../input/refining.js";
import type { Need, Scan } from "../input/scan.js";
import { type Loose, type RecordOptions, TableFormat } from "../input/table-format.js";
import { lineEnds } from "../input/terminators.js";
import { FieldScanner, jsonBenches, type ScannedLines } from "./field-scanner.js";
import { LineParser } from "./line-parser.js";
import { slotsFor } from "./slots.js";
import { callRoll, keysIn, NOT_AN_OBJECT, tableOfCells, tableOfObjects } from "./tables.js";

export interface JsonLinesOptions<T = unknown> extends FileOptions, EncodingOptions, RecordOptions<T, unknown> {
  /** What an integer beyond 2^53 becomes: a bigint, as by default; its digits; or the nearest number. */
  readonly largeIntegers?: LargeIntegers;
  /** With one, the options are `WithSchema`. */
  readonly schema?: undefined;
}

interface Learnt {
  readonly parser: LineParser;
  /** By need. */
  readonly scanners: Map<string, FieldScanner>;
}

/** An executor's tasks on one input share what has been learnt, and its optimised code. */
const learnt = new WeakMap<object, Learnt>();

/** Reads one JSON value from each line that is not blank. */
export class JsonLinesFormat extends TableFormat<FileSplit> {
  private readonly largeIntegers: LargeIntegers | undefined;

  constructor(path: Paths, options: Loose<JsonLinesOptions> = {}, reading?: Reading) {
    super(path, options, reading);
    requireOneOf("largeIntegers", options.largeIntegers, ["bigint", "string", "number"]);
    if (this.fields && options.largeIntegers)
      throw invalid(
        'With a schema, leave out largeIntegers, and give such a column the type "int64", "string" or "double".',
      );
    this.largeIntegers = options.largeIntegers;
  }

  override async splits(cutting: Cutting): Promise<readonly FileSplit[]> {
    const splits = await super.splits(cutting);
    if (this.fields) await this.requireKeys(splits, this.fields);
    return splits;
  }

  protected blocksOf(split: FileSplit, scan: Scan | undefined): AsyncIterable<Block> {
    const folders = folderColumns(split.path);
    return this.scanned<Block["rows"]>(
      split,
      scan && this.scannerFor(scan.need),
      ({ cells, root }) => ({ length: cells.length, vector: cells.objects(root, folders) }),
      (lines) => {
        const block = this.valuesOf(lines);
        addColumns(block.rows, folders);
        return block;
      },
    );
  }

  protected tablesOf(split: FileSplit): AsyncIterable<Block<Table>> {
    const [fields, folders] = [this.fields!, folderColumns(split.path)];
    return this.scanned(
      split,
      this.scannerFor(new Map(fields.map(({ name }) => [name, "all"]))),
      ({ cells, root }) => tableOfCells(fields, cells, root.inner!, folders),
      (lines) => {
        const block = this.valuesOf(lines, (value) => (isStruct(value) ? undefined : NOT_AN_OBJECT));
        const objects = block.rows.map((_, row) => parseEveryDigit(String(block.sourceOf(row).text).trim()));
        return { ...block, rows: tableOfObjects(fields, objects as Record<string, unknown>[], folders) };
      },
    );
  }

  /** A block that the scanner does not take is parsed a line at a time. */
  private scanned<Rows>(
    split: FileSplit,
    scanner: FieldScanner | undefined,
    rowsOf: (scanned: ScannedLines) => Rows,
    parse: (lines: RecordBlock) => Block<Rows>,
  ): AsyncIterable<Block<Rows>> {
    const file = this.fileOf(split);
    async function* blocks(scan?: (bytes: Buffer) => ScannedLines | undefined): AsyncIterable<Block<Rows>> {
      for await (const lines of recordBlocks(file, split.start, endOf(split), lineEnds)) {
        const scanned = scan?.(lines.bytes);
        yield scanned ? blockOf(lines, rowsOf(scanned), scanned.cells.lineStarts, scanned.faults) : parse(lines);
      }
    }
    return scanner ? jsonBenches.lend((bench) => blocks((bytes) => scanner.scan(bench, bytes))) : blocks();
  }

  private valuesOf(lines: RecordBlock, faultOf?: (value: unknown) => Fault | undefined): Block<unknown[]> {
    const { values, starts, faults } = this.learnt().parser.parse(lines.bytes);
    if (faults.size === 0 && !faultOf) return blockOf(lines, values, starts, faults);
    const bad = new Map<number, Fault>();
    const isGood = values.map((value, at) => {
      const fault = faults.get(at) ?? faultOf?.(value);
      if (fault) bad.set(starts[at]!, fault);
      return !fault;
    });
    const good = <T>(all: T[]) => all.filter((_, at) => isGood[at]);
    return blockOf(lines, good(values), good(starts), bad);
  }

  /** Reads on until it has met each of the schema's keys, which is mostly at the first line. */
  private async requireKeys(splits: readonly FileSplit[], fields: readonly Field[]): Promise<void> {
    const type = { kind: "struct", fields, required: false } as const;
    const [roll, all] = [new RollCall(), keysIn(type)];
    for (const split of splits.filter(({ start }) => start === 0)) {
      for await (const { rows } of this.blocksOf({ ...split, length: split.fileSize }, undefined)) {
        for (const value of rows as unknown[]) {
          callRoll(roll, type, value);
          if (roll.count === all) return;
        }
      }
    }
    roll.requireAll(this.filesOf(splits));
  }

  private scannerFor(need: Need): FieldScanner | undefined {
    const { scanners } = this.learnt();
    const key = keyOf(need);
    const slots = scanners.has(key) ? undefined : slotsFor(need);
    if (slots) scanners.set(key, new FieldScanner(slots, this.largeIntegers, this.fields !== undefined));
    return scanners.get(key);
  }

  private learnt(): Learnt {
    const known = learnt.get(this) ?? { parser: new LineParser(this.largeIntegers), scanners: new Map() };
    learnt.set(this, known);
    return known;
  }
}

function keyOf(need: Need): string {
  if (typeof need === "string") return need;
  let key = "";
  for (const [name, part] of need) key += `${name.length} ${name}${keyOf(part)}`;
  return `{${key}}`;
}

/** `starts` has where each row's line starts, and `faults` is by the same. */
function blockOf<Rows>(
  { bytes, offset }: RecordBlock,
  rows: Rows,
  starts: ArrayLike<number>,
  faults: ReadonlyMap<number, Fault>,
): Block<Rows> {
  const lineFrom = (start: number) => {
    const end = lineEnds.find(bytes, start);
    return { place: offset + start, text: bytes.subarray(start, end < 0 ? bytes.length : end) };
  };
  const flaws = Array.from(faults, ([start, fault]) => ({ ...lineFrom(start), fault }));
  return { rows, flaws, sourceOf: (row) => lineFrom(starts[row]!) };
}
