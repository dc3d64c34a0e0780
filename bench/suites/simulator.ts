import { setImmediate as breathe } from "node:timers/promises";
import { parseConfig } from "heddle/capacity-config";
import { generateWorkload, simulateWorkload } from "heddle/mock-scheduler";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";

const QUEUES = Array.from({ length: 10 }, (_, index) => `team${index}`);

export const suite: Suite = {
  engines: ["heddle"],
  async run({ runs, signal }) {
    const config = await parseConfig(`version: 1\nqueues:\n${QUEUES.map((name) => `  ${name}: 10%\n`).join("")}`);
    // Small nodes, so that a million containers keep them busy enough to queue and to preempt.
    const nodes = [{ count: 1000, resources: "memory=4Gi,vcores=4" }];
    const workload = generateWorkload({ seed: 1, nodes, queues: QUEUES, hours: 24, load: 0.8 });
    const containers = workload.jobs
      .flatMap(({ stages }) => stages.flat())
      .reduce((sum, group) => sum + ("count" in group ? (group.count ?? 1) : 1), 0);
    const trials: { seconds: number; finished: number; preempted: number }[] = [];
    while (trials.length < runs) {
      await breathe(undefined, { signal });
      const started = performance.now();
      const { finished, preempted } = simulateWorkload(workload, config).cluster;
      trials.push({ seconds: (performance.now() - started) / 1000, finished, preempted: preempted.containers });
    }
    const { seconds = Number.NaN, preempted } = trials.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1] ?? {};
    return {
      markdown: [
        "A generated day on 1,000 nodes, with 10 queues and preemption on.",
        table(
          ["Jobs", "Containers", "Preempted", "Wall s"],
          [[workload.jobs.length, containers, preempted].map(String).concat(figure(seconds))],
        ),
        ratioTable([{ title: "Wall time / one minute", value: seconds / 60, target: { atMost: 1 } }]),
      ],
      versions: [`Node ${process.versions.node}`],
      disagreements: trials.every(({ finished }) => finished === workload.jobs.length)
        ? []
        : ["Some jobs did not finish."],
      raw: trials,
    };
  },
};
