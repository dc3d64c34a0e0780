import { addResources, amountOf, type Resource, subtractResources } from "@heddle/resources";
import type { Arithmetic } from "./arithmetic.js";
import type { Share } from "./queues.js";

export interface Pass {
  /** Whether room that is already reserved still counts as asked for. */
  readonly countReservations: boolean;
  /** Whether leaves may be given more than both their guarantee and what they hold. */
  readonly balance: boolean;
}

interface Claim {
  readonly share: Share;
  /** Its ideal as a multiple of its guarantee. */
  readonly fill: number;
}

const UNGUARANTEED_FILL = 2 ** 31 - 1;

/**
 * A tiny queue of high priority beside a huge one is offered a unit at a time, which could go on for billions of
 * turns. Past this many, a queue is offered all that is free. Ordinary trees need about twenty turns a queue.
 */
const patienceFor = (siblings: number): number => 50_000 + 100 * siblings;

/** Negative if `a` is served first. Priority decides only between queues on the same side of their guarantee. */
function byNeed(a: Claim, b: Claim): number {
  const sameSide = a.fill < 1 === b.fill < 1;
  return (sameSide && b.share.priority - a.share.priority) || a.fill - b.fill;
}

/** The guarantees of the siblings that still take offers, kept as running sums so that an offer costs no scan. */
class Weights {
  #count = 0;
  #capacity = 0;
  #guaranteed: Resource;
  /** For each kind, how many have a capacity so small that their guarantee of it rounds to nothing. */
  #roundedAway: Resource;

  constructor(
    private readonly math: Arithmetic,
    private readonly even: boolean,
  ) {
    this.#guaranteed = this.#roundedAway = math.zero;
  }

  change({ guaranteed, absoluteCapacity }: Share, sign: 1 | -1): void {
    const [sum, roundedAway] = [this.#guaranteed, this.#roundedAway];
    this.#count += sign;
    this.#capacity += sign * absoluteCapacity;
    this.#guaranteed = this.math.each((kind) => amountOf(sum, kind) + sign * amountOf(guaranteed, kind));
    if (absoluteCapacity === 0) return;
    this.#roundedAway = this.math.each((kind) => amountOf(roundedAway, kind) + (amountOf(guaranteed, kind) ? 0 : sign));
  }

  of(share: Share, kind: string): number {
    const sum = amountOf(this.#guaranteed, kind);
    if (this.even || sum === 0) return Math.fround(1 / this.#count);
    const byCapacity = amountOf(this.#roundedAway, kind) > 0;
    const [part, whole] = byCapacity
      ? [share.absoluteCapacity, this.#capacity]
      : [amountOf(share.guaranteed, kind), sum];
    return Math.fround(Math.fround(part) / Math.fround(whole));
  }
}

/** Sets the `ideal` of each child of `parent`. `math` has the parent's ideal as reference. */
export function shareOut(parent: Share, math: Arithmetic, pass: Pass, underServed: Set<Share>): void {
  let free = parent.ideal;

  function serve(siblings: readonly Share[], guaranteed: boolean): void {
    const weights = new Weights(math, !guaranteed);
    const claimOf = (share: Share): Claim => ({
      share,
      fill: guaranteed ? math.ratio(share.ideal, share.guaranteed) : UNGUARANTEED_FILL,
    });
    // The neediest is last, and of those that tie, the one listed first.
    const line: Claim[] = [];
    for (const share of siblings) {
      const { used } = share;
      const over = math.greater(used, share.guaranteed);
      share.ideal = over ? addResources(math.lowest(share.guaranteed, used), share.locked) : used;
      free = subtractResources(free, share.ideal);
      if (!math.greater(addResources(used, share.pending), share.ideal)) continue;
      line.push(claimOf(share));
      weights.change(share, 1);
    }
    line.sort(byNeed).reverse();

    let patience = patienceFor(siblings.length);
    while (line.length > 0 && math.positive(free)) {
      const neediest = takeNeediest(line);
      for (const { share } of [...neediest, ...line.slice(-1)]) underServed.add(share);
      const pot = free;
      const retired: Share[] = [];
      for (const { share } of neediest) {
        const portion = patience-- > 0 ? math.rounded((kind) => amountOf(pot, kind) * weights.of(share, kind)) : pot;
        const taken = math.hasSome(free) ? accepted(share, math.lowest(portion, free), math, pass) : math.zero;
        share.ideal = addResources(share.ideal, taken);
        free = math.withoutNegatives(subtractResources(free, taken));
        if (math.positive(taken)) insert(line, claimOf(share));
        else retired.push(share);
      }
      for (const share of retired) weights.change(share, -1);
    }
    for (const { share } of line.reverse()) underServed.add(share);
  }

  const guaranteed = new Set(parent.children.filter((child) => math.positive(child.guaranteed)));
  serve([...guaranteed], true);
  const others = parent.children.filter((child) => !guaranteed.has(child));
  if (math.positive(free)) serve(others, false);
  else for (const share of others) share.ideal = math.zero;
}

/** How much of an offer a queue has a use for. */
function accepted(share: Share, offer: Resource, math: Arithmetic, pass: Pass): Resource {
  const { used, ideal } = share;
  const demand = addResources(used, pass.countReservations ? share.pending : share.netPending);
  const headroom = math.withoutNegatives(subtractResources(share.maximum, ideal));
  let amount = math.lowest(headroom, math.min(offer, subtractResources(demand, ideal)));
  if (share.leaf && !pass.balance) {
    // This is why queues that all have their guarantee leave each other alone.
    amount = math.min(amount, math.max(subtractResources(math.max(used, share.guaranteed), ideal), math.zero));
  }
  return math.lowest(math.withoutNegatives(amount), offer);
}

function takeNeediest(line: Claim[]): Claim[] {
  const head = line.at(-1);
  return line.splice(line.findLastIndex((claim) => head && byNeed(head, claim) < 0) + 1).reverse();
}

function insert(line: Claim[], claim: Claim): void {
  let [low, high] = [0, line.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (byNeed(claim, line[middle] ?? claim) < 0) low = middle + 1;
    else high = middle;
  }
  line.splice(low, 0, claim);
}
