import fc from "fast-check";

/** Few distinct code units, at each edge of the encoding, so that ties and shared prefixes are common. */
const unit = fc.constantFrom("\0", "a", "b", "~", "\x7f", "\x80", "\xff", "\u3fff", "\u4000", "\ud83d", "\uffff");
export const anyText = fc.oneof(
  fc.string({ unit }),
  fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 18, size: "max" }),
);

export const anyKey = fc.letrec((tie) => ({
  key: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(
      anyText,
      fc.integer({ min: -3, max: 3 }),
      fc.double(),
      fc.bigInt({ min: -300n, max: 300n }),
      fc.boolean(),
      fc.constant(null),
    ),
    fc.integer({ min: -2, max: 2 }).map((time) => new Date(time)),
    fc.uint8Array({ maxLength: 3 }),
    fc.array(tie("key"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "b", "ab"), tie("key"), { noNullPrototype: true }),
  ),
})).key;

const TYPES = ["null", "boolean", "number", "bigint", "Date", "string", "Uint8Array", "Array", "Object"];
const rankOf = (key) =>
  TYPES.indexOf(key === null ? "null" : typeof key === "object" ? key.constructor.name : typeof key);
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
  if (typeof a !== "object" || a === null || a instanceof Date) return a < b ? -1 : a > b ? 1 : 0;
  const [left, right] = [membersOf(a), membersOf(b)];
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compareByRule(left[i], right[i]);
    if (order !== 0) return order;
  }
  return Math.sign(left.length - right.length);
}
