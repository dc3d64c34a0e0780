import type { Fault } from "../bad-record.js";

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;

/** What `parse` returns in place of a position. */
export const INCOMPLETE = -1;
export const UNCLOSED_QUOTE = -2;
export const TEXT_AFTER_QUOTE = -3;

export interface Dialect {
  readonly separator: number;
  /** If not, a quote is text wherever it stands. */
  readonly quoting: boolean;
  /** Whether a space follows each separator, as in `id, name`. */
  readonly spaced: boolean;
}

export function syntaxFault(outcome: number): Fault {
  return outcome === UNCLOSED_QUOTE
    ? {
        code: "MALFORMED_CSV",
        problem: "a quote in this row is never closed",
        advice:
          "Check that the file is whole, and that the quote has a partner. If quotes are just text, pass quoting: false.",
      }
    : {
        code: "MALFORMED_CSV",
        problem: "text follows a closing quote in this row",
        advice:
          'Check the separator and that each quote has a partner. Inside quotes, write a quote as "". If quotes are just text, pass quoting: false.',
      };
}

/**
 * Parses rows as RFC 4180 has them, except that any line end will do and that a quote inside an unquoted field is
 * text. udsv is not used because it takes malformed quoting in silence, gives no offsets, and is slower.
 */
export class RowParser {
  /** The last row's fields are the first `count` of these. */
  readonly fields: string[] = [];
  count = 0;
  /** The block with one character for each byte. ASCII fields are slices of it, and only the others are decoded. */
  readonly text: string;

  constructor(
    private readonly bytes: Buffer,
    private readonly ended: boolean,
    private readonly dialect: Dialect,
  ) {
    this.text = bytes.toString("latin1");
  }

  /** Parses the row at `start`, and returns where it ends: at a CR or LF, or at the end of the file. */
  parse(start: number): number {
    const { bytes, text, fields } = this;
    const { separator, quoting, spaced } = this.dialect;
    const length = bytes.length;
    let count = 0;
    for (let at = start; ; at++) {
      if (spaced && count > 0 && bytes[at] === SPACE) at++;
      let from = at;
      let to: number;
      let byte = 0;
      let bits = 0;
      let escaped = false;
      if (quoting && at < length && bytes[at] === QUOTE) {
        from = ++at;
        for (; ; at++) {
          for (; at < length; at++) {
            byte = bytes[at]!;
            if (byte === QUOTE) break;
            bits |= byte;
          }
          if (at === length) return this.ended ? UNCLOSED_QUOTE : INCOMPLETE;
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
      const field = bits < 0x80 ? text.slice(from, to) : bytes.toString("utf8", from, to);
      fields[count++] = escaped ? field.replaceAll('""', '"') : field;
      if (at === length || byte !== separator) {
        this.count = count;
        return at;
      }
    }
  }
}
