// From a column's stored bytes to the library's values.
import { unzipSync } from "node:zlib";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { readColumn } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS as parsers } from "hyparquet/src/convert.js";
import { isFlatColumn } from "hyparquet/src/schema.js";
import { flatten } from "hyparquet/src/utils.js";
import { compressors as portable } from "hyparquet-compressors";
import { type Chunk, tooShort } from "./chunks.js";
import type { StoredColumn } from "./footer.js";

export const compressors = {
  ...portable,
  GZIP: (bytes: Uint8Array) => new Uint8Array(unzipSync(bytes)),
  // The library fails on an empty block, such as the dictionary of a column of nulls.
  LZ4_RAW: (bytes: Uint8Array, size: number) => (size === 0 ? new Uint8Array(0) : portable.LZ4_RAW!(bytes, size)),
};

/** A large row group is decoded in pieces of about this many values, so that it need not fit in the heap. */
const PIECE_VALUES = 2 ** 21;
const PIECE_BYTES = 32 * 2 ** 20;
/** Each piece decodes dictionaries and nested columns again, so beyond this many, pieces grow for as long as they can. */
const MANY_PIECES = 32;
const MOST_GROWTH = 4;
/** A list or an object takes as much heap as this many numbers. It is heeded only where many columns make it count. */
const NESTED_WEIGHT = 8;
const MANY_CHUNKS = 128;

/** How many rows of these columns to decode at a time. */
export function pieceRowsOf(rows: number, chunks: readonly Chunk[]): number {
  let pieces = 0;
  for (const { metadata, ancestry } of chunks) {
    const weight = chunks.length >= MANY_CHUNKS && !isFlatColumn(ancestry) ? NESTED_WEIGHT : 1;
    pieces += Math.max((weight * metadata.count) / PIECE_VALUES, metadata.size / PIECE_BYTES) || 0;
  }
  const count = Math.max(Math.min(pieces, MANY_PIECES), pieces / MOST_GROWTH, 1);
  return Math.ceil(rows / Math.ceil(count));
}

/** The values of a column in the rows from `start` up to `end`. */
export function decodePiece(
  { node }: StoredColumn,
  chunks: readonly Chunk[],
  start: number,
  end: number,
): ArrayLike<unknown> {
  const rows = { groupStart: 0, groupRows: end, selectStart: start, selectEnd: end };
  const pages = chunks.map(({ view, ancestry, metadata: { type, codec } }) => {
    const { element, path: pathInSchema } = ancestry.at(-1)!;
    const decoder = { type, codec, pathInSchema, element, schemaPath: ancestry, parsers, compressors, utf8: false };
    return readColumn({ view, offset: 0 }, rows, decoder);
  });
  if (chunks[0] && isFlatColumn(chunks[0].ancestry)) {
    const { data, skipped } = pages[0]!;
    const values = data.length === 1 ? data[0]! : flatten(data);
    if (skipped + values.length < end) throw tooShort(node.element.name);
    return values.length === end - start ? values : values.slice(start - skipped, end - skipped);
  }
  if (pages.some(({ skipped, numRows = 0 }) => skipped + numRows < end)) throw tooShort(node.element.name);
  const leaves = new Map(chunks.map(({ index }, at) => [String(index), pages[at]!]));
  return assembleColumn(node, leaves, parsers, start, end);
}
