// What a column holds, as plain data, and the one schema of several files.
import { HeddleError, oneLine } from "@heddle/base";

/** A column of nothing but nulls is of the kind `null`, whatever its writer guessed. */
export type SimpleKind = "null" | "boolean" | "string" | "bytes" | "json" | "timestamp" | "interval" | "geometry";

/** A primitive of one file has the `word` of a schema that says how it is stored, if there is one. */
export type ColumnType = { readonly word?: string } & (
  | { readonly kind: SimpleKind }
  | Numeric
  | { readonly kind: "time"; readonly perSecond: number }
  | { readonly kind: "list"; readonly element: ColumnType }
  | { readonly kind: "map"; readonly key: ColumnType; readonly value: ColumnType }
  | Struct
);

export type Numeric =
  | { readonly kind: "int32" | "int64" }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number }
  /** `file` is one that has it so, for the error of a value that it cannot hold. */
  | { readonly kind: "double"; readonly file: string };

export interface Struct {
  readonly kind: "struct";
  readonly fields: readonly (readonly [name: string, type: ColumnType])[];
}

export interface FileSchema {
  readonly path: string;
  readonly columns: Struct;
}

const INTEGER_DIGITS = { int32: 10, int64: 20 };

const isNumeric = (type: ColumnType): type is Numeric => ["int32", "int64", "decimal", "double"].includes(type.kind);

export const signatureOf = (type: ColumnType): string =>
  JSON.stringify(type, (key, value) => (key === "file" || key === "word" ? undefined : value));

export function schemaConflict(column: string, ours: string, theirs: string, remedy: string): HeddleError {
  const message = `The column ${column} ${ours}, but ${theirs}. ${remedy}`;
  return new HeddleError("SCHEMA_CONFLICT", oneLine(message));
}

/** Why two types have no wider one. */
class Clash {
  constructor(
    readonly column: readonly string[],
    readonly first: string,
    readonly second: string,
  ) {}
}

function widerNumber(a: Numeric, b: Numeric): Numeric {
  if (a.kind === "double") return a;
  if (b.kind === "double") return b;
  if (a.kind !== "decimal" && b.kind !== "decimal") return a.kind === "int64" ? a : b;
  const scaleOf = (type: typeof a) => (type.kind === "decimal" ? type.scale : 0);
  const wholeOf = (type: typeof a) =>
    type.kind === "decimal" ? type.precision - type.scale : INTEGER_DIGITS[type.kind];
  const scale = Math.max(scaleOf(a), scaleOf(b));
  return { kind: "decimal", precision: Math.max(wholeOf(a), wholeOf(b)) + scale, scale };
}

function widerStruct(a: Struct, b: Struct, column: readonly string[]): Struct {
  const [fields, names] = [new Map(a.fields), new Set(b.fields.map(([name]) => name))];
  const onlyInFirst = new Map(a.fields.flatMap(([name]) => (names.has(name) ? [] : [[name.toLowerCase(), name]])));
  for (const [name, type] of b.fields) {
    const known = fields.get(name);
    // Spark and DuckDB take these for one column. As two, each would be null in half of the rows.
    const twin = known ? undefined : onlyInFirst.get(name.toLowerCase());
    if (twin !== undefined) throw new Clash([...column, twin], `spelt ${twin}`, `spelt ${name}`);
    fields.set(name, known ? wider(known, type, [...column, name]) : type);
  }
  return { kind: "struct", fields: [...fields] };
}

function wider(a: ColumnType, b: ColumnType, column: readonly string[]): ColumnType {
  if (a.kind === "null" || b.kind === "null") return a.kind === "null" ? b : a;
  if (isNumeric(a) && isNumeric(b)) return widerNumber(a, b);
  if (a.kind === "struct" && b.kind === "struct") return widerStruct(a, b, column);
  if (a.kind === "time" && b.kind === "time") return a.perSecond > b.perSecond ? a : b;
  if (a.kind === "list" && b.kind === "list") return { kind: "list", element: wider(a.element, b.element, column) };
  if (a.kind === "map" && b.kind === "map")
    return { kind: "map", key: wider(a.key, b.key, column), value: wider(a.value, b.value, column) };
  if (a.kind === b.kind) return a;
  throw new Clash(column, `of the type ${a.kind}`, `of the type ${b.kind}`);
}

function clashOf(a: Struct, b: Struct): Clash | Struct {
  try {
    return widerStruct(a, b, []);
  } catch (error) {
    if (error instanceof Clash) return error;
    throw error;
  }
}

/** Every column of any of the files, each of a type that holds its values in all of them. */
export function commonSchema(files: readonly FileSchema[]): Struct {
  let common: Struct = { kind: "struct", fields: [] };
  for (const file of files) {
    const next = clashOf(common, file.columns);
    if (!(next instanceof Clash)) {
      common = next;
      continue;
    }
    const column = String(next.column);
    const isCause = (clash: Clash | Struct) => clash instanceof Clash && String(clash.column) === column;
    const other = files.find(({ columns }) => isCause(clashOf(columns, file.columns)));
    const { first, second } = other ? (clashOf(other.columns, file.columns) as Clash) : next;
    const remedy = "Leave it out with the columns option, or read the files apart, convert it, and take their union().";
    throw schemaConflict(
      next.column.join("."),
      `is ${first} in ${other?.path ?? "an earlier file"}`,
      `${second} in ${file.path}`,
      remedy,
    );
  }
  return common;
}
