import { objectLiteral } from "../object-literal.js";
import type { Dialect } from "./row-parser.js";

export type CsvRow = Record<string, string>;

/** Code generated for one header. Rows are object literals, so they share a hidden class and hold their own fields. */
export interface CompiledRows {
  makeRow(fields: readonly string[]): CsvRow;
  /**
   * Adds the rows that start in [at, limit) for as long as they are regular: well quoted, not empty, and as wide as the
   * header. Returns where it stopped. `bytes[stop - 1]` must be a line end, and `text` is `bytes` as Latin-1.
   * This is only a short cut, a third faster than RowParser, which takes every row that it leaves.
   */
  addRegularRows(bytes: Buffer, text: string, at: number, limit: number, stop: number, rows: CsvRow[]): number;
}

/** With more columns, the unrolled loop takes the optimiser longer than it saves. */
const MOST_UNROLLED_COLUMNS = 32;

let latest: { readonly key: string; readonly compiled: CompiledRows } | undefined;

/** An executor's tasks mostly read one header after another of the same, so the optimised code is kept for the next. */
export function compileRows({ separator, quoting, spaced }: Dialect, columns: readonly string[]): CompiledRows {
  const key = JSON.stringify([separator, quoting, spaced, columns]);
  if (latest?.key !== key) {
    const source = `return {
      makeRow: (fields) => (${objectLiteral(columns, (index) => `fields[${index}]`)}),
      addRegularRows(bytes, text, at, limit, stop, rows) {
        ${spaced || columns.length > MOST_UNROLLED_COLUMNS ? "" : rowLoop(separator, quoting, columns)}
        return at;
      },
    };`;
    latest = { key, compiled: new Function(source)() };
  }
  return latest.compiled;
}

// In the generated code, 10 is LF, 13 is CR and 34 is a quote. `bits` reaches 128 if a field is not ASCII.
function rowLoop(separator: number, quoting: boolean, columns: readonly string[]): string {
  const fields = columns.map((_, index) => field(`field${index}`, separator, quoting));
  return `while (at < limit && at < stop) {
    const start = at;
    let byte = 0, bits = 0, from = 0, to = 0, escaped = false;
    ${fields.join(`if (byte !== ${separator}) return start;`)}
    if ((byte !== 10 && byte !== 13) || at - start === ${columns.length}) return start;
    rows.push(${objectLiteral(columns, (index) => `field${index}`)});
    if (byte === 13 && at < stop && bytes[at] === 10) at++;
  }`;
}

/** Leaves the value in `name`, the byte after it in `byte`, and `at` after that byte. */
function field(name: string, separator: number, quoting: boolean): string {
  return `
    bits = 0;
    escaped = false;
    from = at;
    byte = bytes[at++];
    if (${quoting} && byte === 34) {
      from = at;
      for (;;) {
        while (at < stop && (byte = bytes[at++]) !== 34) bits |= byte;
        if (at === stop) return start;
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
