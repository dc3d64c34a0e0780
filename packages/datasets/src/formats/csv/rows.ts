import { isUtf8 } from "node:buffer";
import { badRecord, type Fault, notUtf8, tooLarge } from "../bad-record.js";
import type { ByteWindow } from "../byte-window.js";
import { lineEnds } from "../terminators.js";
import type { Layout } from "./layout.js";
import { type CompiledRows, type CsvRow, compileRows } from "./row-compiler.js";
import { INCOMPLETE, RowParser, syntaxFault } from "./row-parser.js";

const LF = 0x0a;
const CR = 0x0d;

/** Reads the rows that start at or before `end`, from a window that is at the start of one. */
export async function* readRows(window: ByteWindow, end: number, layout: Layout): AsyncGenerator<CsvRow[]> {
  const compiled = compileRows(layout.separator, layout.columns);
  while (window.offset <= end && !(window.ended && window.bytes.length === 0)) {
    await window.fill();
    const { file, bytes, offset } = window;
    const rows: CsvRow[] = [];
    const limit = end - offset < bytes.length ? end - offset + 1 : bytes.length;
    const { length, fault } = parseBlock(window, limit, layout, compiled, rows);
    if (!isUtf8(bytes.subarray(0, length))) throw await notUtf8(file, offset, bytes);
    if (fault) throw await badRecord(file, offset + length, bytes.subarray(length), fault);
    window.advance(length);
    if (rows.length > 0) yield rows;
  }
}

/** Adds the whole rows that start before `limit`. Returns their length, and what is wrong with the next, if anything. */
function parseBlock(
  { file, bytes, ended }: ByteWindow,
  limit: number,
  { separator, columns }: Layout,
  { makeRow, addRegularRows }: CompiledRows,
  rows: CsvRow[],
): { length: number; fault?: Fault } {
  const parser = new RowParser(bytes, ended, separator);
  const { fields, text } = parser;
  // Up to here, no row can be incomplete without an open quote, or too large.
  const stop = Math.max(lineEnds.lastEnd(bytes, file.maxRecordSize), 0);
  const width = columns.length;
  let at = 0;
  for (;;) {
    at = addRegularRows(bytes, text, at, limit, stop, rows);
    if (at >= limit) break;
    if (bytes[at] === LF || bytes[at] === CR) {
      at++;
      continue;
    }
    const end = parser.parse(at);
    if (end < INCOMPLETE) return { length: at, fault: syntaxFault(end) };
    if ((end === INCOMPLETE ? bytes.length : end) - at > file.maxRecordSize) {
      return { length: at, fault: tooLarge(file, "Look for a quote that is never closed") };
    }
    if (end === INCOMPLETE) break;
    const { count } = parser;
    // A spreadsheet saves an empty row as nothing but separators.
    const empty = end - at === count - 1 || (count === 1 && width > 1 && fields[0]!.trim() === "");
    if (!empty) {
      const fault = count === width ? undefined : fitRow(fields, count, width, end === bytes.length);
      if (fault) return { length: at, fault };
      rows.push(makeRow(fields));
    }
    at = end + 1;
  }
  return { length: Math.min(at, bytes.length) };
}

/** Spreadsheets leave out empty cells at the end of a row, or add some. Any other misfit would lose a value. */
function fitRow(fields: string[], count: number, width: number, endsFile: boolean): Fault | undefined {
  for (let index = count; index < width; index++) fields[index] = "";
  if (count < width ? !endsFile : fields.slice(width, count).every((field) => field === "")) return undefined;
  return {
    code: "MALFORMED_CSV",
    problem: `this row has ${count} ${count === 1 ? "field" : "fields"}, but the header has ${width}`,
    advice:
      count < width
        ? "The file seems to be cut short. If it is whole, end it with a line break."
        : "Quote values that hold the separator, with no space before the quote. " +
          "If the header was misread, pass separator or skipLines.",
  };
}
