import { HeddleError, requireInteger } from "@heddle/base";

const MAX_PARTITIONS = 1_000_000;

/** Where slice `index` of `slices` begins among `length` things. The product can pass 2^53. */
export const sliceStart = (index: number, length: number, slices: number): number =>
  Number((BigInt(index) * BigInt(length)) / BigInt(slices));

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
