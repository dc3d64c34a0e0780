// Whether new Parquet files go with those in a folder. Other programs read all by one file's types, so none may differ.

import { oneLine } from "@heddle/base";
import { parseType, nameOf as wordOf } from "../../schema/types.js";
import { isStruct } from "../../values/struct.js";
import { type ParquetSchema, type ParquetType, typeOf } from "./schema.js";

/** As `ParquetType`, but a column of nothing but nulls is null, and one may be of a type that cannot be written. */
export type StoredType = null | string | readonly StoredType[] | ReadonlyMap<StoredType, StoredType> | StoredSchema;

interface StoredSchema {
  readonly [name: string]: StoredType;
}

export interface ParquetShape {
  readonly path: string;
  readonly schema: StoredSchema;
  /** The columns whose folders are strings to a reader, since the file notes no type for them. */
  readonly untyped: readonly string[];
}

const UNWRITABLE = /^unwritable$/;
const FAMILIES = [/^(?:u?int\d|float|double|decimal|time(?!stamp))/, /^(?:date|timestamp)/, /^(?:string|uuid)/];
/** The types that are inferred from values. */
const INFERRED = /^(?:double|int64|string|timestamp(?:\(9\))?|decimal\((?:38|76),\d+\))$/;

/** A type's name, and what it holds. It serves for specimens too, which have the shape of their types. */
function partsOf(type: unknown): [kind: string | undefined, parts: Map<string, unknown>] {
  if (Array.isArray(type)) return ["a list", new Map([["element", type[0]]])];
  if (isStruct(type)) return ["a struct", new Map(Object.entries(type))];
  if (!(type instanceof Map)) return [undefined, new Map()];
  const [[key, value] = []] = type;
  return ["a map", new Map(Object.entries({ key, value }))];
}

function assemble(kind: string, parts: readonly (readonly [string, StoredType])[]): StoredType {
  const [first = null, second = null] = parts.map(([, part]) => part);
  return kind === "a struct" ? Object.fromEntries(parts) : kind === "a list" ? [first] : new Map([[first, second]]);
}

/** Pairs the parts of two of one kind, in the order of the first, and lets `settle` choose between any others. */
function zip(a: unknown, b: unknown, settle: (a: never, b: never) => StoredType | undefined): StoredType | undefined {
  const [[kind, ours], [otherKind, theirs]] = [partsOf(a), partsOf(b)];
  if (!kind || kind !== otherKind) return settle(a as never, b as never);
  const names = [...new Set([...ours.keys(), ...theirs.keys()])];
  const parts = names.map((name) => [name, zip(ours.get(name), theirs.get(name), settle)] as const);
  return assemble(
    kind,
    parts.filter((part): part is [string, StoredType] => part[1] !== undefined),
  );
}

/** Where the files disagree already, the last has its way. */
const tableOf = (beside: readonly ParquetShape[]): StoredSchema =>
  beside.reduce<unknown>((all, { schema }) => zip(all, schema, (a, b) => b ?? a ?? null), {}) as StoredSchema;

/** A table's type as one that can be written, if it can. */
function writable(type: StoredType): StoredType | undefined {
  const [kind, parts] = partsOf(type);
  if (!kind) return UNWRITABLE.test(String(type)) ? undefined : (type ?? "string");
  const inner = [...parts].map(([name, part]) => [name, writable(part as StoredType)] as [string, StoredType]);
  return inner.some(([, part]) => part === undefined) ? undefined : assemble(kind, inner);
}

/** The schema for some records: the table's columns, with the table's types where those are for such values. */
export function following(specimen: object, beside: readonly ParquetShape[]): ParquetSchema {
  const settle = (theirs: StoredType | undefined, value: unknown): StoredType | undefined => {
    if (value === undefined || value === null)
      return (theirs === undefined ? undefined : writable(theirs)) ?? (value === null ? "string" : undefined);
    const ours = typeOf(value);
    const isNamed = typeof theirs === "string" && typeof ours === "string";
    const isAlike = isNamed && FAMILIES.some((family) => family.test(theirs) && family.test(ours));
    const takesObject = isStruct(value) && (theirs instanceof Map || theirs === "interval");
    return isAlike || theirs === "json" || takesObject ? writable(theirs) : ours;
  };
  return zip(tableOf(beside), specimen, settle) as ParquetSchema;
}

const nameOf = (type: unknown) => partsOf(type)[0] ?? (UNWRITABLE.test(String(type)) ? type : wordOf(parseType(type)));

/** A schema may say `int32` of a column that is `int16` there, or leave out that a timestamp has no zone. */
function plainNameOf(type: unknown): unknown {
  if (typeof type !== "string" || UNWRITABLE.test(type)) return nameOf(type);
  return /^(?:u?int\d|uuid)/.test(type) ? parseType(type).kind : type.replace("_ntz", "");
}

/** The first column on which they differ, and how. */
function clashOf(theirs: unknown, ours: unknown, column: readonly string[]): string | undefined {
  if (theirs === null || theirs === undefined) return undefined;
  if (![nameOf(theirs), plainNameOf(theirs)].includes(nameOf(ours)))
    return `the column ${column.join(".")} is ${nameOf(theirs)} there, and ${nameOf(ours)} in the new files`;
  const [[, known], [, parts]] = [partsOf(theirs), partsOf(ours)];
  const byLowerCase = new Map([...known.keys()].map((name) => [name.toLowerCase(), name]));
  for (const [name, part] of parts) {
    const twin = known.has(name) ? undefined : byLowerCase.get(name.toLowerCase());
    const clash =
      twin === undefined
        ? clashOf(known.get(name), part, [...column, name])
        : `the column ${[...column, twin].join(".")} is spelt ${name} in the new files`;
    if (clash) return clash;
  }
  return undefined;
}

/**
 * Tells which columns must not keep their types, but have them inferred, since the table has others. An append follows
 * the table in any case. Partitions that replace others need only go with those whose types were inferred.
 */
export function overruledBy(beside: readonly ParquetShape[], isAppend: boolean) {
  const table = tableOf(beside);
  return (name: string, ours: ParquetType): boolean => {
    const theirs = Object.hasOwn(table, name) ? table[name] : null;
    const differs = nameOf(theirs ?? ours) !== nameOf(ours) || clashOf(theirs, ours, []) !== undefined;
    return differs && (isAppend || typeof theirs !== "string" || INFERRED.test(theirs));
  };
}

export function parquetConflict(
  { schema, fields }: { readonly schema: ParquetSchema; readonly fields: readonly string[] },
  beside: readonly ParquetShape[],
): string | undefined {
  const table = tableOf(beside);
  const clash = clashOf(table, schema, []);
  if (clash) return `${oneLine(clash)}. Convert it with map(), or pass the table's types as schema.`;
  if (beside.length === 0 || fields.some((name) => Object.hasOwn(table, name))) return undefined;
  return `the records have none of the columns of ${beside[0]?.path}. Save them to another path.`;
}
