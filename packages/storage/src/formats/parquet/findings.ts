// The survey of a save: it infers the types that are not known, and tests those that are doubted.

import type { ColumnType } from "../../schema/schema.js";
import { isScalar, parseType, type Type, writtenType } from "../../schema/types.js";
import { elementOf, mapFields, type Typing, typeIn, UNTYPED } from "../../schema/typing.js";
import { Decimal } from "../../values/decimal.js";
import { isStruct } from "../../values/struct.js";
import { Timestamp } from "../../values/timestamp.js";
import { kindOf } from "../output/specimen.js";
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

/** Gives a value without the parts from which nothing need be inferred, and notes the doubted types that it does not fit. */
type Mask = (value: unknown) => unknown;

/** Whether a value that is not null would be saved in a type, and read back, as it is. */
export function fitter(type: Type): (value: unknown) => boolean {
  const [storing, kinds] = [isScalar(type) ? storingOf(type) : undefined, KEPT[type.kind]];
  return (value) => (kinds?.includes(kindOf(value)) ?? true) && storing?.accept(value) !== undefined;
}

function testing(type: Type, path: string, misfits: Set<string>): Mask {
  const isFit = fitter(type);
  let [fits, isShown] = [true, false];
  return (value) => {
    if (!fits || value === null || value === undefined) return value;
    fits = isFit(value);
    if (!fits) misfits.add(path);
    // One value of a type shows as much as all, but for a decimal's width and a time's digits. JSON's may be of any kind.
    const isNews = !isShown || value instanceof Decimal || value instanceof Timestamp;
    isShown = true;
    return !fits || (isNews && type.kind !== "json") ? value : null;
  };
}

function maskOf(typing: Typing, path: string, misfits: Set<string>): Mask {
  if (typing.kind === "typed")
    return typing.isSure ? (value) => (value === undefined ? value : null) : testing(typing.type, path, misfits);
  const part = (of: Typing, step: string) => maskOf(of, `${path}\0${step}`, misfits);
  const known = "fields" in typing ? [...typing.fields] : [];
  const fields = new Map(known.map(([name, of]) => [name, { mask: part(of, name), isShown: false }]));
  const [key, entry] = typing.kind === "map" ? [part(typing.key, "key"), part(typing.value, "value")] : [];
  // A guess is its own element, to any depth.
  let element: Mask | undefined;
  return (value) => {
    if (Array.isArray(value) && (typing.kind === "list" || typing.kind === "guess")) {
      element ??= part(elementOf(typing), "[]");
      return value.map(element);
    }
    if (key && entry && value instanceof Map) return new Map(Array.from(value, ([k, v]) => [key(k), entry(v)]));
    if (fields.size === 0 || !isStruct(value)) return value;
    const rest: Record<string, unknown> = Object.hasOwn(value, "__proto__") ? Object.create(null) : {};
    for (const name in value) {
      const field = fields.get(name);
      const shown = field ? field.mask(value[name]) : value[name];
      // Once is enough to give a field its place.
      if (shown !== null || !field?.isShown) rest[name] = shown;
      if (field && shown === null) field.isShown = true;
    }
    return rest;
  };
}

const masks = new WeakMap<Findings, Mask>();

export function surveyRow(findings: Findings, record: unknown): Findings {
  const { typing, skipsUndefined, specimen, misfits } = findings;
  const mask = masks.get(findings) ?? (masks.set(findings, maskOf(typing, "", misfits)).get(findings) as Mask);
  const row = mask(record);
  if (skipsUndefined && isStruct(row) && "fields" in typing)
    for (const name in row) if (row[name] === undefined && typing.fields.get(name)?.kind !== "typed") delete row[name];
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
