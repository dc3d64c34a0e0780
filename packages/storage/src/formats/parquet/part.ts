import { folderColumns } from "../../stores/partition-folders.js";
import { endOf } from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import type { InputFile } from "../input/input-file.js";
import type { ColumnType, Struct } from "./column-type.js";
import { footerOf, type ReadSettings, type StoredColumn, selectColumns } from "./footer.js";
import type { RowGroup } from "./row-group.js";

export interface ParquetSplit extends FileSplit {
  /** The dataset's schema, where the file's own is another. */
  readonly schema?: Struct;
  /** The columns that are known to come from the file's folders, since it does not hold them itself. */
  readonly folders?: readonly string[];
}

/** What a split has of a file. */
export interface Part {
  /** Those whose middle is in the split. */
  readonly groups: readonly RowGroup[];
  /** The fields of each record, in order. */
  readonly types: ReadonlyMap<string, ColumnType>;
  readonly stored: ReadonlyMap<string, StoredColumn>;
  /** What a field is in every row, if it is not stored. */
  constantOf(name: string): string | null;
}

export async function partOf(file: InputFile, split: ParquetSplit, settings: ReadSettings): Promise<Part> {
  const { groups: all, stored, columns, names } = await footerOf(file, settings);
  const groups = all.filter(({ middle }) => middle >= split.start && middle < endOf(split));
  // A file without rows need not have the columns.
  const target = split.schema ?? selectColumns(columns, groups.length > 0 ? settings.columns : [], file.path, names);
  const folders = folderColumns(file.path);
  return { groups, types: new Map(target.fields), stored, constantOf: (name) => folders.get(name) ?? null };
}
