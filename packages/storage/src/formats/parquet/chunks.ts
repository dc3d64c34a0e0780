// A row group's columns as they are stored: fetched, cut into pages, and held to their checksums.
import { crc32 } from "node:zlib";
import type { ColumnMetaData, Encoding, PageType, RowGroup } from "hyparquet";
import { Encodings, PageTypes } from "hyparquet/src/constants.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import type { InputFile } from "../input/input-file.js";
import type { Leaf, StoredColumn } from "./footer.js";
import { type Range, readRanges } from "./ranges.js";

export interface Page {
  readonly type: PageType | undefined;
  readonly encoding: Encoding | undefined;
  /** Of its values, nulls included. */
  readonly count: number;
  readonly stored: Uint8Array;
  /** Once it is decompressed. */
  readonly size: number;
  /** A page of the second version begins with this many bytes of levels, which are never compressed. */
  readonly levelBytes: number;
  readonly isCompressed: boolean;
}

export interface Chunk extends Leaf {
  readonly metadata: ColumnMetaData;
  readonly view: DataView;
  readonly pages: readonly Page[];
}

const startOf = (metadata: ColumnMetaData) => Number(metadata.dictionary_page_offset || metadata.data_page_offset);
const isSize = (value: unknown) => Number.isInteger(value) && (value as number) >= 0;

/** The numbers of the fields are those of PageHeader in parquet.thrift. */
function pagesOf(view: DataView, metadata: ColumnMetaData): Page[] {
  const pages: Page[] = [];
  for (const reader = { view, offset: 0 }; reader.offset < view.byteLength - 1; ) {
    const at = startOf(metadata) + reader.offset;
    const damaged = (how: string) => new Error(`the page of ${metadata.path_in_schema.join(".")} at byte ${at} ${how}`);
    const header = deserializeTCompactProtocol(reader);
    const { field_2: size, field_3: length, field_4: crc } = header;
    const type = PageTypes[header.field_1];
    const second = type === "DATA_PAGE_V2" ? header.field_8 : undefined;
    const details = second ?? (type === "DICTIONARY_PAGE" ? header.field_7 : header.field_5);
    const [count, levelBytes] = [details?.field_1 ?? 0, second ? second.field_5 + second.field_6 : 0];
    if (![size, length, count, levelBytes].every(isSize) || levelBytes > Math.min(size, length))
      throw damaged("has no size");
    if (length > view.byteLength - reader.offset) throw damaged("is cut short");
    const stored = new Uint8Array(view.buffer, view.byteOffset + reader.offset, length);
    if (crc !== undefined && crc32(stored) !== crc >>> 0) throw damaged("does not match its checksum");
    const encoding = Encodings[second ? second.field_4 : details?.field_2];
    const isCompressed = metadata.codec !== "UNCOMPRESSED" && second?.field_7 !== false && size > levelBytes;
    pages.push({ type, encoding, count, stored, size, levelBytes, isCompressed });
    reader.offset += length;
  }
  return pages;
}

/** The chunks of each column, in the memory that `allocate` gives. */
export async function fetchChunks(
  file: InputFile,
  group: RowGroup,
  columns: readonly StoredColumn[],
  allocate?: (size: number) => Uint8Array,
): Promise<Chunk[][]> {
  const metadataOf = ({ index }: Leaf) => {
    const { meta_data: metadata, file_path: elsewhere } = group.columns[index] ?? {};
    if (!metadata || elsewhere) throw new Error("a column is encrypted, or in another file");
    return metadata;
  };
  const rangeOf = (chunk: ColumnMetaData): Range => [
    startOf(chunk),
    startOf(chunk) + Number(chunk.total_compressed_size),
  ];
  const ranges = columns.flatMap(({ leaves }) => leaves.map(metadataOf).map(rangeOf));
  const fetched = await readRanges(file, ranges, allocate);
  let next = 0;
  return columns.map(({ leaves }) =>
    leaves.map((leaf) => {
      const [{ buffer, byteOffset, length }, metadata] = [fetched[next++]!, metadataOf(leaf)];
      const view = new DataView(buffer, byteOffset, length);
      return { ...leaf, metadata, view, pages: pagesOf(view, metadata) };
    }),
  );
}

export const tooShort = (column: string): Error =>
  new Error(`the column ${column} does not have a value for every row`);
