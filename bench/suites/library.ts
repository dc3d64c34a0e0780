import { join } from "node:path";
import { sameTopTen } from "../harness/answers.js";
import { type Engine, heddle } from "../harness/engines.js";
import { firstLine, PEERS } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { ratioTable } from "../harness/tables.js";
import { compare, report } from "../harness/trials.js";
import { overDuckDb, versusTable } from "../harness/versus.js";
import type { Workload } from "../harness/workloads.js";

const DAYJS: Workload = { job: "library", title: "dayjs for each row", input: "events.jsonl", same: sameTopTen };

async function duckdbInNode(session: Session): Promise<Engine> {
  const version = await firstLine(session, [process.execPath, "-p", "require('@duckdb/node-api').version()"]);
  return {
    name: "duckdb",
    version: `DuckDB ${version}, through @duckdb/node-api`,
    command: (_, args) => [process.execPath, join(PEERS, "duckdb-library.mjs"), ...args],
  };
}

export const suite: Suite = {
  engines: ["heddle", "duckdb"],
  async run(session) {
    const engines: Engine[] = [];
    if (session.engines.includes("heddle")) engines.push(await heddle(session));
    if (session.engines.includes("duckdb")) engines.push(await duckdbInNode(session));
    const comparison = await compare(session, DAYJS, engines);
    return report([comparison], engines, [versusTable([comparison]), ratioTable([overDuckDb(comparison, 0.67)])]);
  },
};
