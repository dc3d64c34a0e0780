import { excerpt, HeddleError, oneLine } from "@heddle/base";

/** Deeper than this, a value is taken to hold itself. */
export const MAX_NESTING = 64;

export const shown = (value: unknown): string => oneLine(excerpt(value));

/** The error for a value that a format cannot hold as it is. `place` is a column, or words such as "A record". */
export function unwritable(place: string, value: unknown, problem: string): HeddleError {
  return new HeddleError("UNWRITABLE_VALUE", `${oneLine(place)} is ${shown(value)}, ${problem}`);
}

/** UTF-8 has no bytes for half of a surrogate pair, and encoders write U+FFFD for it without a word. */
export const isWellFormed = (text: string): boolean => !/\p{Cs}/u.test(text);
export const ILL_FORMED = "which holds half of a character. Mend it with toWellFormed().";

export const isInteger = (value: unknown, bits: number): value is number | bigint =>
  (typeof value === "bigint" || (typeof value === "number" && Number.isSafeInteger(value))) &&
  value >= -(2 ** (bits - 1)) &&
  value < 2 ** (bits - 1);

export const isFloat = (value: unknown): value is number =>
  typeof value === "number" && Object.is(Math.fround(value), value);
