import { Decimal, Timestamp } from "@heddle/datasets";
import fc from "fast-check";

/** Few distinct code units, at each edge of the encoding, so that ties and shared prefixes are common. */
const unit = fc.constantFrom("\0", "a", "b", "~", "\x7f", "\x80", "\xff", "\u3fff", "\u4000", "\ud83d", "\uffff");
export const anyText = fc.oneof(
  fc.string({ unit }),
  fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 18, size: "max" }),
);

/** Crowded round the places where a double runs out of digits, so that many share their nearest one. */
const landmark = fc.constantFrom(0n, 1n, 12n, 2n ** 53n, 2n ** 60n, 10n ** 22n, 10n ** 23n, 2n ** 1024n, 10n ** 400n);
const integer = fc
  .tuple(landmark, fc.bigInt({ min: -3n, max: 3n }), fc.constantFrom(1n, -1n))
  .map(([near, offset, sign]) => sign * (near + offset));
const fraction = fc.constantFrom(
  "",
  ".0",
  ".3",
  ".300",
  ".29999999999999999999",
  ".30000000000000000001",
  `.${"0".repeat(400)}1`,
);
export const anyNumeric = fc.oneof(
  integer,
  integer.map(Number),
  fc.tuple(integer, fraction).map(([whole, part]) => new Decimal(whole + part)),
  fc.tuple(integer, fraction).map(([whole, part]) => Number(whole + part)),
  fraction.map((part) => new Decimal(`-0${part}`)),
);

export const anyKey = fc.letrec((tie) => ({
  key: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(
      anyText,
      fc.integer({ min: -3, max: 3 }),
      fc.double(),
      fc.bigInt({ min: -300n, max: 300n }),
      anyNumeric,
      fc.boolean(),
      fc.constant(null),
    ),
    fc.integer({ min: -2, max: 2 }).map((time) => new Date(time)),
    fc.bigInt({ min: -2n, max: 2n }).map(Timestamp.fromEpochNanoseconds),
    fc.uint8Array({ maxLength: 3 }),
    fc.array(tie("key"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "b", "ab"), tie("key"), { noNullPrototype: true }),
  ),
})).key;

const TYPES = ["null", "boolean", "number", "Date", "string", "Uint8Array", "Array", "Object"];
const ALIASES = { bigint: "number", Decimal: "number", Timestamp: "Date" };
function rankOf(key) {
  const type = key === null ? "null" : typeof key === "object" ? key.constructor.name : typeof key;
  return TYPES.indexOf(ALIASES[type] ?? type);
}

const powers = [];
const tenTo = (exponent) => (powers[exponent] ??= 10n ** BigInt(exponent));

/** A number, bigint, decimal or date as a value that `<` compares exactly. */
function exactly(key) {
  if (key instanceof Date) return BigInt(key.getTime()) * 10n ** 6n + BigInt(key.nanos ?? 0);
  if (rankOf(key) !== rankOf(0) || (Math.abs(Number(key)) === Infinity && typeof key === "number")) return key;
  const [digits, exponent = 0] = String(Number.isInteger(key) ? BigInt(key) : key).split("e");
  const [whole, part = ""] = digits.split(".");
  return BigInt(whole + part) * tenTo(500 + Number(exponent) - part.length);
}

const membersOf = (key) =>
  Symbol.iterator in key
    ? [...key]
    : Object.keys(key)
        .sort()
        .flatMap((name) => [name, key[name]]);

/** The order of keys, written straight from the documentation. */
export function compareByRule(a, b) {
  if (rankOf(a) !== rankOf(b)) return Math.sign(rankOf(a) - rankOf(b));
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
  if (rankOf(a) <= rankOf("")) {
    const [x, y] = [exactly(a), exactly(b)];
    return x < y ? -1 : x > y ? 1 : 0;
  }
  const [left, right] = [membersOf(a), membersOf(b)];
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compareByRule(left[i], right[i]);
    if (order !== 0) return order;
  }
  return Math.sign(left.length - right.length);
}
