import { chosenEngines, type Engine } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { figure, type Ratio, ratioTable, table } from "../harness/tables.js";
import { type Comparison, compare, type Metric, medianOf, report } from "../harness/trials.js";
import { overDuckDb } from "../harness/versus.js";
import { CSV_SUM, JSON_JOIN, SORT, WORD_COUNT, type Workload } from "../harness/workloads.js";

interface Targets {
  /** Over Spark, in wall time. */
  speedUp: number;
  timesDuckDb: number;
  memory?: Ratio["target"];
}

const HALF = { atMost: 0.5 };
const TARGETS = new Map<Workload, Targets>([
  [WORD_COUNT, { speedUp: 3, timesDuckDb: 1, memory: HALF }],
  [CSV_SUM, { speedUp: 4.5, timesDuckDb: 1.25, memory: HALF }],
  [SORT, { speedUp: 4.5, timesDuckDb: 1.75, memory: HALF }],
  [JSON_JOIN, { speedUp: 3, timesDuckDb: 2 }],
]);

function row(comparison: Comparison, { name, warm }: Engine): string[] {
  const cell = (metric: Metric, decimals?: number) => figure(medianOf(comparison, name, metric), decimals);
  // A warm engine's process did the job several times, so its totals say nothing about one.
  const totals = warm ? ["-", "-", "-"] : [cell("wallSeconds"), cell("cpuSeconds"), cell("peakMib", 0)];
  return [comparison.workload.title, name, cell("jobSeconds"), ...totals];
}

function ratios(comparison: Comparison, { speedUp, timesDuckDb, memory }: Targets): Ratio[] {
  const ratio = (what: string, metric: Metric, a: string, b: string, target?: Ratio["target"]) => ({
    title: `${comparison.workload.title}, ${what}: ${a} / ${b}`,
    value: medianOf(comparison, a, metric) / medianOf(comparison, b, metric),
    target,
  });
  return [
    ratio("wall time", "wallSeconds", "spark", "heddle", { atLeast: speedUp }),
    ratio("peak memory", "peakMib", "heddle", "spark", memory),
    ratio("job time", "jobSeconds", "spark-tuned", "heddle"),
    overDuckDb(comparison, timesDuckDb),
    ratio("wall time", "wallSeconds", "duckdb", "heddle"),
  ];
}

export const suite: Suite = {
  engines: ["heddle", "spark", "spark-tuned", "duckdb"],
  async run(session) {
    const engines = await chosenEngines(session);
    const comparisons: Comparison[] = [];
    const measured: Ratio[] = [];
    for (const [workload, targets] of TARGETS) {
      const comparison = await compare(session, workload, engines);
      comparisons.push(comparison);
      measured.push(...ratios(comparison, targets));
    }
    const rows = comparisons.flatMap((comparison) => engines.map((engine) => row(comparison, engine)));
    return report(comparisons, engines, [
      table(["Job", "Engine", "Job s", "Wall s", "CPU s", "Peak MiB"], rows),
      ratioTable(measured),
    ]);
  },
};
