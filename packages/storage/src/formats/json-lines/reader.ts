import { isThenable, requireOneOf } from "@heddle/base";
import { reasonOf } from "../../messages.js";
import { addColumns, folderColumns } from "../../stores/partition-folders.js";
import type { LargeIntegers } from "../../values/json.js";
import type { Batch } from "../../vectors/vector.js";
import type { Fault } from "../input/bad-record.js";
import {
  type EncodingOptions,
  endOf,
  type FileOptions,
  FileRangeFormat,
  type Paths,
  type Reading,
} from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import type { BadRecordOptions } from "../input/ledger.js";
import { type RecordBlock, recordBlocks } from "../input/record-blocks.js";
import { Rejects } from "../input/rejects.js";
import type { Need, Scan, Scannable } from "../input/scan.js";
import { lineEnds } from "../input/terminators.js";
import { FieldScanner, jsonBenches, type ScannedLines } from "./field-scanner.js";
import { LineParser } from "./line-parser.js";
import { Issues, type Parse, parserOf, requireParse } from "./parse.js";
import { slotsFor } from "./slots.js";

export interface JsonLinesOptions<T = unknown> extends FileOptions, EncodingOptions {
  /** Checks each value, and gives the records their type. What it refuses is a bad record. */
  readonly parse?: Parse<T>;
  /** What an integer beyond 2^53 becomes: a bigint, as by default; its digits; or the nearest number. */
  readonly largeIntegers?: LargeIntegers;
  /** Sets bad lines aside. By default the first one fails the job. */
  readonly badRecords?: BadRecordOptions;
}

type Folders = ReadonlyMap<string, string | null>;

interface Learnt {
  readonly parser: LineParser;
  /** By need. */
  readonly scanners: Map<string, FieldScanner>;
}

/** An executor's tasks on one input share what has been learnt, and its optimised code. */
const learnt = new WeakMap<object, Learnt>();

/** Reads one JSON value from each line that is not blank. */
export class JsonLinesFormat extends FileRangeFormat implements Scannable<FileSplit> {
  private readonly parse: Parse<unknown> | undefined;
  private readonly largeIntegers: LargeIntegers | undefined;

  constructor(path: Paths, options: JsonLinesOptions = {}, reading?: Reading) {
    super(path, options, reading);
    this.parse = requireParse(options.parse);
    requireOneOf("largeIntegers", options.largeIntegers, ["bigint", "string", "number"]);
    this.largeIntegers = options.largeIntegers;
  }

  read(split: FileSplit): AsyncIterable<unknown[]> {
    // Without a short cut, no batch is columns.
    return this.batchesOf(split) as AsyncIterable<unknown[]>;
  }

  scan(split: FileSplit, { need }: Scan): AsyncIterable<Batch> {
    const scanner = this.parse ? undefined : this.scannerFor(need);
    if (!scanner) return this.read(split);
    return jsonBenches.lend((bench) => this.batchesOf(split, (bytes, folders) => scanner.scan(bench, bytes, folders)));
  }

  /** A block that `shortCut` does not take comes as records. */
  private async *batchesOf(
    split: FileSplit,
    shortCut?: (bytes: Buffer, folders: Folders) => ScannedLines | undefined,
  ): AsyncIterable<Batch> {
    const file = this.fileOf(split);
    const rejects = new Rejects(file, split.start, this.tolerance);
    const parse = this.parse && parserOf(this.parse);
    const folders = folderColumns(file.path);
    for await (const block of recordBlocks(file, split.start, endOf(split), lineEnds)) {
      const scanned = shortCut?.(block.bytes, folders);
      for (const [start, fault] of scanned?.faults ?? []) await reject(rejects, block, start, fault);
      const batch = scanned?.columns ?? (await this.recordsOf(block, folders, parse, rejects));
      if (batch.length > 0) yield batch;
    }
  }

  private async recordsOf(
    block: RecordBlock,
    folders: Folders,
    parse: ((value: unknown) => unknown) | undefined,
    rejects: Rejects,
  ): Promise<unknown[]> {
    const { values, starts, faults } = this.learnt().parser.parse(block.bytes);
    addColumns(values, folders);
    if (!parse && faults.size === 0) return values;
    const records: unknown[] = [];
    for (let index = 0; index < values.length; index++) {
      let fault = faults.get(index);
      if (!fault) {
        try {
          const record = parse ? parse(values[index]) : values[index];
          records.push(isThenable(record) ? await record : record);
          continue;
        } catch (error) {
          fault = refused(error);
        }
      }
      await reject(rejects, block, starts[index]!, fault);
    }
    return records;
  }

  private scannerFor(need: Need): FieldScanner | undefined {
    const { scanners } = this.learnt();
    const key = keyOf(need);
    const slots = scanners.has(key) ? undefined : slotsFor(need);
    if (slots) scanners.set(key, new FieldScanner(slots, this.largeIntegers));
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

function reject(rejects: Rejects, { bytes, offset }: RecordBlock, start: number, fault: Fault): Promise<void> {
  const end = lineEnds.find(bytes, start);
  return rejects.add(offset + start, bytes.subarray(start, end < 0 ? bytes.length : end), fault);
}

const refused = (error: unknown): Fault => ({
  code: "INVALID_RECORD",
  problem: `parse refused this record (${reasonOf(error instanceof Issues ? error.message : error)})`,
  advice: "Mend the record, or what was given as parse.",
});
