// A row group's columns, from their stored bytes to the library's values.
import { crc32, unzipSync } from "node:zlib";
import type { ColumnMetaData, RowGroup } from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { parquetHeader, readColumn } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS as parsers } from "hyparquet/src/convert.js";
import { isFlatColumn } from "hyparquet/src/schema.js";
import { flatten } from "hyparquet/src/utils.js";
import { compressors as portable } from "hyparquet-compressors";
import { type InputFile, readRange } from "../input/input-file.js";
import type { Leaf, StoredColumn } from "./footer.js";

const compressors = { ...portable, GZIP: (bytes: Uint8Array) => new Uint8Array(unzipSync(bytes)) };

interface Chunk extends Leaf {
  readonly metadata: ColumnMetaData;
  readonly view: DataView;
}

/** The values of a column in the rows from `start` up to `end`. */
export type ColumnReader = (start: number, end: number) => ArrayLike<unknown>;

function verifyChecksums({ view, metadata }: Chunk, start: number): void {
  for (const reader = { view, offset: 0 }; reader.offset < view.byteLength - 1; ) {
    const at = start + reader.offset;
    const { crc, compressed_page_size: size } = parquetHeader(reader);
    const page = `the page of ${metadata.path_in_schema.join(".")} at byte ${at}`;
    if (!(size >= 0)) throw new Error(`${page} has no size`);
    if (crc !== undefined && crc32(new Uint8Array(view.buffer, reader.offset, size)) !== crc >>> 0)
      throw new Error(`${page} does not match its checksum`);
    reader.offset += size;
  }
}

async function fetchChunk(file: InputFile, group: RowGroup, leaf: Leaf): Promise<Chunk> {
  const { meta_data: metadata, file_path: elsewhere } = group.columns[leaf.index] ?? {};
  if (!metadata || elsewhere) throw new Error("a column is encrypted, or in another file");
  const start = Number(metadata.dictionary_page_offset || metadata.data_page_offset);
  const { buffer } = await readRange(file, start, start + Number(metadata.total_compressed_size));
  const chunk = { ...leaf, metadata, view: new DataView(buffer) };
  verifyChecksums(chunk, start);
  return chunk;
}

/** Fetches a column's stored bytes once, to be decoded in any number of pieces. */
export async function openColumn(
  file: InputFile,
  group: RowGroup,
  { node, leaves }: StoredColumn,
): Promise<ColumnReader> {
  const chunks = await Promise.all(leaves.map((leaf) => fetchChunk(file, group, leaf)));
  const short = () => new Error(`the column ${node.element.name} does not have a value for every row`);
  return (start, end) => {
    const rows = { groupStart: 0, groupRows: Number(group.num_rows), selectStart: start, selectEnd: end };
    const pages = chunks.map(({ view, ancestry, metadata: { type, codec, path_in_schema: pathInSchema } }) => {
      const { element } = ancestry.at(-1)!;
      const decoder = { type, codec, pathInSchema, element, schemaPath: ancestry, parsers, compressors, utf8: false };
      return readColumn({ view, offset: 0 }, rows, decoder);
    });
    if (chunks[0] && isFlatColumn(chunks[0].ancestry)) {
      const { data, skipped } = pages[0]!;
      const values = flatten(data);
      if (skipped + values.length < end) throw short();
      return values.length === end - start ? values : values.slice(start - skipped, end - skipped);
    }
    if (pages.some(({ skipped, numRows = 0 }) => skipped + numRows < end)) throw short();
    return assembleColumn(
      node,
      new Map(chunks.map(({ index }, at) => [String(index), pages[at]!])),
      parsers,
      start,
      end,
    );
  };
}
