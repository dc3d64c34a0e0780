import { addResources, mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import type { Scheduler } from "@heddle/scheduler";

export const SAMPLE_EVERY_MS = 2000;
export const USAGE_RANGES = { "10m": 600_000, "2h": 7_200_000, "24h": 86_400_000 };
export type UsageRange = keyof typeof USAGE_RANGES;
const BUCKETS = 300;
const QUEUES_SHOWN = 6;
const QUEUES_KEPT = 24;
const OTHERS = "";

type ByQueue = Map<string, Resource>;

/** The sums of the samples that were taken in one step of a range. */
interface Bucket {
  readonly at: number;
  samples: number;
  total: Resource;
  used: ByQueue;
}

function add(sums: ByQueue, queue: string, resource: Resource): void {
  sums.set(queue, addResources(sums.get(queue) ?? NO_RESOURCE, resource));
}

const busiest = (used: ByQueue, count: number): string[] =>
  [...used]
    .filter(([queue]) => queue !== OTHERS)
    .sort(([, a], [, b]) => b["memory-mb"] - a["memory-mb"])
    .slice(0, count)
    .map(([queue]) => queue);

/** Sums up all but the queues that are `kept`. */
function fold(used: ByQueue, kept: readonly string[]): ByQueue {
  const folded: ByQueue = new Map();
  for (const [queue, resource] of used) add(folded, kept.includes(queue) ? queue : OTHERS, resource);
  return folded;
}

export const capacityOf = ({ nodes }: Scheduler): Resource =>
  [...nodes.values()].map(({ capacity }) => capacity).reduce(addResources, NO_RESOURCE);

/** What each queue has used since the manager started, as means over steps that are longer for longer ranges. */
export class Usage {
  readonly #buckets: Record<UsageRange, Bucket[]> = { "10m": [], "2h": [], "24h": [] };

  sample(scheduler: Scheduler, now: number): void {
    const total = capacityOf(scheduler);
    const used: ByQueue = new Map();
    for (const application of scheduler.applications.values()) {
      if (application.containers.size > 0) add(used, application.queue, application.allocated);
    }
    for (const [range, buckets] of Object.entries(this.#buckets)) {
      const at = now - (now % (USAGE_RANGES[range as UsageRange] / BUCKETS));
      let bucket = buckets.at(-1);
      if (!bucket || bucket.at < at) {
        bucket = { at, samples: 0, total: NO_RESOURCE, used: new Map() };
        if (buckets.push(bucket) > BUCKETS) buckets.shift();
      }
      bucket.samples++;
      bucket.total = addResources(bucket.total, total);
      for (const [queue, resource] of used) add(bucket.used, queue, resource);
      if (bucket.used.size > QUEUES_KEPT) bucket.used = fold(bucket.used, busiest(bucket.used, QUEUES_KEPT - 1));
    }
  }

  history(range: UsageRange) {
    const buckets = this.#buckets[range];
    const overall: ByQueue = new Map();
    for (const { used } of buckets) for (const [queue, resource] of used) add(overall, queue, resource);
    const most = busiest(overall, QUEUES_SHOWN);
    // In the order of their first use, so that a newcomer changes no other's colour.
    const shown = [...overall.keys()].filter((queue) => most.includes(queue));
    const queues = overall.size > shown.length ? [...shown, OTHERS] : shown;
    const samples = buckets.map(({ at, samples, total, used }) => {
      const mean = (sum = NO_RESOURCE) => mapResource(sum, (amount) => Math.round((100 * amount) / samples) / 100);
      const folded = fold(used, shown);
      return { at, total: mean(total), used: queues.map((queue) => mean(folded.get(queue))) };
    });
    return { stepMs: USAGE_RANGES[range] / BUCKETS, queues, samples };
  }
}
