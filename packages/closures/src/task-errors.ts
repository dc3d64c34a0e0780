import { inspect, types } from "node:util";
import { HeddleError } from "@heddle/base";
import { ClosureError } from "./errors.js";
import { isObject } from "./reflection/objects.js";
import { mapStack } from "./stacks.js";
import { decodeValue, encodeValue } from "./values.js";

interface ErrorRecord {
  readonly name: string;
  readonly message: string;
  readonly stack: string | undefined;
  /** An object with the error's prototype. Each part is encoded alone, so that one failure costs only that part. */
  readonly kind: Uint8Array | undefined;
  readonly properties: readonly (readonly [key: string, enumerable: boolean, value: Part])[];
}

type Part =
  | { readonly error: ErrorRecord }
  | { readonly list: readonly Part[] }
  | { readonly bytes: Uint8Array | undefined; readonly text: string };

// Causes may form a cycle.
const MAX_DEPTH = 8;
const STANDARD = [
  TypeError,
  RangeError,
  SyntaxError,
  ReferenceError,
  EvalError,
  URIError,
  AggregateError,
  ClosureError,
  HeddleError,
];

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function isError(value: unknown): value is Error {
  return types.isNativeError(value) || attempt(() => value instanceof Error) === true;
}

function describe(value: unknown): string {
  return typeof value === "string"
    ? value
    : (attempt(() => inspect(value, { breakLength: Infinity })) ?? "(unprintable)");
}

function toPart(value: unknown, path: readonly unknown[]): Part {
  if (path.length >= MAX_DEPTH || path.includes(value)) return { bytes: undefined, text: "(an earlier error)" };
  if (isError(value)) return { error: toRecord(value, path) };
  if (Array.isArray(value) && value.some(isError)) return { list: value.map((item) => toPart(item, [...path, value])) };
  return { bytes: attempt(() => encodeValue(value)), text: describe(value) };
}

function toRecord(error: Error, path: readonly unknown[]): ErrorRecord {
  const read = (key: string): unknown => attempt(() => Reflect.get(error, key));
  const keys = new Set([...Object.getOwnPropertyNames(error), ...(read("code") === undefined ? [] : ["code"])]);
  for (const key of ["name", "message", "stack"]) keys.delete(key);
  const stack = read("stack");
  const prototype = Object.getPrototypeOf(error);
  // A class with #private members is left behind: its methods would fail on an error rebuilt without them.
  const kind = STANDARD.some((type) => type.prototype === prototype)
    ? undefined
    : attempt(() => encodeValue(Object.create(prototype)));
  return {
    name: describe(read("name") ?? "Error"),
    message: describe(read("message") ?? ""),
    stack: typeof stack === "string" ? stack : undefined,
    kind,
    properties: [...keys].map((key) => [
      key,
      Object.prototype.propertyIsEnumerable.call(error, key),
      toPart(read(key), [...path, error]),
    ]),
  };
}

/** Something thrown that is not an Error becomes the cause of one. */
function wrap(thrown: unknown): Error {
  const fields = isObject(thrown) && !Array.isArray(thrown) ? attempt(() => ({ ...thrown })) : undefined;
  const error = Object.assign(new Error(describe(thrown), { cause: thrown }), fields);
  error.stack = `${error.name}: ${error.message}`;
  return error;
}

/** Never throws: a property that cannot travel is replaced by a description of it. */
export function encodeError(error: unknown): Uint8Array {
  const fallback: ErrorRecord = {
    name: "Error",
    message: "(unprintable)",
    stack: undefined,
    kind: undefined,
    properties: [],
  };
  return encodeValue(attempt(() => toRecord(isError(error) ? error : wrap(error), [])) ?? fallback);
}

function fromPart(part: Part): unknown {
  if ("error" in part) return fromRecord(part.error);
  if ("list" in part) return part.list.map(fromPart);
  const { bytes, text } = part;
  const decoded = bytes && attempt(() => ({ value: decodeValue(bytes) }));
  return decoded ? decoded.value : text;
}

function fromRecord({ name, message, stack, kind, properties }: ErrorRecord): Error {
  // A message may quote a frame.
  const error = new Error(mapStack(message));
  const prototype =
    (kind && attempt(() => Object.getPrototypeOf(decodeValue(kind)))) ??
    STANDARD.find((type) => type.name === name)?.prototype;
  if (prototype) Object.setPrototypeOf(error, prototype);
  const define = (key: string, value: unknown, enumerable = false) =>
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  if (attempt(() => error.name) !== name) define("name", name);
  define("stack", stack === undefined ? `${name}: ${error.message}` : mapStack(stack));
  for (const [key, enumerable, part] of properties) define(key, fromPart(part), enumerable);
  return error;
}

/** Never throws. In the process that captured the functions, the stack names the user's source. */
export function decodeError(bytes: Uint8Array): Error {
  return (
    attempt(() => fromRecord(decodeValue(bytes) as ErrorRecord)) ??
    new Error("A task failed, and its error could not be decoded")
  );
}
