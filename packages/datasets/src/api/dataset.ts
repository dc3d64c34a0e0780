import { HeddleError } from "@heddle/base";
import { capture } from "@heddle/closures";
import { type CheckpointOptions, checkpoint } from "../driver/actions/save.js";
import { type MapAsyncOptions, mapAsync, mapAsyncSettings } from "../executor/operators/map-async.js";
import { itself, onBothSides, onLeftOnly, toKey } from "../executor/operators/pairings.js";
import {
  applyToPartition,
  glom,
  type PartitionForm,
  type PartitionFunction,
  sample,
  zipWithIndex,
} from "../executor/operators/transforms.js";
import { keyKindsOf } from "../plan/key-kinds.js";
import { cartesian, coalesce, step, transform, union } from "../plan/narrow.js";
import type { PlanNode } from "../plan/node.js";
import { byKey, distinctKeys, repartition, type ShuffleOptions, type SortOptions, sort } from "../plan/wide.js";
import { partitionsIn } from "./arguments.js";
import { type Inferred, type Many, PairOperators } from "./pair-operators.js";
import { countEach } from "./summarize.js";

export interface SampleOptions {
  /** The same seed picks the same records. Default: a random one, fixed for this dataset. */
  readonly seed?: number;
  /** Lets a record be picked several times; `fraction` is then how many times on average. */
  readonly withReplacement?: boolean;
}

/** A count, or the same given as a shuffle's options. */
type Partitions = number | { readonly partitions: number };

/**
 * Records spread over partitions, computed only when an action asks for them. A function given to an operator is
 * captured at that line, with the variables that it uses, and runs on executors. What it returns is awaited if it has a `then`.
 */
export class Dataset<T> extends PairOperators<T> {
  /** @internal */
  derive<U>(node: PlanNode): Dataset<U> {
    return new Dataset(this.session, node);
  }

  map<U extends Inferred>(fn: (record: T) => U | PromiseLike<U>): Dataset<U> {
    return this.derive(step(this.node, "map", fn));
  }

  /** Like `map`, for a function that waits: several calls run at once, and each is retried. The order is kept. */
  mapAsync<U extends Inferred>(
    fn: (record: T, options: { readonly signal: AbortSignal }) => U | PromiseLike<U>,
    options: MapAsyncOptions = {},
  ): Dataset<U> {
    return this.derive(
      transform(this.node, "mapAsync", mapAsync, [fn, mapAsyncSettings(fn, options)], { acts: "repeatedly" }),
    );
  }

  filter<U extends T>(predicate: (record: T) => record is U): Dataset<U>;
  filter(predicate: (record: T) => unknown): Dataset<T>;
  filter(predicate: (record: T) => unknown): Dataset<T> {
    return this.derive(step(this.node, "filter", predicate));
  }

  /** `fn` returns an array or any other iterable. A generator is read only as fast as its records are needed. */
  flatMap<U extends Inferred>(fn: (record: T) => Many<U>): Dataset<U> {
    return this.derive(step(this.node, "flatMap", fn));
  }

  keyBy<K extends Inferred>(key: (record: T) => K | PromiseLike<K>): Dataset<[K, T]> {
    return this.derive(step(this.node, "keyBy", key));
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
    return this.derive(transform(this.node, "glom", glom, []));
  }

  /** Picks each record with probability `fraction`. */
  sample(fraction: number, { seed = Math.random(), withReplacement = false }: SampleOptions = {}): Dataset<T> {
    if (!Number.isFinite(fraction) || fraction < 0 || (fraction > 1 && !withReplacement)) {
      const message = `sample() needs a fraction from 0 to 1 (or more, with replacement), not ${fraction}.`;
      throw new HeddleError("INVALID_ARGUMENT", message);
    }
    return this.derive(
      transform(this.node, "sample", sample, [{ fraction, seed, withReplacement }], { keepsKeys: true }),
    );
  }

  /** Pairs each record with its position. The first action on the result runs an extra job, to count each partition. */
  zipWithIndex(): Dataset<[T, number]> {
    const { session, node } = this;
    async function lateCode(signal: AbortSignal | undefined) {
      const starts = [0];
      const counts = node.layout.partitions > 1 ? await countEach(session, node, { signal }) : [];
      for (const count of counts) starts.push(count + (starts.at(-1) ?? 0));
      return [capture(starts)];
    }
    return this.derive(transform(node, "zipWithIndex", zipWithIndex, [], { lateCode }));
  }

  /** This dataset's partitions, then the other's. Duplicates stay. */
  union<U = T>(other: Dataset<U>): Dataset<T | U> {
    return this.derive(union([this.node, this.nodeOf(other)]));
  }

  /** Every pairing of a record of this dataset with one of the other. */
  cartesian<U>(other: Dataset<U>): Dataset<[T, U]> {
    return this.derive(cartesian(this.node, this.nodeOf(other)));
  }

  /** Joins neighbouring partitions, keeping the order. It needs no shuffle, and never makes more partitions. */
  coalesce(partitions: Partitions): Dataset<T> {
    return this.derive(coalesce(this.node, partitionsIn("coalesce", partitions)));
  }

  /** Deals the records out evenly. */
  repartition(partitions: Partitions): Dataset<T> {
    return this.derive(repartition(this.node, partitionsIn("repartition", partitions)));
  }

  /** A stable sort, in which partitions follow each other in order. For several fields, return an array. */
  sortBy(key: (record: T) => unknown, options?: SortOptions): Dataset<T> {
    return this.derive(sort(this.node, "sortBy", key, options));
  }

  groupBy<K extends Inferred>(key: (record: T) => K | PromiseLike<K>, options?: ShuffleOptions): Dataset<[K, T[]]> {
    return this.derive(byKey([step(this.node, "keyBy", key, "groupBy")], "groupBy", "grouped", options));
  }

  /** Records are compared by value, as keys are. */
  distinct(options?: ShuffleOptions): Dataset<T> {
    return this.derive(step(distinctKeys(this.node, "distinct", options), "keys", undefined, "distinct"));
  }

  /** The records that both datasets have, each once. */
  intersection(other: Dataset<T>, options?: ShuffleOptions): Dataset<T> {
    return this.#compare("intersection", other, onBothSides, options);
  }

  /** The records that the other dataset lacks. Duplicates among them stay. */
  subtract(other: Dataset<T>, options?: ShuffleOptions): Dataset<T> {
    return this.#compare("subtract", other, onLeftOnly, options);
  }

  /** Keeps each partition on the executor that next computes it: in memory while there is room, then on disk. */
  cache(): this {
    const { node, session } = this;
    if (!node.cache) session.scheduler.holdings.releaseWith(node, { kind: "cache", id: node.id });
    node.cache ??= new Map();
    return this;
  }

  /** The same as `cache`. */
  persist(): this {
    return this.cache();
  }

  /** Frees what `cache` has kept now, rather than when the dataset is garbage. */
  unpersist(): this {
    this.node.cache = undefined;
    this.session.scheduler.holdings.release({ kind: "cache", id: this.node.id });
    return this;
  }

  /** Computes the dataset into files and returns one that reads them, with no lineage. `close()` deletes them. */
  async checkpoint(options?: CheckpointOptions): Promise<Dataset<T>> {
    const node = await checkpoint(this.session, this.node, options);
    node.keyKinds = keyKindsOf(this.node);
    return this.derive(node);
  }

  #eachPartition<U>(name: string, fn: PartitionFunction, form: PartitionForm): Dataset<U> {
    return this.derive(step(transform(this.node, name, applyToPartition, [fn, form]), "flatMap", itself, name));
  }

  #compare(name: string, other: Dataset<T>, keep: typeof onLeftOnly, options: ShuffleOptions | undefined): Dataset<T> {
    const sides = [this.node, this.nodeOf(other)].map((node) => step(node, "map", toKey, name));
    const kept = step(byKey(sides, name, "joined", options), "flatMapValues", keep, name);
    return this.derive(step(kept, "keys", undefined, name));
  }
}
