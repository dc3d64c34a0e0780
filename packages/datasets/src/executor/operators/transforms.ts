// Operators that work on a partition as a whole. They run on executors, and travel by name.

import { routeToFolders } from "@heddle/storage/internal";
import { compareKeys } from "../../records/keys/order.js";
import type { Batches, PartitionInfo } from "../operator.js";

async function toArray(batches: Batches): Promise<unknown[]> {
  const records: unknown[] = [];
  for await (const batch of batches) for (const record of batch) records.push(record);
  return records;
}

async function* oneByOne(batches: Batches): AsyncGenerator<unknown> {
  for await (const batch of batches) yield* batch;
}

export async function* glom(batches: Batches): Batches {
  yield [await toArray(batches)];
}

export type PartitionFunction = (first: never, second: never) => unknown;
/** How a `PartitionFunction` takes its arguments. */
export type PartitionForm = "records" | "index first" | "stream";

/** The function's result is one record, for a flatMap step to unpack. */
export async function* applyToPartition(
  batches: Batches,
  { index }: PartitionInfo,
  fn: PartitionFunction,
  form: PartitionForm,
): Batches {
  const call = fn as (first: unknown, second: unknown) => unknown;
  if (form !== "stream") {
    const records = await toArray(batches);
    return yield [await (form === "records" ? call(records, index) : call(index, records))];
  }
  const records = oneByOne(batches);
  try {
    yield [call(records, index)];
  } finally {
    await records.return(undefined);
  }
}

/** Marks the moment from which a task may have acted on the world outside. Until then, it can be run again. */
export async function* beginEffects(batches: Batches, partition: PartitionInfo): Batches {
  for await (const batch of batches) {
    if (batch.length > 0) partition.beginEffects();
    yield batch;
  }
}

export async function* applyToGlommed(
  batches: Batches,
  { index }: PartitionInfo,
  fn: (records: unknown, index: number) => unknown,
): Batches {
  for await (const [records] of batches) yield [await fn(records, index)];
}

/** Computes a partition, and keeps none of it. */
export async function* drain(batches: Batches): Batches {
  for await (const _ of batches) yield [];
}

/** `starts` is how many records come before each partition. */
export async function* zipWithIndex(
  batches: Batches,
  { index }: PartitionInfo,
  ...[starts]: readonly unknown[]
): Batches {
  let next = (starts as readonly number[])[index] ?? 0;
  for await (const batch of batches) yield batch.map((record) => [record, next++]);
}

export async function* lookup(batches: Batches, _: PartitionInfo, key: unknown): Batches {
  for await (const batch of batches as Batches<readonly unknown[]>) {
    yield batch.filter((pair) => compareKeys(pair[0], key) === 0).map((pair) => pair[1]);
  }
}

function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return second ^ (second >>> 15);
}

/** Numbers in (0, 1), the same for the same seed and partition, and unrelated for any other. */
function seededRandom(seed: number, partition: number): () => number {
  const [low = 0, high = 0] = new Int32Array(Float64Array.of(seed).buffer);
  const stream = mix(mix(mix(low) ^ high) + partition);
  let state = stream;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return ((mix(mix(state) ^ stream) >>> 0) + 0.5) / 2 ** 32;
  };
}

export interface Sampling {
  readonly fraction: number;
  readonly seed: number;
  readonly withReplacement: boolean;
}

export async function* sample(
  batches: Batches,
  { index }: PartitionInfo,
  { fraction, seed, withReplacement }: Sampling,
): Batches {
  const random = seededRandom(seed, index);
  const interval = () => -Math.log(random());
  for await (const batch of batches) {
    const chosen: unknown[] = [];
    for (const record of batch) {
      if (!withReplacement) {
        if (random() < fraction) chosen.push(record);
        continue;
      }
      // A Poisson count: the arrivals, at exponential intervals, within `fraction`.
      for (let time = interval(); time < fraction; time += interval()) chosen.push(record);
    }
    yield chosen;
  }
}

export const inFolders = (batches: Batches, _: PartitionInfo, columns: readonly string[]): Batches =>
  routeToFolders(batches, columns);

/** The records that have the field, even if it is null. */
export async function* havingField(batches: Batches, _: PartitionInfo, name: string): Batches {
  for await (const batch of batches)
    yield batch.filter((record) => Object.hasOwn(Object(record), name)).map(() => true);
}
