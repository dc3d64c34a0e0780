import type { ApplicationRecord, Ask, NodeRecord } from "../model/holders.js";
import { emptiestFirst } from "../model/nodes.js";
import { NOTHING, Tally } from "../tally.js";

/** How many of the emptiest nodes are compared, to spread an application and to choose a node to reserve. */
const NODES_COMPARED = 8;
const NODES_TRIED_FOR_RESERVATION = 64;

export type NodeTest = (node: NodeRecord) => boolean;

/** The emptiest node with room on one of `hosts`. */
export function preferredNode(ask: Ask, hosts: readonly string[], allowed?: NodeTest): NodeRecord | undefined {
  const { partition } = ask.application.share;
  let best: NodeRecord | undefined;
  for (const host of hosts) {
    for (const node of partition.byHost.get(host) ?? []) {
      if (node.reservedFor || partition.slots(node.free, ask.size) === 0 || allowed?.(node) === false) continue;
      if (!best || emptiestFirst(node, best) < 0) best = node;
    }
  }
  return best;
}

/** Of the emptiest nodes with room, the one with the fewest containers of the application: losing it costs least. */
export function anyNode({ application, size }: Ask, allowed?: NodeTest): NodeRecord | undefined {
  let best: NodeRecord | undefined;
  let fewest = Infinity;
  let seen = 0;
  application.share.partition.withRoom(size, (node) => {
    if (allowed?.(node) === false) return undefined;
    const siblings = node.countOf(application);
    if (siblings < fewest) [best, fewest] = [node, siblings];
    return siblings === 0 || ++seen === NODES_COMPARED ? true : undefined;
  });
  return best;
}

/** Whether the open nodes have room for all of a gang now. */
export function gangFits({ application, size, count }: Ask): boolean {
  const { partition } = application.share;
  let slots = 0;
  const enough = partition.withRoom(size, (node) => {
    slots += partition.slots(node.free, size);
    return slots >= count ? true : undefined;
  });
  return enough ?? false;
}

function heldOn(node: NodeRecord, application: ApplicationRecord): Tally {
  if (node.countOf(application) === 0) return NOTHING;
  const held = new Tally();
  for (const grant of node.grants) if (grant.application === application) held.add(grant.size);
  return held;
}

/** Whether the ask would fit once other applications had left. Room is never kept for one that is in its own way. */
export function fitsBesideOwn({ application, size, count }: Ask): boolean {
  const { partition } = application.share;
  let slots = partition.slotsWhenEmpty(size);
  for (const node of new Set(application.grants.map((grant) => grant.node))) {
    slots -= partition.slots(node.size, size) - partition.slots(node.size, size, heldOn(node, application));
  }
  return slots >= count;
}

/** The emptiest node that could hold the ask, among those whose free room a container of `rival` size would take. */
export function nodeToReserve({ application, size }: Ask, rival: Tally): NodeRecord | undefined {
  const { partition } = application.share;
  let tried = 0;
  const found = partition.withRoom(rival, (node) => {
    if (partition.slots(node.size, size, heldOn(node, application)) > 0) return node;
    return ++tried === NODES_TRIED_FOR_RESERVATION ? false : undefined;
  });
  return found || undefined;
}
