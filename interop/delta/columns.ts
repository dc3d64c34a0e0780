// The types of a random table, and the values at their edges.
import { Decimal } from "../../packages/datasets/dist/index.js";
import { atMicros } from "./wire.js";

const dates = (...texts) => texts.map((text) => new Date(text));
const decimals = (...texts) => texts.map((text) => new Decimal(text));
const TIMES = [
  ...[0n, -1n, 1n, 999n, 1000n, -1001n, 1_700_000_000_123_456n, 1_700_000_000_123_999n].map(atMicros),
  ...dates("0001-01-01T00:00:00Z", "1582-10-10T01:02:03Z", "1969-07-20T20:17:40.5Z"),
  atMicros(253_402_300_799_999_999n),
];
const FLOATS = [0, -0, 1.5, -2.25, 1e10, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

export const VALUES = {
  boolean: [true, false],
  int8: [-128, -1, 0, 127],
  int16: [-32_768, 0, 7, 32_767],
  int32: [-(2 ** 31), -5, 0, 2 ** 31 - 1],
  int64: [-(2n ** 63n), -(2n ** 53n) - 1n, -1n, 0n, 2n ** 53n, 2n ** 53n + 1n, 2n ** 63n - 2n, 2n ** 63n - 1n],
  float: [...FLOATS, 0.1, -0.7, 3.4028234e38, 1e-45].map(Math.fround),
  double: [...FLOATS, 0.1, 0.1 + 0.2, 1e21, 1e-7, Number.MAX_VALUE, -Number.MIN_VALUE],
  "decimal(5,2)": [-999.99, -0.01, 0, 0.1, 12.3, 999.99],
  "decimal(15,0)": [-999_999_999_999_999, 0, 10, 999_999_999_999_999],
  "decimal(18,4)": decimals("-99999999999999.9999", "0.0000", "0.0001", "12345678901234.5678", "12345678901234.5679"),
  "decimal(38,10)": decimals(
    ...["-0.0000000001", "1.0000000000", "1234567890123456789.0000000001", "1234567890123456789.0000000002"],
    ...["", "-"].map((sign) => `${sign}${"9".repeat(28)}.${"9".repeat(10)}`),
  ),
  string: [
    ...["", " ", "a", "a b ", "A", "null", "a/b", "..", "50%", "%2F", "a=b", "a+b&c#d?", "*,{}[", "it's", '"\\', "\n"],
    // The last two are in one order in UTF-8, and in the other in JavaScript.
    ...["2024-01-01", "é", "日本語", "\uffee", "😀"],
    // Writers cut these short in their statistics, some within a character.
    ...["x".repeat(32), `${"x".repeat(32)}a`, `${"x".repeat(70)}z`, `${"x".repeat(31)}😀😀`, "\u{10ffff}".repeat(17)],
  ],
  bytes: [[], [0], [255, 254], [97, 98]].map((bytes) => Uint8Array.from(bytes)),
  date: dates("0001-01-01", "1582-10-10", "1969-12-31", "1970-01-01", "2024-02-29", "9999-12-31"),
  timestamp: TIMES,
  timestamp_ntz: TIMES,
};

export const WORDS = Object.keys(VALUES);
/** Those that have an order, and can be partitioned by. */
export const ORDERED = WORDS.filter((word) => word !== "bytes");

export function someType(random, depth = 0) {
  const inner = () => someType(random, depth + 1);
  if (depth > 1 || random.between(1, 10) <= 7) return random.pick(WORDS);
  const key = random.pick(["string", "int32", "int64"]);
  return random.pick([() => [inner()], () => new Map([[key, inner()]]), () => ({ a: inner(), b: inner() })])();
}

export function someValue(random, type) {
  if (random.between(1, 7) === 1) return null;
  if (typeof type === "string") return random.pick(VALUES[type]);
  const few = (make) => Array.from({ length: random.pick([0, 1, 3]) }, make);
  if (Array.isArray(type)) return few(() => someValue(random, type[0]));
  if (!(type instanceof Map))
    return Object.fromEntries(Object.entries(type).map(([name, field]) => [name, someValue(random, field)]));
  const [[key, value]] = type;
  return new Map(few(() => [random.pick(VALUES[key]), someValue(random, value)]));
}
