import { isUtf8 } from "node:buffer";
import { badRecord, type Fault, notUtf8, printable } from "./bad-record.js";
import { type EncodingOptions, endOf, type FileOptions, FileRangeFormat } from "./file-format.js";
import type { FileSplit } from "./file-splits.js";
import type { InputFormat } from "./input-format.js";
import { decodeLines } from "./lines.js";
import { recordBlocks } from "./record-blocks.js";
import { lineEnds } from "./terminators.js";

export interface JsonLinesOptions extends FileOptions, EncodingOptions {}

/** Reads one JSON value from each line that is not blank. */
export class JsonLinesFormat extends FileRangeFormat implements InputFormat<unknown, FileSplit> {
  constructor(path: string | readonly string[], options: JsonLinesOptions = {}) {
    super("jsonLines", path, options);
  }

  async *read(split: FileSplit): AsyncIterable<unknown[]> {
    const file = this.fileOf(split);
    for await (const { bytes, offset } of recordBlocks(file, split.start, endOf(split), lineEnds)) {
      if (!isUtf8(bytes)) throw await notUtf8(file, offset, bytes);
      const values: unknown[] = [];
      const failure = parseLines(decodeLines(bytes), values);
      if (failure) {
        let at = 0;
        for (let left = failure.index; left > 0; left--) at = lineEnds.endOf(bytes, lineEnds.find(bytes, at), true);
        throw await badRecord(file, offset + at, bytes.subarray(at), failure.fault);
      }
      if (values.length > 0) yield values;
    }
  }
}

function parseLines(lines: readonly string[], values: unknown[]): { index: number; fault: Fault } | undefined {
  let index = 0;
  try {
    for (; index < lines.length; index++) {
      // Trimming also drops the byte order marks that joining files leaves in mid-file.
      const line = lines[index]!.trim();
      if (line !== "") values.push(JSON.parse(line));
    }
    return undefined;
  } catch (error) {
    const problem = `this line is not JSON (${printable(error instanceof Error ? error.message : String(error))})`;
    const advice = 'Each line must hold one whole value; `jq -c ".[]"` turns a JSON array into such lines.';
    return { index, fault: { code: "MALFORMED_JSON", problem, advice } };
  }
}
