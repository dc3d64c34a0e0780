import { withExecutors } from "../drivers/entry.js";
import type { Ask, Grant, NodeRecord, Partition, Share } from "../model/holders.js";
import { limitReached } from "../model/user-limit.js";
import type { State } from "../state.js";
import { NOTHING, Tally } from "../tally.js";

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
  const { toBalance, intraQueue } = state.queues.config.preemption;
  if (toBalance.enabled || intraQueue.enabled) return undefined;
  const places = new Set<Ask["allowed"]>();
  for (const share of sharesIn(state, partition)) {
    if (partition.weigh(share.used) >= share.guarantee) continue;
    if (findAsk(share, ({ allowed }) => !allowed || !places.add(allowed))) return undefined;
  }
  if (reservations.size + places.size === 0) return undefined;
  return ({ node }) => node.reservedFor !== undefined || [...places].some((allowed) => allowed?.(node));
}

/**
 * The sequence of the newest ask that is wholly within its queue's guarantee, or 0 if none waits. A driver counts with its
 * executor, since it is no use alone.
 */
export function newestOwed(state: State, partition: Partition): number {
  let newest = 0;
  const consider = ({ application, line, size, count, reservation, sequence }: Ask) => {
    const whole = line === "master" ? withExecutors(application) : new Tally().add(size, count);
    const isOwed = reservation
      ? application.share.guarantees(whole.add(size, -1), 1)
      : application.share.guarantees(whole, 1) && !limitReached(application.owner);
    if (isOwed) newest = Math.max(newest, sequence);
    return false;
  };
  for (const share of sharesIn(state, partition)) if (share.guarantees(NOTHING, 0)) findAsk(share, consider);
  for (const { first } of partition.reservations.values()) for (let ask = first; ask; ask = ask.next) consider(ask);
  return newest;
}

function sharesIn({ queues }: State, { label }: Partition): Share[] {
  const found: Share[] = [];
  for (const { shares } of queues.all.values()) {
    const share = shares.get(label);
    if (share) found.push(share);
  }
  return found;
}

/** Tries the asks of a leaf that a search would. */
const findAsk = ({ activeUsers }: Share, test: (ask: Ask) => boolean): Ask | undefined =>
  activeUsers.find(({ waiting }) =>
    waiting.find(({ lines }) => {
      const master = lines.get("master");
      return (master ? [master] : lines.values()).find(({ first }) => first && test(first))?.first;
    }),
  );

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
