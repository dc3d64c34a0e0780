import { HeddleError, requireInteger } from "@heddle/base";
import { HANDLE } from "@heddle/closures";
import type { Group } from "@heddle/group-ops";
import { foreach } from "../driver/actions/foreach.js";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import { type DatasetGroupOptions, runGroupOver } from "../driver/actions/run-group.js";
import { stream } from "../driver/actions/stream.js";
import { ledgersOf } from "../driver/bad-records.js";
import type { Session } from "../driver/session.js";
import { Ranking } from "../executor/operators/ranking.js";
import { lineageOf } from "../plan/graph.js";
import type { Logical } from "../plan/operators.js";
import { builtin, extend, PAIRS, type Plan } from "../plan/plan.js";
import { partitionOfKey } from "../records/keys/order.js";
import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
import type { Aggregators, SummaryOf } from "./agg.js";
import { captureCombining, captureFunction, captureKey, captureValue, requireSynchronous } from "./arguments.js";
import { type DescribeOptions, type Description, describe } from "./describe.js";
import { type ShowOptions, show } from "./show.js";
import { summarize } from "./summarizing.js";

export interface ForeachOptions extends ActionOptions {
  /** Lets a task that fails, or whose executor is lost, begin again, and so repeat its calls. Default: false. */
  readonly retry?: boolean;
}

export type DatasetMember<T, Result> = (group: Group, rows: T[]) => Result | Promise<Result>;

/** The records of a dataset of pairs. */
export type Pair<K = unknown, V = unknown> = readonly [K, V];
export type KeyOf<T> = T extends Pair<infer K, unknown> ? K : never;
export type ValueOf<T> = T extends Pair<unknown, infer V> ? V : never;

/** Names a method's receiver by its records alone. Other receivers get a type error that shows the records' type. */
export interface Holding<T> {
  collect(): Promise<readonly T[]>;
}

/** A dataset of any records. */
export interface Planned {
  /** @internal */
  readonly session: Session;
  /** @internal */
  readonly plan: Plan;
  explain(): Promise<string>;
}

const SUMS: Logical = { kind: "combine", add: builtin("sum"), merge: builtin("sum") };

const emptyDataset = (action: string) =>
  new HeddleError("EMPTY_DATASET", `${action}() needs at least one record, and the dataset is empty.`);

/** The half of a dataset that runs jobs. Each action computes the dataset anew, but reuses caches and shuffles. */
export class Actions<T> implements AsyncIterable<T> {
  /** @internal */
  readonly session: Session;
  /** @internal */
  readonly plan: Plan;

  /** @internal */
  constructor(session: Session, plan: Plan) {
    this.session = session;
    this.plan = plan;
  }

  /** Every record, in order of partition. Refuses a result larger than `maxResultSize`. */
  async collect(options?: ActionOptions): Promise<T[]> {
    return collect(this.session, this.plan, options);
  }

  /** Every record in order, computed at the pace at which they are taken. Stopping early cancels the rest. */
  toLocalIterator(options?: ActionOptions): AsyncIterableIterator<T> {
    return stream(this.session, this.plan, options?.signal);
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<T> {
    return this.toLocalIterator();
  }

  async count(options?: ActionOptions): Promise<number> {
    const counts = await this.#collect<number>("count", options, { kind: "count" });
    return counts.reduce((total, count) => total + count, 0);
  }

  /** The first `count` records. Reads only as far as it needs to. */
  async take(count: number, options?: ActionOptions): Promise<T[]> {
    return collect(this.session, this.plan, { ...options, count: requireInteger("count", count, 0) });
  }

  /** Prints the first `count` records as a table. */
  show(count = 20, options?: ShowOptions): Promise<void> {
    return show(this.session, this.plan, count, options);
  }

  /** Prints, and gives, the number of records, the first of them, and each column's type, nulls, range and spread. */
  describe(options?: DescribeOptions): Promise<Description<T>> {
    return describe(this.session, this.plan, options);
  }

  /** Fails on an empty dataset. */
  async first(options?: ActionOptions): Promise<T> {
    for (const record of await this.take(1, options)) return record;
    throw emptyDataset("first");
  }

  async isEmpty(options?: ActionOptions): Promise<boolean> {
    return (await this.take(1, options)).length === 0;
  }

  /** The `count` records with the largest keys, largest first. By default a record is its own key. */
  async top(count: number, key?: (record: T) => unknown, options?: ActionOptions): Promise<T[]> {
    return this.#rank("top", count, key, options);
  }

  /** The `count` records with the smallest keys, smallest first. */
  async takeOrdered(count: number, key?: (record: T) => unknown, options?: ActionOptions): Promise<T[]> {
    return this.#rank("takeOrdered", count, key, options);
  }

  /** Combines the records in order with an associative function. Fails on an empty dataset. */
  async reduce(add: (a: T, b: T) => T, options?: ActionOptions): Promise<T> {
    const partials = await this.#collect<T>("reduce", options, {
      kind: "reduce",
      add: captureCombining("reduce", add),
    });
    if (partials.length === 0) throw emptyDataset("reduce");
    return partials.reduce((a, b) => settled(add(a, b)));
  }

  /** Like `reduce`, but each partition, and the merge of them, starts from its own copy of `zero`. */
  fold(zero: T, add: (a: T, b: T) => T, options?: ActionOptions): Promise<T> {
    return this.#aggregate("fold", { zero, add, merge: add }, options);
  }

  /** Like `fold`, for a total of another type: `add` takes a record into a total, and `merge` joins two totals. */
  aggregate<U>(
    zero: U,
    add: (total: U, record: T) => U,
    merge: (a: U, b: U) => U,
    options?: ActionOptions,
  ): Promise<U> {
    return this.#aggregate("aggregate", { zero, add, merge }, options);
  }

  /** Like `aggregate`, but totals are merged on executors in `depth` levels (default 2), in no set order. */
  treeAggregate<U>(
    zero: U,
    add: (total: U, record: T) => U,
    merge: (a: U, b: U) => U,
    { depth = 2, signal }: ActionOptions & { readonly depth?: number } = {},
  ): Promise<U> {
    return this.#aggregate("treeAggregate", { zero, add, merge }, { depth, signal });
  }

  /** An object with what each aggregator, such as `agg.sum((order) => order.price)`, makes of all the records. */
  async summarize<A extends Aggregators<T>>(aggregators: A, options?: ActionOptions): Promise<SummaryOf<A, 0 | 1>> {
    return (await summarize(this.session, this.plan, "summarize", aggregators, options)) as SummaryOf<A, 0 | 1>;
  }

  /** How often each record occurs. */
  async countByValue(options?: ActionOptions): Promise<Map<T, number>> {
    return new Map(await this.#collect("countByValue", options, { kind: "map", fn: builtin("toCount") }, SUMS));
  }

  /** How many pairs have each key. */
  async countByKey(this: Actions<T> & Holding<Pair>, options?: ActionOptions): Promise<Map<KeyOf<T>, number>> {
    return new Map(await this.#collect("countByKey", options, { kind: "mapValues", fn: builtin("one") }, SUMS));
  }

  /** The values of one key. After a shuffle by key, only that key's partition is read. */
  async lookup(this: Actions<T> & Holding<Pair>, key: KeyOf<T>, options?: ActionOptions): Promise<ValueOf<T>[]> {
    const matches = extend(this.plan, "lookup", PAIRS, { kind: "lookup", key: captureValue("lookup", key) });
    const { hashed, partitions } = await this.session.planner.layoutOf(this.plan);
    const home = partitionOfKey(key, partitions);
    return collect(this.session, matches, { ...options, only: hashed ? home : undefined });
  }

  /** Calls `fn` on executors for each record, and never twice unless given `retry`. */
  async foreach(fn: (record: T) => unknown, options?: ForeachOptions): Promise<void> {
    await this.#each("foreach", fn, options);
  }

  /** Like `foreach`, with each partition's records and index. */
  async foreachPartition(fn: (records: T[], index: number) => unknown, options?: ForeachOptions): Promise<void> {
    await this.#each("foreachPartition", fn, options);
  }

  /** How many records the inputs of this dataset have set aside so far, under their `badRecords` options. */
  get badRecordCount(): number {
    return ledgersOf(lineageOf(this.plan)).reduce((total, { count }) => total + count, 0);
  }

  /**
   * Runs `member` on several executors at once, as a group, each with its share of the partitions as one array.
   * A member runs where its partitions are cached. Returns the members' results in rank order.
   */
  runGroup<R>(options: DatasetGroupOptions & { readonly elastic?: false }, member: DatasetMember<T, R>): Promise<R[]>;
  runGroup<R>(options: DatasetGroupOptions, member: DatasetMember<T, R>): Promise<(R | undefined)[]>;
  async runGroup(options: DatasetGroupOptions, member: DatasetMember<T, unknown>): Promise<unknown[]> {
    return runGroupOver(this.session, this.plan, options, captureFunction("runGroup", member));
  }

  /** A promise, because input files are listed only when first needed. */
  async getNumPartitions(): Promise<number> {
    return (await this.session.planner.layoutOf(this.plan)).partitions;
  }

  /** Describes the stages that an action would run, without running any. */
  async explain(): Promise<string> {
    return this.session.planner.explain(this.plan);
  }

  /** @internal */
  [HANDLE](): never {
    throw new HeddleError(
      "DATASET_IN_TASK",
      "a task cannot use a dataset. Join with it, or collect() it and broadcast the result.",
    );
  }

  #collect<U>(name: string, options: ActionOptions | undefined, ...operators: Logical[]): Promise<U[]> {
    return collect(this.session, extend(this.plan, name, ...operators), options);
  }

  async #rank(name: "top" | "takeOrdered", count: number, key: unknown, options?: ActionOptions): Promise<T[]> {
    if (requireInteger("count", count, 0) === 0) return [];
    const [fn, descending] = [key === undefined ? builtin("itself") : captureKey(name, key), name === "top"];
    const ranking = new Ranking(count, descending);
    ranking.addAll(await this.#collect(name, options, { kind: "keyBy", fn }, { kind: "rank", count, descending }));
    return ranking.best().map(([, record]) => record as T);
  }

  /** With a `depth` above 1, partitions' totals are merged on executors, in that many levels, before the driver's. */
  async #aggregate<U>(
    name: string,
    { zero, add, merge }: { zero: U; add(total: U, record: T): U; merge(a: U, b: U): U },
    { depth = 1, signal }: ActionOptions & { readonly depth?: number } = {},
  ): Promise<U> {
    requireSynchronous(name, merge);
    const start = copierOf(zero)();
    const steps: Logical[] = [{ kind: "aggregate", zero: captureValue(name, zero), add: captureCombining(name, add) }];
    let partitions = requireInteger("depth", depth, 1) > 1 ? await this.getNumPartitions() : 1;
    const fanIn = Math.max(2, Math.ceil(partitions ** (1 / depth)));
    for (let level = 1; level < depth && partitions > fanIn; level++) {
      partitions = Math.ceil(partitions / fanIn);
      const code = captureCombining(name, merge);
      steps.push({ kind: "keyByNeighbourhood", fanIn });
      steps.push({ kind: "combine", add: code, merge: code, partitions }, { kind: "values" });
    }
    return (await this.#collect<U>(name, { signal }, ...steps)).reduce((a, b) => settled(merge(a, b)), start);
  }

  #each(kind: "foreach" | "foreachPartition", fn: unknown, { retry, signal }: ForeachOptions = {}): Promise<void> {
    const operator = { kind, fn: captureFunction(kind, fn), effects: retry ? "repeatedly" : "once" } as const;
    return foreach(this.session, extend(this.plan, kind, operator), signal);
  }
}
