import { addColumns } from "../../stores/partition-folders.js";
import type { Layout } from "./layout.js";
import { type CsvRow, compileRows } from "./row-compiler.js";
import type { RowParser } from "./row-parser.js";

/** The columns that a file's folders stand for. */
export type Folders = readonly (readonly [name: string, value: string])[];

/** Makes a batch of the rows of one block. */
export interface RowSink<Batch> {
  /**
   * Adds the rows that start in [at, limit) for as long as it finds them regular, and returns where it stopped. The byte
   * before `stop` is a line end.
   */
  addRegular(at: number, limit: number, stop: number): number;
  /** Adds a row that RowParser has read. */
  add(fields: readonly string[], start: number, end: number): void;
  finish(): Batch;
  /** Where a row is in the block, if the sink keeps that. */
  spanOf?(row: number): [start: number, end: number];
}

/** Gives a sink for the block that a parser is on. The one before is then done with. */
export type RowSinks<Batch> = (parser: RowParser) => RowSink<Batch>;

/** Makes an object of each row. */
export function recordSinks(layout: Layout, folders: Folders): RowSinks<CsvRow[]> {
  const { makeRow, addRegularRows } = compileRows(layout);
  return ({ bytes, text }) => {
    const rows: CsvRow[] = [];
    return {
      addRegular: (at, limit, stop) => addRegularRows(bytes, text, at, limit, stop, rows),
      add: (fields) => void rows.push(makeRow(fields)),
      finish() {
        addColumns(rows, folders);
        return rows;
      },
    };
  };
}
