import { folderValueOf } from "../../schema/column.js";
import { Misfit } from "../../schema/misfit.js";
import { requireColumn } from "../../schema/names.js";
import { dateAt, nanosOf } from "../../values/timestamp.js";
import { endOf } from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import type { InputFile } from "../input/input-file.js";
import type { ColumnType, Struct } from "./column-type.js";
import { targetOf } from "./fitting.js";
import type { Noted } from "./folder-note.js";
import { FolderTypes, notedValueOf } from "./folder-types.js";
import { type Footer, foldersOf, footerOf, type ReadSettings, type StoredColumn, selectColumns } from "./footer.js";
import type { RowGroup } from "./row-group.js";

export interface ParquetSplit extends FileSplit {
  /** The dataset's schema, where the file's own is another. */
  readonly schema?: Struct;
  /** The columns that are known to come from the file's folders, since it does not hold them itself. */
  readonly folders?: readonly string[];
  /** The types of the dataset's folders. Without them, the file's own note holds. */
  readonly noted?: Noted;
}

/** What a split has of a file. */
export interface Part {
  /** Those whose middle is in the split. */
  readonly groups: readonly RowGroup[];
  /** The fields of each record, in order. */
  readonly types: ReadonlyMap<string, ColumnType>;
  readonly stored: ReadonlyMap<string, StoredColumn>;
  /** The value in every row of a field that is not stored. With a schema, it is a folder's text. */
  constantOf(name: string): unknown;
  /** The stored columns whose values are still to be given a schema's type. */
  readonly converted: ReadonlySet<string>;
  /** The fields that may make a row bad. They are read whether they are needed or not. */
  readonly checked: ReadonlySet<string>;
}

/** A field's value in every row of a file whose folders have `text` for it, or a `Misfit`. */
export function constantIn(text: string | null, name: string, { fields }: ReadSettings, noted?: Noted): unknown {
  const type = noted?.get(name);
  if (type) return notedValueOf(type, text);
  const field = fields?.find((each) => each.name === name);
  return field ? folderValueOf(field, text) : text;
}

/** Makes a field's value for each row. No two rows share a date or bytes, which a function may change. */
export function makerOf({ constantOf }: Pick<Part, "constantOf">, name: string): () => unknown {
  const value = constantOf(name);
  if (value instanceof Uint8Array) return () => value.slice();
  return value instanceof Date ? () => dateAt(value.getTime(), nanosOf(value)) : () => value;
}

function mayBeNull(
  { node, leaves, field }: StoredColumn,
  groups: readonly RowGroup[],
  settings: ReadSettings,
): boolean {
  const { kind } = field.type;
  if (kind === "json" || (kind === "timestamp" && settings.dateOverflow === "null")) return true;
  return (
    node.element.repetition_type !== "REQUIRED" && groups.some((group) => group.chunk(leaves[0]!.index)?.nulls !== 0)
  );
}

/** How a file's columns become a schema's. */
export function fitted(path: string, footer: Footer, settings: ReadSettings) {
  const [{ fields = [] }, folders] = [settings, foldersOf(path, settings)];
  const [types, converted, checked] = [new Map<string, ColumnType>(), new Set<string>(), new Set<string>()];
  for (const field of fields) {
    const { name, type, spelling } = field;
    const column = footer.stored.get(name);
    if (!column && !folders.has(name) && footer.groups.length > 0) requireColumn(field, path, footer.names);
    const target = column && targetOf(type, column.field.type, { path, name, spelling });
    types.set(name, target ?? column?.field.type ?? { kind: "string" });
    if (column && !target) converted.add(name);
    const mayBeBad = column
      ? !target || (type.required && mayBeNull(column, footer.groups, settings))
      : folderValueOf(field, folders.get(name) ?? null) instanceof Misfit;
    if (mayBeBad) checked.add(name);
  }
  return { types, converted, checked };
}

export const ownGroups = (groups: readonly RowGroup[], split: FileSplit): RowGroup[] =>
  groups.filter(({ middle }) => middle >= split.start && middle < endOf(split));

export async function partOf(file: InputFile, split: ParquetSplit, settings: ReadSettings): Promise<Part> {
  const footer = await footerOf(file, settings);
  const { groups: all, stored, columns, names } = footer;
  const groups = ownGroups(all, split);
  const folders = foldersOf(file.path, settings);
  const textOf = (name: string) => folders.get(name) ?? null;
  if (settings.fields) return { groups, stored, constantOf: textOf, ...fitted(file.path, footer, settings) };
  // A file without rows need not have the columns.
  const target = split.schema ?? selectColumns(columns, groups.length > 0 ? settings.columns : [], file.path, names);
  const noted =
    split.noted ?? (footer.noted.size > 0 ? new FolderTypes(settings).add(file.path, footer).settled() : undefined);
  const constantOf = (name: string) => constantIn(textOf(name), name, {}, noted);
  return { groups, stored, constantOf, types: new Map(target.fields), converted: new Set(), checked: new Set() };
}
