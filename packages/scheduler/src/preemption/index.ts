import { selectBetweenQueues } from "./between-queues.js";
import { widenToGangs } from "./gangs.js";
import { selectByQueuePriority } from "./queue-priority.js";
import type { Share } from "./queues.js";
import { selectForReservedContainers } from "./reserved-containers.js";
import { Round } from "./round.js";
import type { IdealShare, PreemptionRound, PreemptionSnapshot } from "./snapshot.js";
import { warnOrKill } from "./warnings.js";
import { selectWithinQueues } from "./within-queue.js";

export type * from "./snapshot.js";

/** One round of preemption. Pure: the same snapshot gives the same round. */
export function planPreemption(snapshot: PreemptionSnapshot): PreemptionRound {
  const round = new Round(snapshot);
  const { settings } = round;
  if (settings.byQueuePriority.enabled) selectByQueuePriority(round);
  if (settings.forReservedContainers) selectForReservedContainers(round);
  selectBetweenQueues(round, { countReservations: settings.balanceCountsReservedContainers, balance: false });
  if (settings.toBalance.enabled) selectBetweenQueues(round, { countReservations: false, balance: true });
  if (settings.intraQueue.enabled) selectWithinQueues(round);
  const gangs = widenToGangs(round);
  return {
    ...warnOrKill(round, gangs),
    unreserve: settings.observeOnly ? [] : [...round.unreserve],
    moves: settings.observeOnly ? [] : round.moves,
    ideals: round.partitions.flatMap(({ root }) => idealsFrom(root)),
  };
}

function idealsFrom({ path, partition, ideal, children }: Share): IdealShare[] {
  return [{ queue: path, partition, ideal }, ...children.flatMap(idealsFrom)];
}
