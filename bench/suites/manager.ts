import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { runCommand } from "../harness/command.js";
import { type Engine, HEDDLE, heddle } from "../harness/engines.js";
import { BenchError } from "../harness/error.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { type Comparison, compare, medianOf, report } from "../harness/trials.js";
import { CSV_SUM, SORT, WORD_COUNT } from "../harness/workloads.js";

/** Keeps a manager and two workers up while `use` runs jobs on them. */
async function withManager<T>(session: Session, use: (engine: Engine) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(join(session.scratch, "cluster-"));
  const state = join(scratch, "state");
  const stop = new AbortController();
  let running: Promise<unknown> | undefined;
  let limit: NodeJS.Timeout | undefined;
  try {
    const url = await new Promise<string>((resolve, reject) => {
      const noAddress = () => reject(new BenchError("COMMAND_FAILED", "`heddle up` printed no address"));
      limit = setTimeout(noAddress, 60_000);
      running = runCommand([...HEDDLE, "up", "--workers", "2", "--port", "0", "--state", state], {
        scratch,
        signal: AbortSignal.any([session.signal, stop.signal]),
        onLine(text) {
          const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(text) ?? [];
          if (address) resolve(address);
        },
      }).then(noAddress, reject);
    });
    return await use({ ...(await heddle(session, ["--cluster", url])), name: "manager", env: { HEDDLE_STATE: state } });
  } finally {
    clearTimeout(limit);
    stop.abort();
    await running;
  }
}

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const local = { ...(await heddle(session)), name: "local" };
    return withManager(session, async (manager) => {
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
