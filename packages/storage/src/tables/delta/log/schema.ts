// A table's `schemaString`, and the columns that it comes to.

import { HeddleError } from "@heddle/base";
import { reasonOf } from "../../../messages.js";
import { type Field, isScalar, nameOf, parseType, type Scalar, type Type } from "../../../schema/types.js";
import { damaged, type Metadata, type Protocol } from "./actions.js";
import { mapsColumns, unsupported } from "./features.js";

export type DeltaType =
  | string
  | DeltaStruct
  | { readonly type: "array"; readonly elementType: DeltaType; readonly containsNull: boolean }
  | {
      readonly type: "map";
      readonly keyType: DeltaType;
      readonly valueType: DeltaType;
      readonly valueContainsNull: boolean;
    }
  | { readonly type: "udt"; readonly sqlType: DeltaType };

export interface DeltaStruct {
  readonly type: "struct";
  readonly fields: readonly DeltaField[];
}

export interface DeltaField {
  readonly name: string;
  readonly type: DeltaType;
  readonly nullable: boolean;
  readonly metadata?: Readonly<Record<string, unknown>>;
}

/** Every field of a struct in its type is one too. */
export interface Column extends Field {
  /** Its name in files, statistics and partition values. */
  readonly stored: string;
  readonly id?: number;
}

export interface PartitionColumn extends Column {
  readonly type: Scalar;
}

/** What it takes to read or write a table's files. It is plain data. */
export interface Layout {
  readonly columns: readonly Column[];
  readonly partitionBy: readonly PartitionColumn[];
  /** How a column is found in a file. */
  readonly mapping: "none" | "name" | "id";
}

export const PHYSICAL_NAME = "delta.columnMapping.physicalName";
export const COLUMN_ID = "delta.columnMapping.id";

/** Heddle's word for each of Delta's, besides decimals. A void column is never stored, and so is null in any type. */
export const WORDS: Readonly<Record<string, string>> = {
  ...{ string: "string", boolean: "boolean", binary: "bytes", float: "float", double: "double" },
  ...{ byte: "int8", short: "int16", integer: "int32", long: "int64" },
  ...{ date: "date", timestamp: "timestamp", timestamp_ntz: "timestamp_ntz", void: "string" },
};

export const columnsIn = (struct: Extract<Type, { kind: "struct" }>) => struct.fields as readonly Column[];

/** The types that are directly inside one. */
export function partsOf(type: DeltaType): DeltaType[] {
  if (typeof type === "string") return [];
  if (type.type === "struct") return type.fields.map((field) => field.type);
  return type.type === "map" ? [type.keyType, type.valueType] : [type.type === "udt" ? type.sqlType : type.elementType];
}

/** A type, and all those in it at any depth. */
export const typesIn = (type: DeltaType): DeltaType[] => [type, ...partsOf(type).flatMap(typesIn)];

export const fieldsIn = (type: DeltaType): DeltaField[] =>
  typesIn(type).flatMap((each) => (typeof each !== "string" && each.type === "struct" ? each.fields : []));

export function columnsOf(table: string, { fields }: DeltaStruct, mapping: Layout["mapping"]): Column[] {
  function typeOf(type: DeltaType, nullable: boolean): Type {
    const required = nullable === false;
    if (typeof type === "string") {
      const word = Object.hasOwn(WORDS, type) ? WORDS[type] : /^decimal\(\d+, ?\d+\)$/.exec(type)?.[0];
      if (word) return { ...parseType(word), required };
    } else if (type.type === "struct") return { kind: "struct", fields: columnsOf(table, type, mapping), required };
    else if (type.type === "array")
      return { kind: "list", element: typeOf(type.elementType, type.containsNull), required };
    else if (type.type === "udt") return typeOf(type.sqlType, nullable);
    else if (type.type === "map")
      return {
        kind: "map",
        key: typeOf(type.keyType, true),
        value: typeOf(type.valueType, type.valueContainsNull),
        required,
      };
    throw unsupported(table, `has a column of the type ${JSON.stringify(Object(type).type ?? type)}`, "read");
  }
  return fields.map(({ name, type, nullable, metadata }) => {
    if (mapping === "none") return { name, type: typeOf(type, nullable), stored: name };
    const [stored, id] = [metadata?.[PHYSICAL_NAME], metadata?.[COLUMN_ID]];
    if (typeof stored !== "string" || typeof id !== "number") throw new Error(`${name} has no physical name and id`);
    return { name, type: typeOf(type, nullable), stored, id };
  });
}

export function layoutOf(table: string, protocol: Protocol, metadata: Metadata): Layout {
  const mode = (mapsColumns(protocol) && metadata.configuration?.["delta.columnMapping.mode"]) || "none";
  const mapping = (["none", "name", "id"] as const).find((each) => each === mode.toLowerCase());
  if (!mapping) throw unsupported(table, `maps its columns by ${JSON.stringify(mode)}`, "read");
  try {
    const columns = columnsOf(table, JSON.parse(metadata.schemaString), mapping);
    const partitionBy = (metadata.partitionColumns ?? []).map((name) => {
      const column = columns.find((each) => each.name.toLowerCase() === name.toLowerCase());
      if (column && isScalar(column.type)) return column as PartitionColumn;
      throw new Error(`it is partitioned by ${name}, which is no column of single values`);
    });
    return { columns, partitionBy, mapping };
  } catch (cause) {
    if (cause instanceof HeddleError && cause.code === "UNSUPPORTED_FEATURE") throw cause;
    throw damaged(`The log of ${table}`, `its schema cannot be read (${reasonOf(cause)})`, cause);
  }
}

/**
 * Whether rows that were written as `older` are rows of `newer` just as they are: it has each of their columns in the
 * same place and type, and asks for no value that they may lack.
 */
export function extendsLayout(newer: Layout, older: Layout): boolean {
  const holdsAll = (ours: readonly Column[], theirs: readonly Column[]) => {
    const earlier = new Map(theirs.map((column) => [column.name, column]));
    const holdsOne = ({ name, stored, id, type }: Column) => {
      const old = earlier.get(name);
      return old
        ? earlier.delete(name) && old.stored === stored && old.id === id && holds(type, old.type)
        : !type.required;
    };
    return ours.every(holdsOne) && earlier.size === 0;
  };
  const holds = (type: Type, old: Type): boolean => {
    if (type.required && !old.required) return false;
    if (type.kind === "struct" && old.kind === "struct") return holdsAll(columnsIn(type), columnsIn(old));
    if (type.kind === "list" && old.kind === "list") return holds(type.element, old.element);
    if (type.kind === "map" && old.kind === "map") return holds(type.key, old.key) && holds(type.value, old.value);
    return nameOf(type) === nameOf(old);
  };
  const partitionsOf = ({ partitionBy }: Layout) => JSON.stringify(partitionBy.map(({ name }) => name));
  return partitionsOf(newer) === partitionsOf(older) && holdsAll(newer.columns, older.columns);
}
