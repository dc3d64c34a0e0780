import type { Cluster } from "@heddle/capacity-config";
import { addResources, mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import TinyQueue from "tinyqueue";
import { toResource } from "../cluster/job.js";
import type { WorkloadNodes } from "./model.js";

/** The fewest nodes that leave each label one. */
export const leastNodes = (nodes: readonly WorkloadNodes[]): number =>
  new Set(nodes.map(({ label }) => label || "")).size;

/**
 * A cluster of `count` nodes in the same mix. They are dealt one at a time, first one to each label and then to the kind
 * that is furthest behind its share, so a larger cluster always holds a smaller one.
 */
export function withCount(nodes: readonly WorkloadNodes[], count: number): WorkloadNodes[] {
  const kinds = nodes.map((group, order) => ({ group, order, dealt: 0, isFirst: false }));
  const rarestFirst = kinds.toSorted((a, b) => a.group.count - b.group.count || b.order - a.order);
  for (const kind of new Map(rarestFirst.map((each) => [each.group.label || "", each])).values()) kind.isFirst = true;
  const claimOf = ({ group, dealt, isFirst }: (typeof kinds)[number]) =>
    group.count / (dealt + 0.5) + (isFirst && dealt === 0 ? 2 ** 32 : 0);
  const line = new TinyQueue([...kinds], (a, b) => claimOf(b) - claimOf(a) || a.order - b.order);
  for (let left = count, next = line.pop(); next && left > 0; left--, next = line.pop()) {
    next.dealt++;
    line.push(next);
  }
  return kinds.flatMap(({ group, dealt }) => (dealt > 0 ? { ...group, count: dealt } : []));
}

export function clusterOf(nodes: readonly WorkloadNodes[]): Cluster {
  const totals = new Map<string, Resource>();
  for (const { count, resources, label = "" } of nodes) {
    const together = mapResource(toResource(resources), (amount) => count * amount);
    totals.set(label, addResources(totals.get(label) ?? NO_RESOURCE, together));
  }
  const resources = totals.get("") ?? NO_RESOURCE;
  totals.delete("");
  return { resources, labels: Object.fromEntries(totals) };
}
