import { Decimal } from "../../values/decimal.js";

const MANY_DIGITS = /[\d.]{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** Programs print a double with this many digits at most. */
const DIGITS_OF_A_DOUBLE = 17;

const digitsIn = (token: string) =>
  token
    .replace(/e.*|[-.]/gi, "")
    .replace(/^0+/, "")
    .replace(/(?<!0)0+$/, "");

/** A bigint or a Decimal where a number would lose digits. */
function exactly(token: string, number: number): unknown {
  if (/^-?\d+$/.test(token)) return Number.isSafeInteger(number) ? number : BigInt(token);
  const digits = digitsIn(token);
  const printed = [String(number), number.toPrecision(Math.min(digits.length || 1, DIGITS_OF_A_DOUBLE))];
  return printed.map(digitsIn).includes(digits) ? number : new Decimal(token);
}

function withDigits(rounded: unknown, quoted: unknown): unknown {
  if (typeof rounded === "number") return typeof quoted === "string" ? exactly(quoted, rounded) : rounded;
  if (typeof rounded !== "object" || rounded === null) return rounded;
  for (const [key, field] of Object.entries(rounded))
    Reflect.set(rounded, key, withDigits(field, Reflect.get(quoted as object, key)));
  return rounded;
}

export function parseExactJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!MANY_DIGITS.test(text)) return rounded;
  const quoted = text.replace(STRING_OR_NUMBER, (token) =>
    token[0] !== '"' && MANY_DIGITS.test(token) ? `"${token}"` : token,
  );
  return withDigits(rounded, JSON.parse(quoted));
}
