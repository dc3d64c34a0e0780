// Parquet's rows as blocks, for a schema or for `parse`.

import { type Cells, sameCells, type Table } from "../../schema/cells.js";
import type { SpeltField } from "../../schema/options.js";
import { allRows, valuesAt } from "../../vectors/records.js";
import { unpicked } from "../../vectors/unpicked.js";
import type { Columns, Fields } from "../../vectors/vector.js";
import type { InputFile } from "../input/input-file.js";
import type { Block } from "../input/refining.js";
import type { Scan } from "../input/scan.js";
import type { ColumnType } from "./column-type.js";
import { isLocal } from "./fitting.js";
import type { ReadSettings } from "./footer.js";
import type { ParquetSplit, Part } from "./part.js";
import { scanRowGroups } from "./scan/scan.js";

export const NO_TEXT = Buffer.alloc(0);

function plain(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  return value instanceof Map ? [...value] : value;
}

/** A row that is bad, as it is saved. */
export const jsonOf = ({ vector }: Columns, row: number): Buffer =>
  Buffer.from(JSON.stringify(valuesAt(vector, Int32Array.of(row))[0], plain));

/** With `showsRows`, the source of a row has what was read of it, as JSON. */
export async function* blocksOf(
  file: InputFile,
  split: ParquetSplit,
  settings: ReadSettings,
  scan: Scan,
  showsRows: boolean,
): AsyncIterable<Block<Columns> & { readonly part: Part }> {
  const scanner = await scanRowGroups(file, split, settings, scan);
  if (!scanner) return;
  for await (const rows of scanner) {
    const first = scanner.rowsBefore + 1;
    const sourceOf = (row: number) => ({ place: first + row, text: showsRows ? jsonOf(rows, row) : NO_TEXT });
    yield { rows, flaws: [], sourceOf, part: scanner.part };
  }
}

/** Values of the `stored` type. Unless they are to be `converted`, they are of the field's type too. */
export function cellsOf(
  { type, spelling }: SpeltField,
  { length, vector }: Columns,
  stored: ColumnType,
  converted: boolean,
): Cells {
  const takesZone = isLocal(type, stored, spelling);
  // Such a vector has whole milliseconds, which every timestamp holds.
  const isTimestamps = type.kind === "timestamp" && !takesZone && unpicked(vector, allRows(0))[0].kind === "date";
  if (isTimestamps || !converted) return { kind: "typed", vector };
  let values: unknown[] | undefined;
  const valueAt = (row: number) => {
    values ??= valuesAt(vector, allRows(length));
    return takesZone ? (values[row] as Date | null)?.toJSON().slice(0, -"Z".length) : values[row];
  };
  const isText = type.kind !== "string" && stored.kind === "string";
  return { kind: "raw", isText, valueAt, written: vector.kind === "text" ? vector : undefined };
}

export function cellsInPart(field: SpeltField, values: Columns, part: Part): Cells {
  const { name } = field;
  if (!part.stored.has(name)) return sameCells(part.constantOf(name) as string | null);
  return cellsOf(field, values, part.types.get(name)!, part.converted.has(name));
}

export function tableOf(
  fields: readonly SpeltField[],
  { length, vector }: Columns,
  toCells: (field: SpeltField, values: Columns) => Cells,
): Table {
  const { names, fields: vectors } = vector as Fields;
  const read = new Map(names.map((name, at) => [name, vectors[at]!]));
  const columns = fields.map((field) =>
    read.has(field.name) ? toCells(field, { length, vector: read.get(field.name)! }) : undefined,
  );
  return { length, columns, usualMark: "." };
}
