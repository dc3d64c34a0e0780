import { cpSync, rmSync } from "node:fs";
import { link, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { chosenEngines, type Engine } from "../harness/engines.js";
import { inputFile } from "../harness/setup.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { type Comparison, compare, medianOf, report } from "../harness/trials.js";

const MEMOIZED = "heddle, memoized";

const seconds = (comparison: Comparison, engine: string) => medianOf(comparison, engine, "jobSeconds");

export const suite: Suite = {
  engines: ["heddle", "duckdb"],
  async run(session) {
    const engines = await chosenEngines(session);
    const source = await inputFile(session, "daily-logs", session.sizeMib);
    const files = (await readdir(source)).sort();
    const [logs, memo] = [join(session.scratch, "logs"), join(session.scratch, "memo")];
    await mkdir(logs);

    /** `prepare` gives the folder that each memoized run starts from. */
    async function night(title: string, arrived: readonly string[], prepare: (scratch: string) => string) {
      for (const file of arrived) await link(join(source, file), join(logs, file));
      const memoized = engines.flatMap((engine): Engine[] =>
        engine.name === "heddle"
          ? [
              {
                ...engine,
                name: MEMOIZED,
                command: (job, _, scratch) => engine.command(job, [logs, prepare(scratch)], scratch),
              },
            ]
          : [],
      );
      return compare(session, { job: "daily-logs", title, input: async () => logs, argument: "" }, [
        ...engines,
        ...memoized,
      ]);
    }

    const first = await night("The first run, over 30 days", files.slice(0, 30), () => {
      rmSync(memo, { recursive: true, force: true });
      return memo;
    });
    const next = await night("After one new day", files.slice(30), (scratch) => {
      cpSync(memo, join(scratch, "memo"), { recursive: true, preserveTimestamps: true });
      return join(scratch, "memo");
    });
    const times = table(
      ["Run", "Heddle, job s", "Heddle with memoize, job s", "DuckDB, job s"],
      [first, next].map((each) => [
        each.workload.title,
        ...["heddle", MEMOIZED, "duckdb"].map((engine) => figure(seconds(each, engine), 3)),
      ]),
    );
    const ratios = ratioTable([
      {
        title: "With memoize: one new day / first run",
        value: seconds(next, MEMOIZED) / seconds(first, MEMOIZED),
        target: { atMost: 0.2 },
      },
      { title: "First run: with memoize / without", value: seconds(first, MEMOIZED) / seconds(first, "heddle") },
      { title: "One new day: heddle with memoize / duckdb", value: seconds(next, MEMOIZED) / seconds(next, "duckdb") },
    ]);
    return report([first, next], engines, [times, ratios]);
  },
};
