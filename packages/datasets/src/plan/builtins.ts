// The functions of Heddle's own that a plan can name.
import type { Builtin } from "./operators.js";

/** One side's values for a key: an array, or for a hot key something that reads them from disk. */
type Values = Iterable<unknown> & { readonly length: number };
type Sides = readonly [Values, Values];

/** Above this many pairings for one key, they are made one at a time. */
const MAX_EAGER_PAIRINGS = 1024;
const ABSENT: readonly unknown[] = [undefined];

function* lazyPairings(lefts: Values, rights: Values): Generator<unknown> {
  for (const left of lefts) for (const right of rights) yield [left, right];
}

function pairings(lefts: Values, rights: Values): Iterable<unknown> {
  const count = lefts.length * rights.length;
  if (count === 0) return [];
  if (count > MAX_EAGER_PAIRINGS || !Array.isArray(lefts) || !Array.isArray(rights)) return lazyPairings(lefts, rights);
  const pairs: unknown[] = [];
  for (const left of lefts) for (const right of rights) pairs.push([left, right]);
  return pairs;
}

const orAbsent = (values: Values) => (values.length > 0 ? values : ABSENT);

export const BUILTINS = {
  itself: (record: unknown) => record,
  toKey: (record: unknown) => [record, null],
  toCount: (record: unknown) => [record, 1],
  keyOf: (pair: readonly unknown[]) => pair[0],
  one: () => 1,
  sum: (a: number, b: number) => a + b,
  keepFirst: (first: unknown) => first,
  call: (fn: () => unknown) => fn(),
  inner: ([lefts, rights]: Sides) => pairings(lefts, rights),
  left: ([lefts, rights]: Sides) => pairings(lefts, orAbsent(rights)),
  right: ([lefts, rights]: Sides) => pairings(orAbsent(lefts), rights),
  full: ([lefts, rights]: Sides) => pairings(orAbsent(lefts), orAbsent(rights)),
  semi: ([lefts, rights]: Sides) => (rights.length > 0 ? lefts : []),
  anti: ([lefts, rights]: Sides) => (rights.length > 0 ? [] : lefts),
  /** One value for a key that both sides have. */
  both: ([lefts, rights]: Sides) => (lefts.length > 0 && rights.length > 0 ? ABSENT : []),
} satisfies Record<Builtin["builtin"], unknown>;
