import { Decimal, Timestamp } from "@heddle/storage";

/** How a column of values is laid out. Arrays and objects are taken apart into further columns. */
export const Kind = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  numbers: 4,
  strings: 5,
  arrays: 6,
  objects: 7,
  /** Anything at all, through the slower codec that keeps classes and cycles. */
  general: 8,
  /** A column of milliseconds, and one of the nanoseconds past them. */
  dates: 9,
  decimals: 10,
  /** Those that are safe integers, as doubles. */
  bigints: 11,
  /** Each value's kind, then a column for each kind that occurs. */
  mixed: 12,
  integers: 13,
  /** Short arrays of one length: a column for each position. */
  tuples: 14,
  /** Where each string ends, after a 0, and their bytes. */
  utf8: 15,
  /** Milliseconds alone. */
  times: 16,
  booleans: 17,
  /** What an absent value is, each value's row or -1, and a column of the others. */
  optional: 18,
  /** A column of the one value. */
  repeated: 19,
} as const;

export const ABSENTS = ["null", "undefined", "missing"] as const;

/** More values than this are written as `general`. */
export const MAX_CELLS = 2 ** 22;

/** The value of a column whose kind is at most `Kind.true`. */
export const CONSTANTS = [undefined, null, false, true] as const;

export function kindOf(value: unknown): number {
  if (typeof value === "string") return Kind.strings;
  if (typeof value === "number") return Kind.numbers;
  if (typeof value === "boolean") return value ? Kind.true : Kind.false;
  if (value === null) return Kind.null;
  if (value === undefined) return Kind.undefined;
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Kind.bigints;
  if (typeof value !== "object") return Kind.general;
  if (Array.isArray(value)) return value.constructor === Array ? Kind.arrays : Kind.general;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) return Kind.objects;
  if (prototype === Decimal.prototype) return Kind.decimals;
  if (prototype !== Date.prototype && prototype !== Timestamp.prototype) return Kind.general;
  for (const name in value) if (name !== "nanos" || prototype === Date.prototype) return Kind.general;
  return Kind.dates;
}
