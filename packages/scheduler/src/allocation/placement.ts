import { driversOf } from "../model/drivers.js";
import type { ApplicationRecord, Ask, NodeRecord } from "../model/holders.js";
import { emptiestFirst } from "../model/nodes.js";
import { NOTHING, Tally } from "../tally.js";

/** How many of the emptiest nodes are compared, to spread an application and to choose a node to reserve. */
const NODES_COMPARED = 8;
const NODES_TRIED_FOR_RESERVATION = 64;

export type NodeTest = (node: NodeRecord) => boolean;

const isAllowed = (ask: Ask, node: NodeRecord, allowed?: NodeTest): boolean =>
  allowed?.(node) !== false && ask.allowed?.(node) !== false;

/** The emptiest node with room on one of `hosts`. */
export function preferredNode(ask: Ask, hosts: readonly string[], allowed?: NodeTest): NodeRecord | undefined {
  const { partition } = ask.application.share;
  let best: NodeRecord | undefined;
  for (const host of hosts) {
    for (const node of partition.byHost.get(host) ?? []) {
      if (node.reservedFor || !partition.fits(node, ask.size) || !isAllowed(ask, node, allowed)) continue;
      if (!best || emptiestFirst(node, best) < 0) best = node;
    }
  }
  return best;
}

export function anyNode(ask: Ask, allowed?: NodeTest): NodeRecord | undefined {
  const { partition } = ask.application.share;
  const only = partition.onlyOpen;
  if (!only) return leastShared(ask, allowed);
  return partition.fits(only, ask.size) && isAllowed(ask, only, allowed) ? only : undefined;
}

/** Of the emptiest nodes with room, the one with the fewest containers of the application: losing it costs least. */
function leastShared(ask: Ask, allowed?: NodeTest): NodeRecord | undefined {
  const { application, size } = ask;
  let best: NodeRecord | undefined;
  let fewest = Infinity;
  let seen = 0;
  application.share.partition.withRoom(size, (node) => {
    if (!isAllowed(ask, node, allowed)) return undefined;
    const siblings = node.countOf(application);
    if (siblings < fewest) best = node;
    fewest = Math.min(fewest, siblings);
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

type DriverTest = (application: ApplicationRecord) => boolean;
const NO_DRIVER: DriverTest = () => false;

/** The drivers that an ask cannot outwait: they need room before they leave, and preemption will not remove them for it. */
function stayingFor({ application, size, count, reservation }: Ask): DriverTest {
  const { share } = application;
  if (share.partition.drivers.stalled.size === 0) return NO_DRIVER;
  const { enabled, observeOnly } = share.capacities.config.preemption;
  const preempts = enabled && !observeOnly && share.guarantees(size, reservation ? 0 : count);
  const borrows = ({ share: other }: ApplicationRecord) => other.settings.preemptable && !other.guarantees(NOTHING, 0);
  return (other) => share.partition.drivers.stalled.has(other) && !(preempts && borrows(other));
}

function heldOn(node: NodeRecord, application: ApplicationRecord, stays: DriverTest): Tally {
  if (node.partition.drivers.stalled.size === 0 && node.countOf(application) === 0) return NOTHING;
  const held = new Tally();
  for (const { application: holder, size, container } of node.grants) {
    if (holder === application || (container.role === "master" && stays(holder))) held.add(size);
  }
  return held;
}

/** Whether the ask would fit once all others had left, except `drivers` that stay. If not, no room is kept for it. */
export function fitsInTime(ask: Ask, drivers = driversOf(ask.application.share.partition.drivers.stalled)): boolean {
  const { application, size, count } = ask;
  const { partition } = application.share;
  const stays = drivers.length > 0 ? stayingFor(ask) : NO_DRIVER;
  let slots = partition.slotsWhenEmpty(size);
  for (const node of new Set([...application.grants, ...drivers].map(({ node }) => node))) {
    if (node.draining) continue;
    slots -= partition.slots(node.size, size) - partition.slots(node.size, size, heldOn(node, application, stays));
  }
  return slots >= count;
}

/** The same for one node. */
export const mayReserve = (ask: Ask, node: NodeRecord): boolean =>
  node.partition.slots(node.size, ask.size, heldOn(node, ask.application, stayingFor(ask))) > 0 && isAllowed(ask, node);

/** Whether the ask lacks devices there, and nothing that waits could take any. Keeping the node would only idle it. */
function awaitsDevices({ size }: Ask, { free, partition }: NodeRecord): boolean {
  if (!size.extra) return false;
  const needed = [...size.extra];
  if (needed.every(([kind, count]) => (free.extra?.get(kind) ?? 0) >= count)) return false;
  return ![...partition.wanted.values()].some(
    (other) => partition.slots(free, other.size) > 0 && needed.some(([kind]) => other.size.extra?.has(kind)),
  );
}

/** The emptiest node that could hold the ask, among those whose free room a container of `rival` size would take. */
export function nodeToReserve(ask: Ask, rival: Tally): NodeRecord | undefined {
  const { partition } = ask.application.share;
  let tried = 0;
  const found = partition.withRoom(rival, (node) => {
    if (mayReserve(ask, node) && !awaitsDevices(ask, node)) return node;
    return ++tried === NODES_TRIED_FOR_RESERVATION ? false : undefined;
  });
  return found || undefined;
}
