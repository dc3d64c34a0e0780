import { chosenEngines } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { ratioTable } from "../harness/tables.js";
import { tpchQuery } from "../harness/tpch.js";
import { type Comparison, compare, report } from "../harness/trials.js";
import { overDuckDb, versusTable } from "../harness/versus.js";

export const suite: Suite = {
  engines: ["heddle", "duckdb"],
  async run(session) {
    const engines = await chosenEngines(session);
    const comparisons: Comparison[] = [];
    for (const number of session.queries) {
      comparisons.push(await compare(session, tpchQuery(number, session.scale), engines));
    }
    const ratios = comparisons.map((comparison) => overDuckDb(comparison).value);
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    return report(comparisons, engines, [
      versusTable(comparisons),
      ratioTable([
        { title: `Geometric mean of ${ratios.length}, job time: heddle / duckdb`, value: mean, target: { atMost: 4 } },
        { title: "Worst query, job time: heddle / duckdb", value: Math.max(...ratios), target: { atMost: 10 } },
      ]),
    ]);
  },
};
