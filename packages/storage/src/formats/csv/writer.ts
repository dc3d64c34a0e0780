import { excerpt, HeddleError, invalid } from "@heddle/base";
import type { Type } from "../../schema/types.js";
import { typeIn, UNTYPED } from "../../schema/typing.js";
import { digitsOf, rescale, type Scaled, scaledOf } from "../../values/decimal.js";
import { isStruct } from "../../values/struct.js";
import type { InputFile } from "../input/input-file.js";
import type { Batches } from "../input/input-format.js";
import { toBase64, toJson } from "../json-lines/writer.js";
import { type FileType, type Knowledge, storedColumns, type Tally, type Target } from "../output/file-type.js";
import { linesOf } from "../output/lines.js";
import type { TableSaveOptions } from "../output/options.js";
import { ILL_FORMED, isWellFormed, unwritable } from "../output/unwritable.js";
import { type CsvShape, csvConflict, csvShapeOf } from "./appending.js";
import { LineWriter } from "./line-writer.js";
import { requireSeparator } from "./row-parser.js";

export interface CsvSaveOptions extends TableSaveOptions {
  /** The fields to write, or the names of an array's values. By default, every field that any record has. */
  readonly columns?: readonly string[];
  /** One ASCII character; by default a comma, a tab for a single `.tsv` file, or that of the files appended to. A tab makes `.tsv` parts. */
  readonly separator?: string;
  /** Whether each file starts with the columns' names, as it does by default. */
  readonly header?: boolean;
  /** False leaves text such as `=1+1` as it is. By default it gets `''` in front, lest a spreadsheet run it. */
  readonly escapeFormulas?: boolean;
}

interface CsvSettings {
  /** Undefined for rows that are arrays, and have no header. */
  readonly columns: readonly string[] | undefined;
  /** Of the columns that are sure to have one. */
  readonly types?: readonly (Type | undefined)[];
  readonly separator: string;
  readonly header: boolean;
  readonly escapeFormulas: boolean;
}

const MOST_COLUMNS = 16_384;

/** Takes a record's fields into the columns found so far. */
export function addFields(columns: Set<string>, record: unknown): Set<string> {
  if (isStruct(record)) for (const name of Object.keys(record)) columns.add(name);
  if (columns.size <= MOST_COLUMNS) return columns;
  throw new HeddleError("UNWRITABLE_VALUE", `The records have over ${MOST_COLUMNS} different fields. Pass columns.`);
}

export const joinFields = (a: Set<string>, b: Set<string>) => new Set([...a, ...b]);

export function csvOutput(options: CsvSaveOptions, target: Target, typing = UNTYPED): FileType<Set<string>, CsvShape> {
  const known = typing.kind === "struct" ? typing.fields : undefined;
  const isTsv = target.singleFile && /\.tsv(\.gz|\.zstd?)?$/i.test(target.path);
  const { columns, separator: ours = isTsv ? "\t" : ",", header = true, escapeFormulas = true } = options;
  requireSeparator(ours);
  const encoderFor = (stored: readonly string[], beside: readonly CsvShape[]) => {
    const separator = options.separator ?? beside.findLast((shape) => shape.separator)?.separator ?? ours;
    const types = stored.map((name) => typeIn(known?.get(name) ?? UNTYPED));
    const settings = { columns: stored.length > 0 ? stored : undefined, types, separator, header, escapeFormulas };
    const top = header && stored.length > 0 ? `${new LineWriter(separator, escapeFormulas).header(stored)}\n` : "";
    const suffix = separator === "\t" ? ".tsv" : ".csv";
    return { suffix, settings, encode: csvBytes, headerBytes: Buffer.byteLength(top) };
  };
  const knowing = (knowledge: Knowledge) => csvOutput(options, target, knowledge.typing);
  const appending = { knowing, shapeOf: (file: InputFile) => csvShapeOf(file, ours, header), conflict: csvConflict };
  if (columns === undefined) {
    const encoder = (found = new Set(known?.keys()), beside: readonly CsvShape[] = []) => {
      const stored = storedColumns([...found], target);
      const theirs = beside.at(-1)?.cells.filter((name) => !target.partitionBy.includes(name)) ?? [];
      const follows = header && stored.length > 0 && stored.every((name) => theirs.includes(name));
      return encoderFor(follows ? theirs : stored, beside);
    };
    if (typing.kind === "struct" && typing.isWhole) return { ...appending, infers: true, encoder };
    return { ...appending, survey: { zero: new Set(), add: addFields, merge: joinFields }, encoder };
  }
  if (!Array.isArray(columns) || columns.length === 0 || columns.some((column) => typeof column !== "string"))
    throw invalid(`columns must be an array of one or more names, not ${excerpt(columns)}.`);
  const stored = storedColumns(columns, target);
  return { ...appending, encoder: (_, beside = []) => encoderFor(stored, beside) };
}

export const csvBytes = (batches: Batches, settings: CsvSettings, tally: Tally): AsyncIterable<Uint8Array> =>
  linesOf(csvLines(batches, settings, tally), (lines) => lines);

async function* csvLines(batches: Batches, settings: CsvSettings, tally: Tally): Batches<string> {
  const { columns, types, separator, header, escapeFormulas } = settings;
  const writer = new LineWriter(separator, escapeFormulas, tally);

  const cell = (value: unknown, index: number): string => {
    if (value === null || value === undefined) return "";
    const text = textOf(value, types?.[index]);
    if (isWellFormed(text)) return text;
    throw unwritable(`The column ${columns?.[index] ?? index + 1}`, value, ILL_FORMED);
  };
  const valuesOf = (record: unknown): readonly unknown[] => {
    if (Array.isArray(record) && record.length === (columns ?? record).length) return record;
    if (columns && isStruct(record))
      return columns.map((name) => (name in Object.prototype && !Object.hasOwn(record, name) ? null : record[name]));
    const expected = columns
      ? `an object, or an array of ${columns.length} values`
      : "an object with fields, or an array";
    throw unwritable("A record", record, `but a row must be ${expected}. Convert it with map().`);
  };

  if (header && columns) yield [writer.header(columns.map(cell))];
  for await (const batch of batches) yield batch.map((record) => writer.row(valuesOf(record).map(cell)));
}

function textOf(value: unknown, type: Type | undefined): string {
  if (type?.kind === "date" && value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  if (type?.kind === "decimal" && typeof value === "number") {
    const unscaled = rescale(scaledOf(String(value)) as Scaled, type.scale);
    if (unscaled !== undefined) return digitsOf(unscaled, type.scale);
  }
  if (typeof value !== "object") return String(value);
  if (value instanceof Uint8Array) return toBase64(value);
  const json = toJson(value);
  return json.startsWith('"') ? JSON.parse(json) : json;
}
