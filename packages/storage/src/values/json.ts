import { Decimal, equalNumber, scaledOf } from "./decimal.js";

/** What an integer becomes if a double cannot tell it from its neighbours. */
export type LargeIntegers = "bigint" | "string" | "number";

/** 2^53 has 16 digits. */
const LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
// The closing quote is optional, so that a line which ends inside a string is scanned only once.
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?/.source;
const STRING_OR_NUMBER = new RegExp(`${STRING}|-?\\d[\\d.eE+-]*|NaN`, "g");
const STRING_OR_WORD = new RegExp(`${STRING}|NaN|-?Infinity`, "g");

/** JSON for Python's words. Each is as long as its word, for the positions in errors, and spaced, to join no number. */
const STAND_INS: Readonly<Record<string, string>> = { NaN: " 0 ", Infinity: " 1e999  ", "-Infinity": " -1e999  " };

const withStandIns = (text: string) => text.replace(STRING_OR_WORD, (token) => STAND_INS[token] ?? token);
export const isLarge = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));

/** Where `rounded` has a number and `quoted` a string, that string is what was written there. */
function restored(rounded: unknown, quoted: unknown, large: (digits: string) => unknown): unknown {
  if (typeof rounded === "number" && typeof quoted === "string") return quoted === "NaN" ? Number.NaN : large(quoted);
  if (typeof rounded !== "object" || rounded === null) return rounded;
  for (const [key, field] of Object.entries(rounded))
    Reflect.set(rounded, key, restored(field, Reflect.get(quoted as object, key), large));
  return rounded;
}

export const CONVERTERS = { bigint: BigInt, string: String, number: Number };

/** Which numbers are not left to JSON.parse, and what becomes of them. */
export interface Keeping {
  /** Matches every text that holds one. */
  readonly suspect: RegExp | undefined;
  applies(token: string): boolean;
  convert(token: string): unknown;
}

const KEEPING: Record<LargeIntegers, Keeping> = {
  bigint: { suspect: LONG_INTEGER, applies: isLarge, convert: CONVERTERS.bigint },
  string: { suspect: LONG_INTEGER, applies: isLarge, convert: CONVERTERS.string },
  number: { suspect: undefined, applies: isLarge, convert: CONVERTERS.number },
};

export const parseJson = (text: string, largeIntegers: LargeIntegers): unknown =>
  parseKeeping(text, KEEPING[largeIntegers]);

const LONG_OR_SCALED = /[\d.]{16}|\d[eE][-+]?\d{3}/;

const EVERY_DIGIT: Keeping = {
  suspect: LONG_OR_SCALED,
  applies: (token) =>
    isLarge(token) ||
    (LONG_OR_SCALED.test(token) && scaledOf(token) !== undefined && equalNumber(new Decimal(token)) === undefined),
  convert: (token) => (isLarge(token) ? BigInt(token) : new Decimal(token)),
};

/** With a bigint or a Decimal wherever a number would print other digits than those written. */
export const parseEveryDigit = (text: string): unknown => parseKeeping(text, EVERY_DIGIT);

/**
 * As JSON.parse, but it keeps the digits of some numbers, and takes `NaN`, `Infinity` and `-Infinity` as Python writes
 * them. Node 20 does not show a reviver the digits.
 */
export function parseKeeping(text: string, { suspect, applies, convert }: Keeping): unknown {
  let rounded: unknown;
  let standard = (json: string) => json;
  try {
    rounded = JSON.parse(text);
    if (!suspect?.test(text)) return rounded;
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    standard = withStandIns;
    rounded = JSON.parse(standard(text));
  }
  const quoted = text.replace(STRING_OR_NUMBER, (token) => (token === "NaN" || applies(token) ? `"${token}"` : token));
  return restored(rounded, JSON.parse(standard(quoted)), convert);
}
