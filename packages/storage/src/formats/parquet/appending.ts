// Whether new Parquet files go with those in a folder. Other programs read all by one file's types, so none may differ.
import { oneLine } from "@heddle/base";
import { isStruct } from "../output/unwritable.js";
import { type ParquetSchema, typeOf } from "./schema.js";

/** As `ParquetType`, but a column of nothing but nulls is null, and one may be of a type that cannot be written. */
export type StoredType = null | string | readonly StoredType[] | ReadonlyMap<StoredType, StoredType> | StoredSchema;

interface StoredSchema {
  readonly [name: string]: StoredType;
}

export interface ParquetShape {
  readonly path: string;
  readonly schema: StoredSchema;
}

const UNWRITABLE = /^(?:time|interval|geometry)$/;
const FAMILIES = [/^(?:int|float|double|decimal)/, /^(?:date|timestamp)/];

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
const tableOf = (beside: readonly ParquetShape[]) =>
  beside.reduce<unknown>((all, { schema }) => zip(all, schema, (a, b) => b ?? a ?? null), {});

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
    return isAlike || theirs === "json" || (theirs instanceof Map && isStruct(value)) ? writable(theirs) : ours;
  };
  return zip(tableOf(beside), specimen, settle) as ParquetSchema;
}

const nameOf = (type: unknown) =>
  partsOf(type)[0] ?? String(type).replace(" ", "").replace("timestamp(6)", "timestamp");

/** The first column on which they differ, and how. */
function clashOf(theirs: unknown, ours: unknown, column: readonly string[]): string | undefined {
  if (theirs === null || theirs === undefined) return undefined;
  if (nameOf(theirs) !== nameOf(ours))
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

export function parquetConflict(
  { schema, fields }: { readonly schema: ParquetSchema; readonly fields: readonly string[] },
  beside: readonly ParquetShape[],
): string | undefined {
  const table = tableOf(beside) as StoredSchema;
  const clash = clashOf(table, schema, []);
  if (clash) return `${oneLine(clash)}. Convert it with map(), or pass the table's types as schema.`;
  if (beside.length === 0 || fields.some((name) => Object.hasOwn(table, name))) return undefined;
  return `the records have none of the columns of ${beside[0]?.path}. Save them to another path.`;
}
