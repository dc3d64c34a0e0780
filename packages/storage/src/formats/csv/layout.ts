import { isUtf8 } from "node:buffer";
import { HeddleError } from "@heddle/base";
import { badRecord, excerptOf, notUtf8, tooLarge } from "../input/bad-record.js";
import { BATCH_SIZE, type ByteWindow, withWindow } from "../input/byte-window.js";
import type { InputFile } from "../input/input-file.js";
import { lineEnds } from "../input/terminators.js";
import { columnNames, doubtfulTitle, findHeader, isSpaced, type SampleRow } from "./header.js";
import { recogniseOwnWriting } from "./own-writing.js";
import { type Dialect, INCOMPLETE, RowParser, syntaxFault, UNDECIDED } from "./row-parser.js";

/** What the user has said about the files. */
export interface Hints {
  readonly separator: string | undefined;
  readonly header: boolean | readonly string[];
  readonly skipLines: number | undefined;
  readonly quoting: boolean;
  readonly backslash: boolean;
}

/** What the start of a file says about the rest. */
export interface Layout extends Dialect {
  readonly columns: readonly string[];
  readonly heading?: {
    /** As they are written. */
    readonly cells: readonly string[];
    /** In a file that Heddle may have saved, the line of a row that has these values, with a character for each byte. */
    readonly asData?: string;
  };
  /** The file's `sep=` line. */
  readonly directive?: string;
  /** The offset after the header's line end, or of the first row where there is no header. */
  readonly dataStart: number;
}

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_ROWS = 100;

/** The start of a file, as one separator would have it. */
interface Trial {
  readonly separator: string;
  readonly dialect: Dialect;
  /** Undefined if the sample has no row with a value. */
  readonly header: SampleRow | undefined;
  readonly body: readonly SampleRow[];
  readonly doubtful: SampleRow | undefined;
  /** Present if the sample is just what `saveAsCsv` writes. */
  readonly own?: ReturnType<typeof recogniseOwnWriting>;
  /** Where the sample stops, and the parser's outcome there if that is not a row. */
  readonly stop: { readonly at: number; readonly outcome: number };
}

/** Undefined for a file without a header, which is one without a value. The result depends on the bytes alone. */
export function readLayout(file: InputFile, hints: Hints) {
  const { separator: given, skipLines } = hints;
  return withWindow(file, 0, async (window): Promise<Layout | undefined> => {
    await window.skipByteOrderMark();
    for (let left = skipLines ?? 0; left > 0 && (await window.need(1)); left--) await skipLine(window);
    await window.need(16);
    const declared = /^("?)sep=([^"\r\n\x80-\xff])\1[,;\t]*(?:[\r\n]|$)/i.exec(window.bytes.toString("latin1", 0, 16));
    if (declared) await skipLine(window);
    const separator = given ?? declared?.[2];
    const candidates = separator === undefined ? SEPARATORS : [separator];

    for (let size = BATCH_SIZE; ; size = Math.min(2 * size, file.maxRecordSize + 1)) {
      const ended = !(await window.need(size + 1));
      const bytes = window.bytes.subarray(0, size);
      const trials = candidates.map((candidate) => sample(bytes, ended, candidate, hints));
      const short = trials.some(({ body, stop }) => stop.outcome === INCOMPLETE && body.length < 2);
      if (short && size <= file.maxRecordSize) continue;
      const layout = await layoutOf(window, choose(file, trials), hints);
      return layout && { ...layout, directive: declared?.[0].replace(/[\r\n]$/, "") };
    }
  });
}

async function skipLine(window: ByteWindow): Promise<void> {
  while (await window.need(1)) {
    const at = lineEnds.find(window.bytes, 0);
    window.advance(at < 0 ? window.bytes.length : at);
    if (at < 0) continue;
    await window.need(2);
    return window.advance(lineEnds.endOf(window.bytes, 0, true));
  }
}

function sample(bytes: Buffer, ended: boolean, separator: string, hints: Hints, spaced = false): Trial {
  const dialect = { separator: separator.charCodeAt(0), quoting: hints.quoting, spaced, backslash: hints.backslash };
  const mayHaveTitle = hints.skipLines === undefined && hints.header === true;
  const parser = new RowParser(bytes, ended, dialect);
  const rows: SampleRow[] = [];
  const withEmpty: SampleRow[] = [];
  let at = 0;
  let outcome = ended ? 0 : INCOMPLETE;
  for (let afterGap = false; at < bytes.length && rows.length < SAMPLE_ROWS; ) {
    const end = parser.parse(at);
    if (end < 0) {
      outcome = end === UNDECIDED ? INCOMPLETE : end;
      break;
    }
    const fields = parser.fields.slice(0, parser.count);
    const filled = fields.findLastIndex((field) => field.trim() !== "") + 1;
    const row = { fields, filled, start: at, end, afterGap };
    withEmpty.push(row);
    if (filled > 0) rows.push(row);
    afterGap = filled === 0;
    at = lineEnds.endOf(bytes, end, true);
  }
  const stop = { at, outcome };
  const own =
    !spaced && outcome >= INCOMPLETE && recogniseOwnWriting(bytes, withEmpty, separator, hints.header === true);
  if (own)
    return { separator, dialect, header: withEmpty[0], body: withEmpty.slice(1), doubtful: undefined, own, stop };
  if (!spaced && separator !== " " && isSpaced(rows)) return sample(bytes, ended, separator, hints, true);
  const index = mayHaveTitle ? findHeader(rows) : 0;
  const doubtful = mayHaveTitle ? doubtfulTitle(rows, index, separator) : undefined;
  return { separator, dialect, header: rows[index], body: rows.slice(index + 1), doubtful, stop };
}

/** Picks the separator under which the file is a table. When two make one, it does not guess. */
function choose(file: InputFile, trials: readonly Trial[]): Trial {
  const width = ({ header }: Trial) => header?.fields.length ?? 0;
  const share = ({ body }: Trial) => body.filter((row) => row.fields.length > 1).length / (body.length || 1);
  const regular = (trial: Trial) =>
    trial.stop.outcome >= INCOMPLETE && trial.body.every((row) => row.fields.length === width(trial));

  const splitting = trials.filter((trial) => width(trial) > 1);
  const certain = splitting.find(({ own }) => own);
  if (certain) return certain;
  // A file that is called TSV is taken at its word, unless only another separator splits its header.
  const tabs = /\.(tsv|tab)(\.\w+)?$/i.test(file.path) && trials.find(({ separator }) => separator === "\t");
  if (tabs && (splitting.length === 0 || splitting.includes(tabs))) return tabs;
  const likely = splitting.filter((trial) => share(trial) > 0.5);
  const tables = likely.length > 0 ? likely : splitting;
  if (tables.length <= 1) return tables[0] ?? trials[0]!;
  const top = Math.min(...tables.map(({ header }) => header!.start));
  const best = tables.filter((trial) => trial.header!.start === top && regular(trial));
  if (best.length === 1) return best[0]!;
  const rivals = (best.length > 1 ? best : tables).map(({ separator }) => JSON.stringify(separator));
  throw new HeddleError(
    "AMBIGUOUS_SEPARATOR",
    `${file.path} could be separated by ${rivals.join(" or by ")}. Pass one, as in separator: ${rivals.at(-1)}.`,
  );
}

async function layoutOf({ file, bytes, offset }: ByteWindow, trial: Trial, hints: Hints): Promise<Layout | undefined> {
  const { dialect, header, body, doubtful, own, stop } = trial;
  const head = bytes.subarray(0, header?.end ?? stop.at);
  if (hints.header === true && !isUtf8(head)) throw await notUtf8(file, offset, bytes);
  if (!own && head.includes(0)) {
    throw new HeddleError(
      "INVALID_ENCODING",
      `${file.path} has NUL bytes in its header: ${excerptOf(head.subarray(0, 20))}. ` +
        'If it is UTF-16 text, pass encoding: "utf-16le" or "utf-16be".',
    );
  }
  if (doubtful) {
    throw await badRecord(file, offset + doubtful.start, bytes.subarray(doubtful.start), {
      code: "AMBIGUOUS_HEADER",
      problem: "this row could be the header, or a title above it",
      advice: "Pass skipLines, the number of lines above the header, which may be 0.",
    });
  }
  if (header && hints.header !== true) {
    const width = Math.max(header.fields.length, ...body.map((row) => row.filled));
    const columns = hints.header || Array.from({ length: width }, (_, at) => `column_${at + 1}`);
    return { ...dialect, columns, dataStart: offset + header.start };
  }
  if (header) {
    const columns = own ? header.fields : columnNames(header, body);
    const heading = { cells: header.fields.slice(0, columns.length), asData: own?.headerAsData };
    return { ...dialect, columns, heading, dataStart: offset + header.end + 1 };
  }
  if (stop.outcome === 0) return undefined;
  const fault = stop.outcome === INCOMPLETE ? tooLarge(file, "Check the header") : syntaxFault(stop.outcome, dialect);
  throw await badRecord(file, offset + stop.at, bytes.subarray(stop.at), fault);
}
