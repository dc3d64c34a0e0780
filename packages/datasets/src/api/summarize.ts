// The actions that boil each partition down on its executor, and finish the work on the driver.
import { HeddleError, requireInteger } from "@heddle/base";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import type { Session } from "../driver/session.js";
import { Ranking } from "../executor/operators/ranking.js";
import { builtin, type Plan, pairsOf, planOf } from "../plan/plan.js";
import { partitionOfKey } from "../records/keys/order.js";
import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
import { captureCombining, captureKey, captureValue, requireSynchronous } from "./arguments.js";

export const emptyDataset = (action: string): HeddleError =>
  new HeddleError("EMPTY_DATASET", `${action}() needs at least one record, and the dataset is empty.`);

export async function reduce<T>(session: Session, plan: Plan, add: (a: T, b: T) => T, options?: ActionOptions) {
  const reducing = planOf("reduce", { kind: "reduce", add: captureCombining("reduce", add) }, [plan]);
  const partials = await collect<T>(session, reducing, options);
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
  plan: Plan,
  { name, zero, add, merge }: Aggregation<T, U>,
  { depth = 1, signal }: ActionOptions & { readonly depth?: number } = {},
): Promise<U> {
  requireSynchronous(name, merge);
  const start = copierOf(zero)();
  let totals = planOf(name, { kind: "aggregate", zero: captureValue(name, zero), add: captureCombining(name, add) }, [
    plan,
  ]);
  let partitions = requireInteger("depth", depth, 1) > 1 ? (await session.planner.layoutOf(plan)).partitions : 1;
  const fanIn = Math.max(2, Math.ceil(partitions ** (1 / depth)));
  for (let level = 1; level < depth && partitions > fanIn; level++) {
    partitions = Math.ceil(partitions / fanIn);
    const code = captureCombining(name, merge);
    totals = planOf(name, { kind: "keyByNeighbourhood", fanIn }, [totals]);
    totals = planOf(name, { kind: "combine", add: code, merge: code, partitions }, [totals]);
    totals = planOf(name, { kind: "values" }, [totals]);
  }
  return (await collect<U>(session, totals, { signal })).reduce((a, b) => settled(merge(a, b)), start);
}

export async function rank<T>(
  session: Session,
  plan: Plan,
  name: "top" | "takeOrdered",
  count: number,
  key: unknown,
  options?: ActionOptions,
): Promise<T[]> {
  if (requireInteger("count", count, 0) === 0) return [];
  const descending = name === "top";
  const keyed = planOf(name, { kind: "keyBy", fn: key === undefined ? builtin("itself") : captureKey(name, key) }, [
    plan,
  ]);
  const ranking = new Ranking(count, descending);
  ranking.addAll(await collect(session, planOf(name, { kind: "rank", count, descending }, [keyed]), options));
  return ranking.best().map(([, record]) => record as T);
}

/** Reads only the key's partition where the dataset is partitioned by key. */
export async function lookup<V>(session: Session, plan: Plan, key: unknown, options?: ActionOptions): Promise<V[]> {
  const matches = planOf("lookup", { kind: "lookup", key: captureValue("lookup", key) }, [pairsOf("lookup", plan)]);
  const { hashed, partitions } = await session.planner.layoutOf(plan);
  const home = partitionOfKey(key, partitions);
  return collect(session, matches, { ...options, only: hashed ? home : undefined });
}

/** How often each record occurs, or each key of pairs. */
export async function tally<K>(
  session: Session,
  plan: Plan,
  name: "countByValue" | "countByKey",
  options?: ActionOptions,
) {
  const [kind, fn] = name === "countByKey" ? (["mapValues", "one"] as const) : (["map", "toCount"] as const);
  const [ones, sum] = [planOf(name, { kind, fn: builtin(fn) }, [plan]), builtin("sum")];
  return new Map(
    await collect<[K, number]>(session, planOf(name, { kind: "combine", add: sum, merge: sum }, [ones]), options),
  );
}
