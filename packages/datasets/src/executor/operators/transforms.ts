// The operators that work on a partition as a whole.
import { leaveMember } from "@heddle/group-ops/internal/gang";
import { routeToFolders, writeParts } from "@heddle/storage/internal";
import type { Callable, Transform } from "../../plan/operators.js";
import { canMatch, type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { compareKeys } from "../../records/keys/order.js";
import { settled } from "../../records/thenables.js";
import { copierOf } from "../../records/zero.js";
import type { Batches, OperatorOf, PartitionInfo, Restored } from "../partition.js";
import { mapAsync } from "./map-async.js";
import { probe } from "./probe.js";
import { Ranking } from "./ranking.js";
import { sample } from "./sample.js";

type Run<Operator> = (batches: Batches, operator: Operator, partition: PartitionInfo) => Batches;

async function toArray(batches: Batches): Promise<unknown[]> {
  const records: unknown[] = [];
  for await (const batch of batches) for (const record of batch) records.push(record);
  return records;
}

async function* oneByOne(batches: Batches): AsyncGenerator<unknown> {
  for await (const batch of batches) yield* batch;
}

function addAll(add: Callable, start: unknown, batch: readonly unknown[], from: number): unknown {
  let total = start;
  for (let i = from; i < batch.length; i++) total = settled(add(total, batch[i]));
  return total;
}

const TRANSFORMS: { readonly [Kind in Transform["kind"]]: Run<OperatorOf<Kind>> } = {
  mapAsync,
  probe,
  sample,
  routeToFolders: (batches, { columns }) => routeToFolders(batches, columns),
  write: (batches, { format, staging, isRouted }, partition) =>
    writeParts(batches, partition, format, staging, isRouted),

  /** The records that have the field, even if it is null. */
  async *havingField(batches, { field }) {
    for await (const batch of batches)
      yield batch.filter((record) => Object.hasOwn(Object(record), field)).map(() => true);
  },

  /** The function's result is one record, for a flatMap step to unpack. */
  async *mapPartitions(batches, { fn, form }, { index }) {
    if (form !== "stream") {
      const records = await toArray(batches);
      return yield [await (form === "records" ? fn(records, index) : fn(index, records))];
    }
    const records = oneByOne(batches);
    try {
      yield [fn(records, index)];
    } finally {
      await records.return(undefined);
    }
  },

  async *foreachPartition(batches, { fn }, { index, task }) {
    const records = await toArray(batches);
    task.hasEffects = true;
    await fn(records, index);
    yield [];
  },

  async *glom(batches) {
    yield [await toArray(batches)];
  },

  async *zipWithIndex(batches, { starts }, { index }) {
    let next = starts?.[index] ?? 0;
    for await (const batch of batches) yield batch.map((record) => [record, next++]);
  },

  async *count(batches) {
    let count = 0;
    for await (const batch of batches) count += batch.length;
    yield [count];
  },

  /** Nothing for an empty partition. */
  async *reduce(batches, { add }) {
    let total: [] | [unknown] = [];
    for await (const batch of batches) {
      if (batch.length > 0)
        total = [total.length === 0 ? addAll(add, batch[0], batch, 1) : addAll(add, total[0], batch, 0)];
    }
    yield total;
  },

  async *aggregate(batches, { zero, add }) {
    let total = copierOf(zero)();
    for await (const batch of batches) total = addAll(add, total, batch, 0);
    yield [total];
  },

  async *keyByNeighbourhood(batches, { fanIn }, { index }) {
    for await (const batch of batches) yield batch.map((record) => [Math.floor(index / fanIn), record]);
  },

  async *rank(batches, { count, descending }) {
    const ranking = new Ranking(count, descending);
    for await (const batch of batches) ranking.addAll(batch);
    yield ranking.best();
  },

  async *lookup(batches, { key }) {
    for await (const batch of batches as Batches<readonly unknown[]>)
      yield batch.filter((pair) => compareKeys(pair[0], key) === 0).map((pair) => pair[1]);
  },

  async *matchableKinds(batches, { kinds: wanted }) {
    const kinds: KeyKind[] = [];
    for await (const keys of batches)
      for (const key of keys) if (noteKey(kinds, key) && canMatch(kinds, wanted)) return yield kinds.slice(-1);
  },

  /** Runs on a member's executor as an ordinary task, and leaves the member there with its rows. */
  async *loadMember(batches, { group, member }, { index }) {
    const rows = await toArray(batches);
    leaveMember({ group, rank: index }, (joined) => member(joined, rows));
    yield [];
  },
};

export const transform: Run<Restored<Transform>> = (batches, operator, partition) =>
  (TRANSFORMS[operator.kind] as Run<typeof operator>)(batches, operator, partition);
