// What users call, behind the checks of their arguments.
import { MockCluster } from "./cluster/cluster.js";
import { runScript } from "./cluster/script.js";
import { checks } from "./error.js";
import { parseScenario } from "./notation/parse.js";
import { simulatePreemption } from "./preemption.js";
import { application, containers, label, node, queue } from "./scenario/builders.js";
import { loadScenario } from "./scenario/file.js";
import { loadWorkload } from "./workload/file.js";
import { generateWorkload } from "./workload/generate.js";
import { simulateWorkload } from "./workload/simulate.js";

const SIZES = { containers: "any", size: "any", gang: "boolean", durationMs: "any" } as const;
const CONTAINERS = { ...SIZES, prefer: "any" } as const;
const JOB = {
  ...CONTAINERS,
  queue: "any",
  user: "any",
  groups: "any",
  priority: "any",
  label: "any",
  master: "any",
  reservation: "any",
  onLate: "any",
} as const;

export const checked = checks.guard(
  {
    application,
    containers,
    generateWorkload,
    label,
    loadScenario,
    loadWorkload,
    node,
    parseScenario,
    queue,
    runScript,
    simulatePreemption,
    simulateWorkload,
  },
  {
    application: ["any", "any", { minimumUserLimitPercent: "any" }],
    containers: [
      "any",
      {
        host: "any",
        resource: "any",
        priority: "any",
        partition: "any",
        reserved: "boolean",
        pending: "any",
        user: "any",
        gang: "any",
      },
    ],
    generateWorkload: [{ seed: "any", nodes: "any", queues: "any", hours: "any", load: "any" }],
    label: ["any", "any", { exclusive: "boolean" }],
    node: ["any", { partition: "any", total: "any" }],
    parseScenario: ["any"],
    queue: [
      "any",
      { partition: "any", guaranteed: "any", maximum: "any", used: "any", pending: "any", reserved: "any" },
      { priority: "any", preemptable: "boolean", children: "any" },
    ],
    simulatePreemption: ["any"],
    simulateWorkload: ["any", "any"],
  },
  {
    loadScenario: ["any"],
    loadWorkload: ["any", "any"],
    runScript: ["any"],
  },
);

checks.guard(
  MockCluster.prototype,
  {
    addNode: ["any", "any", { label: "any" }],
    advance: ["any"],
    cancel: ["any"],
    finish: ["any"],
    job: ["any"],
    loseNode: ["any"],
    refresh: ["any"],
    request: ["any", CONTAINERS],
    reserve: ["any", { ...SIZES, arrival: "any", deadline: "any", periodMs: "any", queue: "any", user: "any" }],
    submit: ["any", JOB],
  },
  {},
);
