import type { RowGroup } from "hyparquet";
import { folderColumns } from "../../stores/partition-folders.js";
import type { InputFile } from "../input/input-file.js";
import { openColumn } from "./chunks.js";
import type { Struct } from "./column-type.js";
import { convertersOf, structMaker } from "./fields.js";
import { footerOf, middleOf, type ReadSettings, type StoredColumn, selectColumns, unreadable } from "./footer.js";

const BATCH_ROWS = 1024;
/** A large row group is decoded in pieces of about this many values, so that it need not fit in the heap. */
const PIECE_VALUES = 2 ** 21;
const PIECE_BYTES = 32 * 2 ** 20;
/** Each piece decodes dictionaries and nested columns again. */
const MOST_PIECES = 32;

function piecesOf(group: RowGroup, columns: readonly StoredColumn[]): number {
  let pieces = 0;
  for (const { index } of columns.flatMap(({ leaves }) => leaves)) {
    const { num_values = 0, total_uncompressed_size = 0 } = group.columns[index]?.meta_data ?? {};
    pieces += Math.max(Number(num_values) / PIECE_VALUES, Number(total_uncompressed_size) / PIECE_BYTES);
  }
  return Math.min(Math.max(Math.ceil(pieces), 1), MOST_PIECES);
}

/** The rows of the row groups whose middle is in [start, end), in the file's own schema unless another is given. */
export async function* readRowGroups(
  file: InputFile,
  start: number,
  end: number,
  settings: ReadSettings,
  schema: Struct | undefined,
): AsyncGenerator<object[]> {
  const footer = await footerOf(file, settings);
  const groups = footer.groups.filter((group) => middleOf(group) >= start && middleOf(group) < end);
  if (groups.length === 0) return;
  try {
    const columns = [...footer.stored.values()];
    const places = new Map([...footer.stored.keys()].map((name, at) => [name, at]));
    const folders = folderColumns(file.path);
    const target = schema ?? selectColumns(footer.columns, settings.columns, file.path, footer.names);
    const makeRow = structMaker(
      target,
      convertersOf(new Map(Array.from(footer.stored, ([name, { field }]) => [name, field])), target),
      "data, row",
      (name) => `data[${places.get(name)}][row]`,
      (name) => JSON.stringify(folders.get(name) ?? null),
    );
    for (const group of groups) {
      const readers = await Promise.all(columns.map((column) => openColumn(file, group, column)));
      const rows = Number(group.num_rows);
      const step = Math.ceil(rows / piecesOf(group, columns));
      for (let first = 0; first < rows; first += step) {
        const count = Math.min(step, rows - first);
        const data = readers.map((read) => read(first, first + count));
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
