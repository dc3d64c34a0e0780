import { excerpt, invalid } from "@heddle/base";
import { refuseMocks } from "@heddle/closures";
import type { Session } from "../driver/session.js";
import { requireComparable } from "../plan/comparisons.js";
import type { Combiner, JoinType, Logical, Shuffle, Step } from "../plan/operators.js";
import { codeOf } from "../plan/operators.js";
import { type Plan, planOf } from "../plan/plan.js";
import { requirePartitions } from "../plan/slices.js";
import type { Holding, KeyOf, Pair, Planned, ValueOf } from "./actions.js";
import type { Aggregators, SummaryOf } from "./agg.js";
import { captureCombining, captureFunction, captureKey, captureValue, partitionsIn } from "./arguments.js";
import {
  type BatchOptions,
  type CallOptions,
  type MapAsyncOptions,
  type MapOptions,
  mapAsyncOf,
  mapOf,
} from "./calling.js";
import { type CheckpointOptions, checkpoint } from "./checkpoint.js";
import { keying } from "./joining.js";
import { type MemoizeOptions, memoize } from "./memoizing.js";
import { Saves } from "./saves.js";
import { union } from "./sources.js";
import { summarizeBy } from "./summarizing.js";

export interface SampleOptions {
  /** The same seed picks the same records. Default: a random one, fixed for this dataset. */
  readonly seed?: number;
  /** Lets a record be picked several times; `fraction` is then how many times on average. */
  readonly withReplacement?: boolean;
}

export interface ShuffleOptions {
  /** By default as many as the largest input has, but at least one for each executor, and at most 256. */
  readonly partitions?: number;
}

export interface SortOptions extends ShuffleOptions {
  /** Default: true. */
  readonly ascending?: boolean;
}

export interface JoinOptions extends ShuffleOptions {
  /** Sends the other dataset, which must be small, to every executor. This one keeps its partitions and order. */
  readonly broadcast?: boolean;
}

/** Any type at all, spelt so that an array literal in its place is inferred as a tuple: `[word, 1]` is a pair. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that returns nothing must fit too
export type Inferred = readonly [Inferred, ...Inferred[]] | NonNullable<unknown> | null | undefined | void;

/** What a function can return to stand for several records. */
export type Many<U> = Iterable<U> | AsyncIterable<U> | PromiseLike<Iterable<U> | AsyncIterable<U>>;

/** The records of one key. They can be read any number of times. */
export interface SortedGroup<T> extends Iterable<T> {
  readonly length: number;
}

type Key<T> = (record: T) => unknown;
type OfPairs<T> = Dataset<T> & Holding<Pair>;
type Keyed<T, V> = Dataset<[KeyOf<T>, V]>;
type Other<T, W> = Planned & Holding<Pair<KeyOf<T>, W>>;
/** A count, or the same given as a shuffle's options. */
type Partitions = number | { readonly partitions: number };

/**
 * Records spread over partitions, computed only when an action asks for them. A function given to an operator is
 * captured at that line, with the variables that it uses, and runs on executors. What it returns is awaited if it has a `then`.
 */
export class Dataset<T> extends Saves<T> {
  map<U extends Inferred>(fn: (record: T) => U | PromiseLike<U>, options?: MapOptions): Dataset<U> {
    return this.#derive("map", mapOf(this.session, fn, options));
  }

  /** With `batch`, the function takes an array of records, and returns one with an answer for each. */
  mapAsync<U extends Inferred>(
    fn: (records: T[], options: CallOptions) => readonly U[] | PromiseLike<readonly U[]>,
    options: BatchOptions<T>,
  ): Dataset<U>;
  /** Like `map`, for a function that waits: several calls run at once, and each is retried. The order is kept. */
  mapAsync<U extends Inferred>(
    fn: (record: T, options: CallOptions) => U | PromiseLike<U>,
    options?: MapAsyncOptions<T>,
  ): Dataset<U>;
  mapAsync(fn: unknown, options?: MapAsyncOptions): Dataset<unknown> {
    return this.#derive("mapAsync", mapAsyncOf(this.session, this.plan, fn, options));
  }

  filter<U extends T>(predicate: (record: T) => record is U): Dataset<U>;
  filter(predicate: (record: T) => unknown): Dataset<T>;
  filter(predicate: (record: T) => unknown): Dataset<T> {
    return this.#step("filter", predicate);
  }

  /** `fn` returns an array or any other iterable. A generator is read only as fast as its records are needed. */
  flatMap<U extends Inferred>(fn: (record: T) => Many<U>): Dataset<U> {
    return this.#step("flatMap", fn);
  }

  keyBy<K extends Inferred>(key: (record: T) => K | PromiseLike<K>): Dataset<[K, T]> {
    return this.#step("keyBy", key);
  }

  /** `fn` gets a whole partition as an array. Where that would not fit in memory, use `streamPartitions`. */
  mapPartitions<U extends Inferred>(fn: (records: T[], index: number) => Many<U>): Dataset<U> {
    return this.#eachPartition("mapPartitions", fn, "records");
  }

  mapPartitionsWithIndex<U extends Inferred>(fn: (index: number, records: T[]) => Many<U>): Dataset<U> {
    return this.#eachPartition("mapPartitionsWithIndex", fn, "index first");
  }

  /** `fn`, usually an async generator, reads a partition record by record. */
  streamPartitions<U extends Inferred>(fn: (records: AsyncIterable<T>, index: number) => Many<U>): Dataset<U> {
    return this.#eachPartition("streamPartitions", fn, "stream");
  }

  /** Each partition as one array. */
  glom(): Dataset<T[]> {
    return this.#derive("glom", { kind: "glom" });
  }

  /** Picks each record with probability `fraction`. */
  sample(fraction: number, { seed = Math.random(), withReplacement = false }: SampleOptions = {}): Dataset<T> {
    if (!Number.isFinite(fraction) || fraction < 0 || (fraction > 1 && !withReplacement))
      throw invalid(`sample() needs a fraction from 0 to 1 (or more, with replacement), not ${fraction}.`);
    return this.#derive("sample", { kind: "sample", fraction, seed, withReplacement });
  }

  /** Pairs each record with its position. The first action on the result runs an extra job, to count each partition. */
  zipWithIndex(): Dataset<[T, number]> {
    return this.#derive("zipWithIndex", { kind: "zipWithIndex" });
  }

  /** This dataset's partitions, then the other's. Duplicates stay. */
  union<U = T>(other: Dataset<U>): Dataset<T | U> {
    return new Dataset(this.session, union(this.session, plansOf(this.session, [this, other])));
  }

  /** Every pairing of a record of this dataset with one of the other. */
  cartesian<U>(other: Dataset<U>): Dataset<[T, U]> {
    return this.#derive("cartesian", { kind: "cartesian" }, other);
  }

  /** Joins neighbouring partitions, keeping the order. It needs no shuffle, and never makes more partitions. */
  coalesce(partitions: Partitions): Dataset<T> {
    const count = requirePartitions(partitionsIn("coalesce", partitions));
    return this.#derive("coalesce", { kind: "coalesce", partitions: count });
  }

  /** Deals the records out evenly. */
  repartition(partitions: Partitions): Dataset<T> {
    const count = requirePartitions(partitionsIn("repartition", partitions));
    return this.#derive("repartition", { kind: "repartition", partitions: count });
  }

  /** A stable sort, in which partitions follow each other in order. For several fields, return an array. */
  sortBy(key: (record: T) => unknown, options?: SortOptions): Dataset<T> {
    const ascending = options?.ascending ?? true;
    return this.#shuffle("sortBy", { kind: "sort", key: captureKey("sortBy", key), ascending }, options);
  }

  groupBy<K extends Inferred>(key: (record: T) => K | PromiseLike<K>, options?: ShuffleOptions): Dataset<[K, T[]]> {
    return this.#shuffle("groupBy", { kind: "group", key: captureFunction("groupBy", key) }, options);
  }

  /** Each key, with an object of what each aggregator, such as `agg.count()`, makes of its records. */
  summarizeBy<K extends Inferred, A extends Aggregators<T>>(
    key: (record: T) => K | PromiseLike<K>,
    aggregators: A,
    options?: ShuffleOptions,
  ): Dataset<[K, SummaryOf<A>]> {
    return this.#spell("summarizeBy", summarizeBy(captureKey("summarizeBy", key), aggregators, countIn(options)));
  }

  /**
   * Calls `fn`, usually a generator, with each key and its records in order. A group may be larger than memory, since
   * they are read from disk as they are asked for. Records that are equal in `order` keep the order that they had.
   */
  groupSorted<K extends Inferred, U extends Inferred>(
    key: (record: T) => K | PromiseLike<K>,
    order: (record: T) => unknown,
    fn: (key: K, records: SortedGroup<T>) => Many<U>,
    options?: ShuffleOptions,
  ): Dataset<U> {
    const name = "groupSorted";
    return this.#spell(name, [
      { kind: "keyBy", fn: captureKey(name, key) },
      { kind: "thenBy", fn: captureKey(name, order) },
      { kind: "partitionBy", byFirst: true, partitions: countIn(options) },
      { kind: "eachGroup", fn: captureFunction(name, fn) },
    ]);
  }

  /** Every pairing of records whose keys are equal. In these joins, as in SQL, a key with a null in it matches nothing. */
  joinBy<U>(other: Dataset<U>, key: Key<T>, otherKey: Key<U>, options?: JoinOptions): Dataset<[T, U]> {
    return this.#joinBy("joinBy", "inner", other, [key, otherKey], options);
  }

  /** Like `joinBy`, with `undefined` on the right for a record that has no match. */
  leftOuterJoinBy<U>(
    other: Dataset<U>,
    key: Key<T>,
    otherKey: Key<U>,
    options?: JoinOptions,
  ): Dataset<[T, U | undefined]> {
    return this.#joinBy("leftOuterJoinBy", "left", other, [key, otherKey], options);
  }

  rightOuterJoinBy<U>(
    other: Dataset<U>,
    key: Key<T>,
    otherKey: Key<U>,
    options?: ShuffleOptions,
  ): Dataset<[T | undefined, U]> {
    return this.#joinBy("rightOuterJoinBy", "right", other, [key, otherKey], options);
  }

  fullOuterJoinBy<U>(
    other: Dataset<U>,
    key: Key<T>,
    otherKey: Key<U>,
    options?: ShuffleOptions,
  ): Dataset<[T | undefined, U | undefined]> {
    return this.#joinBy("fullOuterJoinBy", "full", other, [key, otherKey], options);
  }

  /** The records that have a match in the other dataset, each once however many it has. */
  semiJoinBy<U>(other: Dataset<U>, key: Key<T>, otherKey: Key<U>, options?: JoinOptions): Dataset<T> {
    return this.#joinBy("semiJoinBy", "semi", other, [key, otherKey], options);
  }

  /** The records that have no match in the other dataset. */
  antiJoinBy<U>(other: Dataset<U>, key: Key<T>, otherKey: Key<U>, options?: JoinOptions): Dataset<T> {
    return this.#joinBy("antiJoinBy", "anti", other, [key, otherKey], options);
  }

  /** Records are compared by value, as keys are. */
  distinct(options?: ShuffleOptions): Dataset<T> {
    return this.#shuffle("distinct", { kind: "distinct" }, options);
  }

  /** The records that both datasets have, each once. */
  intersection(other: Dataset<T>, options?: ShuffleOptions): Dataset<T> {
    return this.#shuffle("intersection", { kind: "intersection" }, options, other);
  }

  /** The records that the other dataset lacks. Duplicates among them stay. */
  subtract(other: Dataset<T>, options?: ShuffleOptions): Dataset<T> {
    return this.#shuffle("subtract", { kind: "subtract" }, options, other);
  }

  /** Keeps each partition on the executor that next computes it: in memory while there is room, then on disk. */
  cache(): this {
    this.session.planner.cache(this.plan);
    return this;
  }

  /** The same as `cache`. */
  persist(): this {
    return this.cache();
  }

  /** Frees what `cache` has kept now, rather than when the dataset is garbage. */
  unpersist(): this {
    this.session.planner.uncache(this.plan);
    return this;
  }

  /**
   * The same records. What is computed of them is kept in a directory, and a later run computes only what is missing: a
   * changed file's share, what an edit reaches, or the rest after a kill.
   */
  memoize(options: MemoizeOptions): Dataset<T> {
    return new Dataset(this.session, memoize(this.session, this.plan, options));
  }

  /** Computes the dataset into files and returns one that reads them, with no lineage. `close()` deletes them. */
  async checkpoint(options?: CheckpointOptions): Promise<Dataset<T>> {
    return new Dataset(this.session, await checkpoint(this.session, this.plan, options));
  }

  // The rest are for records that are `[key, value]`. Keys are compared by value.

  keys(this: OfPairs<T>): Dataset<KeyOf<T>> {
    return this.#derive("keys", { kind: "keys" });
  }

  values(this: OfPairs<T>): Dataset<ValueOf<T>> {
    return this.#derive("values", { kind: "values" });
  }

  /** Unlike `map`, it keeps the partitioning, which can save a later shuffle. */
  mapValues<U extends Inferred>(this: OfPairs<T>, fn: (value: ValueOf<T>) => U | PromiseLike<U>): Keyed<T, U> {
    return this.#step("mapValues", fn);
  }

  flatMapValues<U extends Inferred>(this: OfPairs<T>, fn: (value: ValueOf<T>) => Many<U>): Keyed<T, U> {
    return this.#step("flatMapValues", fn);
  }

  /** Combines each key's values with an associative function, on both sides of the shuffle. */
  reduceByKey(
    this: OfPairs<T>,
    add: (a: ValueOf<T>, b: ValueOf<T>) => ValueOf<T>,
    options?: ShuffleOptions,
  ): Keyed<T, ValueOf<T>> {
    return this.#combine("reduceByKey", {}, add, add, options);
  }

  /** Like `reduceByKey`, but each key starts from its own copy of `zero` in each partition. */
  foldByKey(
    this: OfPairs<T>,
    zero: ValueOf<T>,
    add: (a: ValueOf<T>, b: ValueOf<T>) => ValueOf<T>,
    options?: ShuffleOptions,
  ): Keyed<T, ValueOf<T>> {
    return this.#combine("foldByKey", { zero: captureValue("foldByKey", [zero] as const) }, add, add, options);
  }

  /** Like `foldByKey`, for totals of another type: `add` takes a value into a total, and `merge` joins two totals. */
  aggregateByKey<U extends Inferred>(
    this: OfPairs<T>,
    zero: U,
    add: (total: U, value: ValueOf<T>) => U,
    merge: (a: U, b: U) => U,
    options?: ShuffleOptions,
  ): Keyed<T, U> {
    return this.#combine(
      "aggregateByKey",
      { zero: captureValue("aggregateByKey", [zero] as const) },
      add,
      merge,
      options,
    );
  }

  /** Like `aggregateByKey`, but `create` makes a total from a key's first value. */
  combineByKey<U extends Inferred>(
    this: OfPairs<T>,
    create: (value: ValueOf<T>) => U,
    add: (total: U, value: ValueOf<T>) => U,
    merge: (a: U, b: U) => U,
    options?: ShuffleOptions,
  ): Keyed<T, U> {
    return this.#combine("combineByKey", { create: captureFunction("combineByKey", create) }, add, merge, options);
  }

  /** Each key's values, in their order in this dataset. One key's values must fit in an executor's memory. */
  groupByKey(this: OfPairs<T>, options?: ShuffleOptions): Keyed<T, ValueOf<T>[]> {
    return this.#shuffle("groupByKey", { kind: "group" }, options);
  }

  /** Each key of either dataset, with its values in this one and in the other. */
  cogroup<W>(this: OfPairs<T>, other: Other<T, W>, options?: ShuffleOptions): Keyed<T, [ValueOf<T>[], W[]]> {
    return this.#shuffle("cogroup", { kind: "cogroup" }, options, other);
  }

  /** Every pairing of values with equal keys. */
  join<W>(this: OfPairs<T>, other: Other<T, W>, options?: JoinOptions): Keyed<T, [ValueOf<T>, W]> {
    return this.#join("join", "inner", other, options);
  }

  /** Like `join`, with `undefined` on the right for a key that the other dataset lacks. */
  leftOuterJoin<W>(this: OfPairs<T>, other: Other<T, W>, options?: JoinOptions): Keyed<T, [ValueOf<T>, W | undefined]> {
    return this.#join("leftOuterJoin", "left", other, options);
  }

  rightOuterJoin<W>(
    this: OfPairs<T>,
    other: Other<T, W>,
    options?: ShuffleOptions,
  ): Keyed<T, [ValueOf<T> | undefined, W]> {
    return this.#join("rightOuterJoin", "right", other, options);
  }

  fullOuterJoin<W>(
    this: OfPairs<T>,
    other: Other<T, W>,
    options?: ShuffleOptions,
  ): Keyed<T, [ValueOf<T> | undefined, W | undefined]> {
    return this.#join("fullOuterJoin", "full", other, options);
  }

  /** The pairs whose key the other dataset lacks. */
  subtractByKey<W>(this: OfPairs<T>, other: Other<T, W>, options?: ShuffleOptions): Dataset<T> {
    return this.#join("subtractByKey", "anti", other, options);
  }

  /** Brings equal keys together, so that later operators by key need no shuffle of this dataset. */
  partitionBy(this: OfPairs<T>, partitions?: number | ShuffleOptions): Dataset<T> {
    const count = partitionsIn("partitionBy", partitions);
    return this.#shuffle("partitionBy", { kind: "partitionBy" }, { partitions: count });
  }

  /** A stable sort. */
  sortByKey(this: OfPairs<T>, options?: SortOptions): Dataset<T> {
    return this.#shuffle("sortByKey", { kind: "sort", ascending: options?.ascending ?? true }, options);
  }

  #derive<U>(name: string, operator: Logical, ...others: Planned[]): Dataset<U> {
    const plan = planOf(name, operator, plansOf(this.session, [this, ...others]));
    requireComparable(plan, this.session.planner.isCached);
    if (!this.session.pool.isInline) codeOf(operator).forEach(refuseMocks);
    return new Dataset(this.session, plan);
  }

  /** A method that is several operators. */
  #spell<U>(name: string, operators: readonly Logical[]): Dataset<U> {
    return operators.reduce((last, operator) => last.#derive(name, operator), this as Dataset<unknown>) as Dataset<U>;
  }

  #step<U>(kind: Exclude<Step["kind"], "thenBy" | "keys" | "values" | "foreach">, fn: unknown): Dataset<U> {
    return this.#derive(kind, { kind, fn: captureFunction(kind, fn) });
  }

  #eachPartition<U>(name: string, fn: unknown, form: "records" | "index first" | "stream"): Dataset<U> {
    return this.#derive(name, { kind: "mapPartitions", fn: captureFunction(name, fn), form });
  }

  #shuffle<U>(name: string, operator: Shuffle, options: ShuffleOptions | undefined, ...others: Planned[]): Dataset<U> {
    return this.#derive(name, { ...operator, partitions: countIn(options) }, ...others);
  }

  #combine<U>(
    name: string,
    start: Pick<Combiner, "create" | "zero">,
    add: unknown,
    merge: unknown,
    options?: ShuffleOptions,
  ): Dataset<U> {
    const code = captureCombining(name, add);
    const combiner = { ...start, add: code, merge: merge === add ? code : captureCombining(name, merge) };
    return this.#shuffle(name, { kind: "combine", ...combiner }, options);
  }

  #join<U>(name: string, type: JoinType, other: Planned, options?: JoinOptions, skipsNulls?: true): Dataset<U> {
    if (options?.broadcast && type !== "right" && type !== "full" && type !== "both")
      return this.#derive(name, { kind: "broadcastJoin", type, skipsNulls }, other);
    return this.#shuffle(name, { kind: "join", type, skipsNulls }, options, other);
  }

  #joinBy<U>(
    name: string,
    type: JoinType,
    other: unknown,
    keys: readonly unknown[],
    options?: JoinOptions,
  ): Dataset<U> {
    if (!(other instanceof Dataset)) throw invalid(`${name}() needs another dataset first, not ${excerpt(other)}.`);
    const keyed = (dataset: Dataset<unknown>, side: number) =>
      dataset.#spell(name, keying(name, type, side, keys[side]));
    return keyed(this, 0).#join(name, type, keyed(other, 1), options, true).#derive(name, { kind: "values" });
  }
}

const countIn = (options: ShuffleOptions | undefined) =>
  options?.partitions === undefined ? undefined : requirePartitions(options.partitions);

export function plansOf(session: Session, datasets: readonly Planned[]): Plan[] {
  if (datasets.every((dataset) => dataset.session === session)) return datasets.map(({ plan }) => plan);
  throw invalid("Datasets can be combined only with datasets of the same connect().");
}
