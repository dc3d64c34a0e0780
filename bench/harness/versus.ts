import { figure, type Ratio, table } from "./tables.js";
import { type Comparison, medianOf } from "./trials.js";

/** Heddle's job time over DuckDB's. */
export function overDuckDb(comparison: Comparison, atMost?: number): Ratio {
  return {
    title: `${comparison.workload.title}, job time: heddle / duckdb`,
    value: medianOf(comparison, "heddle", "jobSeconds") / medianOf(comparison, "duckdb", "jobSeconds"),
    target: atMost === undefined ? undefined : { atMost },
  };
}

/** The two engines side by side, with a row for each workload. */
export function versusTable(comparisons: readonly Comparison[]): string {
  return table(
    ["Job", "Heddle, job s", "DuckDB, job s", "Ratio", "Heddle, peak MiB", "DuckDB, peak MiB"],
    comparisons.map((comparison) => [
      comparison.workload.title,
      ...["heddle", "duckdb"].map((engine) => figure(medianOf(comparison, engine, "jobSeconds"), 3)),
      figure(overDuckDb(comparison).value),
      ...["heddle", "duckdb"].map((engine) => figure(medianOf(comparison, engine, "peakMib"), 0)),
    ]),
  );
}
