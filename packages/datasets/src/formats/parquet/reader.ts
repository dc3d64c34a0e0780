import { unzipSync } from "node:zlib";
import {
  type AsyncBuffer,
  cachedAsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type RowGroup,
} from "hyparquet";
import { compressors as portable } from "hyparquet-compressors";
import { DatasetError } from "../../error.js";
import { printable, quote, reasonOf } from "../bad-record.js";
import { type InputFile, readRange } from "../input-file.js";
import { objectLiteral } from "../object-literal.js";
import { folderColumns } from "../partition-folders.js";
import { takeOverConversion } from "./values.js";

const BATCH_ROWS = 1024;
/** A large row group is decoded in pieces of about this many values, so that it need not fit in the heap. */
const PIECE_VALUES = 2 ** 21;
const PIECE_BYTES = 32 * 2 ** 20;
/** Each piece decodes dictionaries and nested columns again. */
const MOST_PIECES = 32;

const compressors = { ...portable, GZIP: (bytes: Uint8Array) => new Uint8Array(unzipSync(bytes)) };

const bufferOf = (file: InputFile): AsyncBuffer => ({
  byteLength: file.size,
  slice: async (start, end = file.size) => (await readRange(file, start, end)).buffer,
});

function unreadable({ path }: InputFile, cause: unknown): DatasetError {
  if (cause instanceof DatasetError) return cause;
  const message = `${path} cannot be read as Parquet (${reasonOf(cause)}). Check that it is a whole, unencrypted Parquet file.`;
  return new DatasetError("CORRUPT_FILE", message, { cause });
}

async function footerOf(file: InputFile): Promise<FileMetaData> {
  try {
    if (file.size < 12) throw new Error(`it has only ${file.size} bytes`);
    return await parquetMetadataAsync(bufferOf(file), { initialFetchSize: 2 ** 16, geoparquet: false });
  } catch (cause) {
    throw unreadable(file, cause);
  }
}

function middleOf({ columns }: RowGroup): number {
  const first = columns[0]?.meta_data;
  const size = columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_compressed_size ?? 0), 0);
  return Math.max(Number(first?.dictionary_page_offset || first?.data_page_offset || 0) + size / 2, 0);
}

export const rowGroupMiddles = async (file: InputFile) => (await footerOf(file)).row_groups.map(middleOf);

function piecesOf({ columns }: RowGroup, names: readonly string[]): number {
  let pieces = 0;
  for (const { meta_data: chunk } of columns) {
    if (!chunk || !names.includes(chunk.path_in_schema[0] ?? "")) continue;
    pieces += Math.max(Number(chunk.num_values) / PIECE_VALUES, Number(chunk.total_uncompressed_size) / PIECE_BYTES);
  }
  return Math.min(Math.max(Math.ceil(pieces), 1), MOST_PIECES);
}

/** The rows of the row groups whose middle is in [start, end). */
export async function* readRowGroups(
  file: InputFile,
  start: number,
  end: number,
  wanted: readonly string[] | undefined,
): AsyncGenerator<object[]> {
  const footer = await footerOf(file);
  const groups = footer.row_groups.filter(
    (group) => group.num_rows > 0 && middleOf(group) >= start && middleOf(group) < end,
  );
  if (groups.length === 0) return;
  try {
    const stored = new Map(parquetSchema(footer).children.map((column) => [column.element.name, column]));
    const folders = folderColumns(file.path);
    const all = [...new Set([...stored.keys(), ...folders.keys()])];
    const missing = wanted?.find((name) => !all.includes(name));
    if (missing !== undefined) {
      const message = `${file.path} has no column ${quote(missing)}. Choose columns from: ${printable(all.join(", "))}.`;
      throw new DatasetError("COLUMN_NOT_FOUND", message);
    }
    const names = wanted ?? all;
    const columns = names.filter((name) => stored.has(name));
    const converters = columns.map((name) => takeOverConversion(stored.get(name)!));
    const row = objectLiteral(names, (index) => {
      const at = columns.indexOf(names[index]!);
      return at < 0 ? JSON.stringify(folders.get(names[index]!)) : `data[${at}][row] ?? null`;
    });
    const makeRow = new Function("data", "row", `return ${row};`);

    for (const group of groups) {
      const metadata = { ...footer, row_groups: [group], num_rows: group.num_rows };
      // Each column's stored bytes are fetched once, and kept while its pieces are decoded.
      const source = { file: cachedAsyncBuffer(bufferOf(file), { minSize: 0 }), useOffsetIndex: false };
      const scan = await parquetScan({ ...source, metadata, columns, compressors, utf8: false });
      const rows = Number(group.num_rows);
      const step = Math.ceil(rows / piecesOf(group, columns));
      for (let rowStart = 0; rowStart < rows; rowStart += step) {
        const count = Math.min(step, rows - rowStart);
        const read = async (column: string, index: number) => {
          const values = await scan.readColumn({ column, rowStart, rowEnd: rowStart + count });
          if (values.length !== count) throw new Error(`the column ${column} does not have a value for every row`);
          const convert = converters[index];
          return convert ? Array.from<unknown, unknown>(values, convert) : values;
        };
        const data = await Promise.all(columns.map(read));
        for (let at = 0; at < count; ) {
          const batch: object[] = [];
          for (const stop = Math.min(at + BATCH_ROWS, count); at < stop; at++) batch.push(makeRow(data, at));
          yield batch;
        }
      }
    }
  } catch (cause) {
    throw unreadable(file, cause);
  }
}
