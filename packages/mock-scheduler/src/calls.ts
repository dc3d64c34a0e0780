// What users call, behind the checks of their arguments.
import type { CapacityConfig } from "@heddle/capacity-config";
import { MockCluster } from "./cluster/cluster.js";
import { runScript } from "./cluster/script.js";
import { checks } from "./error.js";
import { parseScenario } from "./notation/parse.js";
import { simulatePreemption } from "./preemption.js";
import { simulateWorkload } from "./replay/simulate.js";
import { application, containers, label, node, queue } from "./scenario/builders.js";
import { loadScenario } from "./scenario/file.js";
import { IN_PROCESS, type SearchOptions } from "./tuning/lab.js";
import { type Sizing, size } from "./tuning/size.js";
import { type TuneOptions, type Tuning, tune } from "./tuning/tune.js";
import { loadWorkload } from "./workload/file.js";
import { generateWorkload } from "./workload/generate.js";
import type { Workload } from "./workload/model.js";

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

const SEARCH = { goals: "any", budgetMs: "any", onProgress: "any" } as const;

/** Finds the smallest change of queues that makes a workload meet some goals, or else the nearest miss. */
const tuneQueues = (workload: Workload, config: CapacityConfig, options: TuneOptions): Promise<Tuning> =>
  tune(workload, config, options ?? {}, IN_PROCESS);

/** Finds the fewest nodes, in the workload's own mix, on which it meets some goals. */
const sizeCluster = (workload: Workload, config: CapacityConfig | undefined, options: SearchOptions): Promise<Sizing> =>
  size(workload, config, options ?? {}, IN_PROCESS);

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
    sizeCluster,
    tuneQueues,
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
    sizeCluster: ["any", "any", SEARCH],
    tuneQueues: ["any", "any", { ...SEARCH, keep: "any" }],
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
