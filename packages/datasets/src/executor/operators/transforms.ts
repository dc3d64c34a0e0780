// The operators that work on a partition as a whole.
import { isDeepStrictEqual } from "node:util";
import { leaveMember } from "@heddle/group-ops/internal/gang";
import { type Batch, isColumns, recordsOf, routeToFolders, runTask } from "@heddle/storage/internal";
import type { Transform } from "../../plan/operators.js";
import { canMatch, type KeyKind, noteKey } from "../../records/keys/key-kinds.js";
import { compareKeys } from "../../records/keys/order.js";
import { asRecords, type Batches, type OperatorOf, type PartitionInfo, type Restored } from "../partition.js";
import { Watched } from "../tracing/search.js";
import { after, type Trace, traced, traceOf } from "../tracing/trace.js";
import { mapAsync } from "./map-async.js";
import { sample } from "./sample.js";
import { tolerantMap } from "./tolerant-map.js";

type Run<Operator, Input = Batches> = (
  batches: Input,
  operator: Operator,
  partition: PartitionInfo,
) => AsyncIterable<Batch>;
type Runs<Kinds extends Transform["kind"], Input> = { readonly [Kind in Kinds]: Run<OperatorOf<Kind>, Input> };

async function toArray(batches: Batches): Promise<unknown[]> {
  const records: unknown[] = [];
  for await (const batch of batches) for (const record of batch) records.push(record);
  return records;
}

async function* oneByOne(batches: Batches): AsyncGenerator<unknown> {
  for await (const batch of batches) yield* batch;
}

async function* only(batch: readonly unknown[]): Batches {
  yield batch;
}

/** Of some of a batch's records, each the first of its like. It holds for as long as the batch does. */
function ofEquals(batch: Batch, picked: readonly unknown[]): Trace {
  return (at) => {
    const row = recordsOf(batch).findIndex((record) => isDeepStrictEqual(record, picked[at]));
    return row < 0 ? undefined : traceOf(batch)?.(row);
  };
}

/** Those that make something of columns. */
const OF_BATCHES: Runs<"write" | "specimens", AsyncIterable<Batch>> = {
  async *write(batches, { writer }, { index: partition, attempt, task }) {
    const input = new Watched(writer.takesColumns ? (batches as Batches) : asRecords(batches));
    try {
      yield [await runTask(writer, input, { partition, attempt, signal: task.signal })];
    } catch (thrown) {
      throw writer.check ? await input.blame(task, thrown, (records) => writer.check?.(records)) : thrown;
    }
  },

  async *specimens(batches, { pick }) {
    for await (const batch of batches) {
      const picked = isColumns(batch) ? pick.specimens(batch, pick.zero) : batch;
      yield picked === batch ? batch : traced(picked, ofEquals(batch, picked));
    }
  },
};

const OF_RECORDS: Runs<Exclude<Transform["kind"], keyof typeof OF_BATCHES>, Batches> = {
  mapAsync,
  tolerantMap,
  sample,

  async *routeToFolders(batches, { columns, types }, { task }) {
    const input = new Watched(batches);
    try {
      for await (const pairs of routeToFolders(input, columns, types))
        yield traced(pairs, after(input.trace, undefined));
    } catch (thrown) {
      throw await input.blame(task, thrown, (records) => toArray(routeToFolders(only(records), columns, types)));
    }
  },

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
    for await (const batch of batches)
      yield traced(
        batch.map((record) => [record, next++]),
        after(traceOf(batch), undefined),
      );
  },

  async *keyByNeighbourhood(batches, { fanIn }, { index }) {
    for await (const batch of batches) yield batch.map((record) => [Math.floor(index / fanIn), record]);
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

export const transform: Run<Restored<Transform>, AsyncIterable<Batch>> = (batches, operator, partition) => {
  const run = { ...OF_RECORDS, ...OF_BATCHES }[operator.kind] as Run<typeof operator, AsyncIterable<Batch>>;
  return run(operator.kind in OF_BATCHES ? batches : asRecords(batches), operator, partition);
};
