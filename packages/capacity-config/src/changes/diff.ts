import { amountOf, fitsIn, type Resource } from "@heddle/resources";
import { type Capacities, effectiveCapacities } from "../effective/capacities.js";
import type { Cluster } from "../effective/partition.js";
import type { CapacityConfig } from "../queues/config.js";

export interface CapacityChange {
  readonly queue: string;
  /** "" for the default partition. */
  readonly label: string;
  /** Absent for a queue that is added. */
  readonly before?: { readonly min: Resource; readonly max: Resource };
  /** Absent for a queue that is removed. */
  readonly after?: { readonly min: Resource; readonly max: Resource };
  /** The part of its guarantee that it loses, from 0 to 1, in the worst hit kind that the calculator counts. */
  readonly loss: number;
}

export interface ConfigDiff {
  readonly queues: readonly CapacityChange[];
  readonly properties: readonly { readonly name: string; readonly before?: string; readonly after?: string }[];
}

const same = (a: Resource, b: Resource): boolean => fitsIn(a, b) && fitsIn(b, a);

/** By property. */
export type Values = ReadonlyMap<string, { readonly value: string }>;

/** Which queues gain and lose on this cluster, and which properties differ. */
export const diffConfigs = (current: CapacityConfig, next: CapacityConfig, cluster: Cluster): ConfigDiff => ({
  queues: diffQueues(current, next, cluster),
  properties: diffProperties(current.properties, next.properties),
});

/** Without a `current`, every queue is new. */
export function diffQueues(
  current: CapacityConfig | undefined,
  next: CapacityConfig,
  cluster: Cluster,
): CapacityChange[] {
  const [from, to] = [current, next].map((config) => config && effectiveCapacities(config, cluster));
  const paths = [...new Set([...next.queues.keys(), ...(current?.queues.keys() ?? [])])];
  return ["", ...Object.keys(cluster.labels ?? {})].flatMap((label) =>
    paths.flatMap((queue): CapacityChange[] => {
      const range = ({ config, of }: Capacities) =>
        config.queues.has(queue) ? { min: of(queue, label).min, max: of(queue, label).max } : undefined;
      const [before, after] = [from && range(from), to && range(to)];
      if (before && after && same(before.min, after.min) && same(before.max, after.max)) return [];
      if (label && ![current, next].some((config) => config?.queues.get(queue)?.capacities.has(label))) return [];
      const losses = Object.entries(before?.min ?? {})
        .filter(([kind, amount]) => amount > 0 && (current?.calculator.counts(kind) || next.calculator.counts(kind)))
        .map(([kind, amount]) => (amount - (after ? amountOf(after.min, kind) : 0)) / amount);
      return [{ queue, label, ...(before && { before }), ...(after && { after }), loss: Math.max(0, ...losses) }];
    }),
  );
}

export const diffProperties = (current: Values, next: Values): ConfigDiff["properties"] =>
  [...new Set([...next.keys(), ...current.keys()])].flatMap((name) => {
    const [before, after] = [current.get(name)?.value, next.get(name)?.value];
    return before === after ? [] : [{ name, ...(before && { before }), ...(after && { after }) }];
  });
