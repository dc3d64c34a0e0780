import { join } from "node:path";
import { chosenEngines } from "../harness/engines.js";
import { hashRows } from "../harness/parquet.js";
import type { Suite } from "../harness/suite.js";
import { ratioTable } from "../harness/tables.js";
import { tpchTables } from "../harness/tpch.js";
import { compare, report } from "../harness/trials.js";
import { overDuckDb, versusTable } from "../harness/versus.js";
import type { Workload } from "../harness/workloads.js";

const COPY: Workload = {
  job: "parquet-copy",
  title: "Copying lineitem",
  input: async (session) => join(await tpchTables(session, session.scale), "lineitem.parquet"),
  answer: (folder) => hashRows(String(folder)),
};

export const suite: Suite = {
  engines: ["heddle", "duckdb"],
  async run(session) {
    const engines = await chosenEngines(session);
    const comparison = await compare(session, COPY, engines);
    return report([comparison], engines, [versusTable([comparison]), ratioTable([overDuckDb(comparison, 4)])]);
  },
};
