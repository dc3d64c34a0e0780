// Files that were joined end to end repeat what stands at the top of each: a byte order mark, `sep=`, and the header.

import { warn } from "../../messages.js";
import type { Fault } from "../input/bad-record.js";
import type { Layout } from "./layout.js";
import type { RowParser } from "./row-parser.js";

/** As in `RowParser.text`. */
const BYTE_ORDER_MARK = "\xef\xbb\xbf";

export const OTHER_HEADER: Fault = {
  code: "MALFORMED_CSV",
  problem: "another file starts here, with a different header",
  advice: "Read the separate files with a glob, in place of the joined one.",
};

/**
 * Parses the row at `start` again without its byte order mark, if it has one, and returns where it then starts. The mark
 * stays if the row would end elsewhere without it, since the search for a split's first row knows nothing of marks.
 */
export function dropMark(parser: RowParser, start: number, end: number): number {
  if (parser.latin1(start, start + BYTE_ORDER_MARK.length) !== BYTE_ORDER_MARK) return start;
  if (parser.parse(start + BYTE_ORDER_MARK.length) === end) return start + BYTE_ORDER_MARK.length;
  parser.parse(start);
  return start;
}

/** Whether the row that was just parsed, in [start, end), is the header or the `sep=` line again. */
export function repeatsTop(parser: RowParser, start: number, end: number, { heading, directive }: Layout): boolean {
  if (directive !== undefined && parser.latin1(start, end) === directive) return true;
  if (!heading || !hasCells(parser, heading.cells)) return false;
  return parser.latin1(start, end + 1).replace(/\n$/, "") !== heading.asData;
}

/** For a row that had a mark, and so began a file: whether it has any of the header's names, in any place or case. */
export function resemblesHeader({ fields, count }: RowParser, { heading }: Layout): boolean {
  const folded = (cell: string) => cell.trim().toLowerCase();
  const names = heading?.cells.map(folded).filter((name) => name !== "") ?? [];
  return fields.slice(0, count).some((field) => names.includes(folded(field)));
}

function hasCells({ fields, count }: RowParser, cells: readonly string[]): boolean {
  for (let at = 0; at < count; at++) if (fields[at] !== (cells[at] ?? "")) return false;
  return count >= cells.length;
}

const warned = new Set<string>();

/** Such a row could also have been data, so each executor says once for a file that it is left out. */
export function tellOfRepeatedHeader(path: string): void {
  if (warned.has(path)) return;
  warned.add(path);
  warn(
    `${path} repeats its header, as files joined end to end do. Such rows are skipped. ` +
      "If they are data, pass skipLines: 1 and the columns' names as header.",
  );
}
