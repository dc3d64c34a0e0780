// The executors' half of actions: each boils a partition down to at most a few records. They travel by name.

import { settled } from "../../records/thenables.js";
import { copierOf } from "../../records/zero.js";
import type { Batches, PartitionInfo } from "../operator.js";
import { Ranking } from "./ranking.js";

type Add = (total: never, record: never) => unknown;

export async function* countPartition(batches: Batches): Batches {
  let count = 0;
  for await (const batch of batches) count += batch.length;
  yield [count];
}

function addAll(add: Add, start: unknown, batch: readonly unknown[], from: number): unknown {
  const call = add as (total: unknown, record: unknown) => unknown;
  let total = start;
  for (let i = from; i < batch.length; i++) total = settled(call(total, batch[i]));
  return total;
}

export async function* aggregatePartition(batches: Batches, _: PartitionInfo, zero: unknown, add: Add): Batches {
  let total = copierOf(zero)();
  for await (const batch of batches) total = addAll(add, total, batch, 0);
  yield [total];
}

/** Nothing for an empty partition. */
export async function* reducePartition(batches: Batches, _: PartitionInfo, add: Add): Batches {
  let total: [] | [unknown] = [];
  for await (const batch of batches) {
    if (batch.length > 0)
      total = [total.length === 0 ? addAll(add, batch[0], batch, 1) : addAll(add, total[0], batch, 0)];
  }
  yield total;
}

/** Takes pairs of key and record, and keeps the best. */
export async function* rankPartition(batches: Batches, _: PartitionInfo, count: number, descending: boolean): Batches {
  const ranking = new Ranking(count, descending);
  for await (const batch of batches) ranking.addAll(batch);
  yield ranking.best();
}

/** Makes each record the value of a pair whose key is the same for `fanIn` neighbouring partitions. */
export async function* keyByNeighbourhood(batches: Batches, { index }: PartitionInfo, fanIn: number): Batches {
  for await (const batch of batches) yield batch.map((record) => [Math.floor(index / fanIn), record]);
}
