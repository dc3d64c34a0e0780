// The fields of a summary, as users ask for them.
import { excerpt, invalid, requireKnownOptions, requireOneOf } from "@heddle/base";
import type { Decimal } from "@heddle/storage";
import type { Aggregation, Measure } from "../summaries/measure.js";
import { requireSynchronous } from "./arguments.js";

/** Computes a `Result` from a group of records of type `T`. `Empty` is what else it may give for no records at all. */
export interface Aggregator<T, Result = unknown, Empty = null> {
  /** Gives a record's value. */
  readonly select: ((record: T) => unknown) | undefined;
  /** @internal */
  readonly measure: Measure;
  /** Never set: it carries the types. */
  readonly gives?: readonly [Result, Empty];
}

export type Aggregators<T> = Readonly<Record<string, Aggregator<T, unknown, unknown>>>;

/** What some aggregators give for a group, or with `Part` as `0 | 1` for records of which there may be none. */
export type SummaryOf<A extends Aggregators<never>, Part extends 0 | 1 = 0> = {
  -readonly [Name in keyof A]: NonNullable<A[Name]["gives"]>[Part];
} & {};

type Nothing = null | undefined;
type Numeric = number | bigint | Decimal | Nothing;
type Select<T, V> = (record: T) => V | PromiseLike<V>;
/** A group has a record, so it has a value unless that may be null. */
type OrNull<V, Result> = V extends Nothing ? null : Result;

export interface QuantileOptions {
  /** How far the result's rank may be from the one asked for, as a share of the values. Default: 0.01. */
  readonly error?: number;
}

const LEAST_QUANTILE_ERROR = 1e-5;

function aggregator<T>(select: ((record: T) => unknown) | undefined, measure: Measure, stray?: unknown) {
  const name = `agg.${measure.kind}()`;
  if (typeof select !== "function" && (select !== undefined || measure.kind !== "count"))
    throw invalid(`${name} needs a function from a record to its value, not ${excerpt(select)}.`);
  if (stray !== undefined) throw invalid(`${name} takes one argument, and was also given ${excerpt(stray)}.`);
  return { select, measure };
}

/** What `summarize` and `summarizeBy` can compute. A value that is null or undefined is skipped, as in SQL. */
export interface Agg {
  /** How many records there are, or how many of their values are not null. */
  count<T>(select?: (record: T) => unknown): Aggregator<T, number, never>;
  /** How many records pass a test. */
  countIf<T>(test: (record: T) => unknown): Aggregator<T, number, never>;
  /** How many different values there are, exactly. They are compared as keys are, and need not fit in memory. */
  countDistinct<T>(select: (record: T) => unknown): Aggregator<T, number, never>;
  /** The same in 16 KiB for each group: exact up to 2,048 values, and then with a standard error of 0.81%. */
  approxCountDistinct<T>(select: (record: T) => unknown): Aggregator<T, number, never>;
  /** Decimals give the nearest number to their exact total, and bigints give a bigint. */
  sum<T, V extends Numeric>(select: Select<T, V>): Aggregator<T, OrNull<V, V extends bigint ? bigint : number>>;
  mean<T, V extends Numeric>(select: Select<T, V>): Aggregator<T, OrNull<V, number>>;
  /** The least value, in the order of keys. */
  min<T, const V>(select: Select<T, V>): Aggregator<T, OrNull<V, NonNullable<V>>>;
  max<T, const V>(select: Select<T, V>): Aggregator<T, OrNull<V, NonNullable<V>>>;
  /** The standard deviation of a sample, which is null for one value, or else of a `population`. */
  stddev<T>(select: Select<T, Numeric>, options?: { readonly population?: boolean }): Aggregator<T, number | null>;
  /** The least value that the fraction `at` of them do not exceed: 0.5 is the median. */
  quantile<T, V extends Numeric, const At extends number | readonly number[]>(
    select: Select<T, V>,
    at: At,
    options?: QuantileOptions,
  ): Aggregator<T, OrNull<V, At extends number ? number : { -readonly [Index in keyof At]: number }>>;
  /** An aggregator of your own. */
  custom<T, V, Total, Result = Total>(
    select: Select<T, V>,
    aggregation: Aggregation<NonNullable<V>, Total, Result>,
  ): Aggregator<T, NoInfer<Result>, never>;
}

const plain =
  (kind: Exclude<Measure["kind"], "stddev" | "quantile" | "custom" | "profiles">) =>
  <T>(select?: (record: T) => unknown, stray?: unknown) =>
    aggregator(select, { kind }, stray);

export const agg: Agg = {
  count: plain("count"),
  countIf: plain("countIf"),
  countDistinct: plain("countDistinct"),
  approxCountDistinct: plain("approxCountDistinct"),
  sum: plain("sum"),
  mean: plain("mean"),
  min: plain("min"),
  max: plain("max"),

  stddev(select, options) {
    requireKnownOptions("agg.stddev", options, ["population"]);
    requireOneOf("population", options?.population, [true, false]);
    return aggregator(select, { kind: "stddev", population: options?.population ?? false });
  },

  quantile(select, at, options) {
    requireKnownOptions("agg.quantile", options, ["error"]);
    const { error = 0.01 } = options ?? {};
    if (![at].flat().every((each) => typeof each === "number" && each >= 0 && each <= 1))
      throw invalid(`agg.quantile() needs a fraction from 0 to 1, or an array of them, not ${excerpt(at)}.`);
    if (typeof error !== "number" || !(error >= LEAST_QUANTILE_ERROR && error < 1))
      throw invalid(`The error of agg.quantile() must be from ${LEAST_QUANTILE_ERROR} up to 1, not ${excerpt(error)}.`);
    return aggregator(select, { kind: "quantile", at, error });
  },

  custom(select, aggregation) {
    requireKnownOptions("agg.custom", aggregation, ["zero", "add", "merge", "result"]);
    const { add, merge, result = add } = aggregation ?? {};
    if (![add, merge, result].every((fn) => typeof requireSynchronous("agg.custom", fn) === "function"))
      throw invalid("agg.custom() needs a function from a record to its value, and { zero, add, merge, result? }.");
    return aggregator(select, { kind: "custom", aggregation });
  },
};
