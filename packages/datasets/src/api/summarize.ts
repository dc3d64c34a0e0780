import { HeddleError, requireInteger } from "@heddle/base";
import { type ActionOptions, collect } from "../driver/actions/collect.js";
import type { Session } from "../driver/session.js";
import { itself } from "../executor/operators/pairings.js";
import { Ranking } from "../executor/operators/ranking.js";
import {
  aggregatePartition,
  countPartition,
  keyByNeighbourhood,
  rankPartition,
  reducePartition,
} from "../executor/operators/summaries.js";
import { lookup as lookupInPartition } from "../executor/operators/transforms.js";
import { step, transform } from "../plan/narrow.js";
import type { PlanNode } from "../plan/node.js";
import { combine } from "../plan/wide.js";
import { partitionOfKey } from "../records/keys/order.js";
import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
import { requireKeyFunction, requireSynchronous } from "./arguments.js";

export const emptyDataset = (action: string): HeddleError =>
  new HeddleError("EMPTY_DATASET", `${action}() needs at least one record, and the dataset is empty.`);

export const countEach = (session: Session, node: PlanNode, options?: ActionOptions): Promise<number[]> =>
  collect(session, transform(node, "count", countPartition, []), options) as Promise<number[]>;

export async function reduce<T>(
  session: Session,
  node: PlanNode,
  add: (a: T, b: T) => T,
  options?: ActionOptions,
): Promise<T> {
  const partials = (await collect(
    session,
    transform(node, "reduce", reducePartition, [requireSynchronous("reduce", add)]),
    options,
  )) as T[];
  if (partials.length === 0) throw emptyDataset("reduce");
  return partials.reduce((a, b) => settled(add(a, b)));
}

export interface Aggregation<T, U> {
  readonly name: string;
  readonly zero: U;
  readonly add: (total: U, record: T) => U;
  readonly merge: (a: U, b: U) => U;
}

/** With a `depth` above 1, partitions' totals are merged on executors, in that many levels, before the driver's. */
export async function aggregate<T, U>(
  session: Session,
  node: PlanNode,
  { name, zero, add, merge }: Aggregation<T, U>,
  { depth = 1, ...options }: ActionOptions & { readonly depth?: number } = {},
): Promise<U> {
  requireSynchronous(name, merge);
  const start = copierOf(zero)();
  let totals = transform(node, name, aggregatePartition, [zero, requireSynchronous(name, add)]);
  let { partitions } = await totals.resolve(session.pool.size);
  const fanIn = Math.max(2, Math.ceil(partitions ** (1 / requireInteger("depth", depth, 1))));
  for (let level = 1; level < depth && partitions > fanIn; level++) {
    partitions = Math.ceil(partitions / fanIn);
    const keyed = transform(totals, name, keyByNeighbourhood, [fanIn]);
    totals = step(combine(keyed, name, { start: {}, add: merge, merge }, { partitions }), "values", undefined, name);
  }
  return ((await collect(session, totals, options)) as U[]).reduce((a, b) => settled(merge(a, b)), start);
}

export async function rank(
  session: Session,
  node: PlanNode,
  name: "top" | "takeOrdered",
  count: number,
  key: unknown = itself,
  options?: ActionOptions,
): Promise<unknown[]> {
  if (requireInteger("count", count, 0) === 0) return [];
  const descending = name === "top";
  const candidates = transform(step(node, "keyBy", requireKeyFunction(name, key), name), name, rankPartition, [
    count,
    descending,
  ]);
  const ranking = new Ranking(count, descending);
  ranking.addAll(await collect(session, candidates, options));
  return ranking.best().map(([, record]) => record);
}

/** Reads only the key's partition where the dataset is partitioned by key. */
export async function lookup(
  session: Session,
  node: PlanNode,
  key: unknown,
  options?: ActionOptions,
): Promise<unknown[]> {
  // A step that needs pairs, so that anything else is refused.
  const matches = transform(step(node, "mapValues", itself, "lookup"), "lookup", lookupInPartition, [key]);
  const { hashed, partitions } = await node.resolve(session.pool.size);
  const home = partitionOfKey(key, partitions);
  return collect(session, matches, options, hashed ? home : undefined);
}
