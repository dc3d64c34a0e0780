import { inspect } from "node:util";
import { HeddleError } from "@heddle/base";
import { printable } from "../formats/bad-record.js";

/** Deeper than this, a value is taken to hold itself. */
export const MAX_NESTING = 64;

export const shown = (value: unknown): string =>
  printable(
    inspect(value, { depth: 1, breakLength: Number.POSITIVE_INFINITY, maxStringLength: 60, maxArrayLength: 5 }).slice(
      0,
      200,
    ),
  );

/** The error for a value that a format cannot hold as it is. `place` is a column, or words such as "A record". */
export function unwritable(place: string, value: unknown, problem: string): HeddleError {
  return new HeddleError("UNWRITABLE_VALUE", `${printable(place)} is ${shown(value)}, ${problem}`);
}

/** Whether an object is no more than its own fields, unlike a Date, a Map or a URL. */
export const isStruct = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && Object.prototype.toString.call(value) === "[object Object]";

/** UTF-8 has no bytes for half of a surrogate pair, and encoders write U+FFFD for it without a word. */
export const isWellFormed = (text: string): boolean => !/\p{Cs}/u.test(text);
export const ILL_FORMED = "which holds half of a character. Mend it with toWellFormed().";
