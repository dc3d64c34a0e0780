// A row group's columns as they are stored: fetched, cut into pages, and held to their checksums.
import { crc32 } from "node:zlib";
import type { Encoding, PageType } from "hyparquet";
import { Encodings, PageTypes } from "hyparquet/src/constants.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import type { InputFile } from "../input/input-file.js";
import type { Leaf, StoredColumn } from "./footer.js";
import { type Range, readRanges } from "./ranges.js";
import type { ChunkMetadata, RowGroup } from "./row-group.js";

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
  readonly metadata: ChunkMetadata;
  readonly view: DataView;
  readonly pages: readonly Page[];
}

const isSize = (value: unknown) => Number.isInteger(value) && (value as number) >= 0;

function damaged(ancestry: Leaf["ancestry"], at: number, how: string): Error {
  const names = ancestry.slice(1).map(({ element }) => element.name);
  return new Error(`the page of ${names.join(".")} at byte ${at} ${how}`);
}

/** The numbers of the fields are those of PageHeader in parquet.thrift. */
function chunkOf({ index, ancestry }: Leaf, metadata: ChunkMetadata, bytes: Uint8Array): Chunk {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const pages: Page[] = [];
  for (const reader = { view, offset: 0 }; reader.offset < view.byteLength - 1; ) {
    const at = metadata.start + reader.offset;
    const header = deserializeTCompactProtocol(reader);
    const { field_2: size, field_3: length, field_4: crc } = header;
    const type = PageTypes[header.field_1];
    const second = type === "DATA_PAGE_V2" ? header.field_8 : undefined;
    const details = second ?? (type === "DICTIONARY_PAGE" ? header.field_7 : header.field_5);
    const [count, levelBytes] = [details?.field_1 ?? 0, second ? second.field_5 + second.field_6 : 0];
    if (![size, length, count, levelBytes].every(isSize) || levelBytes > Math.min(size, length))
      throw damaged(ancestry, at, "has no size");
    if (length > view.byteLength - reader.offset) throw damaged(ancestry, at, "is cut short");
    const stored = new Uint8Array(view.buffer, view.byteOffset + reader.offset, length);
    if (crc !== undefined && crc32(stored) !== crc >>> 0) throw damaged(ancestry, at, "does not match its checksum");
    const encoding = Encodings[second ? second.field_4 : details?.field_2];
    const isCompressed = metadata.codec !== "UNCOMPRESSED" && second?.field_7 !== false && size > levelBytes;
    pages.push({ type, encoding, count, stored, size, levelBytes, isCompressed });
    reader.offset += length;
  }
  return { index, ancestry, metadata, view, pages };
}

/** The chunks of each column, in the memory that `allocate` gives. */
export async function fetchChunks(
  file: InputFile,
  group: RowGroup,
  columns: readonly StoredColumn[],
  allocate?: (size: number) => Uint8Array,
): Promise<Chunk[][]> {
  const all = columns.flatMap(({ leaves }) => leaves.map(({ index }) => group.chunk(index)));
  if (all.some((chunk) => !chunk || chunk.isInAnotherFile))
    throw new Error("a column is encrypted, or in another file");
  const ranges = all.map((chunk): Range => [chunk!.start, chunk!.end]);
  const fetched = await readRanges(file, ranges, allocate);
  let next = 0;
  return columns.map(({ leaves }) => leaves.map((leaf) => chunkOf(leaf, all[next]!, fetched[next++]!)));
}

export const tooShort = (column: string): Error =>
  new Error(`the column ${column} does not have a value for every row`);
