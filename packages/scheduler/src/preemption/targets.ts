import { addResources, amountOf, type Resource, subtractResources } from "@heddle/resources";
import type { Arithmetic } from "./arithmetic.js";
import type { Leaf, Partition, Share } from "./queues.js";
import type { Round, Wanted } from "./round.js";
import { type Pass, shareOut } from "./sharing.js";

/** Works out afresh each queue's `ideal`, and each leaf's `target`, within the budget that is left. */
export function setTargets(round: Round, pass: Pass): void {
  function descend(parent: Share, partition: Partition): void {
    if (parent.children.length === 0) return;
    const math = round.math.against(parent.ideal);
    shareOut(parent, math, pass, partition.underServed);
    const need = parent.children
      .filter(({ used, ideal }) => math.greater(used, ideal))
      .reduce((sum, { used, ideal }) => addResources(sum, subtractResources(used, ideal)), math.zero);
    const affordable = math.greater(need, round.budget) ? math.ratio(round.budget, need) : 1;
    for (const child of parent.children) {
      child.target = targetOf(round, child, math, affordable, pass);
      descend(child, partition);
    }
  }

  for (const partition of round.partitions) {
    partition.root.ideal = partition.root.guaranteed;
    descend(partition.root, partition);
  }
}

function targetOf(round: Round, share: Share, siblings: Arithmetic, affordable: number, pass: Pass): Resource {
  const { math, settings } = round;
  const { leaf, used, guaranteed } = share;
  if (!leaf?.queue.preemptable) return math.zero;
  if (!math.greater(used, math.times(guaranteed, 1 + settings.maxIgnoredOverCapacity))) return math.zero;
  const keeps = siblings.max(siblings.min(addResources(used, share.pending), guaranteed), share.ideal);
  if (!siblings.greater(used, keeps)) return math.zero;
  const holds = subtractResources(used, killableIn(round, leaf, share.partition));
  if (!siblings.greater(holds, keeps)) return math.zero;
  const excess = math.times(subtractResources(holds, keeps), affordable);
  if (pass.countReservations || !math.positive(excess)) return excess;
  // The dominant calculator narrows the product to 32 bits before it rounds up.
  const narrow = math.calculator.name === "dominant" ? Math.fround : Number;
  return math.rounded((kind) => narrow(amountOf(excess, kind) * settings.naturalTerminationFactor));
}

function killableIn(round: Round, leaf: Leaf, partition: string): Resource {
  let sum = round.math.zero;
  for (const { containers } of leaf.applications) {
    for (const container of containers) {
      if (container.state !== "killable" || round.partitionOf(container) !== partition) continue;
      sum = addResources(sum, container.resource);
    }
  }
  return sum;
}

/** Takes what earlier selectors chose off the targets. As in YARN, never the last container's worth. */
export function discountChosen(round: Round): void {
  const partitions = new Map(round.partitions.map(({ name, math }) => [name, math]));
  for (const { leaf, partition, container } of round.chosen.values()) {
    const [share, math] = [leaf.shares.get(partition), partitions.get(partition)];
    if (!share || !math) continue;
    if (math.greater(share.target, container.resource)) {
      share.target = subtractResources(share.target, container.resource);
    }
    share.target = math.max(share.target, math.zero);
  }
}

export function wantedFrom(round: Round, leaf: Leaf): Wanted {
  const wanted: Wanted = new Map();
  for (const { partition, target } of leaf.shares.values()) {
    if (round.math.positive(target)) wanted.set(partition, target);
  }
  return wanted;
}
