// Values as programs write them, straight from their bytes. These are only short cuts: TextReader takes what they leave.
import { DAY_MS, dayOf } from "../values/calendar.js";
import { DIGITS_OF_A_NUMBER } from "../values/decimal.js";
import { Decoder } from "../vectors/records.js";
import type { Texts } from "../vectors/vector.js";
import { isFloating, isNumeric, isTemporal, placesOf } from "./scalars.js";
import type { Spelling } from "./text-reader.js";
import { rangeOf, type Scalar } from "./types.js";

/**
 * Fills in the rows of [from, to) for as long as they are clean, and returns where it stopped. `mark` is the byte before
 * a fraction, or -1 if that is not known.
 */
export type ShortCut = (texts: Texts, from: number, to: number, values: Float64Array, mark: number) => number;

const SPACE = 0x20;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const COLON = 0x3a;
const T = 0x54;
const Z = 0x5a;
const POWERS = Float64Array.from({ length: DIGITS_OF_A_NUMBER + 1 }, (_, exponent) => Number(`1e${exponent}`));
const DIGITS_OF_A_FLOAT = 6;
/** With no more digits than these, a fraction is neither too large nor too small for a double. */
const MOST_DIGITS = 40;

/** A type's values lie between these. */
function limitsOf(type: Scalar): [number, number] {
  if (isFloating(type)) return [-Infinity, Infinity];
  if (type.kind === "decimal") return [-POWERS[type.precision - type.scale]!, POWERS[type.precision - type.scale]!];
  const [least, greatest] = rangeOf(type);
  return [Number(least) - 1, Number(greatest) + 1];
}

function numbers(type: Scalar): ShortCut {
  const [isFloat, isDouble, mostPlaces] = [type.kind === "float", type.kind === "double", placesOf(type)];
  const mostDigits = isFloat ? DIGITS_OF_A_FLOAT : DIGITS_OF_A_NUMBER;
  const [below, above] = limitsOf(type);
  // Only floats have a negative zero.
  const zero = isFloating(type) ? -0 : 0;
  return ({ bytes, starts, ends }, from, to, values, mark) => {
    for (let row = from; row < to; row++) {
      const start = starts[row]!;
      const end = ends[row]!;
      const first = bytes[start] === MINUS ? start + 1 : start;
      let value = 0;
      let point = -1;
      for (let at = first; at < end; at++) {
        const digit = bytes[at]! - ZERO;
        if (digit >= 0 && digit <= 9) value = 10 * value + digit;
        else if (bytes[at] === mark && point < 0) point = at;
        else return row;
      }
      const places = point < 0 ? 0 : end - point - 1;
      const digits = end - first - (point < 0 ? 0 : 1);
      if (digits < 1 || places > mostPlaces) return row;
      if (digits <= mostDigits) {
        // Both are exact, so their quotient is the nearest number.
        value /= POWERS[places]!;
        if (first > start) value = zero - value;
        if (value <= below || value >= above) return row;
        values[row] = isFloat ? Math.fround(value) : value;
      } else if (isDouble && mark === POINT && places > 0 && digits <= MOST_DIGITS)
        values[row] = Number(Decoder.of(bytes).string(start, end));
      else return row;
    }
    return to;
  };
}

/** Far below zero unless both are digits. */
function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at]! - ZERO;
  const ones = bytes[at + 1]! - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : -1e6;
}

/** The milliseconds of a time such as `T10:30:00.250`, or -1. */
function clockAt(bytes: Buffer, at: number, end: number): number {
  if (end - at < 9 || (bytes[at] !== T && bytes[at] !== SPACE) || bytes[at + 3] !== COLON || bytes[at + 6] !== COLON)
    return -1;
  const hour = twoDigits(bytes, at + 1);
  const minute = twoDigits(bytes, at + 4);
  const second = twoDigits(bytes, at + 7);
  if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return -1;
  let milliseconds = ((hour * 60 + minute) * 60 + second) * 1000;
  if (end - at > 9 && (end - at === 10 || bytes[at + 9] !== POINT)) return -1;
  for (let next = at + 10, unit = 100; next < end; next++, unit = (unit / 10) | 0) {
    const digit = bytes[next]! - ZERO;
    if (digit < 0 || digit > (unit === 0 ? 0 : 9)) return -1;
    milliseconds += digit * unit;
  }
  return milliseconds;
}

/** ISO 8601, in UTC or without a zone. */
function dates(type: Scalar, { timeZone }: Spelling): ShortCut {
  const needsZone = type.kind === "timestamp" && !type.isZoneless && timeZone !== undefined;
  const latest = type.kind === "date" ? 0 : DAY_MS;
  return ({ bytes, starts, ends }, from, to, values) => {
    for (let row = from; row < to; row++) {
      const start = starts[row]!;
      const length = ends[row]! - start;
      if (length < 10 || length > 40 || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) return row;
      const year = 100 * twoDigits(bytes, start) + twoDigits(bytes, start + 2);
      const day = year < 0 ? undefined : dayOf(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
      const zone = length > 10 ? zeroOffsetBefore(bytes, start + length) : 0;
      const clock = length > 10 ? clockAt(bytes, start + 10, start + length - zone) : 0;
      if (day === undefined || clock < 0 || clock > latest || (needsZone && zone === 0)) return row;
      values[row] = day + clock;
    }
    return to;
  };
}

/** The length of a `Z`, `+00` or `+00:00` that ends there, or else zero. */
function zeroOffsetBefore(bytes: Buffer, end: number): number {
  if (bytes[end - 1] === Z) return 1;
  if (twoDigits(bytes, end - 2) !== 0) return 0;
  if (bytes[end - 3] === PLUS) return 3;
  return bytes[end - 6] === PLUS && twoDigits(bytes, end - 5) === 0 && bytes[end - 3] === COLON ? 6 : 0;
}

const LOWER_CASE = 0x20202020;
const [TRUE, FALS] = ["true", "fals"].map((word) => Buffer.from(word).readInt32LE());

const booleans: ShortCut = ({ bytes, starts, ends }, from, to, values) => {
  for (let row = from; row < to; row++) {
    const start = starts[row]!;
    const length = ends[row]! - start;
    const word = length === 4 || length === 5 ? bytes.readInt32LE(start) | LOWER_CASE : 0;
    if (length === 1 && (bytes[start]! & ~1) === ZERO) values[row] = bytes[start]! & 1;
    else if (length === 4 && word === TRUE) values[row] = 1;
    else if (length === 5 && word === FALS && (bytes[start + 4]! | 0x20) === 0x65) values[row] = 0;
    else return row;
  }
  return to;
};

/** Strings need no converting, so this only stops at those that may be null. */
function strings({ required }: Scalar, { nulls = [] }: Spelling): ShortCut {
  const words = required ? [] : ["", ...nulls].map((word) => Buffer.from(word));
  return ({ bytes, starts, ends }, from, to) => {
    for (let row = from; row < to && words.length > 0; row++) {
      const start = starts[row]!;
      const length = ends[row]! - start;
      for (const word of words) if (word.length === length && (length === 0 || word[0] === bytes[start])) return row;
    }
    return to;
  };
}

export function shortCutFor(type: Scalar, spelling: Spelling): ShortCut | undefined {
  if (type.kind === "string") return type.refined ? undefined : strings(type, spelling);
  // Such a text for null, as -999 is, would be taken for a value.
  if (spelling.nulls?.some((word) => /^-?[.,]?\d|^(?:true|false)$/i.test(word))) return undefined;
  if (isTemporal(type)) return dates(type, spelling);
  if (type.kind === "decimal" && type.precision > DIGITS_OF_A_NUMBER) return undefined;
  return isNumeric(type) ? numbers(type) : type.kind === "boolean" ? booleans : undefined;
}
