import { duckdb, heddle } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { type Ratio, ratioTable } from "../harness/tables.js";
import { tpchQuery } from "../harness/tpch.js";
import { type Comparison, medianOf, refereed, report } from "../harness/trials.js";
import { versusTable } from "../harness/versus.js";

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const engine = await heddle(session, ["--executor-memory", "1Gi"]);
    const referee = await duckdb(session);
    const { scale } = session;
    const comparisons: Comparison[] = [];
    const ratios: Ratio[] = [];
    for (const number of [1, 18].filter((number) => session.queries.includes(number))) {
      const small = await refereed(session, tpchQuery(number, scale), engine, referee);
      const large = await refereed(session, tpchQuery(number, scale * 10), engine, referee);
      comparisons.push(small, large);
      ratios.push({
        title: `Q${number}, job time: scale ${scale * 10} / scale ${scale}`,
        value: medianOf(large, "heddle", "jobSeconds") / medianOf(small, "heddle", "jobSeconds"),
        target: { atMost: 12 },
      });
    }
    return report(
      comparisons,
      [engine, referee],
      ["Two executors of 1 GiB each.", versusTable(comparisons), ratioTable(ratios)],
    );
  },
};
