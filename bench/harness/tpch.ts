import { dirname, join } from "node:path";
import { sameRows } from "./answers.js";
import { runCommand } from "./command.js";
import { madeOnce, python } from "./setup.js";
import type { Session } from "./suite.js";
import type { Workload } from "./workloads.js";

/** The folder of TPC-H's tables, as Parquet files, made on first use. */
export function tpchTables(session: Session, scale: number): Promise<string> {
  return madeOnce(session, join("tpch", String(scale)), async (folder) => {
    const generator = join(dirname(await python(session)), "tpchgen-cli");
    await runCommand([generator, "parquet", "-s", String(scale), `--output-dir=${folder}`], session);
  });
}

export function tpchQuery(number: number, scale: number): Workload {
  return {
    job: "tpch",
    title: `Q${number} at scale ${scale}`,
    input: (session) => tpchTables(session, scale),
    argument: String(number),
    same: sameRows,
  };
}
