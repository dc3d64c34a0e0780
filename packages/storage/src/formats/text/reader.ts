import { isUtf8 } from "node:buffer";
import { invalid } from "@heddle/base";
import type { Batch } from "../../vectors/vector.js";
import { LARGEST_SCANNED_BLOCK } from "../input/bench-pool.js";
import {
  type EncodingOptions,
  endOf,
  type FileOptions,
  FileRangeFormat,
  type Paths,
  type Reading,
} from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import { placeAt } from "../input/line-counter.js";
import type { PlacedBatch } from "../input/locate.js";
import { recordBlocks } from "../input/record-blocks.js";
import type { Scannable } from "../input/scan.js";
import { delimitedBy, lineEnds } from "../input/terminators.js";
import { decodeLines, decodeRecords } from "./decode.js";
import { lineBenches, scanLines } from "./line-scanner.js";
import { checkText } from "./stray-bytes.js";

export interface TextOptions extends FileOptions, EncodingOptions {
  /** What ends a record, in place of LF, CRLF and CR. */
  readonly delimiter?: string;
}

export interface KeyValueTextOptions extends TextOptions {
  /** What stands between key and value. The default is a tab. */
  readonly separator?: string;
}

/** Reads lines, without their line ends. */
export class TextFormat extends FileRangeFormat implements Scannable<FileSplit> {
  private readonly delimiter: string | undefined;

  constructor(path: Paths, options: TextOptions = {}, reading?: Reading) {
    super(path, options, reading);
    this.delimiter = optionalText("delimiter", options.delimiter);
  }

  async *read(split: FileSplit): AsyncIterable<unknown[]> {
    for await (const { batch } of this.placed(split)) yield batch;
  }

  override async *placed(split: FileSplit): AsyncIterable<PlacedBatch & { readonly batch: unknown[] }> {
    const [file, { delimiter }] = [this.fileOf(split), this];
    const terminator = delimiter === undefined ? lineEnds : delimitedBy(delimiter);
    for await (const { bytes, offset } of recordBlocks(file, split.start, endOf(split), terminator)) {
      await checkText(file, offset, bytes);
      const placeOf = (index: number) => {
        let start = 0;
        for (let left = index; left > 0; left--) start = terminator.endOf(bytes, terminator.find(bytes, start), true);
        return placeAt(file, offset + start);
      };
      const records = delimiter === undefined ? decodeLines(bytes) : decodeRecords(bytes, delimiter);
      yield { batch: this.recordsOf(records), placeOf };
    }
  }

  scan(split: FileSplit): AsyncIterable<Batch> {
    if (this.delimiter !== undefined) return this.read(split);
    const file = this.fileOf(split);
    return lineBenches.lend(async function* (bench) {
      for await (const { bytes, offset } of recordBlocks(file, split.start, endOf(split), lineEnds)) {
        const isScanned = bytes.length <= LARGEST_SCANNED_BLOCK && isUtf8(bytes);
        if (!isScanned) await checkText(file, offset, bytes);
        yield isScanned ? scanLines(bench, bytes) : decodeLines(bytes);
      }
    });
  }

  protected recordsOf(lines: string[]): unknown[] {
    return lines;
  }
}

/** Reads lines as [key, value], cut at the first separator. A line without one is a key with an empty value. */
export class KeyValueTextFormat extends TextFormat {
  private readonly separator: string;

  constructor(path: Paths, options: KeyValueTextOptions = {}, reading?: Reading) {
    super(path, options, reading);
    this.separator = optionalText("separator", options.separator) ?? "\t";
  }

  override scan(split: FileSplit): AsyncIterable<Batch> {
    return this.read(split);
  }

  protected override recordsOf(lines: string[]): [string, string][] {
    const { separator } = this;
    return lines.map((line) => {
      const at = line.indexOf(separator);
      return at < 0 ? [line, ""] : [line.slice(0, at), line.slice(at + separator.length)];
    });
  }
}

function optionalText(name: string, value: string | undefined): string | undefined {
  // U+FFFD also stands for undecodable bytes, so it would match in the text where it does not in the file.
  if (value === undefined || (typeof value === "string" && /^[^\p{Cs}\ufffd]+$/u.test(value))) return value;
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw invalid(`${name} must be a string of one or more characters, not ${given}.`);
}
