import { heddle } from "../harness/engines.js";
import { whileServing } from "../harness/serving.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { type Comparison, compare, medianOf, report } from "../harness/trials.js";
import { CSV_SUM, SORT, WORD_COUNT } from "../harness/workloads.js";

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const local = { ...(await heddle(session)), name: "local" };
    return whileServing(session, ["up", "--workers", "2"], async (url, state) => {
      const manager = { ...(await heddle(session, ["--cluster", url])), name: "manager", env: { HEDDLE_STATE: state } };
      const engines = [local, manager];
      const comparisons: Comparison[] = [];
      for (const workload of [WORD_COUNT, CSV_SUM, SORT]) comparisons.push(await compare(session, workload, engines));
      const times = comparisons.map((comparison) => ({
        job: comparison.workload.title,
        direct: medianOf(comparison, local.name, "jobSeconds"),
        managed: medianOf(comparison, manager.name, "jobSeconds"),
      }));
      return report(comparisons, engines, [
        table(
          ["Job", "Local, job s", "Manager, job s"],
          times.map(({ job, direct, managed }) => [job, figure(direct), figure(managed)]),
        ),
        ratioTable(
          times.map(({ job, direct, managed }) => ({
            title: `${job}, job time: manager / local`,
            value: managed / direct,
            target: { atMost: 1.15 },
          })),
        ),
      ]);
    });
  },
};
