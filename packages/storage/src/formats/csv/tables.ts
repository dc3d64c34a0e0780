// A CSV file's columns as the fields of a schema.
import { type Cells, type RawCells, sameCells, type Table } from "../../schema/cells.js";
import { matchColumns, requireColumn } from "../../schema/names.js";
import { type Field, nameOf } from "../../schema/types.js";
import { folderColumns } from "../../stores/partition-folders.js";
import { Decoder } from "../../vectors/records.js";
import type { Columns, Fields, Texts } from "../../vectors/vector.js";
import type { Need } from "../input/scan.js";
import { isNeeded } from "../input/table-format.js";
import type { Layout } from "./layout.js";

const SEMICOLON = 0x3b;

/** The names of a file's own columns and then its folders', and each field's index among them or -1. */
export function matchHeader(fields: readonly Field[], path: string, { columns, heading }: Layout) {
  const own = matchColumns(fields, columns, path, heading?.cells);
  const folders = [...folderColumns(path).keys()];
  const inFolders = matchColumns(fields, folders, path);
  const indexes = own.map((index, at) => (index >= 0 || inFolders[at]! < 0 ? index : columns.length + inFolders[at]!));
  return { names: [...columns, ...folders], indexes };
}

export function cellsOfTexts(written: Texts): RawCells {
  const { bytes, starts, ends } = written;
  const valueAt = (row: number) =>
    starts[row] === ends[row] ? "" : Decoder.of(bytes).string(starts[row]!, ends[row]!);
  return { kind: "raw", isText: true, written, valueAt };
}

/** Makes tables of one file's rows, from the columns that it says it `needs`. */
export class TableMaker {
  readonly needs = new Map<string, Need>();
  /** For each field: its column's name, or what it is in every row. */
  readonly #sources: readonly (string | Cells | undefined)[];
  readonly #others: readonly string[];
  readonly #usualMark: Table["usualMark"];

  constructor(fields: readonly Field[], path: string, layout: Layout, need: Need, withOthers: boolean) {
    const { columns } = layout;
    const { names, indexes } = matchHeader(fields, path, layout);
    this.#sources = fields.map((field, at) => {
      const index = indexes[at]!;
      if (index < 0) requireColumn(field, path, names);
      if (index < 0 || index >= columns.length) return sameCells(folderColumns(path).get(names[index]!) ?? null);
      return nameOf(field.type) !== "string" || isNeeded(need, field.name) || withOthers ? columns[index] : undefined;
    });
    this.#others = withOthers ? columns.filter((_, index) => !indexes.includes(index)) : [];
    for (const source of [...this.#sources, ...this.#others])
      if (typeof source === "string") this.needs.set(source, "all");
    // Semicolons are what spreadsheets use where the comma is taken.
    this.#usualMark = layout.separator === SEMICOLON ? undefined : ".";
  }

  tableOf({ length, vector }: Columns): Table {
    const { names, fields } = vector as Fields;
    const cells = new Map(names.map((name, at) => [name, cellsOfTexts(fields[at] as Texts)]));
    return {
      length,
      columns: this.#sources.map((source) => (typeof source === "string" ? cells.get(source) : source)),
      others: this.#others.map((name) => cells.get(name)!),
      usualMark: this.#usualMark,
    };
  }
}
