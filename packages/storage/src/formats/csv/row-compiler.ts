import { objectLiteral } from "../../vectors/object-literal.js";
import type { Layout } from "./layout.js";
import type { Dialect } from "./row-parser.js";

export type CsvRow = Record<string, string>;

/** Code generated for one header. Rows are object literals, so they share a hidden class and hold their own fields. */
export interface CompiledRows {
  makeRow(fields: readonly string[]): CsvRow;
  /**
   * Adds the rows that start in [at, limit) for as long as they are regular: plainly quoted, not empty, as wide as the
   * header and unlike it. Returns where it stopped. `bytes[stop - 1]` must be a line end, and `text` is `bytes` as
   * Latin-1. This is only a short cut, a third faster than RowParser, which takes every row that it leaves.
   */
  addRegularRows(bytes: Buffer, text: string, at: number, limit: number, stop: number, rows: CsvRow[]): number;
}

/** With more columns, the unrolled loop takes the optimiser longer than it saves. */
const MOST_UNROLLED_COLUMNS = 32;

let latest: { readonly key: string; readonly compiled: CompiledRows } | undefined;

/** An executor's tasks mostly read one header after another of the same, so the optimised code is kept for the next. */
export function compileRows(layout: Layout): CompiledRows {
  const { separator, quoting, spaced, backslash, columns, heading, directive } = layout;
  const key = JSON.stringify([separator, quoting, spaced, backslash, columns, heading?.cells, directive]);
  if (latest?.key !== key) {
    const source = `return {
      makeRow: (fields) => (${objectLiteral(columns, (index) => `fields[${index}]`)}),
      addRegularRows(bytes, text, at, limit, stop, rows) {
        ${spaced || columns.length > MOST_UNROLLED_COLUMNS ? "" : rowLoop(layout)}
        return at;
      },
    };`;
    latest = { key, compiled: new Function(source)() };
  }
  return latest.compiled;
}

// In the generated code, 10 is LF, 13 is CR, 34 is a quote, 39 an apostrophe, 92 a backslash, and 239 the first byte of a
// byte order mark. `bits` reaches 128 if a field is not ASCII.
function rowLoop(layout: Layout): string {
  const { separator, columns, heading, directive } = layout;
  const fields = columns.map((_, index) => field(`field${index}`, layout));
  const isHeader = heading?.cells.map((cell, index) => `field${index} === ${JSON.stringify(cell)}`).join(" && ");
  return `while (at < limit && at < stop) {
    const start = at;
    if (bytes[at] === 239 || ${directive ? `text.startsWith(${JSON.stringify(directive)}, at)` : false}) return start;
    let byte = 0, bits = 0, from = 0, to = 0, escaped = false;
    ${fields.join(`if (byte !== ${separator}) return start;`)}
    if ((byte !== 10 && byte !== 13) || at - start === ${columns.length}) return start;
    if (${isHeader ?? false}) return start;
    rows.push(${objectLiteral(columns, (index) => `field${index}`)});
    if (byte === 13 && at < stop && bytes[at] === 10) at++;
  }`;
}

/** Leaves the value in `name`, the byte after it in `byte`, and `at` after that byte. */
function field(name: string, { separator, quoting, backslash }: Dialect): string {
  return `
    bits = 0;
    escaped = false;
    from = at;
    byte = bytes[at++];
    if (${quoting} && byte === 34) {
      from = at;
      if (bytes[at] === 39 && bytes[at + 1] === 39) return start;
      for (;;) {
        while (at < stop && (byte = bytes[at++]) !== 34${backslash ? " && byte !== 92" : ""}) bits |= byte;
        if (at === stop || ${backslash ? "byte" : "bytes[at - 2]"} === 92) return start;
        if ((byte = bytes[at++]) !== 34) break;
        escaped = true;
      }
      to = at - 2;
    } else {
      while (byte > ${Math.max(separator, 13)} || (byte !== ${separator} && byte !== 10 && byte !== 13)) {
        bits |= byte;
        byte = bytes[at++];
      }
      to = at - 1;
    }
    let ${name} = bits < 128 ? text.slice(from, to) : bytes.toString(undefined, from, to);
    if (escaped) ${name} = ${name}.replaceAll('""', '"');
  `;
}
