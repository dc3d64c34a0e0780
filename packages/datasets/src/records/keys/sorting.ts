// Hashes and sorts many keys at once. Every result is a copy.
import { type Texts, Workbench } from "@heddle/storage/internal";
import { wasm } from "../../../gen/keys.js";
import type { Keys } from "./key-list.js";

const ITEM_BYTES = 16;
const BUCKETS = 2 ** 11;
/** Memory that has grown beyond this is given back. */
const KEPT_BYTES = 2 ** 26;

let kept: Workbench<NonNullable<typeof wasm.functions>> | undefined;

function withKeys<T>(
  { count, words, offsets }: Keys,
  use: (bench: NonNullable<typeof kept>, keys: readonly [number, number]) => T,
): T {
  const bench = kept?.clear() ?? new Workbench(wasm);
  const result = use(bench, [bench.put(words, offsets[count]), bench.put(offsets, count + 1)]);
  kept = bench.byteLength <= KEPT_BYTES ? bench : undefined;
  return result;
}

/** Positions in some order, and where among them each partition, or each different key, starts and the last ends. */
export interface Arrangement {
  readonly order: Int32Array;
  readonly starts: Int32Array;
}

function arrange(
  bench: NonNullable<typeof kept>,
  placed: readonly [number, number],
  count: number,
  order: number,
  partitions: number,
  sorts: boolean,
): number {
  const starts = bench.reserve(4 * partitions + 4);
  const room = [ITEM_BYTES * count, ITEM_BYTES * count, 4 * BUCKETS, count].map((bytes) => bench.reserve(bytes));
  bench.int32s(starts, partitions + 1).fill(0);
  bench.run.sort(
    ...placed,
    count,
    order,
    partitions,
    starts + 4,
    Number(sorts),
    ...(room as [number, number, number, number]),
  );
  return starts;
}

/** By the partitions that the keys hash to, and then stably by key. Given `targets`, by those partitions. */
export const byPartition = (keys: Keys, partitions: number, targets?: Int32Array, sorts = !targets): Arrangement =>
  withKeys(keys, (bench, placed) => {
    const { count } = keys;
    const order = targets ? bench.put(targets, count) : bench.reserve(4 * count);
    if (!targets) bench.run.hash(...placed, count, partitions, order);
    const starts = arrange(bench, placed, count, order, partitions, sorts);
    return { order: bench.int32s(order, count).slice(), starts: bench.int32s(starts, partitions + 1).slice() };
  });

/** Stably by key. The time is linear in the words that it takes to tell the keys apart. */
export const byKey = (keys: Keys, findsStarts = true): Arrangement =>
  withKeys(keys, (bench, placed) => {
    const { count } = keys;
    const [order, starts] = [bench.reserve(4 * count), bench.reserve(4 * count + 4)];
    bench.int32s(order, count).fill(0);
    arrange(bench, placed, count, order, 1, true);
    const groups = findsStarts ? bench.run.group(...placed, order, count, starts) + 1 : 0;
    return { order: bench.int32s(order, count).slice(), starts: bench.int32s(starts, groups).slice() };
  });

/** The keys in an order. This result alone is no copy, and is valid until the next call here. */
export const inOrder = (keys: Keys, order: Int32Array): Keys =>
  withKeys(keys, (bench, placed) => {
    const [{ count }, size] = [keys, keys.offsets[keys.count]!];
    const [rows, starts, words, offsets] = [
      bench.put(order),
      bench.reserve(4 * count),
      bench.reserve(4 * size),
      bench.reserve(4 * count + 4),
    ];
    bench.run.gather(...placed, rows, count, starts, words, offsets);
    return { count, words: bench.int32s(words, size), offsets: bench.int32s(offsets, count + 1) };
  });

/** Those of the keys that are well-formed strings. */
export const textsOf = (keys: Keys): Texts =>
  withKeys(keys, (bench, placed) => {
    const [bytes, ends] = [bench.reserve(6 * keys.offsets[keys.count]!), bench.reserve(4 * keys.count + 4)];
    bench.run.decode(...placed, keys.count, bytes, ends);
    const offsets = bench.int32s(ends, keys.count + 1).slice();
    return {
      kind: "text",
      bytes: Buffer.from(bench.bytes(bytes, offsets[keys.count]!)),
      starts: offsets,
      ends: offsets.subarray(1),
    };
  });
