import type { PartitionInfo } from "../execution/operator.js";

/** No two attempts share a file, so one that was given up for dead cannot touch what another has written. */
export const attemptName = ({ index, attempt }: PartitionInfo): string => `attempt-${index}-${attempt}`;
