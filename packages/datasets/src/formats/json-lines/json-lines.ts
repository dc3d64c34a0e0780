import { isUtf8 } from "node:buffer";
import { type Fault, NOT_UTF8, printable } from "../bad-record.js";
import type { BadRecordOptions } from "../bad-records/ledger.js";
import { Rejects, type Tolerance } from "../bad-records/rejects.js";
import { type EncodingOptions, endOf, type FileOptions, FileRangeFormat } from "../file-format.js";
import type { FileSplit } from "../file-splits.js";
import type { InputFormat } from "../input-format.js";
import { decodeLines } from "../lines.js";
import { type RecordBlock, recordBlocks } from "../record-blocks.js";
import { lineEnds } from "../terminators.js";
import { Issues, type Parse, parserOf, requireParse } from "./parse.js";

export interface JsonLinesOptions<T = unknown> extends FileOptions, EncodingOptions {
  /** Checks each value, and gives the records their type. What it refuses is a bad record. */
  readonly parse?: Parse<T>;
  /** Sets bad lines aside. By default the first one fails the job. */
  readonly badRecords?: BadRecordOptions;
}

/** Reads one JSON value from each line that is not blank. */
export class JsonLinesFormat extends FileRangeFormat implements InputFormat<unknown, FileSplit> {
  private readonly parse: Parse<unknown> | undefined;

  constructor(
    path: string | readonly string[],
    options: JsonLinesOptions = {},
    private readonly tolerance?: Tolerance,
  ) {
    super("jsonLines", path, options);
    this.parse = requireParse(options.parse);
  }

  async *read(split: FileSplit): AsyncIterable<unknown[]> {
    const file = this.fileOf(split);
    const rejects = new Rejects(file, split.start, this.tolerance);
    const parse = this.parse && parserOf(this.parse);
    for await (const block of recordBlocks(file, split.start, endOf(split), lineEnds)) {
      const records = await readBlock(block, parse, rejects);
      if (records.length > 0) yield records;
    }
  }
}

async function readBlock(
  { bytes, offset }: RecordBlock,
  parse: ((value: unknown) => unknown) | undefined,
  rejects: Rejects,
): Promise<unknown[]> {
  const records: unknown[] = [];
  const lines = decodeLines(bytes);
  const wellEncoded = isUtf8(bytes);
  const bytesOf = lineFinder(bytes);
  for (let index = 0; index < lines.length; index++) {
    // Trimming also drops the byte order marks that joining files leaves in mid-file.
    const line = lines[index]!.trim();
    if (line === "") continue;
    let fault = NOT_UTF8;
    if (wellEncoded || isUtf8(bytesOf(index))) {
      let value: unknown;
      try {
        value = JSON.parse(line);
        const record = parse ? parse(value) : value;
        records.push(record instanceof Promise ? await record : record);
        continue;
      } catch (error) {
        fault = value === undefined ? notJson(error) : refused(error);
      }
    }
    const record = bytesOf(index);
    await rejects.add(offset + record.byteOffset - bytes.byteOffset, record, fault);
  }
  return records;
}

/** Finds lines by their index, which must never go down. */
function lineFinder(bytes: Buffer): (index: number) => Buffer {
  let line = 0;
  let start = 0;
  return (index) => {
    for (; line < index; line++) start = lineEnds.endOf(bytes, lineEnds.find(bytes, start), true);
    const end = lineEnds.find(bytes, start);
    return bytes.subarray(start, end < 0 ? bytes.length : end);
  };
}

const reasonOf = (error: unknown) =>
  printable(
    (error instanceof Error || error instanceof Issues ? error.message : String(error))
      .replace(/\s*\n\s*/g, " ")
      .slice(0, 400),
  );

const notJson = (error: unknown): Fault => ({
  code: "MALFORMED_JSON",
  problem: `this line is not JSON (${reasonOf(error)})`,
  advice: 'Each line must hold one whole value; `jq -c ".[]"` turns a JSON array into such lines.',
});

const refused = (error: unknown): Fault => ({
  code: "INVALID_RECORD",
  problem: `parse refused this record (${reasonOf(error)})`,
  advice: "Mend the record, or what was given as parse.",
});
