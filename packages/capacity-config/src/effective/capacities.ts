import { addResources, mapResource, type Resource } from "@heddle/resources";
import type { CapacityConfig } from "../queues/config.js";
import { findQueue } from "../queues/lookup.js";
import type { Queue } from "../queues/queue.js";
import { divideLegacy, fractionOf } from "./legacy.js";
import { divideMixed } from "./mixed.js";
import type { Cluster, EffectiveCapacity, Partition, Witness } from "./partition.js";

/** What every queue of a configuration gets of a cluster. */
export interface Capacities {
  readonly config: CapacityConfig;
  /** All partitions together. */
  readonly whole: Resource;
  /** A partition's size. The label "" is the default partition. */
  total(label?: string): Resource;
  /** By a queue's path, or a name that only it has. */
  of(queue: string, label?: string): EffectiveCapacity;
}

/** Hadoop's effective minimum and maximum for each queue and label. */
export const effectiveCapacities = (config: CapacityConfig, cluster: Cluster): Capacities => calculate(config, cluster);

export const wholeOf = ({ resources, labels = {} }: Cluster): Resource =>
  Object.values(labels).reduce(addResources, resources);

export function calculate(config: CapacityConfig, cluster: Cluster, witness?: (label: string) => Witness): Capacities {
  const whole = wholeOf(cluster);
  const nothing = mapResource(whole, () => 0);
  const none: EffectiveCapacity = { min: nothing, max: nothing, share: 0, maxShare: 0 };
  const sizes = new Map([...Object.entries(cluster.labels ?? {}), ["", cluster.resources]]);
  const totalOf = (label = "") => ({ ...nothing, ...sizes.get(label) });
  const divide = config.legacyMode ? divideLegacy : divideMixed;

  const partitions = new Map<string, Map<string, EffectiveCapacity>>();
  for (const [label, { legacy }] of config.root.capacities) {
    const total = totalOf(label);
    const partition: Partition = { label, total, whole, calculator: config.calculator, ...witness?.(label) };
    const found = new Map<string, EffectiveCapacity>();
    const visit = (queue: Queue, capacity: EffectiveCapacity) => {
      found.set(queue.path, capacity);
      if (queue.kind === "parent") for (const [child, share] of divide(partition, queue, capacity)) visit(child, share);
    };
    const maxShare = config.legacyMode ? Math.max(0, fractionOf(legacy.maxPercent)) : 1;
    visit(config.root, { min: total, max: total, share: 1, maxShare });
    partitions.set(label, found);
  }
  return {
    config,
    whole,
    total: totalOf,
    of: (queue, label = "") => partitions.get(label)?.get(findQueue(config, queue).path) ?? none,
  };
}
