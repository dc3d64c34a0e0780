// The values of primitive columns. The library would round decimals, timestamps and JSON, and share one Date between
// rows, so their annotations are taken from it, and it hands over what is stored.

import { HeddleError, oneLine } from "@heddle/base";
import type { SchemaElement } from "hyparquet";
import { DAY_MS } from "../../values/calendar.js";
import { Decimal, DIGITS_OF_A_NUMBER, digitsOf, equalNumber } from "../../values/decimal.js";
import { dateOf, isInfinite, LAST_MS } from "../../values/timestamp.js";
import { type ColumnType, type Numeric, type SimpleKind, schemaConflict } from "./column-type.js";
import { parseExactJson } from "./json.js";
import { BOOLEANS, DAYS, DOUBLES, FLOATS, INT96S, instants, integerOf, type Layout, TEXTS } from "./layout.js";
import type { OldCalendar, Rebasing } from "./old-calendar.js";

export interface ValueOptions {
  /** `"string"` gives each decimal as its digits. By default one of up to 15 digits is a number, and a wider one a `Decimal`. */
  readonly decimals?: "number" | "string";
  /** What an infinite date becomes, or one beyond a `Date`'s range: an error, as by default; the first or last `Date`; or null. */
  readonly dateOverflow?: "error" | "nearest" | "null";
}

/** Where a value is read, and how. */
export interface Place extends ValueOptions {
  readonly file: string;
  readonly column: string;
  readonly calendar?: OldCalendar;
}

/** Takes what the library is known to hand it, which is never null. */
// biome-ignore lint/suspicious/noExplicitAny: each converter names the type of its own column
export type Convert = (stored: any) => unknown;

/** A column, or a part of one. */
export interface Field {
  readonly type: ColumnType;
  /** What turns its values into those of `target`, which is its own type or a wider one. Undefined if nothing need. */
  as(target: ColumnType): Convert | undefined;
  /** How a primitive's pages give the same values without the library, if they can. */
  layoutAs?(target: ColumnType): Layout | undefined;
}

const JULIAN_1970 = 2_440_588n;
const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
const utf8 = new TextDecoder();

const fixed = (kind: SimpleKind, convert?: Convert, layout?: Layout | false): Field => ({
  type: { kind },
  as: () => convert,
  layoutAs: () => layout || undefined,
});

function dated(convert: Convert, layout: Layout | false, old: Rebasing | false | undefined): Field {
  if (!old) return fixed("timestamp", convert, layout);
  const rebased: Convert = (stored) => {
    const date = convert(stored) as Date | null;
    // One that stands for an infinite date is not moved.
    return date && date.getTime() > -LAST_MS ? old.rebase(date) : date;
  };
  return fixed("timestamp", rebased, layout && { ...layout, least: old.until });
}

function overflow({ file, column, dateOverflow }: Place, isPast: boolean): Date | null {
  if (dateOverflow === "null") return null;
  if (dateOverflow === "nearest") return new Date(isPast ? -LAST_MS : LAST_MS);
  throw new HeddleError(
    "DATE_OUT_OF_RANGE",
    `${file} has a date in the column ${oneLine(column)} that is infinite, or further in the ${isPast ? "past" : "future"} ` +
      'than a Date reaches. Pass dateOverflow: "nearest" or "null", or leave the column out.',
  );
}

export const dayAt = (days: number, place: Place): Date | null =>
  Math.abs(days * DAY_MS) <= LAST_MS ? new Date(days * DAY_MS) : overflow(place, days < 0);

export function instantAt(count: bigint, perMs: bigint, place: Place): Date | null {
  const date = dateOf(count, perMs);
  return Number.isNaN(date.getTime()) || isInfinite(count) ? overflow(place, count < 0n) : date;
}

function int96At(stored: bigint, place: Place): Date | null {
  const nanoseconds = ((stored >> 64n) - JULIAN_1970) * 86_400_000_000_000n + BigInt.asIntN(64, stored);
  return instantAt(nanoseconds, 1_000_000n, place);
}

type Unscaled = number | bigint | Uint8Array;

function toBigInt(stored: Unscaled): bigint {
  if (typeof stored !== "object") return BigInt(stored);
  let sum = 0n;
  for (let i = 0; i < stored.length; i++) sum = (sum << 8n) | BigInt(stored[i]!);
  return BigInt.asIntN(8 * stored.length, sum);
}

/** Exact below 2^53. */
function toNumber(stored: Unscaled): number {
  if (typeof stored !== "object") return Number(stored);
  let sum = (stored[0]! << 24) >> 24;
  for (let i = 1; i < stored.length; i++) sum = sum * 256 + stored[i]!;
  return sum;
}

/** Integers and decimals, which are integers with a scale. */
function exactAs(own: Numeric, target: ColumnType, place: Place): Convert | undefined {
  const scale = own.kind === "decimal" ? own.scale : 0;
  const power = 10 ** scale;
  // Both are exact, so their quotient is the nearest number.
  const narrow = own.kind === "decimal" ? (stored: Unscaled) => toNumber(stored) / power : undefined;
  if (target.kind === "decimal") {
    if (place.decimals !== "string" && target.precision <= DIGITS_OF_A_NUMBER) return narrow;
    const factor = 10n ** BigInt(target.scale - scale);
    const digits = (stored: Unscaled) => digitsOf(toBigInt(stored) * factor, target.scale);
    return place.decimals === "string" ? digits : (stored) => new Decimal(digits(stored));
  }
  if (target.kind !== "double") return target.kind === own.kind ? undefined : BigInt;
  if (own.kind === "int32" || (own.kind === "decimal" && own.precision <= DIGITS_OF_A_NUMBER)) return narrow;
  return (stored) => {
    const exact = scale === 0 ? toBigInt(stored) : new Decimal(digitsOf(toBigInt(stored), scale));
    const number = equalNumber(exact);
    if (number !== undefined) return number;
    const remedy = "Read the files apart, convert it, and take their union().";
    throw schemaConflict(
      place.column,
      `holds ${exact} in ${place.file}`,
      `is of the type double in ${target.file}, which would round that`,
      remedy,
    );
  };
}

function exact(own: Numeric, element: SchemaElement, place: Place): Field {
  const integer = integerOf(element);
  const layoutAs = (target: ColumnType): Layout | undefined => {
    const isWide = [own, target].some((type) => type.kind === "decimal" && type.precision > DIGITS_OF_A_NUMBER);
    if (!integer || isWide || (target.kind === "decimal" && place.decimals === "string")) return undefined;
    const power = own.kind === "decimal" ? 10 ** own.scale : undefined;
    return { kind: target.kind === "int64" ? "bigint" : "number", ...integer, power };
  };
  return { type: own, as: (target) => exactAs(own, target, place), layoutAs };
}

function time(perSecond: number): Field {
  const as = (target: ColumnType) => {
    const factor = target.kind === "time" ? BigInt(target.perSecond / perSecond) : 1n;
    return factor === 1n ? undefined : (count: number | bigint) => BigInt(count) * factor;
  };
  return { type: { kind: "time", perSecond }, as };
}

function interval(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return { months: view.getUint32(0, true), days: view.getUint32(4, true), milliseconds: view.getUint32(8, true) };
}

/** Undefined where the library's own values are right. */
function takenOver(element: SchemaElement, place: Place): Field | undefined {
  const { type, converted_type: converted = "", logical_type: logical } = element;
  const [older, olderUnit = "MILLIS"] = converted.split("_");
  const kind = older === "INTERVAL" || older === "JSON" ? older : (logical?.type ?? older);
  const perSecond = PER_SECOND[logical && "unit" in logical ? logical.unit : (olderUnit as keyof typeof PER_SECOND)];
  if (type === "INT96") return dated((stored) => int96At(stored, place), INT96S, place.calendar?.int96);
  if (kind === "DATE") return dated((days) => dayAt(days, place), type === "INT32" && DAYS, place.calendar?.days);
  if (kind === "TIMESTAMP") {
    const perMs = BigInt(perSecond / 1000);
    const old = (logical?.type !== "TIMESTAMP" || logical.isAdjustedToUTC) && place.calendar?.instants;
    return dated((count) => instantAt(count, perMs, place), type === "INT64" && instants(Number(perMs)), old);
  }
  if (kind === "TIME") return time(perSecond);
  if (kind === "INTERVAL") return fixed("interval", interval);
  if (kind === "JSON") return fixed("json", (bytes) => parseExactJson(utf8.decode(bytes)));
  if (kind === "DECIMAL") {
    const { precision, scale = 0 } = logical?.type === "DECIMAL" ? logical : element;
    if (!precision || scale < 0 || scale > precision) throw new Error(`${place.column} is no valid decimal`);
    return exact({ kind: "decimal", precision, scale }, element, place);
  }
  // A copy, since the library's is a view of a whole page, and may be shared by many rows.
  const isBytes = (type === "BYTE_ARRAY" || type === "FIXED_LEN_BYTE_ARRAY") && (!kind || kind === "BSON");
  return isBytes ? fixed("bytes", (bytes) => new Uint8Array(bytes)) : undefined;
}

export function leafOf(element: SchemaElement, place: Place): Field {
  const field = takenOver(element, place);
  if (field) {
    element.converted_type = element.logical_type = undefined;
    // The library makes a Date of an INT96 unless it has an annotation, and has no use for this one.
    if (element.type === "INT96") element.converted_type = "INT_64";
    return field;
  }
  const { type, logical_type: logical } = element;
  if (logical?.type === "NULL") return fixed("null");
  if (type === "BOOLEAN") return fixed("boolean", undefined, BOOLEANS);
  if (type === "INT32" || type === "INT64")
    return exact({ kind: type === "INT32" ? "int32" : "int64" }, element, place);
  if (type === "FLOAT" || type === "DOUBLE" || logical?.type === "FLOAT16") {
    const layout = type === "FLOAT" ? FLOATS : type === "DOUBLE" ? DOUBLES : undefined;
    return { type: { kind: "double", file: place.file }, as: () => undefined, layoutAs: () => layout };
  }
  if (logical?.type === "GEOMETRY" || logical?.type === "GEOGRAPHY") return fixed("geometry", structuredClone);
  if ((logical?.type ?? element.converted_type) === "ENUM") element.converted_type = "UTF8";
  const isText = element.converted_type === "UTF8" || logical?.type === "STRING";
  return fixed("string", undefined, type === "BYTE_ARRAY" && isText && TEXTS);
}
