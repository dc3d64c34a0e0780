// From the bytes of one field to the value that Parquet would give.
import { HeddleError } from "@heddle/base";
import { parseExactJson } from "../../../formats/parquet/json.js";
import { dayAt, instantAt, type Place } from "../../../formats/parquet/leaves.js";
import { DAY_MS } from "../../../values/calendar.js";
import { Decimal, DIGITS_OF_A_NUMBER } from "../../../values/decimal.js";
import { dateAt, isInfinite, LAST_MS } from "../../../values/timestamp.js";
import type { Numbers } from "../../../vectors/vector.js";
import { digitsOfNumeric, EPOCH_MS, type Kind, SIGNS, type WireType } from "../client/column-type.js";

/** Some rows' bytes, in both forms. */
export interface Bytes {
  readonly buffer: Buffer;
  readonly view: DataView;
}

export interface FieldReader {
  value(bytes: Bytes, at: number, length: number): unknown;
  /** The vector that its values can go into without being made. */
  readonly kind?: Numbers["kind"] | "text";
  /** A value as that vector has it, or NaN for one that it cannot have. */
  number?(view: DataView, at: number): number;
}

const NOT_FINITE: Readonly<Record<number, number>> = {
  [SIGNS.nan]: Number.NaN,
  [SIGNS.infinity]: Infinity,
  [SIGNS.minusInfinity]: -Infinity,
};
const POWERS = Array.from({ length: DIGITS_OF_A_NUMBER + 1 }, (_, power) => Number(`1e${power}`));

function safeInt64(view: DataView, at: number): number {
  const whole = view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4);
  return Math.abs(whole) <= Number.MAX_SAFE_INTEGER ? whole : Number.NaN;
}

const numbers = (number: NonNullable<FieldReader["number"]>): FieldReader => ({
  kind: "number",
  number,
  value: ({ view }, at) => number(view, at),
});

const textAt = ({ buffer }: Bytes, at: number, length: number) => buffer.toString(undefined, at, at + length);
const TEXT: FieldReader = { kind: "text", value: textAt };
const INT64: FieldReader = { kind: "bigint", number: safeInt64, value: ({ view }, at) => view.getBigInt64(at) };

/** A `numeric` is its count of digits in base 10,000, the power of the first, its sign, its scale, and those digits. */
function numericText(view: DataView, at: number): string {
  const [count, weight, scale] = [view.getUint16(at), view.getInt16(at + 2), view.getUint16(at + 6)];
  const digit = (index: number) => String(index >= 0 && index < count ? view.getUint16(at + 8 + 2 * index) : 0);
  let [whole, fraction] = [weight < 0 ? "0" : digit(0), ""];
  for (let index = 1; index <= weight; index++) whole += digit(index).padStart(4, "0");
  for (let index = weight + 1; fraction.length < scale; index++) fraction += digit(index).padStart(4, "0");
  return `${view.getUint16(at + 4) === SIGNS.minus ? "-" : ""}${whole}${scale > 0 ? `.${fraction.slice(0, scale)}` : ""}`;
}

/** For one of few digits. Each term is a whole number, so the sum is exact, and the quotient is the nearest number. */
function narrowNumeric(view: DataView, at: number): number {
  const [sign, scale] = [view.getUint16(at + 4), view.getUint16(at + 6)];
  if (sign >= SIGNS.nan) return NOT_FINITE[sign]!;
  const end = at + 8 + 2 * view.getUint16(at);
  let unscaled = 0;
  for (let next = at + 8, power = 4 * view.getInt16(at + 2) + scale; next < end; next += 2, power -= 4)
    unscaled += power < 0 ? view.getUint16(next) / POWERS[-power]! : view.getUint16(next) * POWERS[power]!;
  return (sign === SIGNS.minus ? -unscaled : unscaled) / POWERS[scale]!;
}

function numeric(type: WireType, { decimals }: Place): FieldReader {
  const { precision = Infinity, scale = 0 } = digitsOfNumeric(type) ?? {};
  if (decimals !== "string" && precision <= DIGITS_OF_A_NUMBER && scale >= 0 && scale <= precision)
    return numbers(narrowNumeric);
  return {
    value({ view }, at) {
      const value = NOT_FINITE[view.getUint16(at + 4)] ?? numericText(view, at);
      return decimals === "string" ? String(value) : typeof value === "string" ? new Decimal(value) : value;
    },
  };
}

const date = (_: WireType, place: Place): FieldReader => ({
  kind: "date",
  number(view, at) {
    const milliseconds = view.getInt32(at) * DAY_MS + EPOCH_MS;
    return Math.abs(milliseconds) <= LAST_MS ? milliseconds : Number.NaN;
  },
  value: ({ view }, at) => dayAt(view.getInt32(at) + EPOCH_MS / DAY_MS, place),
});

const timestamp = (_: WireType, place: Place): FieldReader => ({
  kind: "date",
  number(view, at) {
    const micros = safeInt64(view, at);
    const milliseconds = Math.round(micros / 1000);
    return milliseconds * 1000 === micros ? milliseconds + EPOCH_MS : Number.NaN;
  },
  value({ view }, at) {
    const micros = safeInt64(view, at);
    const finer = ((micros % 1000) + 1000) % 1000;
    if (Math.abs(micros) < 2 ** 52) return dateAt((micros - finer) / 1000 + EPOCH_MS, finer * 1000);
    const count = view.getBigInt64(at);
    return instantAt(isInfinite(count) ? count : count + BigInt(EPOCH_MS) * 1000n, 1000n, place);
  },
});

const interval = (_: WireType, { file, column }: Place): FieldReader => ({
  value({ view }, at) {
    const micros = safeInt64(view, at);
    if (Math.round((micros / 1000) * 1000) === micros)
      return { months: view.getInt32(at + 12), days: view.getInt32(at + 8), milliseconds: micros / 1000 };
    const problem = "that is infinite, or has more hours than a number can count exactly. Cast it to text in a query.";
    throw new HeddleError("INVALID_VALUE", `${file} has an interval in the column ${column} ${problem}`);
  },
});

const READERS: Record<Kind, FieldReader | ((type: WireType, place: Place) => FieldReader)> = {
  bool: { kind: "boolean", number: (view, at) => view.getUint8(at), value: ({ buffer }, at) => buffer[at] !== 0 },
  int2: numbers((view, at) => view.getInt16(at)),
  int4: numbers((view, at) => view.getInt32(at)),
  float4: numbers((view, at) => view.getFloat32(at)),
  float8: numbers((view, at) => view.getFloat64(at)),
  ...{ int8: INT64, time: INT64, text: TEXT, varchar: TEXT, bpchar: TEXT },
  ...{ numeric, date, timestamp, timestamptz: timestamp, interval },
  bytea: { value: ({ buffer }, at, length) => new Uint8Array(buffer.subarray(at, at + length)) },
  uuid: {
    value({ buffer }, at) {
      const hex = buffer.toString("hex", at, at + 16);
      return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
    },
  },
  json: { value: (bytes, at, length) => parseExactJson(textAt(bytes, at, length)) },
  // The text follows a byte that gives the version of the format.
  jsonb: { value: (bytes, at, length) => parseExactJson(textAt(bytes, at + 1, length - 1)) },
};

/** An array is its number of dimensions, two more words, the length and lower bound of each, and then its elements. */
const arrayOf = (element: FieldReader): FieldReader => ({
  value(bytes, start) {
    const { view } = bytes;
    const dimensions = view.getInt32(start);
    let at = start + 12 + 8 * dimensions;
    function next(depth: number): unknown {
      if (depth < dimensions)
        return Array.from({ length: view.getInt32(start + 12 + 8 * depth) }, () => next(depth + 1));
      const length = view.getInt32(at);
      at += 4 + Math.max(length, 0);
      return length < 0 ? null : element.value(bytes, at - length, length);
    }
    return dimensions === 0 ? [] : next(0);
  },
});

export function readerOf(type: WireType, place: Place): FieldReader {
  const entry = READERS[type.kind];
  const reader = typeof entry === "function" ? entry(type, place) : entry;
  return type.isArray ? arrayOf(reader) : reader;
}
