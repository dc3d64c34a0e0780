import { addResources, type Resource, subtractResources } from "@heddle/resources";
import type { Arithmetic } from "./arithmetic.js";
import type { Leaf } from "./queues.js";
import { inVictimOrder, type Round, type Wanted } from "./round.js";
import { giversIn, type Standing } from "./standings.js";

/** Takes from a leaf's applications for others of the same leaf that have a higher priority or a lighter user. */
export function selectWithinQueues(round: Round): void {
  const threshold = Math.fround(round.settings.intraQueue.minimumThreshold);
  const losses = new Map<Leaf, { partition: string; size: Resource }[]>();
  for (const { leaf, partition, container } of round.chosen.values()) {
    if (!losses.has(leaf)) losses.set(leaf, []);
    losses.get(leaf)?.push({ partition, size: container.resource });
  }

  // Every leaf is judged against the same budget, before any of them spends it.
  const contests = round.partitions.flatMap(({ name, math, underServed }) =>
    [...underServed].flatMap((share) => {
      const { leaf } = share;
      if (!leaf?.queue.preemptable || !leaf.queue.intraQueuePreemptable) return [];
      if (Math.fround(share.usedCapacity) < threshold) return [];
      const givers = giversIn(round, leaf, share);
      const sizes = (losses.get(leaf) ?? []).filter(({ partition }) => partition === name).map(({ size }) => size);
      discount(givers, sizes, math);
      return [{ leaf, partition: name, givers }];
    }),
  );
  for (const { leaf, partition, givers } of contests) collect(round, leaf, partition, givers);
}

/** YARN takes each container that the leaf already loses off every giver's amount, not only its owner's. */
function discount(givers: readonly Standing[], sizes: readonly Resource[], math: Arithmetic): void {
  if (sizes.length === 0) return;
  const smallest = sizes.reduce((a, b) => math.min(a, b));
  for (const giver of givers) {
    for (const size of sizes) {
      if (!math.greater(giver.gives, smallest)) break;
      if (math.greater(giver.gives, size)) giver.gives = subtractResources(giver.gives, size);
    }
  }
}

/** What the givers owe is one amount for the leaf, so the least deserving may pay for the others too. */
function collect(round: Round, leaf: Leaf, partition: string, givers: readonly Standing[]): void {
  const { math } = round;
  const { order, conservativeDrf } = round.settings.intraQueue;
  const wanted: Wanted = new Map([[partition, givers.reduce((sum, { gives }) => addResources(sum, gives), math.zero)]]);
  for (const { application, user, reason } of givers) {
    if (!reason) continue;
    for (const container of inVictimOrder(application)) {
      if (wanted.size === 0) return;
      if (container.master || round.chosen.has(container.id) || round.partitionOf(container) !== partition) continue;
      const left = subtractResources(user.used, container.resource);
      if (order === "userlimit_first" && !math.greater(left, user.limit)) break;
      if (round.tryToTake({ container, application, leaf }, wanted, conservativeDrf, () => reason)) user.used = left;
    }
  }
}
