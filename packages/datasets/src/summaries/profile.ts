// What `describe()` finds out about one column.

import { Decimal } from "@heddle/storage";
import { allRows, picked, type Vector, valuesAt } from "@heddle/storage/internal";
import { DAY_MS } from "../compiler/support/dates.js";
import { gatherDoubles, gatherPicks } from "../records/columns/gathering.js";
import { KeyIndex } from "../records/keys/key-index.js";
import { compareKeys } from "../records/keys/order.js";
import { addToBins, type Bar, type Bins, barsOf, MOST_BARS, mergeBins, noBins } from "./bins.js";
import { countEach } from "./counts.js";
import { DISTINCT, hashesOf, keysIn, MOST_EXACT, type Sketch } from "./distinct-sketch.js";
import { Extremes } from "./extremes.js";
import { isNumbers, present } from "./vectors.js";

/** The counts of this many different values are exact. */
const MOST_COUNTED = 2048;
/** Longer strings are not counted, so that a column of documents takes little memory. */
const LONGEST_COUNTED = 200;

export interface Profile {
  /** Of the values that are not null. */
  count: number;
  readonly types: Set<string>;
  /** The least and the greatest. */
  readonly range: unknown[];
  distinct: Sketch;
  /** Of numbers, or of dates as days. */
  readonly bins: Bins;
  /** Numbers and dates are counted only while they are few. */
  frequent: Map<unknown, number> | undefined;
  /** How far a count in `frequent` may be too low. */
  slack: number;
}

export interface Statistics {
  /** These three are null for a column of lists, objects or bytes. */
  readonly min: unknown;
  readonly max: unknown;
  readonly distinct: number | null;
  /** Bars for numbers and dates, unless they are few. Otherwise the commonest values. */
  readonly histogram: readonly Bar<number | Date>[] | readonly { readonly value: unknown; readonly count: number }[];
  /** The column has over 2,048 different values. `distinct` is then an estimate, and a value's count may be too low. */
  readonly isApproximate: boolean;
}

export const newProfile = (): Profile => ({
  ...{ count: 0, types: new Set(), range: [], distinct: DISTINCT.start() },
  ...{ bins: noBins(), frequent: new Map(), slack: 0 },
});

const WORDS: Partial<Record<string, string>> = {
  number: "double",
  bigint: "int64",
  string: "string",
  boolean: "boolean",
};

function typeOf(value: unknown): string {
  if (value instanceof Date && !Number.isNaN(value.getTime())) return "timestamp";
  if (value instanceof Decimal) return "decimal";
  return WORDS[typeof value] ?? (value instanceof Uint8Array ? "bytes" : "json");
}

const hasOnly = ({ types }: Profile, ...words: string[]) => [...types].every((type) => words.includes(type));
const isNumeric = (profile: Profile) => hasOnly(profile, "double", "int64", "decimal");
const isBinned = (profile: Profile) => isNumeric(profile) || hasOnly(profile, "timestamp");
const isScalar = ({ types }: Profile) => !types.has("json") && !types.has("bytes");

function widen({ range }: Profile, values: readonly unknown[]): void {
  for (const value of values) {
    if (range.length === 0 || compareKeys(value, range[0]) < 0) range[0] = value;
    if (range.length === 1 || compareKeys(value, range[1]) > 0) range[1] = value;
  }
}

function extremeOf(values: Vector, length: number, sign: number): unknown[] {
  const extremes = new Extremes(sign);
  extremes.add(values, new Int32Array(length), 1);
  return valuesAt(extremes.results(1), allRows(1));
}

/** Misra and Gries' summary: taking the same from every count leaves the common values. */
function thin(profile: Profile): void {
  const { frequent } = profile;
  if (frequent && frequent.size > MOST_BARS && isBinned(profile)) profile.frequent = undefined;
  if (!profile.frequent || !frequent || frequent.size <= MOST_COUNTED) return;
  const cut = new Float64Array(frequent.values()).sort().at(-MOST_COUNTED / 2)!;
  profile.frequent = new Map([...frequent].flatMap(([value, count]) => (count > cut ? [[value, count - cut]] : [])));
  profile.slack += cut;
}

function countValues(profile: Profile, values: readonly unknown[], counts: Float64Array): void {
  const frequent = profile.frequent!;
  const cut = Number(values.length > MOST_COUNTED);
  for (const [at, value] of values.entries()) {
    // A map tells objects apart by identity.
    if (typeof value === "object" && (profile.types.size > 1 || value instanceof Decimal || "nanos" in value!)) {
      profile.frequent = undefined;
      return;
    }
    if (counts[at] === cut || (typeof value === "string" && value.length > LONGEST_COUNTED)) continue;
    const key = value instanceof Date ? value.getTime() : value;
    frequent.set(key, (frequent.get(key) ?? 0) + counts[at]! - cut);
  }
  profile.slack += cut;
  thin(profile);
}

let index: KeyIndex | undefined;

export function addColumn(profile: Profile, column: Vector, length: number): void {
  const all = present(column, new Int32Array(length));
  const { source } = all;
  profile.count += all.rows.length;
  for (const value of valuesAt(source, source.kind === "values" ? all.rows : all.rows.subarray(0, 1)))
    profile.types.add(typeOf(value));
  if (all.rows.length === 0 || !isScalar(profile)) return;
  // Most columns repeat themselves, so the rest is done once for each different value.
  index ??= new KeyIndex();
  index.clear(false);
  const { numbers, firsts } = index.place(keysIn(all));
  const [rows, counts] = [gatherPicks(all.rows, firsts), new Float64Array(firsts.length)];
  countEach(numbers, counts);
  for (const hash of hashesOf(index.keys)) profile.distinct = DISTINCT.add(profile.distinct, hash);
  if (rows.length > MOST_BARS && isBinned(profile)) profile.frequent = undefined;
  const values = isNumbers(source) && !profile.frequent ? undefined : valuesAt(source, rows);
  widen(profile, values ?? [-1, 1].flatMap((sign) => extremeOf(picked(source, rows), rows.length, sign)));
  if (values && profile.frequent) countValues(profile, values, counts);
  if (!isBinned(profile)) return;
  const doubles = new Float64Array(rows.length);
  if (isNumbers(source)) gatherDoubles(source.values, rows, doubles, 0);
  else doubles.set(values!.map(Number));
  addToBins(profile.bins, isNumeric(profile) ? doubles : doubles.map((time) => time / DAY_MS), counts);
}

export function mergeProfiles(a: Profile, b: Profile): Profile {
  a.count += b.count;
  a.slack += b.slack;
  for (const type of b.types) a.types.add(type);
  widen(a, b.range);
  a.distinct = DISTINCT.merge(a.distinct, b.distinct);
  mergeBins(a.bins, b.bins);
  if (!b.frequent || (a.types.size > 1 && a.types.has("timestamp"))) a.frequent = undefined;
  for (const [value, count] of b.frequent ?? []) a.frequent?.set(value, (a.frequent.get(value) ?? 0) + count);
  thin(a);
  return a;
}

/** The word that a save would infer, where the values are of one kind. */
export function typeIn(profile: Profile): string {
  const [only = "string", other] = profile.types;
  const digits = profile.range.map((value) => String(value).split(".")[1]?.length ?? 0);
  if (profile.types.has("decimal") && isNumeric(profile)) return `decimal(38,${Math.max(...digits)})`;
  return other === undefined ? only : isNumeric(profile) ? "double" : "json";
}

function histogramOf(profile: Profile): Statistics["histogram"] {
  const { frequent, slack, bins } = profile;
  const isDated = profile.count > 0 && hasOnly(profile, "timestamp");
  if (!frequent) {
    const edge = (number: number) => (isDated ? new Date(Math.round(number * DAY_MS)) : number);
    return isBinned(profile)
      ? barsOf(bins).map(({ from, to, count }) => ({ from: edge(from), to: edge(to), count }))
      : [];
  }
  return [...frequent]
    .filter(([, count]) => count > slack)
    .sort(([a, countA], [b, countB]) => (isBinned(profile) ? 0 : countB - countA) || compareKeys(a, b))
    .slice(0, MOST_BARS)
    .map(([value, count]) => ({ value: isDated ? new Date(value as number) : value, count }));
}

export function statisticsOf(profile: Profile): Statistics {
  if (!isScalar(profile)) return { min: null, max: null, distinct: null, histogram: [], isApproximate: false };
  const [min = null, max = null] = profile.range;
  const estimate = DISTINCT.result(profile.distinct) as number;
  const distinct = Math.min(estimate, profile.count);
  return { min, max, distinct, histogram: histogramOf(profile), isApproximate: estimate > MOST_EXACT };
}
