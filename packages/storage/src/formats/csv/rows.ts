import { isUtf8 } from "node:buffer";
import { type Fault, NOT_UTF8, tooLarge } from "../input/bad-record.js";
import type { ByteWindow } from "../input/byte-window.js";
import type { Block } from "../input/refining.js";
import { lineEnds } from "../input/terminators.js";
import type { Layout } from "./layout.js";
import { dropMark, OTHER_HEADER, repeatsTop, resemblesHeader, tellOfRepeatedHeader } from "./repeated-header.js";
import {
  ESCAPED_QUOTE,
  escapeAdvice,
  RowParser,
  syntaxFault,
  TEXT_AFTER_QUOTE,
  UNCLOSED_QUOTE,
  UNDECIDED,
} from "./row-parser.js";
import type { RowSink, RowSinks } from "./row-sink.js";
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
export async function* readRows<Batch>(
  window: ByteWindow,
  end: number,
  layout: Layout,
  sinks: RowSinks<Batch>,
): AsyncGenerator<Block<Batch>> {
  while (window.offset <= end && !(window.ended && window.bytes.length === 0)) {
    await window.fill();
    const { bytes, offset } = window;
    const limit = end - offset < bytes.length ? end - offset + 1 : bytes.length;
    let block = parseBlock(window, limit, layout, sinks, false);
    if (!isUtf8(bytes.subarray(0, block.length))) block = parseBlock(window, limit, layout, sinks, true);
    const { rows, bad, length } = block;
    const source = (start: number, end?: number) => ({ place: offset + start, text: bytes.subarray(start, end) });
    const flaws = bad.map(({ start, end, fault }) => ({
      ...source(start, end),
      fault: end === undefined ? { ...fault, isFatal: true } : fault,
    }));
    yield { rows: rows.finish(), flaws, sourceOf: (row) => source(...rows.spanOf!(row)) };
    if (flaws.at(-1)?.fault.isFatal) return;
    window.advance(length);
  }
}

/** The whole rows that start before `limit`, and their length. `illEncoded` has each row's bytes checked. */
function parseBlock<Batch>(
  { file, bytes, ended }: ByteWindow,
  limit: number,
  layout: Layout,
  sinks: RowSinks<Batch>,
  illEncoded: boolean,
): { rows: RowSink<Batch>; bad: BadRow[]; length: number } {
  const bad: BadRow[] = [];
  const parser = new RowParser(bytes, ended, layout);
  const { fields } = parser;
  const rows = sinks(parser);
  // Up to here, no row can be incomplete without an open quote, or too large.
  const stop = illEncoded ? 0 : Math.max(lineEnds.lastEnd(bytes, file.maxRecordSize), 0);
  const width = layout.columns.length;
  let at = 0;
  for (;;) {
    at = rows.addRegular(at, limit, stop);
    // What has no line end yet waits for the next block, unless it may be too large already.
    if (at >= limit || (at >= stop && !illEncoded && !ended && bytes.length <= file.maxRecordSize)) break;
    if (bytes[at] === LF || bytes[at] === CR) {
      at++;
      continue;
    }
    const outcome = parser.parse(at);
    if (outcome === UNDECIDED) break;
    if (outcome === ESCAPED_QUOTE) {
      bad.push({ start: at, fault: syntaxFault(outcome, layout) });
      break;
    }
    const end = outcome >= 0 ? outcome : outcome === TEXT_AFTER_QUOTE ? lenientRowEnd(bytes, at, layout) : bytes.length;
    // A misplaced quote that spans lines may have swallowed any number of good rows.
    if (outcome === UNCLOSED_QUOTE || outcome === TEXT_AFTER_QUOTE) {
      if (lineEnds.find(bytes.subarray(at, end), 0) >= 0) {
        bad.push({ start: at, fault: syntaxFault(outcome, layout) });
        break;
      }
    }
    if (end - at > file.maxRecordSize) {
      bad.push({ start: at, fault: tooLarge(file, `${escapeAdvice(layout)}Look for a quote that is never closed`) });
      break;
    }
    if (end === bytes.length && !ended) break;
    const from = outcome < 0 ? at : dropMark(parser, at, end);
    if (outcome >= 0 && repeatsTop(parser, from, end, layout)) {
      tellOfRepeatedHeader(file.path);
      at = end + 1;
      continue;
    }
    // Every row after it could be misread, so it is not set aside.
    if (from > at && resemblesHeader(parser, layout)) {
      bad.push({ start: at, fault: OTHER_HEADER });
      break;
    }
    const { count } = parser;
    let fault: Fault | undefined;
    if (outcome < 0) fault = syntaxFault(outcome, layout);
    else if (illEncoded && !isUtf8(bytes.subarray(at, end))) fault = NOT_UTF8;
    // A spreadsheet saves an empty row as nothing but separators.
    else if (end - from !== count - 1 && !(count === 1 && width > 1 && NOTHING.test(fields[0]!))) {
      fault = count === width ? undefined : fitRow(fields, count, layout, end === bytes.length);
      if (!fault) rows.add(fields, at, end);
    }
    if (fault) bad.push({ start: at, end, fault });
    at = end + 1;
  }
  return { rows, bad, length: Math.min(at, bytes.length) };
}

/** Spreadsheets leave out empty cells at the end of a row, or add some. Any other misfit would lose a value. */
function fitRow(fields: string[], count: number, layout: Layout, endsFile: boolean): Fault | undefined {
  const width = layout.columns.length;
  for (let index = count; index < width; index++) fields[index] = "";
  if (count < width ? !endsFile : fields.slice(width, count).every((field) => field === "")) return undefined;
  return {
    code: "MALFORMED_CSV",
    problem: `this row has ${count} ${count === 1 ? "field" : "fields"}, but the header has ${width}`,
    advice:
      count < width
        ? "The file seems to be cut short. If it is whole, end it with a line break."
        : "Quote values that hold the separator, with no space before the quote. " +
          `${escapeAdvice(layout)}If the header was misread, pass separator or skipLines.`,
  };
}
