import { join } from "node:path";
import { runCommand } from "../harness/command.js";
import { type Engine, heddle } from "../harness/engines.js";
import { firstLine, madeOnce, PEERS, python } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { type Comparison, compare, medianOf, report } from "../harness/trials.js";

const FILES = 2000;
/** In each file, for a table of about the size that was asked for. */
const ROWS_PER_MIB = 20;
/** Which is the fastest depends on the filter, so all are run. */
const WAYS = ["sql", "scan", "dataset"];

const pythonWithDeltaRs = (session: Session) => python(session, "delta-requirements.txt");

async function deltaRs(session: Session): Promise<Engine[]> {
  const interpreter = await pythonWithDeltaRs(session);
  const version = await firstLine(session, [interpreter, "-c", "import deltalake; print(deltalake.__version__)"]);
  return WAYS.map((way) => ({
    name: `delta-rs ${way}`,
    version: `delta-rs ${version}, from Python`,
    command: (_, args) => [interpreter, join(PEERS, "delta_scan.py"), way, ...args],
  }));
}

const events = (session: Session) =>
  madeOnce(session, join(String(session.sizeMib), "delta"), async (path) => {
    const shape = [FILES, ROWS_PER_MIB * session.sizeMib].map(String);
    await runCommand([await pythonWithDeltaRs(session), join(PEERS, "delta_table.py"), path, ...shape], session);
  });

const seconds = (comparison: Comparison, engine: string) => medianOf(comparison, engine, "jobSeconds");

export const suite: Suite = {
  engines: ["heddle", "delta-rs"],
  async run(session) {
    const engines: Engine[] = [];
    if (session.engines.includes("heddle")) engines.push(await heddle(session));
    if (session.engines.includes("delta-rs")) engines.push(...(await deltaRs(session)));

    const skipping = (percent: number) => `id>=${((FILES * percent) / 100) * ROWS_PER_MIB * session.sizeMib}`;
    const filters = {
      "A filter that skips 99% of the files": skipping(99),
      "A filter that skips 90% of the files": skipping(90),
      "A filter that skips no file": "amount>=9000",
    };
    const comparisons: Comparison[] = [];
    for (const [title, argument] of Object.entries(filters))
      comparisons.push(await compare(session, { job: "delta-scan", title, input: events, argument }, engines));

    const rows = comparisons.flatMap((comparison) =>
      engines.map(({ name }) => [
        comparison.workload.title,
        name,
        figure(seconds(comparison, name), 3),
        figure(medianOf(comparison, name, "wallSeconds")),
        figure(medianOf(comparison, name, "peakMib"), 0),
      ]),
    );
    const ratios = comparisons.map((comparison) => ({
      title: `${comparison.workload.title}, job time: heddle / the fastest of delta-rs`,
      value: seconds(comparison, "heddle") / Math.min(...WAYS.map((way) => seconds(comparison, `delta-rs ${way}`))),
      target: { atMost: 2 },
    }));
    return report(comparisons, engines, [
      table(["Job", "Engine", "Job s", "Wall s", "Peak MiB"], rows),
      ratioTable(ratios),
    ]);
  },
};
