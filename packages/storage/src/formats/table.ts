// Every format, by name. A format is a folder beside this file, and a row here.

import { choices, excerpt, invalid, requireKnownOptions, requireOneOf } from "@heddle/base";
import { SCHEMA_OPTIONS } from "../schema/options.js";
import { CsvFormat } from "./csv/reader.js";
import { type CsvSaveOptions, csvOutput } from "./csv/writer.js";
import { type FileFormat, FileRangeFormat, type Paths, type Reading } from "./input/file-format.js";
import type { InputFormat } from "./input/input-format.js";
import { JsonLinesFormat } from "./json-lines/reader.js";
import { jsonLinesOutput } from "./json-lines/writer.js";
import type { FileType, Target } from "./output/file-type.js";
import type { SaveOptions, TableSaveOptions } from "./output/options.js";
import { ParquetFormat } from "./parquet/reader.js";
import { type ParquetSaveOptions, parquetOutput } from "./parquet/writer.js";
import { SequenceFileFormat } from "./sequence-file/reader.js";
import { type SequenceFileSaveOptions, sequenceFileOutput } from "./sequence-file/writer.js";
import { KeyValueTextFormat, TextFormat } from "./text/reader.js";
import { textOutput } from "./text/writer.js";
import { BinaryFilesFormat, WholeTextFilesFormat } from "./whole-files/reader.js";

/** Reads files. Its splits are plain data. */
export type FileInput<T = unknown> = InputFormat<T> & Pick<FileFormat, "name" | "filesOf">;

interface Format {
  readonly Input: new (path: Paths, options: never, reading: Reading) => FileInput;
  /** The options that it reads with, besides `FileOptions`. */
  readonly reads: readonly string[];
  readonly output?: (options: never, target: Target) => FileType;
  /** The options that it writes with, besides those of every save. */
  readonly writes?: readonly string[];
  /** Whether it compresses what is in a file, rather than the file. */
  readonly compressesInside?: boolean;
}

const FILE_OPTIONS = ["splitSize", "recursive", "fileSystem", "maxRecordSize"];
const TABLE_OPTIONS = [...SCHEMA_OPTIONS, "parse", "badRecords"];

export const FORMATS = {
  text: { Input: TextFormat, reads: ["encoding", "delimiter"], output: textOutput, writes: ["compression"] },
  keyValueText: { Input: KeyValueTextFormat, reads: ["encoding", "delimiter", "separator"] },
  wholeText: { Input: WholeTextFilesFormat, reads: ["encoding"] },
  binary: { Input: BinaryFilesFormat, reads: [] },
  csv: {
    Input: CsvFormat,
    reads: ["encoding", "separator", "header", "skipLines", "quoting", "escape", ...TABLE_OPTIONS],
    output: csvOutput,
    writes: ["columns", "separator", "header", "escapeFormulas", "partitionBy", "compression"],
  },
  jsonLines: {
    Input: JsonLinesFormat,
    reads: ["encoding", "largeIntegers", ...TABLE_OPTIONS],
    output: jsonLinesOutput,
    writes: ["partitionBy", "compression"],
  },
  parquet: {
    Input: ParquetFormat,
    reads: ["columns", "decimals", "dateOverflow", ...TABLE_OPTIONS],
    output: parquetOutput,
    writes: ["schema", "partitionBy", "compression"],
    compressesInside: true,
  },
  sequenceFile: {
    Input: SequenceFileFormat,
    reads: [],
    output: sequenceFileOutput,
    writes: ["keyClass", "valueClass", "compressionType"],
    compressesInside: true,
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

/** The options of each format that can be written. */
export interface WriteOptions {
  readonly text: SaveOptions;
  readonly csv: CsvSaveOptions;
  readonly jsonLines: TableSaveOptions;
  readonly parquet: ParquetSaveOptions;
  readonly sequenceFile: SequenceFileSaveOptions;
}

/** The format of this name, among those that have `part`. */
export function formatNamed<Part extends "Input" | "output">(name: string, part: Part) {
  const known = Object.entries<Format>(FORMATS).filter(([, format]) => format[part]);
  const [, format] = known.find(([each]) => each === name) ?? [];
  if (format) return format as Format & Required<Pick<Format, Part>>;
  const names = known.map(([each]) => each);
  const advice = choices(String(name), names);
  throw invalid(`The first argument must name a format, and ${excerpt(name)} is none that serves here. ${advice}`);
}

/** Checks the options at once, and touches no file. */
export function inputFormat<T>(name: FormatName, path: Paths, options: object = {}, reading: Reading = {}) {
  const { Input, reads } = formatNamed(name, "Input");
  // The records of whole files have their paths already.
  const pairing = Input.prototype instanceof FileRangeFormat ? ["withPath"] : [];
  requireKnownOptions(reading.caller ?? "read", options, [...FILE_OPTIONS, ...pairing, ...reads]);
  requireOneOf("withPath", Object(options).withPath, [true, false]);
  return new Input(path, options as never, reading) as FileInput<T>;
}
