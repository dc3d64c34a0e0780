// When a busy application should hand an executor to another. Only the taking of turns can undo a move.
import type { ApplicationRecord, Ask, Grant, Share } from "../model/holders.js";
import { NOTHING, type Tally } from "../tally.js";

/** How long a job keeps its only executor from one that has never had any, and from one that waits for another turn. */
const TURN_MS = { first: 2000, later: 60_000 };

/** What an application will hold once the moves that are planned have been made. */
export interface Holding {
  readonly running: Tally;
  executors: number;
}

/** A queue's use of its guarantee, with `times` more of `size`. */
export function fillOf({ partition, used, guarantee }: Share, size = NOTHING, times = 0): number {
  const weight = partition.weigh(used, size, times);
  return weight && weight / guarantee;
}

type HoldingOf = (application: ApplicationRecord) => Holding;

/** From when the holder of `grant` should give it up for `ask`. That is Infinity if it should not. */
export function owedFrom(grant: Grant, ask: Ask, holdingOf: HoldingOf): number {
  const asker = ask.application;
  const isFirst = holdingOf(asker).executors === 0 && ask.count === 1;
  if (holdingOf(grant.application).executors > 1) return isOwed(grant, ask, isFirst, holdingOf) ? 0 : Infinity;
  // A last executor is lent only if nothing is lost with it, and only to a job that will lend it back.
  const isLendable = isFirst && !grant.use?.holdsData && asker.backlog && ask.line !== "master";
  if (!isLendable || !isOwed(grant, ask, isFirst, holdingOf)) return Infinity;
  return grant.container.startedAt + (asker.granted > asker.containerCount ? TURN_MS.later : TURN_MS.first);
}

function isOwed(grant: Grant, ask: Ask, isFirst: boolean, holdingOf: HoldingOf): boolean {
  const [holder, asker] = [grant.application, ask.application];
  if (!holder.share.settings.preemptable) return false;
  if (holder.share !== asker.share) {
    if (fillOf(holder.share) <= 1) return false;
    // Queues compete where their paths part.
    const [theirs, ours] = [branchOf(holder.share, asker.share), branchOf(asker.share, holder.share)];
    if (fillOf(theirs) <= 1) return false;
    if (isFirst) return fillOf(theirs) > fillOf(ours);
    const after = fillOf(ours, ask.size, ask.count);
    return after < Infinity && fillOf(theirs, grant.size, -1) >= after;
  }
  const { isShared, settings, partition } = holder.share;
  if (!isShared) return false;
  if (settings.ordering !== "fair" && holder.priority !== asker.priority) return asker.priority > holder.priority;
  const weigh = (application: ApplicationRecord, size: Tally, times: number) =>
    partition.weigh(holdingOf(application).running, size, times);
  return isFirst || weigh(holder, grant.size, -1) >= weigh(asker, ask.size, ask.count);
}

/** The highest queue that holds `leaf` and not `other`. */
function branchOf(leaf: Share, other: Share): Share {
  let branch = leaf;
  while (branch.parent && !other.lineage.includes(branch.parent)) branch = branch.parent;
  return branch;
}
