import type { Resource } from "../../packages/resources/dist/index.js";

/** A cluster that is kept full. Both schedulers are set up from this, and peers/CapacityChurn.java reads it as JSON. */
export interface Shape {
  readonly properties: Readonly<Record<string, string>>;
  readonly nodes: number;
  readonly node: Resource;
  readonly applications: readonly { readonly queue: string; readonly user: string; readonly size: Resource }[];
  /** How many containers each application holds or waits for, at all times. */
  readonly wanted: number;
}

/** Totals since the scheduler's process began. */
export interface Meter {
  readonly allocations: number;
  readonly cpuSeconds: number;
  /** What its just-in-time compiler has taken, if it tells. */
  readonly compilingSeconds?: number;
}

/** What the scheduler's own books say, beside the number of containers that its caller has been given and not ended. */
export interface Audit {
  readonly given: number;
  readonly running: number;
  readonly waiting: number;
  /** Running containers' part of the cluster, in the kind of resource where that is largest. */
  readonly fullness: number;
  readonly reservedNodes: number;
}

/** In each step a container chosen by a seed ends, and its application asks for another. */
export interface Churner {
  fill(shape: Shape): Promise<Meter>;
  /** Takes steps until so many more containers have been granted. */
  churn(allocations: number): Promise<Meter>;
  audit(): Promise<Audit>;
  stop(): Promise<void>;
}

const NODE = { "memory-mb": 32_768, vcores: 16 };
const SIZES = [
  { "memory-mb": 2048, vcores: 1 },
  { "memory-mb": 1024, vcores: 1 },
  { "memory-mb": 4096, vcores: 2 },
  { "memory-mb": 8192, vcores: 1 },
];

/**
 * Each parent has ten children, which may borrow up to half of it. Every other leaf is fair, and each has ten
 * applications of three users. They want over twice what the nodes hold.
 */
export function shapeOf(depth: number, nodes: number, sizes: number): Shape {
  const settings = new Map([
    ["resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"],
    ["user-limit-factor", "4"],
    ["global-queue-max-application", "100"],
    ["maximum-am-resource-percent", "1"],
  ]);
  const names = Array.from({ length: 10 }, (_, index) => `q${index}`);
  let level = ["root"];
  while (level.length < 10 ** depth) {
    for (const path of level) settings.set(`${path}.queues`, names.join());
    level = level.flatMap((path) => names.map((name) => `${path}.${name}`));
    for (const path of level) settings.set(`${path}.capacity`, "10").set(`${path}.maximum-capacity`, "50");
  }
  for (const path of level.filter((_, index) => index % 2 === 1)) settings.set(`${path}.ordering-policy`, "fair");
  const applications = level
    .flatMap((queue) => names.map(() => queue))
    .map((queue, n) => ({ queue, user: `user${n % 3}`, size: SIZES[n % sizes] ?? NODE }));
  return {
    properties: Object.fromEntries([...settings].map(([key, value]) => [`yarn.scheduler.capacity.${key}`, value])),
    nodes,
    node: NODE,
    applications,
    wanted: 4 + Math.ceil((2 * nodes * NODE.vcores) / applications.length),
  };
}
