import { HeddleError } from "@heddle/base";
import { broadcastJoin, type JoinOptions } from "../driver/actions/broadcast-join.js";
import * as pairings from "../executor/operators/pairings.js";
import { step } from "../plan/narrow.js";
import type { PlanNode } from "../plan/node.js";
import { byKey, type Combination, combine, type ShuffleOptions, type SortOptions, sort } from "../plan/wide.js";
import { Actions, type Holding, type KeyOf, type Pair, type Planned, type ValueOf } from "./actions.js";
import { partitionsIn } from "./arguments.js";
import type { Dataset } from "./dataset.js";

/** Any type at all, spelt so that an array literal in its place is inferred as a tuple: `[word, 1]` is a pair. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that returns nothing must fit too
export type Inferred = readonly [Inferred, ...Inferred[]] | NonNullable<unknown> | null | undefined | void;

/** What a function can return to stand for several records. */
export type Many<U> = Iterable<U> | AsyncIterable<U> | PromiseLike<Iterable<U> | AsyncIterable<U>>;

type OfPairs<T> = PairOperators<T> & Holding<Pair>;
type Keyed<T, V> = Dataset<[KeyOf<T>, V]>;
type Other<T, W> = Planned & Holding<Pair<KeyOf<T>, W>>;
type Join = "join" | "leftOuterJoin" | "rightOuterJoin" | "fullOuterJoin";

/** The operators of a dataset whose records are `[key, value]`. Keys are compared by value. */
export abstract class PairOperators<T> extends Actions<T> {
  /** @internal */
  abstract derive<U>(node: PlanNode): Dataset<U>;

  /** @internal */
  nodeOf({ session, node }: Planned): PlanNode {
    if (session === this.session) return node;
    throw new HeddleError("INVALID_ARGUMENT", "Datasets can be combined only with datasets of the same connect().");
  }

  keys(this: OfPairs<T>): Dataset<KeyOf<T>> {
    return this.derive(step(this.node, "keys"));
  }

  values(this: OfPairs<T>): Dataset<ValueOf<T>> {
    return this.derive(step(this.node, "values"));
  }

  /** Unlike `map`, it keeps the partitioning, which can save a later shuffle. */
  mapValues<U extends Inferred>(this: OfPairs<T>, fn: (value: ValueOf<T>) => U | PromiseLike<U>): Keyed<T, U> {
    return this.derive(step(this.node, "mapValues", fn));
  }

  flatMapValues<U extends Inferred>(this: OfPairs<T>, fn: (value: ValueOf<T>) => Many<U>): Keyed<T, U> {
    return this.derive(step(this.node, "flatMapValues", fn));
  }

  /** Combines each key's values with an associative function, on both sides of the shuffle. */
  reduceByKey(
    this: OfPairs<T>,
    add: (a: ValueOf<T>, b: ValueOf<T>) => ValueOf<T>,
    options?: ShuffleOptions,
  ): Keyed<T, ValueOf<T>> {
    return this.#combine("reduceByKey", { start: {}, add, merge: add }, options);
  }

  /** Like `reduceByKey`, but each key starts from its own copy of `zero` in each partition. */
  foldByKey(
    this: OfPairs<T>,
    zero: ValueOf<T>,
    add: (a: ValueOf<T>, b: ValueOf<T>) => ValueOf<T>,
    options?: ShuffleOptions,
  ): Keyed<T, ValueOf<T>> {
    return this.#combine("foldByKey", { start: { zero }, add, merge: add }, options);
  }

  /** Like `foldByKey`, for totals of another type: `add` takes a value into a total, and `merge` joins two totals. */
  aggregateByKey<U extends Inferred>(
    this: OfPairs<T>,
    zero: U,
    add: (total: U, value: ValueOf<T>) => U,
    merge: (a: U, b: U) => U,
    options?: ShuffleOptions,
  ): Keyed<T, U> {
    return this.#combine("aggregateByKey", { start: { zero }, add, merge }, options);
  }

  /** Like `aggregateByKey`, but `create` makes a total from a key's first value. */
  combineByKey<U extends Inferred>(
    this: OfPairs<T>,
    create: (value: ValueOf<T>) => U,
    add: (total: U, value: ValueOf<T>) => U,
    merge: (a: U, b: U) => U,
    options?: ShuffleOptions,
  ): Keyed<T, U> {
    return this.#combine("combineByKey", { start: { create }, add, merge }, options);
  }

  /** Each key's values, in their order in this dataset. One key's values must fit in an executor's memory. */
  groupByKey(this: OfPairs<T>, options?: ShuffleOptions): Keyed<T, ValueOf<T>[]> {
    return this.derive(byKey([this.node], "groupByKey", "grouped", options));
  }

  /** Each key of either dataset, with its values in this one and in the other. */
  cogroup<W>(this: OfPairs<T>, other: Other<T, W>, options?: ShuffleOptions): Keyed<T, [ValueOf<T>[], W[]]> {
    return this.derive(byKey([this.node, this.nodeOf(other)], "cogroup", "cogrouped", options));
  }

  /** Every pairing of values with equal keys. */
  join<W>(this: OfPairs<T>, other: Other<T, W>, options?: JoinOptions): Keyed<T, [ValueOf<T>, W]> {
    return this.#join("join", other, options);
  }

  /** Like `join`, with `undefined` on the right for a key that the other dataset lacks. */
  leftOuterJoin<W>(this: OfPairs<T>, other: Other<T, W>, options?: JoinOptions): Keyed<T, [ValueOf<T>, W | undefined]> {
    return this.#join("leftOuterJoin", other, options);
  }

  rightOuterJoin<W>(
    this: OfPairs<T>,
    other: Other<T, W>,
    options?: ShuffleOptions,
  ): Keyed<T, [ValueOf<T> | undefined, W]> {
    return this.#join("rightOuterJoin", other, options);
  }

  fullOuterJoin<W>(
    this: OfPairs<T>,
    other: Other<T, W>,
    options?: ShuffleOptions,
  ): Keyed<T, [ValueOf<T> | undefined, W | undefined]> {
    return this.#join("fullOuterJoin", other, options);
  }

  /** The pairs whose key the other dataset lacks. */
  subtractByKey<W>(this: OfPairs<T>, other: Other<T, W>, options?: ShuffleOptions): Dataset<T> {
    const sides = byKey([this.node, this.nodeOf(other)], "subtractByKey", "joined", options);
    return this.derive(step(sides, "flatMapValues", pairings.onLeftOnly, "subtractByKey"));
  }

  /** Brings equal keys together, so that later operators by key need no shuffle of this dataset. */
  partitionBy(this: OfPairs<T>, partitions?: number | ShuffleOptions): Dataset<T> {
    return this.derive(
      byKey([this.node], "partitionBy", "pairs", { partitions: partitionsIn("partitionBy", partitions) }),
    );
  }

  /** A stable sort. */
  sortByKey(this: OfPairs<T>, options?: SortOptions): Dataset<T> {
    return this.derive(
      sort(step(this.node, "mapValues", pairings.itself, "sortByKey"), "sortByKey", pairings.keyOf, options),
    );
  }

  #combine<U>(name: string, combination: Combination, options: ShuffleOptions | undefined): Dataset<U> {
    return this.derive(combine(this.node, name, combination, options));
  }

  #join<U>(name: Join, other: Planned, options: JoinOptions | undefined): Dataset<U> {
    if (options?.broadcast) return this.derive(broadcastJoin(this.session, name, this.node, this.nodeOf(other)));
    const sides = byKey([this.node, this.nodeOf(other)], name, "joined", options);
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: all four are registered by name anyway
    return this.derive(step(sides, "flatMapValues", pairings[name], name));
  }
}
