import { fitsIn, NO_RESOURCE, type Resource } from "@heddle/resources";
import type { CapacityConfig } from "../queues/config.js";
import { findQueue, lineage } from "../queues/lookup.js";
import type { LeafQueue } from "../queues/queue.js";
import { inLabel } from "../queues/siblings.js";
import { type Capacities, calculate } from "./capacities.js";
import { type QueueLimits, queueLimits } from "./limits.js";
import { amounts, type Cluster } from "./partition.js";

export interface Explanation {
  readonly queue: string;
  readonly min: Resource;
  readonly max: Resource;
  /** From root down to the queue. They are told by the calculation itself, so they cannot disagree with it. */
  readonly steps: readonly { readonly queue: string; readonly text: string }[];
  /** For a leaf. */
  readonly limits?: QueueLimits;
}

/** How one queue comes by its numbers in one partition. */
export function explainQueue(config: CapacityConfig, cluster: Cluster, name: string, label = ""): Explanation {
  const queue = findQueue(config, name);
  const told = new Map(lineage(config, queue.path).map((each) => [each.path, [] as string[]]));
  const capacities = calculate(config, cluster, (each) => ({
    steps({ path }) {
      const texts = each === label ? told.get(path) : undefined;
      return texts && ((text) => texts.push(text));
    },
  }));
  told.get("root")?.push(`The partition${inLabel(label)} has ${amounts(capacities.total(label))}.`);
  for (const texts of told.values())
    if (texts.length === 0) texts.push(`It has no capacity${inLabel(label)}, so it gets nothing.`);
  if (queue.kind === "leaf") told.get(queue.path)?.push(userStep(capacities, queue, label));

  const { min, max } = capacities.of(queue.path, label);
  const steps = [...told].flatMap(([path, texts]) => texts.map((text) => ({ queue: path, text })));
  return {
    queue: queue.path,
    min,
    max,
    steps,
    ...(queue.kind === "leaf" && { limits: queueLimits(capacities, queue.path, label) }),
  };
}

function userStep(capacities: Capacities, { path, userLimitFactor }: LeafQueue, label: string): string {
  const step = `steps of ${capacities.config.minimumAllocation["memory-mb"]} MiB`;
  if (userLimitFactor === Infinity) return `user-limit-factor is -1, so one user may fill the maximum, in ${step}.`;
  if (fitsIn(capacities.of(path, label).min, NO_RESOURCE))
    return `With no guarantee, one user may fill the maximum, in ${step}.`;
  return `user-limit-factor caps one user at ${userLimitFactor} × the guarantee, rounded up in ${step}, within the maximum. A last container may cross that cap.`;
}
