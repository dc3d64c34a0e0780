import type { InputFile } from "../input/input-file.js";
import type { ParquetShape, StoredType } from "./appending.js";
import type { ColumnType } from "./column-type.js";
import { footerOf } from "./footer.js";

function wordsFor(type: ColumnType): StoredType {
  if (type.kind === "list") return [wordsFor(type.element)];
  if (type.kind === "map") return new Map([[wordsFor(type.key), wordsFor(type.value)]]);
  if (type.kind === "struct") return Object.fromEntries(type.fields.map(([name, of]) => [name, wordsFor(of)]));
  return type.kind === "null" ? null : (type.word ?? (type.kind === "json" ? "json" : "unwritable"));
}

export async function storedSchemaOf(file: InputFile): Promise<ParquetShape | undefined> {
  const { groups, stored, columns, noted } = await footerOf(file, {});
  if (groups.length === 0) return undefined;
  const schema = Object.fromEntries(Array.from(stored, ([name, { field }]) => [name, wordsFor(field.type)]));
  const untyped = columns.fields.flatMap(([name, { kind }]) =>
    kind === "null" || stored.has(name) || noted.has(name) ? [] : name,
  );
  return { path: file.path, schema, untyped };
}
