import { invalid } from "@heddle/base";
import type { Fault } from "../input/bad-record.js";
import { unguarded } from "./guard.js";

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const BACKSLASH = 0x5c;
/** How many bytes and quotes after a doubtful quote are looked at. */
const LOOK_AHEAD = 4096;
const QUOTES_AHEAD = 7;
/** Decoding this many fields one by one costs about as much as decoding their whole block. */
const FEW_SLICES = 64;

/** What `parse` returns in place of a position. */
export const INCOMPLETE = -1;
export const UNCLOSED_QUOTE = -2;
export const TEXT_AFTER_QUOTE = -3;
/** The row fits RFC 4180 only by chance: what follows shows that `\"` was meant as a quote. */
export const ESCAPED_QUOTE = -4;
/** It takes more of what follows the row to rule that out. */
export const UNDECIDED = -5;

export interface Dialect {
  readonly separator: number;
  /** If not, a quote is text wherever it stands. */
  readonly quoting: boolean;
  /** Whether a space follows each separator, as in `id, name`. */
  readonly spaced: boolean;
  /** Whether a backslash inside quotes makes text of the quote or backslash after it. */
  readonly backslash: boolean;
}

/** What to do about a quote that is out of place. The backslash that caused it may be in an earlier row. */
export const escapeAdvice = ({ quoting, backslash }: Dialect): string =>
  quoting && !backslash ? 'If the file has \\" for a quote, as Spark writes it, pass escape: "\\\\". ' : "";

export function syntaxFault(outcome: number, dialect: Dialect): Fault {
  const fault = (problem: string, advice: string) => ({
    code: "MALFORMED_CSV",
    problem,
    advice: `${advice}${escapeAdvice(dialect)}If quotes are just text, pass quoting: false.`,
  });
  if (outcome === ESCAPED_QUOTE) return fault('this row has \\" in a quoted value, and a stray quote follows', "");
  return outcome === UNCLOSED_QUOTE
    ? fault("a quote in this row is never closed", "Check that the file is whole, and that the quote has a partner. ")
    : fault(
        "text follows a closing quote in this row",
        'Check the separator and that each quote has a partner. Inside quotes, write a quote as "". ',
      );
}

/**
 * Parses rows as RFC 4180 has them, except that any line end will do and that a quote inside an unquoted field is
 * text. udsv is not used because it takes malformed quoting in silence, gives no offsets, and is slower.
 */
export class RowParser {
  /** The last row's fields are the first `count` of these. */
  readonly fields: string[] = [];
  count = 0;
  #text: string | undefined;
  #slices = 0;

  constructor(
    readonly bytes: Buffer,
    private readonly ended: boolean,
    private readonly dialect: Dialect,
  ) {}

  /** The block with one character for each byte. */
  get text(): string {
    this.#text ??= this.bytes.toString("latin1");
    return this.#text;
  }

  /** A slice of `text`, which is not made for the few rows that a scan leaves. */
  latin1(from: number, to: number): string {
    const isRare = this.#text === undefined && ++this.#slices <= FEW_SLICES;
    return isRare ? this.bytes.toString("latin1", from, to) : this.text.slice(from, to);
  }

  /** Parses the row at `start`, and returns where it ends: at a CR or LF, or at the end of the file. */
  parse(start: number): number {
    const { bytes, fields } = this;
    const { separator, quoting, spaced, backslash } = this.dialect;
    const length = bytes.length;
    let count = 0;
    for (let at = start; ; at++) {
      if (spaced && count > 0 && bytes[at] === SPACE) at++;
      let from = at;
      let to: number;
      let byte = 0;
      let bits = 0;
      let escaped = false;
      let isDoubtful = false;
      const isQuoted = quoting && at < length && bytes[at] === QUOTE;
      if (isQuoted) {
        from = ++at;
        for (; ; at++) {
          for (; at < length; at++) {
            byte = bytes[at]!;
            if (byte === QUOTE) break;
            bits |= byte;
          }
          if (at === length) return this.ended ? UNCLOSED_QUOTE : INCOMPLETE;
          if (bytes[at - 1] === BACKSLASH && this.#isEscaped(at)) {
            if (backslash) continue;
            isDoubtful = true;
          }
          to = at++;
          if (at === length) break;
          byte = bytes[at]!;
          if (byte === separator || byte === LF || byte === CR) break;
          if (byte !== QUOTE) return TEXT_AFTER_QUOTE;
          escaped = true;
        }
      } else {
        for (; at < length; at++) {
          byte = bytes[at]!;
          if (byte === separator || (byte <= CR && (byte === LF || byte === CR))) break;
          bits |= byte;
        }
        to = at;
      }
      if (at === length && !this.ended) return INCOMPLETE;
      const field = bits < 0x80 ? this.latin1(from, to) : bytes.toString("utf8", from, to);
      if (!isQuoted) fields[count++] = field;
      else if (backslash) fields[count++] = field.replace(/\\([\\"])|"(")/g, "$1$2");
      else {
        const objection = isDoubtful && this.#objectionAfter(at);
        if (objection) return objection;
        const value = escaped ? field.replaceAll('""', '"') : field;
        fields[count++] = bytes[from] === APOSTROPHE ? unguarded(value) : value;
      }
      if (at === length || byte !== separator) {
        this.count = count;
        return at;
      }
    }
  }

  /** Whether an odd number of backslashes comes just before `at`. */
  #isEscaped(at: number): boolean {
    let from = at;
    while (this.bytes[from - 1] === BACKSLASH) from--;
    return (at - from) % 2 === 1;
  }

  /**
   * `"C:\"` is a whole value in RFC 4180, and only the start of one for Spark. In the first case the quotes after it come in
   * pairs around fields. In the second, one soon stands in what seems an unquoted field, and is escaped or ends that field.
   */
  #objectionAfter(end: number): number | undefined {
    const { bytes, ended, dialect } = this;
    const isEdge = (byte: number | undefined) =>
      byte === undefined || byte === dialect.separator || byte === LF || byte === CR;
    const ahead = bytes.subarray(0, end + LOOK_AHEAD);
    for (let count = 0, at = end; count < QUOTES_AHEAD; count++) {
      at = ahead.indexOf(QUOTE, at + 1);
      if ((at < 0 ? ahead.length : at + 1) === bytes.length && !ended) return UNDECIDED;
      if (at < 0) break;
      const before = bytes[at - 1];
      if (count % 2 === 1 || before === QUOTE || isEdge(before) || (dialect.spaced && before === SPACE)) continue;
      return before === BACKSLASH || isEdge(bytes[at + 1]) ? ESCAPED_QUOTE : undefined;
    }
    return undefined;
  }
}

export function requireSeparator(separator: string): void {
  if (typeof separator === "string" && /^(?!["\r\n])\p{ASCII}$/u.test(separator)) return;
  throw invalid(
    `separator must be one ASCII character other than a quote or a line end, not ${JSON.stringify(separator)}.`,
  );
}
