// What `describe()` finds out about one column.
import { Decimal } from "@heddle/storage";
import { allRows, picked, type Vector, valuesAt } from "@heddle/storage/internal";
import { compareKeys } from "../records/keys/order.js";
import { addToBins, type Bar, type Bins, barsOf, MOST_BARS, mergeBins, noBins } from "./bins.js";
import { distinctSketches, MOST_EXACT } from "./distinct-sketch.js";
import { Extremes } from "./extremes.js";
import { isNumbers, present, realVector } from "./vectors.js";

const DAY_MS = 86_400_000;
/** The counts of this many different values are exact. */
const MOST_COUNTED = 2048;
/** Longer strings are not counted, so that a column of documents takes little memory. */
const LONGEST_COUNTED = 200;

const sketches = distinctSketches();

export interface Profile {
  /** Of the values that are not null. */
  count: number;
  readonly types: Set<string>;
  /** The least and the greatest. */
  range: unknown[];
  distinct: ReturnType<typeof sketches.start>;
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
  ...{ count: 0, types: new Set(), range: [], distinct: sketches.start() },
  ...{ bins: noBins(), frequent: new Map(), slack: 0 },
});

const WORDS: Partial<Record<string, string>> = {
  number: "double",
  bigint: "int64",
  string: "string",
  boolean: "boolean",
};

function typeOf(value: unknown): string {
  if (value instanceof Date) return "timestamp";
  if (value instanceof Decimal) return "decimal";
  return WORDS[typeof value] ?? (value instanceof Uint8Array ? "bytes" : "json");
}

const hasOnly = ({ types }: Profile, ...words: string[]) => [...types].every((type) => words.includes(type));
const isNumeric = (profile: Profile) => hasOnly(profile, "double", "int64", "decimal");
const isBinned = (profile: Profile) => isNumeric(profile) || hasOnly(profile, "timestamp");
const isScalar = ({ types }: Profile) => !types.has("json") && !types.has("bytes");

function widen(profile: Profile, values: readonly unknown[]): void {
  const sorted = [...profile.range, ...values].sort(compareKeys);
  profile.range = sorted.length > 0 ? [sorted[0], sorted.at(-1)] : [];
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

function countValues(profile: Profile, values: readonly unknown[]): void {
  const frequent = profile.frequent!;
  for (const value of values) {
    // A map tells objects apart by identity.
    if (typeof value === "object" && (profile.types.size > 1 || value instanceof Decimal || "nanos" in value!)) {
      profile.frequent = undefined;
      return;
    }
    const key = value instanceof Date ? value.getTime() : value;
    if (typeof key !== "string" || key.length <= LONGEST_COUNTED) frequent.set(key, (frequent.get(key) ?? 0) + 1);
  }
  thin(profile);
}

export function addColumn(profile: Profile, column: Vector, length: number): void {
  const { source, rows, groups } = present(column, new Int32Array(length));
  if (rows.length === 0) return;
  profile.count += rows.length;
  for (const value of valuesAt(source, source.kind === "values" ? rows : rows.subarray(0, 1)))
    profile.types.add(typeOf(value));
  if (!isScalar(profile)) return;
  const reals = isNumbers(source) && !profile.frequent ? undefined : valuesAt(source, rows);
  const values = isNumbers(source) ? picked(source, rows) : realVector(reals!);
  for (const sign of [-1, 1] as const) {
    const extremes = new Extremes(sign);
    extremes.add(values, groups, 1);
    widen(profile, valuesAt(extremes.results(1), allRows(1)));
  }
  const hashes = sketches.take(picked(source, rows), groups).values;
  for (let i = 0; i < hashes.length; i++) profile.distinct = sketches.add(profile.distinct, hashes[i]!);
  if (profile.frequent) countValues(profile, reals!);
  if (!isBinned(profile)) return;
  const [numbers, unit] = [new Float64Array(rows.length), isNumeric(profile) ? 1 : DAY_MS];
  for (let i = 0; i < rows.length; i++)
    numbers[i] = (isNumbers(source) ? source.values[rows[i]!]! : Number(reals![i])) / unit;
  addToBins(profile.bins, numbers);
}

export function mergeProfiles(a: Profile, b: Profile): Profile {
  a.count += b.count;
  a.slack += b.slack;
  for (const type of b.types) a.types.add(type);
  widen(a, b.range);
  a.distinct = sketches.merge(a.distinct, b.distinct);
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
  const estimate = sketches.result(profile.distinct) as number;
  const distinct = Math.min(estimate, profile.count);
  return { min, max, distinct, histogram: histogramOf(profile), isApproximate: estimate > MOST_EXACT };
}
