import { join } from "node:path";
import { BENCH, runCommand } from "../harness/command.js";
import { HEDDLE } from "../harness/engines.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";

const SUM = (999_999 * 1_000_000) / 2;
const JOBS = { collect: "collected", shuffle: "shuffled into 4 partitions" };

export const suite: Suite = {
  engines: ["heddle"],
  async run(session) {
    const runs = [];
    for (const [job, title] of Object.entries(JOBS)) {
      const run = [...HEDDLE, "run", join(BENCH, "jobs", "many-tasks.ts"), "--executors", "2", "--", job];
      const { lines, peakMib } = await runCommand(["sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh", ...run], session);
      const { seconds, result } = JSON.parse(lines.at(-1)?.text ?? "");
      runs.push({ title, seconds, allMib: peakMib, ...result });
    }
    return {
      markdown: [
        "Jobs of 100,000 tasks on two executors. Every process is limited to 1,024 file descriptors.",
        table(
          ["Tasks", "Job s", "Driver's peak MiB", "Driver's descriptors", "All processes' peak MiB"],
          runs.map((run) => [
            run.title,
            figure(run.seconds, 1),
            ...[run.peakMib, run.descriptors, run.allMib].map((n) => figure(n, 0)),
          ]),
        ),
        ratioTable(
          runs.map(({ title, peakMib }) => ({
            title: `Driver's peak MiB, ${title}`,
            value: peakMib,
            target: { atMost: 512 },
          })),
        ),
      ],
      versions: [`Node ${process.versions.node}`],
      disagreements: runs
        .filter(({ sum }) => sum !== SUM)
        .map(({ title, sum }) => `The tasks ${title} came to ${sum}, not ${SUM}.`),
      raw: runs,
    };
  },
};
