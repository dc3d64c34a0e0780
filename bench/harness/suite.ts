/** One call of the benchmark. */
export interface Session {
  readonly sizeMib: number;
  /** TPC-H's scale factor, and the numbers of the queries to run. */
  readonly scale: number;
  readonly queries: readonly number[];
  readonly runs: number;
  /** Those of the suite's engines that were asked for; never empty. */
  readonly engines: readonly string[];
  /** A folder that is deleted at the end. */
  readonly scratch: string;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
}

export interface Report {
  /** Paragraphs and tables. */
  readonly markdown: readonly string[];
  readonly versions: readonly string[];
  readonly disagreements: readonly string[];
  /** Every measurement, for the JSON file. */
  readonly raw: unknown;
}

/** What a file in suites/ exports as `suite`. The file's name is the suite's. */
export interface Suite {
  readonly engines: readonly string[];
  run(session: Session): Promise<Report>;
}
