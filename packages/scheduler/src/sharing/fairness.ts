// When a busy application should hand an executor to another. No move that these rules allow can be undone by them.
import type { ApplicationRecord, Ask, Grant, Share } from "../model/holders.js";
import { NOTHING, Tally } from "../tally.js";

/** What an application will hold once the moves that are planned have been made. */
export interface Holding {
  readonly running: Tally;
  executors: number;
}

/** A queue's use of its guarantee, with `times` more of `size`. */
export function fillOf({ partition, used, guarantee }: Share, size = NOTHING, times = 0): number {
  const weight = partition.weigh(new Tally().add(used).add(size, times));
  return weight && weight / guarantee;
}

/** Whether the holder of `grant` should give it up for `ask`. Nobody gives up a last executor. */
export function isOwed(grant: Grant, ask: Ask, holdingOf: (application: ApplicationRecord) => Holding): boolean {
  const [holder, asker] = [grant.application, ask.application];
  if (!holder.share.settings.preemptable || holdingOf(holder).executors <= 1) return false;
  const isFirst = holdingOf(asker).executors === 0 && ask.count === 1;
  if (holder.share !== asker.share) {
    // Queues compete where their paths part.
    const [theirs, ours] = [branchOf(holder.share, asker.share), branchOf(asker.share, holder.share)];
    if (fillOf(holder.share) <= 1 || fillOf(theirs) <= 1) return false;
    if (isFirst) return fillOf(theirs) > fillOf(ours);
    const after = fillOf(ours, ask.size, ask.count);
    return after < Infinity && fillOf(theirs, grant.size, -1) >= after;
  }
  const { isShared, settings, partition } = holder.share;
  if (!isShared) return false;
  if (settings.ordering !== "fair" && holder.priority !== asker.priority) return asker.priority > holder.priority;
  const weigh = (application: ApplicationRecord, size: Tally, times: number) =>
    partition.weigh(new Tally().add(holdingOf(application).running).add(size, times));
  return isFirst || weigh(holder, grant.size, -1) >= weigh(asker, ask.size, ask.count);
}

/** The highest queue that holds `leaf` and not `other`. */
const branchOf = (leaf: Share, other: Share): Share =>
  leaf.lineage.findLast((share) => !other.lineage.includes(share)) ?? leaf;
