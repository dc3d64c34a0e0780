/** What an integer becomes if a double cannot tell it from its neighbours. */
export type LargeIntegers = "bigint" | "string" | "number";

/** 2^53 has 16 digits. */
const LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

const isLarge = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));

/** Where `rounded` has a number and `quoted` a string, that string is the number's digits. */
function withBigInts(rounded: unknown, quoted: unknown): unknown {
  if (typeof rounded === "number") return typeof quoted === "string" ? BigInt(quoted) : rounded;
  if (typeof rounded !== "object" || rounded === null) return rounded;
  for (const [key, field] of Object.entries(rounded))
    Reflect.set(rounded, key, withBigInts(field, Reflect.get(quoted as object, key)));
  return rounded;
}

/** As JSON.parse, but it drops no digit of an integer. Node 20 does not show a reviver the digits. */
export function parseJson(text: string, largeIntegers: LargeIntegers): unknown {
  const rounded: unknown = JSON.parse(text);
  if (largeIntegers === "number" || !LONG_INTEGER.test(text)) return rounded;
  const quoted: unknown = JSON.parse(
    text.replace(STRING_OR_NUMBER, (token) => (isLarge(token) ? `"${token}"` : token)),
  );
  return largeIntegers === "string" ? quoted : withBigInts(rounded, quoted);
}
