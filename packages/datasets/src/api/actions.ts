import { HeddleError, requireInteger } from "@heddle/base";
import { HANDLE } from "@heddle/closures";
import type { Group } from "@heddle/group-ops";
import type {
  CsvSaveOptions,
  ParquetSaveOptions,
  SaveOptions,
  SequenceFileSaveOptions,
  TableSaveOptions,
} from "@heddle/storage";
import { foreach } from "../driver/actions/foreach.js";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import { type DatasetGroupOptions, runGroupOver } from "../driver/actions/run-group.js";
import { stream } from "../driver/actions/stream.js";
import { ledgersOf } from "../driver/bad-records.js";
import type { Session } from "../driver/session.js";
import { explain } from "../plan/explain.js";
import { type Plan, planOf } from "../plan/plan.js";
import { captureFunction } from "./arguments.js";
import { saveAs } from "./save.js";
import { type ShowOptions, show } from "./show.js";
import { aggregate, emptyDataset, lookup, rank, reduce, tally } from "./summarize.js";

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
    const counts = await collect<number>(this.session, planOf("count", { kind: "count" }, [this.plan]), options);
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
    return rank(this.session, this.plan, "top", count, key, options);
  }

  /** The `count` records with the smallest keys, smallest first. */
  async takeOrdered(count: number, key?: (record: T) => unknown, options?: ActionOptions): Promise<T[]> {
    return rank(this.session, this.plan, "takeOrdered", count, key, options);
  }

  /** Combines the records in order with an associative function. Fails on an empty dataset. */
  reduce(add: (a: T, b: T) => T, options?: ActionOptions): Promise<T> {
    return reduce(this.session, this.plan, add, options);
  }

  /** Like `reduce`, but each partition, and the merge of them, starts from its own copy of `zero`. */
  fold(zero: T, add: (a: T, b: T) => T, options?: ActionOptions): Promise<T> {
    return aggregate(this.session, this.plan, { name: "fold", zero, add, merge: add }, options);
  }

  /** Like `fold`, for a total of another type: `add` takes a record into a total, and `merge` joins two totals. */
  aggregate<U>(
    zero: U,
    add: (total: U, record: T) => U,
    merge: (a: U, b: U) => U,
    options?: ActionOptions,
  ): Promise<U> {
    return aggregate(this.session, this.plan, { name: "aggregate", zero, add, merge }, options);
  }

  /** Like `aggregate`, but totals are merged on executors in `depth` levels (default 2), in no set order. */
  treeAggregate<U>(
    zero: U,
    add: (total: U, record: T) => U,
    merge: (a: U, b: U) => U,
    { depth = 2, signal }: ActionOptions & { readonly depth?: number } = {},
  ): Promise<U> {
    return aggregate(this.session, this.plan, { name: "treeAggregate", zero, add, merge }, { depth, signal });
  }

  /** How often each record occurs. */
  async countByValue(options?: ActionOptions): Promise<Map<T, number>> {
    return tally(this.session, this.plan, "countByValue", options);
  }

  /** How many pairs have each key. */
  async countByKey(this: Actions<T> & Holding<Pair>, options?: ActionOptions): Promise<Map<KeyOf<T>, number>> {
    return tally(this.session, this.plan, "countByKey", options);
  }

  /** The values of one key. After a shuffle by key, only that key's partition is read. */
  async lookup(this: Actions<T> & Holding<Pair>, key: KeyOf<T>, options?: ActionOptions): Promise<ValueOf<T>[]> {
    return lookup(this.session, this.plan, key, options);
  }

  /** Calls `fn` on executors for each record, and never twice unless given `retry`. */
  async foreach(fn: (record: T) => unknown, options?: ForeachOptions): Promise<void> {
    await this.#each("foreach", fn, options);
  }

  /** Like `foreach`, with each partition's records and index. */
  async foreachPartition(fn: (records: T[], index: number) => unknown, options?: ForeachOptions): Promise<void> {
    await this.#each("foreachPartition", fn, options);
  }

  /**
   * Writes a line for each record to `part-00000` and so on, in a directory with `_SUCCESS`. A job that fails
   * publishes nothing. An array's elements are joined by tabs; other objects are written as JSON.
   */
  saveAsTextFile(path: string, options?: SaveOptions): Promise<void> {
    return saveAs(this.session, this.plan, "text", path, options, "saveAsTextFile");
  }

  /** As `saveAsTextFile`, with a JSON value on each line. */
  saveAsJsonLines(path: string, options?: TableSaveOptions): Promise<void> {
    return saveAs(this.session, this.plan, "jsonLines", path, options, "saveAsJsonLines");
  }

  /** As `saveAsTextFile`, with a row for each object or array, and the same header in every part. */
  saveAsCsv(this: Actions<T> & Holding<object>, path: string, options?: CsvSaveOptions): Promise<void> {
    return saveAs(this.session, this.plan, "csv", path, options, "saveAsCsv");
  }

  /** As `saveAsTextFile`, with a row for each object, and the same schema in every part. */
  saveAsParquet(this: Actions<T> & Holding<object>, path: string, options?: ParquetSaveOptions): Promise<void> {
    return saveAs(this.session, this.plan, "parquet", path, options, "saveAsParquet");
  }

  /** As `saveAsTextFile`, with the pairs in Hadoop's SequenceFiles. */
  saveAsSequenceFile(this: Actions<T> & Holding<Pair>, path: string, options?: SequenceFileSaveOptions): Promise<void> {
    return saveAs(this.session, this.plan, "sequenceFile", path, options, "saveAsSequenceFile");
  }

  /** How many records the inputs of this dataset have set aside so far, under their `badRecords` options. */
  get badRecordCount(): number {
    return ledgersOf(this.plan).reduce((total, { count }) => total + count, 0);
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
    return explain(await this.session.planner.stagesOf(this.plan));
  }

  /** @internal */
  [HANDLE](): never {
    throw new HeddleError(
      "DATASET_IN_TASK",
      "a task cannot use a dataset. Join with it, or collect() it and broadcast the result.",
    );
  }

  #each(kind: "foreach" | "foreachPartition", fn: unknown, { retry, signal }: ForeachOptions = {}): Promise<void> {
    const operator = { kind, fn: captureFunction(kind, fn), effects: retry ? "repeatedly" : "once" } as const;
    return foreach(this.session, planOf(kind, operator, [this.plan]), signal);
  }
}
