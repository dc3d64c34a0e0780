/** Past any of these, reading stops with LIMIT_EXCEEDED. The manual lists them. */
export const BOUNDS = {
  /** A file together with all that it includes; also all text that entities or variables produce. */
  bytes: 64 * 2 ** 20,
  /** The YAML library needs far more time and memory for each byte than the others do. */
  yamlBytes: 8 * 2 ** 20,
  /** Elements of XML; lists and maps of JSON and YAML. */
  nesting: 200,
  includeDepth: 16,
  includes: 1000,
  properties: 1_000_000,
  propertyName: 4096,
  queues: 100_000,
  queueDepth: 64,
  labels: 1000,
  /** The one bound that stops nothing: further diagnostics of that code are left out. */
  diagnosticsPerCode: 10_000,
} as const;
