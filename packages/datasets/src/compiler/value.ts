// What the compiler knows of a value. Its pieces of code are expressions without effects, which may be repeated.

/** A primitive, or an object that the program captured. */
export interface Known {
  readonly kind: "known";
  readonly value: unknown;
}

/**
 * A bigint or a date is held as a double. A value that is `any` is real and plain. A `foreign` one may run the
 * program's code if it is looked at, and so can only be moved.
 */
export interface Simple {
  readonly kind: "number" | "boolean" | "string" | "bigint" | "date" | "any" | "foreign";
  readonly code: string;
}

/** A string as a range of the input's UTF-8. */
export interface Text {
  readonly kind: "text";
  readonly bytes: string;
  readonly start: string;
  readonly end: string;
}

/** A string as the primitives that it is made of. */
export interface Joined {
  readonly kind: "joined";
  readonly parts: readonly Value[];
}

/** Code that runs once for each of something: a record, an item, a call. `tests` are those that hold at this point. */
export interface Place {
  readonly frame: object | undefined;
  readonly tests: readonly string[];
}

/** A plain object or a short array, which exists only as its fields. It can be changed only in the frame that made it. */
export interface Compound {
  readonly kind: "object" | "array";
  readonly fields: Map<string, Value>;
  made: Place;
}

export interface Choice {
  readonly kind: "choice";
  readonly test: string;
  readonly yes: Value;
  readonly no: Value;
}

/** An array whose length is not known. `stored` is where the input has its elements. */
export interface List {
  readonly kind: "list";
  readonly length: string;
  at(index: string): Value;
  readonly stored?: { readonly source: string; readonly start: string; readonly end: string };
}

export interface Lambda {
  readonly kind: "function";
  readonly arity: number;
  /** It gives the same whenever it is called, since nothing that it sees is ever assigned. */
  readonly isSteady: boolean;
  call(...args: Value[]): Value;
}

/** What follows a failed guard, and is never used. */
export interface Never {
  readonly kind: "never";
}

export type Value = Known | Simple | Text | Joined | Compound | Choice | List | Lambda | Never;

export const NEVER: Never = { kind: "never" };
export const known = (value: unknown): Known => ({ kind: "known", value });
/** A field that its object lacks. */
export const MISSING = known(Symbol("missing"));
export const simple = (kind: Simple["kind"], code: string): Simple => ({ kind, code });

export const isCompound = (value: Value): value is Compound => value.kind === "object" || value.kind === "array";
export const isPlainDate = (value: unknown): value is Date =>
  value instanceof Date && Object.getPrototypeOf(value) === Date.prototype && Reflect.ownKeys(value).length === 0;

/** The kind of thing that a value stands for, however it is held. */
export function typeOf(value: Value): string {
  if (value.kind === "text" || value.kind === "joined") return "string";
  if (value.kind !== "known") return value.kind;
  if (value.value === null) return "null";
  if (typeof value.value === "bigint" && !Number.isSafeInteger(Number(value.value))) return "any";
  return isPlainDate(value.value) ? "date" : typeof value.value === "object" ? "any" : typeof value.value;
}

export const isNumeric = (type: string): type is "number" | "bigint" | "date" | "boolean" =>
  type === "number" || type === "bigint" || type === "date" || type === "boolean";

export const literal = (number: number): string => (Object.is(number, -0) ? "(-0)" : `(${number})`);

/** The code of a value whose type is numeric: a boolean, or else a double. */
export function numericCode(value: Value): string {
  if (value.kind !== "known") return (value as Simple).code;
  return typeof value.value === "boolean" ? String(value.value) : literal(Number(value.value));
}

export const not = (test: string): string =>
  test === "true" ? "false" : test === "false" ? "true" : test.startsWith("!") ? test.slice(1) : `!${test}`;

export const booleanOf = (test: string): Value =>
  test === "true" || test === "false" ? known(test === "true") : simple("boolean", test);

/** Every test is a name, a call or in parentheses, perhaps after a `!`. */
export function choose(test: string, yes: Value, no: Value): Value {
  if (test === "true" || no === NEVER || yes === no) return yes;
  if (test === "false" || yes === NEVER) return no;
  const type = typeOf(yes);
  // Dates are objects, and so must stay apart.
  if (type !== typeOf(no) || !isNumeric(type) || type === "date") return { kind: "choice", test, yes, no };
  const [a, b] = [numericCode(yes), numericCode(no)];
  if (a === b) return yes;
  if (type === "boolean" && yes.kind === "known" && no.kind === "known")
    return simple(type, yes.value ? test : not(test));
  return simple(type, `(${test} ? ${a} : ${b})`);
}

export const alternativesOf = (value: Value): Value[] =>
  value.kind === "choice" ? [...alternativesOf(value.yes), ...alternativesOf(value.no)] : [value];

/** Something of each alternative, which needs no statements. */
export const mapChoice = (value: Value, convert: (each: Value) => Value): Value =>
  value.kind === "choice"
    ? choose(value.test, mapChoice(value.yes, convert), mapChoice(value.no, convert))
    : convert(value);

const isObject = (value: Value) => isCompound(value) || value.kind === "list" || typeOf(value) === "date";

/** The objects that a value is made of, each as often as it may occur. */
export function objectsIn(value: Value): Value[] {
  if (value.kind === "choice") {
    const [yes, no] = [objectsIn(value.yes), objectsIn(value.no)];
    return [...yes, ...no.filter((each, at) => !yes.includes(each) || no.indexOf(each) < at)];
  }
  return [
    ...(isObject(value) ? [value] : []),
    ...(isCompound(value) ? [...value.fields.values()].flatMap(objectsIn) : []),
  ];
}
