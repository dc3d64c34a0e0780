import { chosenEngines } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { compare, medianOf, report } from "../harness/trials.js";

export const suite: Suite = {
  engines: ["heddle", "spark", "spark-tuned"],
  async run(session) {
    const engines = await chosenEngines(session);
    const cold = engines.filter(({ warm }) => !warm);
    const tiny = await compare(session, { job: "tiny", title: "First result" }, cold);
    const empty = await compare(session, { job: "empty-tasks", title: "10,000 empty tasks" }, engines);
    const first = (engine: string) => medianOf(tiny, engine, "firstResultSeconds");
    const tasks = (engine: string) => medianOf(empty, engine, "jobSeconds");
    return report([tiny, empty], engines, [
      table(
        ["Engine", "Process start to first result, s", "10,000 empty tasks, job s"],
        engines.map(({ name }) => [name, figure(first(name)), figure(tasks(name))]),
      ),
      ratioTable([
        { title: "First result: spark / heddle", value: first("spark") / first("heddle"), target: { atLeast: 8 } },
        { title: "Empty tasks: spark / heddle", value: tasks("spark") / tasks("heddle"), target: { atLeast: 10 } },
        { title: "Empty tasks: spark-tuned / heddle", value: tasks("spark-tuned") / tasks("heddle") },
      ]),
    ]);
  },
};
