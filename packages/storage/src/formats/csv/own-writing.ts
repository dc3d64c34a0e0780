import type { SampleRow } from "./header.js";
import { LineWriter } from "./line-writer.js";

/**
 * Whether a file's first rows are, byte for byte, what `saveAsCsv` writes for their values. If so, nothing about the file
 * is in doubt, and `headerAsData` is the line that it would have for a row that equals its header.
 */
export function recogniseOwnWriting(
  bytes: Buffer,
  rows: readonly SampleRow[],
  separator: string,
  hasHeader: boolean,
): { readonly headerAsData?: string } | undefined {
  const [first, ...rest] = rows;
  if (!first || rest.some(({ fields }) => fields.length !== first.fields.length)) return undefined;
  if (hasHeader && new Set(first.fields).size < first.fields.length) return undefined;
  const lineOf = ({ start, end }: SampleRow) => bytes.toString("utf8", start, end + 1).replace(/\n$/, "");
  const top = lineOf(first);
  for (const escapeFormulas of [true, false]) {
    const writer = new LineWriter(separator, escapeFormulas);
    if (top !== (hasHeader ? writer.header(first.fields) : writer.row(first.fields))) continue;
    // Saved parts may have been joined, each with its header.
    if (!rest.every((row) => [top, writer.row(row.fields)].includes(lineOf(row)))) continue;
    return hasHeader ? { headerAsData: Buffer.from(writer.row(first.fields)).toString("latin1") } : {};
  }
  return undefined;
}
