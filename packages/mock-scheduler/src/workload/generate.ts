import { toResource } from "../cluster/job.js";
import { checkWorkload, invalidWorkload, refuseAbove } from "./check.js";
import type { Workload, WorkloadJob, WorkloadNodes } from "./model.js";
import { randomFrom } from "./random.js";

const MEAN_SECONDS = 120;
const MEAN_CONTAINERS = 40;
const CONTAINER_MEMORY = [1024, 2048, 2048, 4096];
const DEFAULT_NODES = [{ count: 20, resources: "memory=32Gi,vcores=16" }];

export interface GeneratorOptions {
  readonly seed: number;
  /** Default: 20 of 32Gi and 16 vcores. */
  readonly nodes?: readonly WorkloadNodes[] | undefined;
  /** The queues that get jobs, each about as much as another. Default: `default`. */
  readonly queues?: readonly string[] | undefined;
  /** For how long jobs arrive. Default: 6. */
  readonly hours?: number | undefined;
  /** The work offered, as a share of the cluster's memory over that time. Default: 0.7. */
  readonly load?: number | undefined;
}

/** Jobs that arrive at random, most of them small and a few large. One in four has a deadline. A seed fixes them all. */
export function generateWorkload({
  seed,
  nodes = DEFAULT_NODES,
  queues = ["default"],
  hours = 6,
  load = 0.7,
}: GeneratorOptions): Workload {
  checkWorkload({ version: 1, nodes, jobs: [] });
  if (!(hours > 0 && hours <= 24 * 300 && load > 0))
    throw invalidWorkload("generator", "give hours from 0 to 7200, and a load above 0.");
  const random = randomFrom(seed);
  const exponential = (mean: number) => -mean * Math.log(random());
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
  const sizes = nodes.map(({ count, resources }) => ({ count, memory: toResource(resources)["memory-mb"] }));
  const largest = Math.max(...sizes.map(({ memory }) => memory));
  const memoryPerSecond = load * sizes.reduce((total, { count, memory }) => total + count * memory, 0);

  const jobs: WorkloadJob[] = [];
  for (let offered = 0, containers = 0; offered < memoryPerSecond * hours * 3600; ) {
    const count = Math.ceil((exponential(1) ** 2 * MEAN_CONTAINERS) / 2);
    const duration = Math.ceil(exponential(MEAN_SECONDS));
    const memory = Math.min(largest, pick(CONTAINER_MEMORY) ?? largest);
    const submit = Math.floor(random() * hours * 3600);
    const queue = pick(queues);
    const stages = [{ count, duration, resources: { "memory-mb": memory, vcores: 1 } }];
    jobs.push({
      queue,
      user: `user-${pick([1, 2, 3])}`,
      submit,
      stages,
      deadline: random() < 0.25 ? submit + 60 + 3 * duration : undefined,
    });
    offered += count * duration * memory;
    containers += count;
    refuseAbove("containers", containers);
  }
  return { version: 1, nodes, jobs: jobs.sort((a, b) => (a.submit ?? 0) - (b.submit ?? 0)) };
}
