// Workloads whose queue files each have one known mistake, and goals that the file meets once that is mended.
import { generateWorkload, type Workload, type WorkloadJob } from "heddle/mock-scheduler";

const NODES = [{ count: 20, resources: "memory=32Gi,vcores=16" }];
const RESOURCES = "memory=2Gi,vcores=1";

export interface Planted {
  readonly title: string;
  readonly workload: Workload;
  readonly file: string;
  readonly text: string;
  readonly goals: readonly string[];
  /** The end of the name of the property that is wrong. */
  readonly mistake: string;
}

/** Three queues in Hadoop's form, as a careful operator would set them, but for `mistakes`. */
function xml(mistakes: Readonly<Record<string, string>>): string {
  const properties = Object.entries({
    "root.queues": "etl,adhoc,reports",
    "root.etl.capacity": "50",
    "root.adhoc.capacity": "30",
    "root.reports.capacity": "20",
    "root.etl.user-limit-factor": "2",
    "root.adhoc.user-limit-factor": "4",
    "root.reports.user-limit-factor": "5",
    "maximum-am-resource-percent": "0.5",
    "yarn.resourcemanager.scheduler.monitor.enable": "true",
    ...mistakes,
  }).map(([key, value]) => {
    const name = key.startsWith("yarn.") ? key : `yarn.scheduler.capacity.${key}`;
    return `  <property>\n    <name>${name}</name>\n    <value>${value}</value>\n  </property>\n`;
  });
  return `<?xml version="1.0"?>\n<configuration>\n${properties.join("")}</configuration>\n`;
}

const yaml = (adhoc: string, top = "") => `version: 1\n${top}queues:\n  etl: 50%\n  adhoc: ${adhoc}\n  reports: 20%\n`;

export function planted(hours: number): Planted[] {
  /** One job every so often, from the first on, with its size varied by up to a fifth. */
  const every = (seconds: number, first: number, make: (submit: number, scale: number, index: number) => WorkloadJob) =>
    Array.from({ length: Math.ceil((hours * 3600 - first) / seconds) }, (_, index) => {
      const submit = first + index * seconds;
      return { submit, ...make(submit, 1 + 0.2 * Math.sin(7 * index + first), index) };
    });
  const tasks = (count: number, duration: number) => ({
    count: Math.round(count),
    duration: Math.round(duration),
    resources: RESOURCES,
  });
  const withNoise = (queue: string, load: number, ...lists: WorkloadJob[][]): Workload => {
    const noise = generateWorkload({ seed: 1, nodes: NODES, queues: [queue], hours, load }).jobs;
    return {
      version: 2,
      nodes: NODES,
      jobs: [...noise.map((job) => ({ ...job, deadline: undefined })), ...lists.flat()],
    };
  };
  const queries = every(300, 100, (_, scale, index) => ({
    queue: "adhoc",
    user: `analyst-${index % 4}`,
    stages: [tasks(40 * scale, 90 * scale)],
  }));

  return [
    {
      title: "A maximum that is too low",
      workload: withNoise("etl", 0.05, queries),
      file: "queues.yaml",
      text: yaml("{ capacity: 10%, max: 10% }").replace("etl: 50%", "etl: 70%"),
      goals: ["root.adhoc.wait.p95<60s"],
      mistake: "root.adhoc.maximum-capacity",
    },
    {
      title: "One user cannot borrow",
      workload: withNoise(
        "adhoc",
        0.1,
        every(3600, 600, (submit, scale) => ({
          queue: "reports",
          user: "nightly",
          deadline: submit + 1500,
          stages: [tasks(640 * scale, 200), tasks(40, 100)],
        })),
      ),
      file: "capacity-scheduler.xml",
      text: xml({ "root.reports.user-limit-factor": "1" }),
      goals: ["root.reports.deadlines.missed=0"],
      mistake: "root.reports.user-limit-factor",
    },
    {
      title: "Preemption is off",
      workload: withNoise(
        "etl",
        0.05,
        every(300, 100, (_, scale) => ({
          queue: "adhoc",
          executors: { resources: RESOURCES },
          stages: [{ count: 20, duration: 30 * scale }],
        })),
        every(3600, 0, (_, scale, index) => ({
          queue: index % 2 ? "reports" : "etl",
          user: "loader",
          stages: [tasks(800, 600 * scale)],
        })),
      ),
      file: "queues.yaml",
      text: yaml("30%", "preemption: false\n"),
      goals: ["root.adhoc.wait.p95<60s", "user:loader.job.max<1h"],
      mistake: "monitor.enable",
    },
    {
      title: "Small jobs queue behind large ones",
      workload: withNoise(
        "etl",
        0.05,
        every(3600, 0, (_, scale) => ({
          queue: "adhoc",
          user: "portal",
          name: "export",
          stages: [[20, 25, 30].map((seconds) => tasks(1600 * scale, 4 * seconds))],
        })),
        every(120, 30, (_, scale) => ({
          queue: "adhoc",
          user: "portal",
          name: "query",
          stages: [tasks(4, 30 * scale)],
        })),
      ),
      file: "capacity-scheduler.xml",
      text: xml({ "root.adhoc.ordering-policy": "fifo" }),
      goals: ["job:query.wait.p95<2m"],
      mistake: "root.adhoc.ordering-policy",
    },
    {
      title: "Too little room for masters",
      workload: withNoise(
        "etl",
        0.2,
        every(40, 10, (_, scale, index) => ({
          queue: "reports",
          user: `author-${index % 8}`,
          master: RESOURCES,
          stages: [tasks(3, 200 * scale)],
        })),
      ),
      file: "capacity-scheduler.xml",
      text: xml({ "root.reports.maximum-am-resource-percent": "0.01" }),
      goals: ["root.reports.wait.p95<60s"],
      mistake: "root.reports.maximum-am-resource-percent",
    },
  ];
}
