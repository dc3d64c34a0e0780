import { HeddleError, requireInteger } from "@heddle/base";

const MAX_PARTITIONS = 1_000_000;

/** Where slice `index` of `slices` begins among `length` things. The product can pass 2^53. */
export const sliceStart = (index: number, length: number, slices: number): number =>
  Number((BigInt(index) * BigInt(length)) / BigInt(slices));

export function requirePartitions(count: number): number {
  if (requireInteger("partitions", count, 1) <= MAX_PARTITIONS) return count;
  throw new HeddleError("INVALID_ARGUMENT", `A dataset can have at most ${MAX_PARTITIONS} partitions, not ${count}.`);
}
