// From any value of a file to one of a type, lists, maps and structs included.
import { isStruct } from "../values/struct.js";
import { objectLiteral } from "../vectors/object-literal.js";
import { MEND, Misfit } from "./misfit.js";
import { scalarOf } from "./scalars.js";
import { isNothing, jsonOf, type Spelling } from "./text-reader.js";
import { isScalar, type Nested, nameOf, type Scalar, type Type } from "./types.js";

/** Gives a value, null or a `Misfit`. If `isText`, the format has only strings there, and writes other values in them. */
export type ValueReader = (value: unknown, isText?: boolean) => unknown;

/** Gives what reads the strings that are found where a scalar should be. */
export type TextsOf = (type: Scalar, column: string) => { read(text: string): unknown };

export const NO_VALUE = new Misfit("its type forbids", "Mend the record, or take the ! off the type.");

function scalarReader(type: Scalar, column: string, textsOf: TextsOf): ValueReader {
  const texts = textsOf(type, column);
  const isNullIfEmpty = type.kind === "string" && !type.required;
  return (value, isText) => {
    let fitted: unknown = null;
    if (typeof value === "string" && (isText || type.kind !== "json"))
      fitted = isText && isNullIfEmpty && value === "" ? null : texts.read(value);
    else if (value !== null && value !== undefined) fitted = scalarOf(type, value);
    if (fitted === null && type.required) return NO_VALUE.at(column, value);
    return fitted instanceof Misfit ? fitted.at(column, value) : fitted;
  };
}

const firstMisfit = (values: readonly unknown[]) => values.find((value) => value instanceof Misfit);

/** Heddle writes a map whose keys are not strings as a list of pairs. */
function pairsOf(value: unknown): unknown[][] | undefined {
  if (value instanceof Map) return [...value];
  if (isStruct(value)) return Object.entries(value);
  return Array.isArray(value) && value.every((pair) => Array.isArray(pair) && pair.length === 2) ? value : undefined;
}

/** What it returns gives undefined for a value of another shape. */
function nestedReader(type: Nested, column: string, inner: (type: Type, column: string) => ValueReader): ValueReader {
  if (type.kind === "list") {
    const element = inner(type.element, `${column}[]`);
    return (value) => {
      const list = Array.isArray(value) ? value.map((each) => element(each)) : undefined;
      return list && (firstMisfit(list) ?? list);
    };
  }
  if (type.kind === "map") {
    const [key, entry] = [inner(type.key, `${column}.key`), inner(type.value, `${column}.value`)];
    return (value) => {
      const pairs = pairsOf(value)?.map(([k, v]) => [key(k) ?? NO_VALUE.at(`${column}.key`, k), entry(v)] as const);
      if (!pairs) return undefined;
      const map = new Map(pairs);
      return firstMisfit(pairs.flat()) ?? (map.size === pairs.length ? map : new Misfit("has a key twice", MEND));
    };
  }
  const names = type.fields.map(({ name }) => name);
  const readers = type.fields.map((field) => inner(field.type, `${column}.${field.name}`));
  const make = new Function("values", `return ${objectLiteral(names, (at) => `values[${at}]`)};`);
  return (value) => {
    if (!isStruct(value)) return undefined;
    const values = names.map((name, at) => readers[at]!(Object.hasOwn(value, name) ? value[name] : undefined));
    return firstMisfit(values) ?? make(values);
  };
}

export function valueReader(type: Type, column: string, spelling: Spelling, textsOf: TextsOf): ValueReader {
  if (isScalar(type)) return scalarReader(type, column, textsOf);
  const read = nestedReader(type, column, (part, name) => valueReader(part, name, spelling, textsOf));
  return (given, isText) => {
    let value = given;
    if (isText && typeof given === "string") value = isNothing(given.trim(), spelling) ? null : jsonOf(given);
    if (value === null || value === undefined) return null;
    const fitted = value instanceof Misfit ? value : (read(value) ?? new Misfit(`is not a ${nameOf(type)}`, MEND));
    return fitted instanceof Misfit ? fitted.at(column, given) : fitted;
  };
}
