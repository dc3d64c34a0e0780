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
const isLarge = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));

/** Where `rounded` has a number and `quoted` a string, that string is what was written there. */
function restored(rounded: unknown, quoted: unknown, large: (digits: string) => unknown): unknown {
  if (typeof rounded === "number" && typeof quoted === "string") return quoted === "NaN" ? Number.NaN : large(quoted);
  if (typeof rounded !== "object" || rounded === null) return rounded;
  for (const [key, field] of Object.entries(rounded))
    Reflect.set(rounded, key, restored(field, Reflect.get(quoted as object, key), large));
  return rounded;
}

export const CONVERTERS = { bigint: BigInt, string: String, number: Number };

/**
 * As JSON.parse, but it drops no digit of an integer, and takes `NaN`, `Infinity` and `-Infinity` as Python writes them.
 * Node 20 does not show a reviver the digits.
 */
export function parseJson(text: string, largeIntegers: LargeIntegers): unknown {
  let rounded: unknown;
  let standard = (json: string) => json;
  try {
    rounded = JSON.parse(text);
    if (largeIntegers === "number" || !LONG_INTEGER.test(text)) return rounded;
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    standard = withStandIns;
    rounded = JSON.parse(standard(text));
  }
  const quoted = text.replace(STRING_OR_NUMBER, (token) => (token === "NaN" || isLarge(token) ? `"${token}"` : token));
  return restored(rounded, JSON.parse(standard(quoted)), CONVERTERS[largeIntegers]);
}
