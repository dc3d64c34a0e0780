// A schema's words, checked and taken apart into plain data.

import { excerpt, invalid, nearest, oneLine } from "@heddle/base";
import { isStruct } from "../values/struct.js";
import type { ColumnType, Refined, Schema } from "./schema.js";

const PLAIN = ["boolean", "int32", "int64", "float", "double", "string", "json", "bytes", "date"] as const;
/** The plain kind whose values each of these words has. */
const REFINED = {
  ...{ int8: "int32", int16: "int32", uint8: "int32", uint16: "int32", uint32: "int32", uint64: "int64" },
  ...{ time: "int64", "time(3)": "int32", "time(9)": "int64" },
  ...{ time_utc: "int64", "time_utc(3)": "int32", "time_utc(9)": "int64" },
  ...{ uuid: "string", interval: "json" },
} as const satisfies Record<keyof Refined, (typeof PLAIN)[number]>;
const MOST_DIGITS = 76;
const MOST_NESTING = 64;

/** What other systems call these types. */
const SYNONYMS: Readonly<Record<string, string>> = {
  ...{ bool: "boolean", int: "int32", integer: "int32", long: "int64", bigint: "int64", number: "double" },
  ...{ real: "float", float32: "float", float64: "double", decimal: "decimal(10,2)", numeric: "decimal(10,2)" },
  ...{ text: "string", varchar: "string", binary: "bytes", blob: "bytes", datetime: "timestamp" },
};

export type Scalar = {
  readonly required: boolean;
} /** `refined` is its word, if that is one such as `uint8` or `uuid`. */ & (
  | { readonly kind: (typeof PLAIN)[number]; readonly refined?: keyof Refined }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number }
  /** `digits` is how many may follow the second's point. */
  | { readonly kind: "timestamp"; readonly digits: 3 | 6 | 9; readonly isZoneless?: true }
);

export interface Field {
  readonly name: string;
  readonly type: Type;
}

/** No word says that one is `required`, but a table may. */
export type Nested = { readonly required: boolean } & (
  | { readonly kind: "list"; readonly element: Type }
  | { readonly kind: "map"; readonly key: Type; readonly value: Type }
  | { readonly kind: "struct"; readonly fields: readonly Field[] }
);

export type Type = Scalar | Nested;

export const isScalar = (type: Type): type is Scalar => !["list", "map", "struct"].includes(type.kind);

const isPlainObject = (value: unknown): value is object =>
  isStruct(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;

const wrong = (path: readonly string[], problem: string) =>
  invalid(`In the schema, ${oneLine(path.join("."))} ${problem}`);

function scalarOf(written: string, path: readonly string[]): Scalar {
  const required = written.endsWith("!");
  const word = required ? written.slice(0, -1) : written;
  const kind = PLAIN.find((each) => each === word);
  if (kind) return { kind, required };
  const refined = word as keyof Refined;
  if (Object.hasOwn(REFINED, word)) return { kind: REFINED[refined], refined, required };
  const [time, zoneless, digits = 6] = /^timestamp(_ntz)?(?:\(([369])\))?$/.exec(word) ?? [];
  if (time)
    return { kind: "timestamp", digits: Number(digits) as 3 | 6 | 9, required, ...(zoneless && { isZoneless: true }) };
  const [precision, scale] = /^decimal\((\d+), ?(\d+)\)$/.exec(word)?.slice(1).map(Number) ?? [];
  if (precision !== undefined && scale !== undefined) {
    if (precision >= 1 && precision <= MOST_DIGITS && scale <= precision)
      return { kind: "decimal", precision, scale, required };
    const rule = `A decimal has from 1 to ${MOST_DIGITS} digits, and its second number says how many of them follow the point.`;
    throw wrong(path, `is ${excerpt(written)}. ${rule}`);
  }
  const words = [...PLAIN, "decimal(10,2)", "timestamp", "timestamp(3)", "timestamp(9)"];
  const lower = word.toLowerCase();
  const meant = Object.hasOwn(SYNONYMS, lower) ? SYNONYMS[lower] : nearest(lower, [...words, ...Object.keys(REFINED)]);
  const choice = `Use one of ${words.join(", ")}, with a ! after it to forbid null.`;
  throw wrong(path, `is ${excerpt(written)}. ${meant ? `Did you mean "${meant}"? ` : ""}${choice}`);
}

const fieldsIn = (struct: object, path: readonly string[]): Field[] =>
  Object.entries(struct).map(([name, type]) => ({ name, type: parseType(type, [...path, name]) }));

/** `path` leads to the type from its schema, for errors. */
export function parseType(type: unknown, path: readonly string[] = ["a type"]): Type {
  if (path.length > MOST_NESTING + 1) throw wrong(path, `is nested over ${MOST_NESTING} deep.`);
  if (typeof type === "string") return scalarOf(type, path);
  if (Array.isArray(type) && type.length === 1)
    return { kind: "list", element: parseType(type[0], [...path, "element"]), required: false };
  if (type instanceof Map && type.size === 1) {
    const [[key, value] = []] = type;
    const parts = { key: parseType(key, [...path, "key"]), value: parseType(value, [...path, "value"]) };
    return { kind: "map", ...parts, required: false };
  }
  if (isPlainObject(type) && Object.keys(type).length > 0)
    return { kind: "struct", fields: fieldsIn(type, path), required: false };
  throw wrong(
    path,
    `is ${excerpt(type)}. Use a word such as "int64"; or [type], { field: type } or a Map of one entry.`,
  );
}

export function parseSchema(schema: unknown): Field[] {
  if (isPlainObject(schema) && Object.keys(schema).length > 0) return fieldsIn(schema, []);
  const hint = "~standard" in Object(schema) ? " A validator, such as zod's, goes in the parse option." : "";
  throw invalid(`schema must be such as { id: "int64" }, not ${hint ? "a validator" : excerpt(schema)}.${hint}`);
}

/** A type as people write it. */
export function writtenType(type: Type): ColumnType {
  if (type.kind === "list") return [writtenType(type.element)];
  if (type.kind === "map") return new Map([[writtenType(type.key), writtenType(type.value)]]);
  if (type.kind === "struct") return writtenSchema(type.fields);
  return `${nameOf(type)}${type.required ? "!" : ""}` as ColumnType;
}

export const writtenSchema = (fields: readonly Field[]): Schema =>
  Object.fromEntries(fields.map(({ name, type }) => [name, writtenType(type)]));

/** For messages: a scalar's word without its `!`, or else `list`, `map` or `struct`. */
export function nameOf(type: Type): string {
  if (type.kind === "decimal") return `decimal(${type.precision},${type.scale})`;
  if (type.kind !== "timestamp") return ("refined" in type && type.refined) || type.kind;
  return `timestamp${type.isZoneless ? "_ntz" : ""}${type.digits === 6 ? "" : `(${type.digits})`}`;
}

/** The least and the greatest value of a type whose kind is `int32` or `int64`. */
export function rangeOf(type: Type): readonly [least: bigint, greatest: bigint] {
  const word = nameOf(type);
  const digits = Number(/\d+/.exec(word)?.[0] ?? 6);
  if (word.startsWith("time")) return [0n, 86_400n * 10n ** BigInt(digits)];
  const count = 2n ** BigInt(digits);
  return word.startsWith("u") ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
}
