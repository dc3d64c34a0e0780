import { duckdb, heddle } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { figure, type Ratio, ratioTable, table } from "../harness/tables.js";
import { type Comparison, type Metric, medianOf, refereed, report } from "../harness/trials.js";
import { SORT, type Workload } from "../harness/workloads.js";

const GROUP_BY_KEY: Workload = { job: "group-by-key", title: "groupByKey", input: "events.csv" };

function row(comparison: Comparison): string[] {
  const cell = (metric: Metric, decimals?: number) => figure(medianOf(comparison, "heddle", metric), decimals);
  const { workload, sizeMib } = comparison;
  return [workload.title, String(sizeMib), cell("jobSeconds"), cell("wallSeconds"), cell("peakMib", 0)];
}

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const engine = await heddle(session, ["--executor-memory", "512Mi"]);
    const referee = await duckdb(session);
    const measure = (workload: Workload, sizeMib: number) =>
      refereed({ ...session, sizeMib }, workload, engine, referee);

    const comparisons: Comparison[] = [];
    const ratios: Ratio[] = [];
    for (const workload of [SORT, GROUP_BY_KEY]) {
      const small = await measure(workload, session.sizeMib);
      const large = await measure(workload, session.sizeMib * 10);
      comparisons.push(small, large);
      ratios.push({
        // Job time, because start-up in both terms would flatter the ratio.
        title: `${workload.title}, job time: ${large.sizeMib} MiB / ${small.sizeMib} MiB`,
        value: medianOf(large, "heddle", "jobSeconds") / medianOf(small, "heddle", "jobSeconds"),
        target: { atMost: 13 },
      });
    }
    return report(
      comparisons,
      [engine, referee],
      [
        "Two executors of 512 MiB each.",
        table(["Job", "Input MiB", "Job s", "Wall s", "Peak MiB"], comparisons.map(row)),
        ratioTable(ratios),
      ],
    );
  },
};
