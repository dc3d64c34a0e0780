import { HeddleError, requireInteger } from "@heddle/base";
import { type Captured, capture } from "@heddle/closures";

const MAX_PARTITIONS = 1_000_000;

/** Where slice `index` of `slices` begins among `length` things. The product can pass 2^53. */
export const sliceStart = (index: number, length: number, slices: number): number =>
  Number((BigInt(index) * BigInt(length)) / BigInt(slices));

/** The values are copied now, so that changing them later changes nothing. */
export function slicesOf(values: readonly unknown[], partitions: number): Captured[] {
  const startOf = (index: number) => sliceStart(index, values.length, partitions);
  return Array.from({ length: requirePartitions(partitions) }, (_, index) =>
    capture(values.slice(startOf(index), startOf(index + 1)), { label: "the values given to parallelize()" }),
  );
}

export const defaultSlices = (records: number, parallelism: number): number =>
  records > 1 ? Math.min(records, parallelism) : 1;

/** Where each of some slices begins, given their lengths, and then where the last ends. */
export function startsOf(lengths: readonly number[]): number[] {
  const starts = [0];
  for (const length of lengths) starts.push(length + (starts.at(-1) ?? 0));
  return starts;
}

export function requirePartitions(count: number): number {
  if (requireInteger("partitions", count, 1) <= MAX_PARTITIONS) return count;
  throw new HeddleError("INVALID_ARGUMENT", `A dataset can have at most ${MAX_PARTITIONS} partitions, not ${count}.`);
}
