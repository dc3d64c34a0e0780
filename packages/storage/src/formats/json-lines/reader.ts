import { isThenable, requireOneOf } from "@heddle/base";
import { reasonOf } from "../../messages.js";
import { addColumns, folderColumns } from "../../stores/partition-folders.js";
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
import { recordBlocks } from "../input/record-blocks.js";
import { Rejects } from "../input/rejects.js";
import { lineEnds } from "../input/terminators.js";
import type { LargeIntegers } from "./large-integers.js";
import { LineParser } from "./line-parser.js";
import { Issues, type Parse, parserOf, requireParse } from "./parse.js";

export interface JsonLinesOptions<T = unknown> extends FileOptions, EncodingOptions {
  /** Checks each value, and gives the records their type. What it refuses is a bad record. */
  readonly parse?: Parse<T>;
  /** What an integer beyond 2^53 becomes: a bigint, as by default; its digits; or the nearest number. */
  readonly largeIntegers?: LargeIntegers;
  /** Sets bad lines aside. By default the first one fails the job. */
  readonly badRecords?: BadRecordOptions;
}

/** An executor's tasks on one input share what has been learnt, and its optimised code. */
const parsers = new WeakMap<object, LineParser>();

/** Reads one JSON value from each line that is not blank. */
export class JsonLinesFormat extends FileRangeFormat {
  private readonly parse: Parse<unknown> | undefined;
  private readonly largeIntegers: LargeIntegers | undefined;

  constructor(path: Paths, options: JsonLinesOptions = {}, reading?: Reading) {
    super(path, options, reading);
    this.parse = requireParse(options.parse);
    requireOneOf("largeIntegers", options.largeIntegers, ["bigint", "string", "number"]);
    this.largeIntegers = options.largeIntegers;
  }

  async *read(split: FileSplit): AsyncIterable<unknown[]> {
    const file = this.fileOf(split);
    const rejects = new Rejects(file, split.start, this.tolerance);
    const parse = this.parse && parserOf(this.parse);
    const parser = parsers.get(this) ?? new LineParser(this.largeIntegers);
    parsers.set(this, parser);
    const columns = folderColumns(file.path);
    for await (const { bytes, offset } of recordBlocks(file, split.start, endOf(split), lineEnds)) {
      const { values, starts, faults } = parser.parse(bytes);
      addColumns(values, columns);
      const records = parse || faults.size > 0 ? [] : values;
      for (let index = 0; records !== values && index < values.length; index++) {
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
        const start = starts[index]!;
        const end = lineEnds.find(bytes, start);
        await rejects.add(offset + start, bytes.subarray(start, end < 0 ? bytes.length : end), fault);
      }
      if (records.length > 0) yield records;
    }
  }
}

const refused = (error: unknown): Fault => ({
  code: "INVALID_RECORD",
  problem: `parse refused this record (${reasonOf(error instanceof Issues ? error.message : error)})`,
  advice: "Mend the record, or what was given as parse.",
});
