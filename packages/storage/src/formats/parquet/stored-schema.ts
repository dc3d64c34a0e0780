// A file's schema, in the words that a save takes.
import type { SchemaElement, SchemaTree } from "hyparquet";
import type { InputFile } from "../input/input-file.js";
import type { ParquetShape, StoredType } from "./appending.js";
import type { ColumnType } from "./column-type.js";
import { footerOf } from "./footer.js";
import { fetchFooter, parseFooter } from "./metadata.js";

const leavesOf = ({ element, children }: SchemaTree): SchemaElement[] =>
  children.length === 0 ? [element] : children.flatMap(leavesOf);

/** Takes a leaf for each primitive in the type, since a reader's types leave out how values are stored. */
function wordsFor(type: ColumnType, leaves: SchemaElement[]): StoredType {
  if (type.kind === "list") return [wordsFor(type.element, leaves)];
  if (type.kind === "map") return new Map([[wordsFor(type.key, leaves), wordsFor(type.value, leaves)]]);
  if (type.kind === "struct") return Object.fromEntries(type.fields.map(([name, of]) => [name, wordsFor(of, leaves)]));
  const { type: physical, logical_type: logical, converted_type: converted } = leaves.shift() ?? {};
  if (type.kind === "null") return null;
  if (type.kind === "decimal") return `decimal(${type.precision},${type.scale})`;
  if (type.kind === "double" && physical === "FLOAT") return "float";
  if (type.kind !== "timestamp") return type.kind;
  if (physical === "INT32") return "date";
  const unit = logical?.type === "TIMESTAMP" ? logical.unit : converted?.replace("TIMESTAMP_", "");
  return unit === "MILLIS" ? "timestamp(3)" : unit === "NANOS" ? "timestamp(9)" : "timestamp";
}

export async function storedSchemaOf(file: InputFile): Promise<ParquetShape | undefined> {
  const { groups, stored } = await footerOf(file, {});
  if (groups.length === 0) return undefined;
  // Parsed again, since a reader takes the annotations off.
  const { children } = parseFooter(await fetchFooter(file)).root;
  const columns = [...stored].map(([name, { field }], at) => [name, wordsFor(field.type, leavesOf(children[at]!))]);
  return { path: file.path, schema: Object.fromEntries(columns) };
}
