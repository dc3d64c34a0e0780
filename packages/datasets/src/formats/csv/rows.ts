import { isUtf8 } from "node:buffer";
import { badRecord, type Fault, NOT_UTF8, tooLarge } from "../bad-record.js";
import type { Rejects } from "../bad-records/rejects.js";
import type { ByteWindow } from "../byte-window.js";
import { lineEnds } from "../terminators.js";
import type { Layout } from "./layout.js";
import { type CompiledRows, type CsvRow, compileRows } from "./row-compiler.js";
import { RowParser, syntaxFault, TEXT_AFTER_QUOTE, UNCLOSED_QUOTE } from "./row-parser.js";
import { lenientRowEnd } from "./row-starts.js";

const LF = 0x0a;
const CR = 0x0d;
/** A blank line, or the fence of a table that was pasted from Markdown. */
const NOTHING = /^(?:\s*|```)$/;

/** A row that is wrong. `end` is missing if there is no telling where it ends, so that it cannot be set aside. */
interface BadRow {
  readonly start: number;
  readonly end?: number;
  readonly fault: Fault;
}

/** Reads the rows that start at or before `end`, from a window that is at the start of one. */
export async function* readRows(
  window: ByteWindow,
  end: number,
  layout: Layout,
  rejects: Rejects,
): AsyncGenerator<CsvRow[]> {
  const compiled = compileRows(layout, layout.columns);
  while (window.offset <= end && !(window.ended && window.bytes.length === 0)) {
    await window.fill();
    const { file, bytes, offset } = window;
    const limit = end - offset < bytes.length ? end - offset + 1 : bytes.length;
    let block = parseBlock(window, limit, layout, compiled, false);
    if (!isUtf8(bytes.subarray(0, block.length))) block = parseBlock(window, limit, layout, compiled, true);
    for (const { start, end, fault } of block.bad) {
      if (end === undefined) throw await badRecord(file, offset + start, bytes.subarray(start), fault);
      await rejects.add(offset + start, bytes.subarray(start, end), fault);
    }
    window.advance(block.length);
    if (block.rows.length > 0) yield block.rows;
  }
}

/** The whole rows that start before `limit`, and their length. `illEncoded` has each row's bytes checked. */
function parseBlock(
  { file, bytes, ended }: ByteWindow,
  limit: number,
  layout: Layout,
  { makeRow, addRegularRows }: CompiledRows,
  illEncoded: boolean,
): { rows: CsvRow[]; bad: BadRow[]; length: number } {
  const rows: CsvRow[] = [];
  const bad: BadRow[] = [];
  const parser = new RowParser(bytes, ended, layout);
  const { fields, text } = parser;
  // Up to here, no row can be incomplete without an open quote, or too large.
  const stop = illEncoded ? 0 : Math.max(lineEnds.lastEnd(bytes, file.maxRecordSize), 0);
  const width = layout.columns.length;
  let at = 0;
  for (;;) {
    at = addRegularRows(bytes, text, at, limit, stop, rows);
    if (at >= limit) break;
    if (bytes[at] === LF || bytes[at] === CR) {
      at++;
      continue;
    }
    const outcome = parser.parse(at);
    const end = outcome >= 0 ? outcome : outcome === TEXT_AFTER_QUOTE ? lenientRowEnd(bytes, at, layout) : bytes.length;
    // A misplaced quote that spans lines may have swallowed any number of good rows.
    if (outcome === UNCLOSED_QUOTE || outcome === TEXT_AFTER_QUOTE) {
      if (lineEnds.find(bytes.subarray(at, end), 0) >= 0) {
        bad.push({ start: at, fault: syntaxFault(outcome) });
        break;
      }
    }
    if (end - at > file.maxRecordSize) {
      bad.push({ start: at, fault: tooLarge(file, "Look for a quote that is never closed") });
      break;
    }
    if (end === bytes.length && !ended) break;
    const { count } = parser;
    let fault: Fault | undefined;
    if (outcome < 0) fault = syntaxFault(outcome);
    else if (illEncoded && !isUtf8(bytes.subarray(at, end))) fault = NOT_UTF8;
    // A spreadsheet saves an empty row as nothing but separators.
    else if (end - at !== count - 1 && !(count === 1 && width > 1 && NOTHING.test(fields[0]!))) {
      fault = count === width ? undefined : fitRow(fields, count, width, end === bytes.length);
      if (!fault) rows.push(makeRow(fields));
    }
    if (fault) bad.push({ start: at, end, fault });
    at = end + 1;
  }
  return { rows, bad, length: Math.min(at, bytes.length) };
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
