import { fitsIn, type Resource } from "@heddle/resources";
import type { ApplicationRecord, ContainerRequest, Node, NodeRecord } from "./records.js";

const freeShare = ({ available, capacity }: Node): number =>
  Math.min(available["memory-mb"] / capacity["memory-mb"], available.vcores / capacity.vcores);

/**
 * The best node with room: a preferred host, then the fewest containers of this application (so that losing a node
 * costs it least), then the emptiest, then the first to join.
 */
export function chooseNode(
  request: ContainerRequest,
  application: ApplicationRecord,
  nodes: Iterable<NodeRecord>,
): NodeRecord | undefined {
  const preferred = new Set(request.preferredHosts);
  const siblings = (node: Node) => application.containersPerNode.get(node.id) ?? 0;
  const compare = (a: Node, b: Node) =>
    Number(preferred.has(b.host)) - Number(preferred.has(a.host)) ||
    siblings(a) - siblings(b) ||
    freeShare(b) - freeShare(a);

  let best: NodeRecord | undefined;
  for (const node of nodes) {
    if (fitsIn(request.resource, node.available) && (!best || compare(node, best) < 0)) best = node;
  }
  return best;
}

/** How many containers of one size the nodes could hold if they ran nothing else. */
export function containersThatFit(resource: Resource, nodes: Iterable<Node>): number {
  const needs = Object.entries(resource).filter(([, amount]) => amount > 0);
  let total = 0;
  for (const { capacity } of nodes) {
    if (!fitsIn(resource, capacity)) continue;
    total += Math.min(...needs.map(([name, amount]) => Math.floor((capacity[name] ?? 0) / amount)));
  }
  return total;
}
