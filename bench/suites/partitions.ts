import { heddle } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { compare, medianOf, report } from "../harness/trials.js";

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const engine = await heddle(session);
    // As two engines, the two widths take turns and have their answers compared.
    const engines = [200, 2000].map((partitions) => ({
      ...engine,
      name: `${partitions} by ${partitions}`,
      command: (job: string) => engine.command(job, [String(partitions)], session.scratch),
    }));
    const comparison = await compare(session, { job: "partitions", title: "200,000 records" }, engines);
    const seconds = (name: string) => medianOf(comparison, name, "jobSeconds");
    return report([comparison], engines, [
      table(
        ["Partitions", "Job s"],
        engines.map(({ name }) => [name, figure(seconds(name))]),
      ),
      ratioTable([
        {
          title: "Job time: 2000 by 2000 / 200 by 200",
          value: seconds("2000 by 2000") / seconds("200 by 200"),
          target: { atMost: 5 },
        },
      ]),
    ]);
  },
};
