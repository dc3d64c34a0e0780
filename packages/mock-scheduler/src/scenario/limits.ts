/** The largest scenario that is read. */
export const LIMITS = {
  /** Of a file, in bytes, and of each of the four strings. */
  characters: 16 * 2 ** 20,
  labels: 100,
  nodes: 100_000,
  queues: 10_000,
  /** Queues times labels. */
  shares: 100_000,
  depth: 100,
  applications: 100_000,
  containers: 1_000_000,
  resourceTypes: 32,
  /** Hadoop reads every number as a 32-bit integer. */
  amount: 2 ** 31 - 1,
} as const;
