// What can be told of the types of some values without looking at them. Any of them may also be null or missing.
import type { ColumnType } from "./schema.js";
import { nameOf, parseType, rangeOf, type Type } from "./types.js";

export type Typings = ReadonlyMap<string, Typing>;

export type Typing =
  | { readonly kind: "unknown" }
  | { readonly kind: "constant"; readonly value: unknown }
  /** Unless it `isSure`, the type stands only once every value has been seen to fit it. */
  | { readonly kind: "typed"; readonly type: Type; readonly isSure: boolean }
  | { readonly kind: "list"; readonly element: Typing }
  | { readonly kind: "tuple"; readonly elements: readonly Typing[] }
  | { readonly kind: "map"; readonly key: Typing; readonly value: Typing }
  /** One that `isWhole` has just these fields. */
  | { readonly kind: "struct"; readonly fields: Typings; readonly isWhole: boolean }
  /** Anything. Where it is an object, or an array of them, fields of these names may be of these types. */
  | { readonly kind: "guess"; readonly fields: Typings };

/** An input format that knows the types of its records. */
export interface Typed<Split = unknown> {
  typingOf(splits: readonly Split[]): Typing | Promise<Typing>;
}

export const UNTYPED: Typing = { kind: "unknown" };
export const MISSING: Typing = { kind: "constant", value: undefined };
export const NULLS: Typing = { kind: "constant", value: null };

export const listOf = (element: Typing): Typing => ({ kind: "list", element });
export const tupleOf = (...elements: Typing[]): Typing => ({ kind: "tuple", elements });
export const structOf = (fields: Iterable<readonly [string, Typing]>, isWhole = true): Typing => ({
  kind: "struct",
  fields: new Map(fields),
  isWhole,
});

/** Nothing is `required` in it, since an outer join or a condition may bring nulls. */
export function typingOf(type: Type): Typing {
  if (type.kind === "list") return listOf(typingOf(type.element));
  if (type.kind === "map") return { kind: "map", key: typingOf(type.key), value: typingOf(type.value) };
  if (type.kind === "struct") return structOf(type.fields.map(({ name, type }) => [name, typingOf(type)]));
  return { kind: "typed", type: { ...type, required: false }, isSure: true };
}

export const typed = (word: ColumnType): Typing => typingOf(parseType(word));

export const isNothing = (typing: Typing): boolean => typing.kind === "constant" && typing.value == null;

export function mapFields(fields: Typings, convert: (field: Typing, name: string) => Typing): Typings {
  return new Map(Array.from(fields, ([name, field]) => [name, convert(field, name)]));
}

/** After code that may have changed the values, and is known to assign to the fields that are `changed`. */
export function doubted(typing: Typing, changed?: ReadonlySet<string>): Typing {
  const inner = (part: Typing, name = "") => (changed?.has(name) ? UNTYPED : doubted(part, changed));
  switch (typing.kind) {
    case "unknown":
    case "constant":
      return UNTYPED;
    case "typed":
      return { ...typing, isSure: false };
    case "list":
      return listOf(inner(typing.element));
    case "tuple":
      return tupleOf(...typing.elements.map((each, at) => inner(each, String(at))));
    case "map":
      return { kind: "map", key: inner(typing.key), value: inner(typing.value) };
    case "struct":
      return structOf(mapFields(typing.fields, inner), false);
    case "guess":
      return { kind: "guess", fields: mapFields(typing.fields, inner) };
  }
}

const INFERRED = { string: "string", number: "double", bigint: "int64", boolean: "boolean" } as const;

/** A constant as a column of nothing else would be typed. */
function generalised(typing: Typing): Typing {
  if (typing.kind !== "constant") return typing;
  const word = INFERRED[typeof typing.value as keyof typeof INFERRED];
  return word ? typed(word) : UNTYPED;
}

/** Whether a constant is just as the type's own values are. */
function suits(type: Type, value: unknown): boolean {
  if (typeof value !== "number" && typeof value !== "bigint") return nameOf(type) === typeof value;
  if (type.kind === "decimal")
    return Number(Number(value).toFixed(type.scale)) === value && Math.abs(value) < 10 ** (type.precision - type.scale);
  if (type.kind !== "int32" && type.kind !== "int64")
    return (
      typeof value === "number" && (type.kind === "double" || (type.kind === "float" && Math.fround(value) === value))
    );
  const [least, greatest] = rangeOf(type);
  const isWhole = typeof value === "bigint" ? type.kind === "int64" : Number.isSafeInteger(value);
  return isWhole && least <= value && value <= greatest;
}

const INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"].map((word) =>
  parseType(word),
);

/** The narrowest type that holds the values of both as they are, if there is one. */
export function widerType(a: Type, b: Type): Type | undefined {
  const words = [nameOf(a), nameOf(b)];
  if (words[0] === words[1]) return a;
  const areAll = (pattern: RegExp) => words.every((word) => pattern.test(word));
  if (areAll(/^u?int\d/)) {
    const holds = (type: Type, other: Type) =>
      rangeOf(type)[0] <= rangeOf(other)[0] && rangeOf(other)[1] <= rangeOf(type)[1];
    // Numbers would come back as bigints.
    const kind = a.kind === b.kind ? a.kind : "int64";
    return INTEGERS.find((type) => type.kind === kind && holds(type, a) && holds(type, b));
  }
  if (areAll(/^(?:float|double)$/)) return parseType("double");
  if (areAll(/^(?:uuid|string)$/)) return parseType("string");
  if (a.kind === "decimal" && b.kind === "decimal") {
    const scale = Math.max(a.scale, b.scale);
    const precision = Math.max(a.precision - a.scale, b.precision - b.scale) + scale;
    return precision <= Math.max(38, a.precision, b.precision) ? { ...a, precision, scale } : undefined;
  }
  // Nanoseconds reach only some centuries.
  if (!areAll(/^(?:date|timestamp)(?!.*9)/)) return undefined;
  if (a.kind !== "timestamp" || b.kind !== "timestamp") return a.kind === "timestamp" ? a : b;
  return parseType(a.isZoneless && b.isZoneless ? "timestamp_ntz" : "timestamp");
}

type WithFields = Extract<Typing, { readonly fields: Typings }>;

function uniteFields(a: WithFields, b: WithFields): Typing {
  const isWhole = (each: WithFields) => each.kind === "struct" && each.isWhole;
  const names = new Set([...a.fields.keys(), ...b.fields.keys()]);
  const fields = new Map<string, Typing>();
  for (const name of names) {
    const [ours, theirs] = [a.fields.get(name), b.fields.get(name)];
    const lone = (ours ?? theirs) as Typing;
    fields.set(name, ours && theirs ? unite(ours, theirs) : isWhole(ours ? b : a) ? lone : doubted(lone));
  }
  if (a.kind === "guess" || b.kind === "guess") return doubted({ kind: "guess", fields });
  // Where they differ, a filter may leave records of only one of them.
  return structOf(
    fields,
    [a, b].every((each) => isWhole(each) && each.fields.size === names.size),
  );
}

/** Of values that are of the one or of the other. */
export function unite(a: Typing, b: Typing): Typing {
  if (a === b) return a;
  if (isNothing(a) || isNothing(b)) return !isNothing(a) || (b.kind === "constant" && b.value === undefined) ? a : b;
  if (a.kind === "constant" && b.kind === "constant")
    return Object.is(a.value, b.value) ? a : unite(generalised(a), generalised(b));
  if (b.kind === "constant") return a.kind === "typed" && suits(a.type, b.value) ? a : UNTYPED;
  if (a.kind === "constant") return unite(b, a);
  if (a.kind === "typed" && b.kind === "typed") {
    const type = widerType(a.type, b.type);
    return type ? { kind: "typed", type, isSure: a.isSure && b.isSure } : UNTYPED;
  }
  if ("fields" in a && "fields" in b) return uniteFields(a, b);
  if (a.kind === "map" && b.kind === "map")
    return { kind: "map", key: unite(a.key, b.key), value: unite(a.value, b.value) };
  if (a.kind === "tuple" && b.kind === "tuple" && a.elements.length === b.elements.length)
    return tupleOf(...a.elements.map((element, at) => unite(element, b.elements[at] as Typing)));
  if ([a, b].every(({ kind }) => kind === "list" || kind === "tuple")) return listOf(unite(elementOf(a), elementOf(b)));
  // Records of a type, among others of none, may well be like them.
  const [known, other] = a.kind === "unknown" || a.kind === "guess" ? [b, a] : [a, b];
  return known.kind !== "typed" && (other.kind === "unknown" || other.kind === "guess") ? doubted(known) : UNTYPED;
}

export const uniteAll = (typings: Iterable<Typing>): Typing => [...typings].reduce(unite, MISSING);

/** Of what iterating over the values gives. */
export function elementOf(typing: Typing): Typing {
  if (typing.kind === "list") return typing.element;
  if (typing.kind === "tuple") return uniteAll(typing.elements);
  if (typing.kind === "map") return tupleOf(typing.key, typing.value);
  return typing.kind === "guess" || isNothing(typing) ? typing : UNTYPED;
}

/**
 * The type that the values are sure to have, if there is one. With `assuming`, what is doubted counts too, and what is
 * unknown is of the type that it gives.
 */
export function typeIn(typing: Typing, assuming?: Type): Type | undefined {
  const of = (part: Typing) => typeIn(part, assuming);
  switch (typing.kind) {
    case "unknown":
    case "guess":
      return assuming;
    case "constant":
      return of(generalised(typing));
    case "typed":
      return typing.isSure || assuming ? typing.type : undefined;
    case "list":
    case "tuple": {
      const element = of(elementOf(typing));
      return element && { kind: "list", element, required: false };
    }
    case "map": {
      const [key, value] = [of(typing.key), of(typing.value)];
      return key && value && { kind: "map", key, value, required: false };
    }
    case "struct": {
      const fields = [...typing.fields].flatMap(([name, field]) => {
        const type = of(field);
        return type ? { name, type } : [];
      });
      const isKnown = (typing.isWhole || assuming) && fields.length === typing.fields.size && fields.length > 0;
      return isKnown ? { kind: "struct", fields, required: false } : assuming;
    }
  }
}
