// Functions that operators give to steps. They run on executors, and travel by name.

/** One side's values for a key: an array, or for a hot key something that reads them from disk. */
type Values = Iterable<unknown> & { readonly length: number };
type Sides = readonly [Values, Values];

/** Above this many pairings for one key, they are made one at a time. */
const MAX_EAGER_PAIRINGS = 1024;
const ABSENT: readonly unknown[] = [undefined];

export const itself = <T>(record: T): T => record;
export const toKey = (record: unknown) => [record, null];
export const toCount = (record: unknown) => [record, 1];
export const keyOf = (pair: readonly unknown[]) => pair[0];
export const one = () => 1;
export const sum = (a: number, b: number) => a + b;
export const keepFirst = (first: unknown) => first;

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

export const join = ([lefts, rights]: Sides) => pairings(lefts, rights);
export const leftOuterJoin = ([lefts, rights]: Sides) => pairings(lefts, orAbsent(rights));
export const rightOuterJoin = ([lefts, rights]: Sides) => pairings(orAbsent(lefts), rights);
export const fullOuterJoin = ([lefts, rights]: Sides) => pairings(orAbsent(lefts), orAbsent(rights));

/** One value for a key that both sides have. */
export const onBothSides = ([lefts, rights]: Sides) => (lefts.length > 0 && rights.length > 0 ? ABSENT : []);
export const onLeftOnly = ([lefts, rights]: Sides) => (rights.length > 0 ? [] : lefts);
