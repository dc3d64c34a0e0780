import { HeddleError } from "@heddle/base";
import type { Batches } from "../executor/operator.js";
import { LineWriter } from "../formats/csv/line-writer.js";
import { toBase64, toJson } from "./json.js";
import type { Tally } from "./part-file.js";
import { ILL_FORMED, isStruct, isWellFormed, unwritable } from "./unwritable.js";

export interface CsvSettings {
  /** Undefined for rows that are arrays, and have no header. */
  readonly columns: readonly string[] | undefined;
  readonly separator: string;
  readonly header: boolean;
  readonly escapeFormulas: boolean;
}

const MOST_COLUMNS = 16_384;

/** Takes a record's fields into the columns found so far. */
export function addColumns(columns: Set<string>, record: unknown): Set<string> {
  if (isStruct(record)) for (const name of Object.keys(record)) columns.add(name);
  if (columns.size <= MOST_COLUMNS) return columns;
  throw new HeddleError("UNWRITABLE_VALUE", `The records have over ${MOST_COLUMNS} different fields. Pass columns.`);
}

export const joinColumns = (a: Set<string>, b: Set<string>) => new Set([...a, ...b]);

export async function* csvLines(batches: Batches, settings: CsvSettings, tally: Tally): Batches<string> {
  const { columns, separator, header, escapeFormulas } = settings;
  const writer = new LineWriter(separator, escapeFormulas, tally);

  const cell = (value: unknown, index: number): string => {
    if (value === null || value === undefined) return "";
    const text = textOf(value);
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

function textOf(value: unknown): string {
  if (typeof value !== "object") return String(value);
  if (value instanceof Uint8Array) return toBase64(value);
  const json = toJson(value);
  return json.startsWith('"') ? JSON.parse(json) : json;
}
