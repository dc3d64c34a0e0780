// The survey of a save: it infers the types that are not known, and tests those that are doubted.
import type { ColumnType } from "../../schema/schema.js";
import { isScalar, parseType, type Type, writtenType } from "../../schema/types.js";
import { elementOf, mapFields, type Typing, typeIn, UNTYPED } from "../../schema/typing.js";
import { kindOf } from "../output/specimen.js";
import { isStruct } from "../output/unwritable.js";
import { absorbRow } from "./schema.js";
import { storingOf } from "./written-columns.js";

export interface Findings {
  /** As `prepared` gives it. */
  readonly typing: Typing;
  /** Whether a field that is undefined, and of which nothing is known, counts as missing. */
  readonly skipsUndefined: boolean;
  /** It has null wherever the type was sure. */
  readonly specimen: object;
  /** The paths of the doubted types that some value does not fit. */
  readonly misfits: Set<string>;
}

/** What a column of nothing but nulls is. */
export const TEXT = parseType("string");

/** The same, with all that is sure as one type, and without tuples, which are saved as lists. */
export function prepared(typing: Typing): Typing {
  const type = typeIn(typing);
  if (type) return { kind: "typed", type, isSure: true };
  if (typing.kind === "list" || typing.kind === "tuple") return { kind: "list", element: prepared(elementOf(typing)) };
  if (typing.kind === "map") return { kind: "map", key: prepared(typing.key), value: prepared(typing.value) };
  return "fields" in typing ? { ...typing, fields: mapFields(typing.fields, prepared) } : typing;
}

export function hasDoubts(typing: Typing): boolean {
  if (typing.kind === "list") return hasDoubts(typing.element);
  if (typing.kind === "map") return hasDoubts(typing.key) || hasDoubts(typing.value);
  return "fields" in typing ? [...typing.fields.values()].some(hasDoubts) : typing.kind === "typed" && !typing.isSure;
}

/** The kinds of value that would be read back as they are, for the types that take others too. */
const KEPT: Partial<Record<Type["kind"], readonly unknown[]>> = {
  int32: ["double"],
  int64: ["int64"],
  decimal: ["double", "decimal"],
  json: ["string", "double", "int64", "decimal", "boolean", "list", "struct"],
};

const tests = new WeakMap<Type, (value: unknown) => boolean>();

function fits(type: Type, value: unknown): boolean {
  if (!tests.has(type)) {
    const [storing, kinds] = [isScalar(type) ? storingOf(type) : undefined, KEPT[type.kind]];
    tests.set(type, (each) => (kinds?.includes(kindOf(each)) ?? true) && storing?.accept(each) !== undefined);
  }
  return tests.get(type)?.(value) === true;
}

/** A value without the parts from which nothing need be inferred. */
function masked(value: unknown, typing: Typing, path: string, misfits: Set<string>): unknown {
  if (value === null || value === undefined || typing.kind === "unknown") return value;
  if (typing.kind === "typed") {
    if (typing.isSure) return null;
    if (!misfits.has(path) && !fits(typing.type, value)) misfits.add(path);
    // JSON may hold values of several types, which no specimen can.
    return typing.type.kind === "json" && !misfits.has(path) ? null : value;
  }
  const part = (each: unknown, of: Typing, step: string) => masked(each, of, `${path}\0${step}`, misfits);
  if (Array.isArray(value) && (typing.kind === "list" || typing.kind === "guess"))
    return value.map((each) => part(each, elementOf(typing), "[]"));
  if (value instanceof Map && typing.kind === "map")
    return new Map(
      Array.from(value, ([key, entry]) => [part(key, typing.key, "key"), part(entry, typing.value, "value")]),
    );
  if (!isStruct(value) || !("fields" in typing)) return value;
  const copy = { ...value };
  for (const [name, field] of typing.fields) if (Object.hasOwn(copy, name)) copy[name] = part(copy[name], field, name);
  return copy;
}

export function surveyRow(findings: Findings, record: unknown): Findings {
  const { typing, skipsUndefined, specimen, misfits } = findings;
  const row = masked(record, typing, "", misfits);
  if (skipsUndefined && isStruct(row) && "fields" in typing) {
    const isGiven = (name: string) => typing.fields.get(name)?.kind === "typed";
    for (const name in row) if (row[name] === undefined && !isGiven(name)) delete row[name];
  }
  absorbRow(specimen, row);
  return findings;
}

export function joinFindings(ours: Findings, theirs: Findings): Findings {
  absorbRow(ours.specimen, theirs.specimen);
  for (const path of theirs.misfits) ours.misfits.add(path);
  return ours;
}

const entryOf = (map: unknown) => [...(map as Map<unknown, unknown>)][0] ?? [];

/** A type that was inferred from a specimen, with the known types in the places where they have stood. */
export function withKnown(
  inferred: unknown,
  specimen: unknown,
  typing: Typing,
  misfits: ReadonlySet<string>,
  path = "",
): ColumnType {
  const part = (type: unknown, value: unknown, of: Typing, step: string) =>
    withKnown(type, value, of, misfits, `${path}\0${step}`);
  if (typing.kind === "typed") return misfits.has(path) ? (inferred as ColumnType) : writtenType(typing.type);
  if (specimen === null && ["list", "map", "struct"].includes(typing.kind))
    return writtenType(typeIn(typing, TEXT) as Type);
  if (Array.isArray(specimen) && Array.isArray(inferred) && (typing.kind === "list" || typing.kind === "guess"))
    return [part(inferred[0], specimen[0], elementOf(typing), "[]")];
  if (specimen instanceof Map && inferred instanceof Map && typing.kind === "map") {
    const [[keyType, valueType], [key, value]] = [entryOf(inferred), entryOf(specimen)];
    return new Map([[part(keyType, key, typing.key, "key"), part(valueType, value, typing.value, "value")]]);
  }
  if (!isStruct(specimen) || !isStruct(inferred) || !("fields" in typing)) return inferred as ColumnType;
  const known = (name: string) => (Object.hasOwn(specimen, name) && typing.fields.get(name)) || UNTYPED;
  return Object.fromEntries(
    Object.entries(inferred).map(([name, type]) => [name, part(type, specimen[name], known(name), name)]),
  );
}
