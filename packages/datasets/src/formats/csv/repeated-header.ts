import { printable } from "../bad-record.js";
import type { Layout } from "./layout.js";
import type { CsvRow } from "./row-compiler.js";

/** A joined file's byte order mark stays in its first cell, and makes that cell's quotes text. */
const MARKED = /^\ufeff("?)(.*)\1$/s;

const warned = new Set<string>();

/** Files joined end to end repeat their header. Such a row could also be data, so it is kept, with one warning a file. */
export function warnOfRepeatedHeader(path: string, { columns, heading }: Layout, rows: readonly CsvRow[]): void {
  if (!heading || warned.has(path)) return;
  // The last cell alone rules out nearly every row, and cannot have a mark unless it is also the first.
  const [lastColumn, lastCell] = [columns.at(-1)!, heading.at(-1)];
  const isHeader = (row: CsvRow) =>
    (row[lastColumn] === lastCell || columns.length === 1) &&
    columns.every((column, at) => row[column]!.replace(MARKED, "$2") === heading[at]);
  if (!rows.some(isHeader)) return;
  warned.add(path);
  process.stderr.write(
    `heddle: ${printable(path)} has a row that repeats its header, as files joined end to end do. It is read as data. ` +
      "If it is not data, filter it out, or read the separate files with a glob.\n",
  );
}
