// Values in their commonest spellings, straight from their bytes. These are only short cuts: TextReader takes what they leave.

import { DAY_MS, dayOf } from "../values/calendar.js";
import { DIGITS_OF_A_NUMBER } from "../values/decimal.js";
import { Decoder } from "../vectors/records.js";
import type { Texts } from "../vectors/vector.js";
import type { Convention } from "./conventions.js";
import { isFloating, isNumeric, isTemporal, placesOf } from "./scalars.js";
import type { Spelling } from "./text-reader.js";
import { rangeOf, type Scalar } from "./types.js";

/** Fills in the rows of [from, to) for as long as it finds them plain, and returns where it stopped. */
export type ShortCut = (
  texts: Texts,
  from: number,
  to: number,
  values: Float64Array,
  convention?: Convention,
) => number;

const SPACE = 0x20;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const SLASH = 0x2f;
const ZERO = 0x30;
const COLON = 0x3a;
const T = 0x54;
const Z = 0x5a;
const POWERS = Float64Array.from({ length: DIGITS_OF_A_NUMBER + 1 }, (_, exponent) => Number(`1e${exponent}`));
const DIGITS_OF_A_FLOAT = 6;
/** With no more digits than these, a fraction is neither too large nor too small for a double. */
const MOST_DIGITS = 40;
const LONGEST_TIME = 30;

/** A type's values lie between these. */
function limitsOf(type: Scalar): [number, number] {
  if (isFloating(type)) return [-Infinity, Infinity];
  if (type.kind === "decimal") {
    const limit = POWERS[type.precision - type.scale] ?? Infinity;
    return [-limit, limit];
  }
  const [least, greatest] = rangeOf(type);
  return [Number(least) - 1, Number(greatest) + 1];
}

function numbers(type: Scalar): ShortCut {
  const [isFloat, isDouble, mostPlaces] = [type.kind === "float", type.kind === "double", placesOf(type)];
  const mostDigits = isFloat ? DIGITS_OF_A_FLOAT : DIGITS_OF_A_NUMBER;
  const [below, above] = limitsOf(type);
  // Only floats have a negative zero.
  const zero = isFloating(type) ? -0 : 0;
  return ({ bytes, starts, ends }, from, to, values, convention) => {
    const mark = convention?.way?.charCodeAt(0) ?? -1;
    const group = convention?.way && convention.by !== "presumption" ? POINT + COMMA - mark : -1;
    for (let row = from; row < to; row++) {
      const start = starts[row]!;
      const end = ends[row]!;
      const first = bytes[start] === MINUS ? start + 1 : start;
      let value = 0;
      let point = -1;
      let groups = 0;
      let lastGroup = 0;
      for (let at = first; at < end; at++) {
        const digit = bytes[at]! - ZERO;
        if (digit >= 0 && digit <= 9) value = 10 * value + digit;
        else if (point >= 0) return row;
        else if (bytes[at] === mark) point = at;
        else if (bytes[at] !== group) return row;
        else if (groups++ > 0 ? at - lastGroup === 4 : at > first && at - first <= 3 && bytes[first] !== ZERO)
          lastGroup = at;
        else return row;
      }
      if (groups > 0 && (point < 0 ? end : point) - lastGroup !== 4) return row;
      const places = point < 0 ? 0 : end - point - 1;
      const digits = end - first - groups - (point < 0 ? 0 : 1);
      if (digits < 1 || places > mostPlaces) return row;
      if (digits <= mostDigits) {
        // Both are exact, so their quotient is the nearest number.
        value /= POWERS[places]!;
        if (first > start) value = zero - value;
        if (value <= below || value >= above) return row;
        values[row] = isFloat ? Math.fround(value) : value;
      } else if (isDouble && mark === POINT && groups === 0 && places > 0 && digits <= MOST_DIGITS)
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

/** The milliseconds of a time such as `T10:30:00.250` or ` 10:30`, or -1. */
function clockAt(bytes: Buffer, at: number, end: number): number {
  if (end - at < 6 || (bytes[at] !== T && bytes[at] !== SPACE) || bytes[at + 3] !== COLON) return -1;
  const hour = twoDigits(bytes, at + 1);
  const minute = twoDigits(bytes, at + 4);
  const second = end - at === 6 ? 0 : end - at >= 9 && bytes[at + 6] === COLON ? twoDigits(bytes, at + 7) : -1;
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

const fourDigits = (bytes: Buffer, at: number) => 100 * twoDigits(bytes, at) + twoDigits(bytes, at + 2);
const isDigit = (byte: number | undefined) => byte! >= ZERO && byte! <= ZERO + 9;
const upToTwoDigits = (bytes: Buffer, at: number, count: number) =>
  count === 2 ? twoDigits(bytes, at) : isDigit(bytes[at]) ? bytes[at]! - ZERO : -1;

/** ISO 8601, or a date such as 3/4/2024 whose order is known; in UTC or without a zone. */
function dates(type: Scalar, { timeZone }: Spelling): ShortCut {
  const needsZone = type.kind === "timestamp" && !type.isZoneless && timeZone !== undefined;
  const latest = type.kind === "date" ? 0 : DAY_MS;
  return ({ bytes, starts, ends }, from, to, values, convention) => {
    const order = convention?.way;
    for (let row = from; row < to; row++) {
      const start = starts[row]!;
      const end = ends[row]!;
      let at = start + 10;
      let year = fourDigits(bytes, start);
      let day: number | undefined;
      if (year >= 0 && bytes[start + 4] === MINUS && bytes[start + 7] === MINUS) {
        day = dayOf(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
      } else if (order === "dmy" || order === "mdy") {
        const first = isDigit(bytes[start + 1]) ? start + 2 : start + 1;
        const second = isDigit(bytes[first + 2]) ? first + 3 : first + 2;
        const [a, b] = [
          upToTwoDigits(bytes, start, first - start),
          upToTwoDigits(bytes, first + 1, second - first - 1),
        ];
        const isParted = bytes[first]! >= MINUS && bytes[first]! <= SLASH && bytes[second] === bytes[first];
        year = fourDigits(bytes, second + 1);
        at = second + 5;
        if (isParted && year >= 0) day = order === "dmy" ? dayOf(year, b, a) : dayOf(year, a, b);
      }
      if (day === undefined || at > end || end - at > LONGEST_TIME) return row;
      const zone = at < end ? zeroOffsetBefore(bytes, end) : 0;
      const clock = at < end ? clockAt(bytes, at, end - zone) : 0;
      if (clock < 0 || clock > latest || (needsZone && zone === 0)) return row;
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
  return isNumeric(type) ? numbers(type) : type.kind === "boolean" ? booleans : undefined;
}
