import { join } from "node:path";
import { duckdb, heddle } from "../harness/engines.js";
import { hashRows, writeWideFile } from "../harness/parquet.js";
import { madeOnce } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { refereed, report } from "../harness/trials.js";
import { versusTable } from "../harness/versus.js";
import type { Workload } from "../harness/workloads.js";

/** At the default size, the file has 14 MB. */
const ROWS_PER_MIB = 70;

function input(session: Session): Promise<string> {
  const { sizeMib } = session;
  return madeOnce(session, join(String(sizeMib), "wide.parquet"), (path) =>
    writeWideFile(path, 2000, ROWS_PER_MIB * sizeMib),
  );
}

const COUNT: Workload = { job: "parquet-count", title: "Counting 2,000 columns", input };
const COPY: Workload = {
  job: "parquet-copy",
  title: "Copying 2,000 columns",
  input,
  answer: (folder) => hashRows(String(folder)),
};

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const engine = await heddle(session, ["--executor-memory", "512Mi"]);
    const referee = await duckdb(session);
    const comparisons = [
      await refereed(session, COUNT, engine, referee),
      await refereed(session, COPY, engine, referee),
    ];
    return report(comparisons, [engine, referee], ["Two executors of 512 MiB each.", versusTable(comparisons)]);
  },
};
