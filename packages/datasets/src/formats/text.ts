import { HeddleError } from "@heddle/base";
import { type EncodingOptions, endOf, type FileOptions, FileRangeFormat } from "./file-format.js";
import type { FileSplit } from "./file-splits.js";
import type { InputFile } from "./input-file.js";
import type { InputFormat } from "./input-format.js";
import { decodeLines, decodeRecords } from "./lines.js";
import { recordBlocks } from "./record-blocks.js";
import { checkText } from "./stray-bytes.js";
import { delimitedBy, lineEnds } from "./terminators.js";

export interface TextOptions extends FileOptions, EncodingOptions {
  /** What ends a record, in place of LF, CRLF and CR. */
  readonly delimiter?: string;
}

export interface KeyValueTextOptions extends TextOptions {
  /** What stands between key and value. The default is a tab. */
  readonly separator?: string;
}

/** Reads lines, without their line ends. */
export class TextFormat extends FileRangeFormat implements InputFormat<string, FileSplit> {
  private readonly delimiter: string | undefined;

  constructor(path: string | readonly string[], options: TextOptions = {}) {
    super("textFile", path, options, ["encoding", "delimiter"]);
    this.delimiter = optionalText("delimiter", options.delimiter);
  }

  read(split: FileSplit): AsyncIterable<string[]> {
    return readText(this.fileOf(split), split, this.delimiter);
  }
}

/** Reads lines as [key, value], cut at the first separator. A line without one is a key with an empty value. */
export class KeyValueTextFormat extends FileRangeFormat implements InputFormat<[string, string], FileSplit> {
  private readonly delimiter: string | undefined;
  private readonly separator: string;

  constructor(path: string | readonly string[], options: KeyValueTextOptions = {}) {
    super("keyValueTextFile", path, options, ["encoding", "delimiter", "separator"]);
    this.delimiter = optionalText("delimiter", options.delimiter);
    this.separator = optionalText("separator", options.separator) ?? "\t";
  }

  async *read(split: FileSplit): AsyncIterable<[string, string][]> {
    const { separator } = this;
    for await (const lines of readText(this.fileOf(split), split, this.delimiter)) {
      yield lines.map((line) => {
        const at = line.indexOf(separator);
        return at < 0 ? [line, ""] : [line.slice(0, at), line.slice(at + separator.length)];
      });
    }
  }
}

async function* readText(file: InputFile, split: FileSplit, delimiter: string | undefined): AsyncGenerator<string[]> {
  const terminator = delimiter === undefined ? lineEnds : delimitedBy(delimiter);
  for await (const { bytes, offset } of recordBlocks(file, split.start, endOf(split), terminator)) {
    await checkText(file, offset, bytes);
    yield delimiter === undefined ? decodeLines(bytes) : decodeRecords(bytes, delimiter);
  }
}

function optionalText(name: string, value: string | undefined): string | undefined {
  // U+FFFD also stands for undecodable bytes, so it would match in the text where it does not in the file.
  if (value === undefined || (typeof value === "string" && /^[^\p{Cs}\ufffd]+$/u.test(value))) return value;
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new HeddleError("INVALID_ARGUMENT", `${name} must be a string of one or more characters, not ${given}.`);
}
