// Parquet's rows as blocks, for a schema or for `parse`.

import { type Cells, sameCells, type Table } from "../../schema/cells.js";
import type { SpeltField } from "../../schema/options.js";
import { allRows, valuesAt } from "../../vectors/records.js";
import { unpicked } from "../../vectors/unpicked.js";
import type { Columns, Fields, Vector } from "../../vectors/vector.js";
import type { InputFile } from "../input/input-file.js";
import type { Block } from "../input/refining.js";
import type { Scan } from "../input/scan.js";
import { isLocal } from "./fitting.js";
import type { ReadSettings } from "./footer.js";
import type { ParquetSplit, Part } from "./part.js";
import { scanRowGroups } from "./scan/scan.js";

const NO_TEXT = Buffer.alloc(0);

function plain(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  return value instanceof Map ? [...value] : value;
}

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
    const textOf = (row: number) => Buffer.from(JSON.stringify(valuesAt(rows.vector, Int32Array.of(row))[0], plain));
    const sourceOf = (row: number) => ({ place: first + row, text: showsRows ? textOf(row) : NO_TEXT });
    yield { rows, flaws: [], sourceOf, part: scanner.part };
  }
}

function cellsOf({ name, type, spelling }: SpeltField, vector: Vector, length: number, part: Part): Cells {
  if (!part.stored.has(name)) return sameCells(part.constantOf(name));
  const stored = part.types.get(name)!;
  const takesZone = isLocal(type, stored, spelling);
  // Such a vector has whole milliseconds, which every timestamp holds.
  const isTimestamps = type.kind === "timestamp" && !takesZone && unpicked(vector, allRows(0))[0].kind === "date";
  if (isTimestamps || !part.converted.has(name)) return { kind: "typed", vector };
  let values: unknown[] | undefined;
  const valueAt = (row: number) => {
    values ??= valuesAt(vector, allRows(length));
    return takesZone ? (values[row] as Date | null)?.toJSON().slice(0, -"Z".length) : values[row];
  };
  const isText = type.kind !== "string" && stored.kind === "string";
  return { kind: "raw", isText, valueAt, written: vector.kind === "text" ? vector : undefined };
}

export function tableOf(fields: readonly SpeltField[], { length, vector }: Columns, part: Part): Table {
  const { names, fields: vectors } = vector as Fields;
  const read = new Map(names.map((name, at) => [name, vectors[at]!]));
  const columns = fields.map((field) =>
    read.has(field.name) ? cellsOf(field, read.get(field.name)!, length, part) : undefined,
  );
  return { length, columns, usualMark: "." };
}
