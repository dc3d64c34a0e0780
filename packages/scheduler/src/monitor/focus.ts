import type { Ask, Grant, NodeRecord, Partition } from "../model/holders.js";
import type { State } from "../state.js";
import { Tally } from "../tally.js";

/** Undefined lets the policy choose among all containers. */
export type Focus = ((grant: Grant) => boolean) | undefined;

/**
 * The only containers of a partition worth taking, when all that is owed needs its room in particular places.
 * The policy counts amounts, and would otherwise free crumbs on many nodes.
 */
export function focusOf(state: State, partition: Partition): Focus {
  const { gang, reservations } = partition;
  if (gang?.application.share.guarantees(gang.size, gang.count)) {
    const inTheWay = inTheWayOf(state, gang);
    return inTheWay && ((grant) => inTheWay.has(grant));
  }
  const { all, config } = state.queues;
  if (reservations.size === 0 || config.preemption.toBalance.enabled || config.preemption.intraQueue.enabled) {
    return undefined;
  }
  for (const { shares } of all.values()) {
    const share = shares.get(partition.label);
    if (share && !share.activeUsers.isEmpty && partition.weigh(share.used) < share.guarantee) return undefined;
  }
  return ({ node }) => node.reservedFor !== undefined;
}

/** Room for one more member on one node. */
interface Opening {
  readonly victims: readonly Grant[];
  readonly cost: number;
}

/** The borrowed containers whose going would most cheaply let a gang start, if any would. */
function inTheWayOf(state: State, gang: Ask): Set<Grant> | undefined {
  const { partition } = gang.application.share;
  const openings = [...state.nodes.values()]
    .filter((node) => node.partition === partition && !node.reservedFor)
    .flatMap((node) => openingsOn(node, gang.size))
    .sort((a, b) => a.cost - b.cost);
  if (openings.length < gang.count) return undefined;
  return new Set(openings.slice(0, gang.count).flatMap(({ victims }) => victims));
}

/** Each opening builds on those before it, so none is given a lower cost than they have. */
function openingsOn(node: NodeRecord, size: Tally): Opening[] {
  const { partition, grants: held } = node;
  const free = held.reduce((sum, grant) => sum.add(grant.size, Number(grant.dying)), new Tally().add(node.free));
  const borrowed = held.filter(
    ({ dying, container, application: { share } }) =>
      !dying && container.role !== "master" && share.settings.preemptable && !share.guarantees(size, 0),
  );
  const openings: Opening[] = [];
  let victims: Grant[] = [];
  for (;;) {
    while (partition.slots(free, size) > openings.length) {
      const cost = victims.reduce((sum, grant) => sum + partition.weigh(grant.size), 0);
      openings.push({ victims, cost: Math.max(cost, openings.at(-1)?.cost ?? 0) });
      victims = [];
    }
    const newest = borrowed.pop();
    if (!newest) return openings;
    victims.push(newest);
    free.add(newest.size);
  }
}
