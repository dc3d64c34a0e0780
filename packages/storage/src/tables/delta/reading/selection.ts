// The fields of a reader's records: which of the table's columns each is, and how files are searched for it.
import type { SchemaElement } from "hyparquet";
import { type ColumnType, signatureOf } from "../../../formats/parquet/column-type.js";
import type { View } from "../../../formats/parquet/fields.js";
import { targetOf } from "../../../formats/parquet/fitting.js";
import type { ReadSettings } from "../../../formats/parquet/footer.js";
import type { Part } from "../../../formats/parquet/part.js";
import { columnNotFound, matchColumns } from "../../../schema/names.js";
import { nameOf, type Type } from "../../../schema/types.js";
import { type Column, columnsIn, type Layout, type PartitionColumn } from "../log/schema.js";

export interface Selection extends Pick<Part, "types" | "converted" | "checked"> {
  /** By the name of the field. */
  readonly columns: ReadonlyMap<string, Column>;
  /** Those of them whose values are in the log. */
  readonly partitions: ReadonlyMap<string, PartitionColumn>;
  readonly view: View;
}

/** What a stored value is read as. */
function readTypeOf(type: Type, table: string): ColumnType {
  const of = (part: Type) => readTypeOf(part, table);
  if (type.kind === "list") return { kind: "list", element: of(type.element) };
  if (type.kind === "map") return { kind: "map", key: of(type.key), value: of(type.value) };
  if (type.kind === "struct") return { kind: "struct", fields: type.fields.map(({ name, type }) => [name, of(type)]) };
  const word = nameOf(type);
  if (type.kind === "decimal") return { kind: "decimal", precision: type.precision, scale: type.scale, word };
  if (type.kind === "float" || type.kind === "double") return { kind: "double", file: table, word };
  return { kind: type.kind === "date" ? "timestamp" : type.kind, word };
}

function viewOfType(type: Type, mapping: Layout["mapping"]): View {
  if (type.kind === "list") return viewOfType(type.element, mapping);
  if (type.kind === "struct") return viewOf(new Map(columnsIn(type).map((column) => [column.name, column])), mapping);
  const fields = () => [];
  if (type.kind === "map")
    return { fields, key: viewOfType(type.key, mapping), value: viewOfType(type.value, mapping) };
  return { fields, isText: type.kind === "string" ? true : type.kind === "bytes" ? false : undefined };
}

/** Under a mapping, a column's own name is never tried: in a file, it may be that of one which was dropped. */
function viewOf(columns: ReadonlyMap<string, Column>, mapping: Layout["mapping"]): View {
  const seen = new Map(
    Array.from(columns, ([name, { stored, id, type }]) => [
      mapping === "id" ? id : stored.toLowerCase(),
      { name, stored, view: viewOfType(type, mapping) },
    ]),
  );
  return {
    fields(elements: readonly SchemaElement[]) {
      if (mapping === "id" && elements.every(({ field_id: id }) => id === undefined))
        throw new Error("the table finds its columns by their ids, and this file has none");
      return elements.map(({ name, field_id: id }) => {
        const found = seen.get(mapping === "id" ? id : name.toLowerCase());
        // Names that differ in case are one, unless the file has both.
        const isOutdone =
          found && mapping !== "id" && found.stored !== name && elements.some((other) => other.name === found.stored);
        return isOutdone ? undefined : found;
      });
    },
  };
}

export function selectionOf(table: string, layout: Layout, { columns: wanted, fields }: ReadSettings): Selection {
  const all = layout.columns.map(({ name }) => name);
  const names = fields?.map(({ name }) => name) ?? wanted ?? all;
  const places = fields ? matchColumns(fields, all, table) : names.map((name) => all.indexOf(name));
  const [columns, partitions, types] = [
    new Map<string, Column>(),
    new Map<string, PartitionColumn>(),
    new Map<string, ColumnType>(),
  ];
  const [converted, checked] = [new Set<string>(), new Set<string>()];
  for (const [at, name] of names.entries()) {
    const [column, field] = [layout.columns[places[at]!], fields?.[at]];
    if (!column) throw columnNotFound(table, name, all);
    const [type, partition] = [
      readTypeOf(column.type, table),
      layout.partitionBy.find((each) => each.name === column.name),
    ];
    columns.set(name, column);
    types.set(name, type);
    if (partition) partitions.set(name, partition);
    if (!field) continue;
    const target = targetOf(field.type, type, { path: table, name, spelling: field.spelling });
    if (!target || signatureOf(target) !== signatureOf(type)) converted.add(name);
    if (!target || (field.type.required && !column.type.required)) checked.add(name);
  }
  const stored = new Map([...columns].filter(([name]) => !partitions.has(name)));
  return { columns, partitions, types, converted, checked, view: viewOf(stored, layout.mapping) };
}
