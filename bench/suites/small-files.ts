import { chosenEngines } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { ratioTable } from "../harness/tables.js";
import { compare, report } from "../harness/trials.js";
import { overDuckDb, versusTable } from "../harness/versus.js";
import type { Workload } from "../harness/workloads.js";

const SMALL_FILES: Workload = { job: "small-files", title: "JSON Lines files of 4 KB", input: "small-files" };

export const suite: Suite = {
  engines: ["heddle", "duckdb"],
  async run(session) {
    const engines = await chosenEngines(session);
    const comparison = await compare(session, SMALL_FILES, engines);
    return report([comparison], engines, [versusTable([comparison]), ratioTable([overDuckDb(comparison, 3)])]);
  },
};
