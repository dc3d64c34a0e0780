import { FILE_BOUNDS } from "@heddle/hadoop/properties";

/** Past any of these, reading stops with LIMIT_EXCEEDED. The manual lists them. */
export const BOUNDS = {
  ...FILE_BOUNDS,
  /** The YAML library needs far more time and memory for each byte than the others do. */
  yamlBytes: 8 * 2 ** 20,
  queues: 100_000,
  queueDepth: 64,
  labels: 1000,
  /** The one bound that stops nothing: further diagnostics of that code are left out. */
  diagnosticsPerCode: 10_000,
} as const;
