import type { ApplicationRecord, Grant, NodeRecord } from "../model/holders.js";

const COSTS = 8;

/** Executors that are equally cheap to take, and whose applications hold equally much. */
interface Tier {
  readonly cost: number;
  readonly memory: number;
  readonly grants: Grant[];
  /** One for each application and kind of executor. What the rules of sharing say of it, they say of its like. */
  readonly samples: Grant[];
  isSorted: boolean;
}

const newestFirst = (a: Grant, b: Grant): number => b.container.startedAt - a.container.startedAt;

const withinCost = (a: Grant, b: Grant): number =>
  b.application.running.memory - a.application.running.memory || newestFirst(a, b);

const areAlike = (a: Grant, b: Grant): boolean =>
  a.size.memory === b.size.memory &&
  a.size.vcores === b.size.vcores &&
  a.size.extra === b.size.extra &&
  a.use?.holdsData === b.use?.holdsData;

/**
 * The executors that a review may recall, in the order of taking: the cheapest, then those of the application that holds
 * most, then the newest. Few are ever taken, so they are passed over by the tier, and sorted only when looked at.
 */
export class Candidates {
  readonly #tiers: Tier[];

  /** `costOf` gives a whole number below `COSTS`, or undefined for an executor that may not be recalled. */
  constructor(
    grants: readonly Grant[],
    private readonly costOf: (grant: Grant) => number | undefined,
  ) {
    const tiers = new Map<number, Tier>();
    const known = new Map<ApplicationRecord, { readonly tier: Tier; sample: Grant }[]>();
    for (const grant of grants) {
      const cost = costOf(grant);
      if (cost === undefined) continue;
      const { application } = grant;
      const byCost = known.get(application) ?? [];
      if (byCost.length === 0) known.set(application, byCost);
      let last = byCost[cost];
      if (!last || !areAlike(last.sample, grant)) {
        const { memory } = application.running;
        const key = memory * COSTS + cost;
        const tier = tiers.get(key) ?? { cost, memory, grants: [], samples: [], isSorted: false };
        tiers.set(key, tier);
        tier.samples.push(grant);
        last = byCost[cost] = { tier, sample: grant };
      }
      last.tier.grants.push(grant);
    }
    this.#tiers = [...tiers.values()].sort((a, b) => a.cost - b.cost || b.memory - a.memory);
  }

  get isEmpty(): boolean {
    return this.#tiers.length === 0;
  }

  has(grant: Grant): boolean {
    return this.costOf(grant) !== undefined;
  }

  /** The candidates on a node, in order. They are few, and placing each in turn is far quicker than `sort`. */
  on(node: NodeRecord): Grant[] {
    const [grants, costs]: [Grant[], number[]] = [[], []];
    for (const grant of node.grants) {
      const cost = this.costOf(grant);
      if (cost === undefined) continue;
      let at = grants.length;
      for (; at > 0 && (cost - costs[at - 1]! || withinCost(grant, grants[at - 1]!)) < 0; at--) {
        grants[at] = grants[at - 1]!;
        costs[at] = costs[at - 1]!;
      }
      grants[at] = grant;
      costs[at] = cost;
    }
    return grants;
  }

  /** The first that passes `test`. A tier with no sample that `matters` is not tried, and `onSkip` is told its size. */
  find(matters: (sample: Grant) => boolean, test: (grant: Grant) => boolean, onSkip: (count: number) => void) {
    for (const tier of this.#tiers) {
      if (!tier.samples.some(matters)) {
        onSkip(tier.grants.length);
        continue;
      }
      if (!tier.isSorted) tier.grants.sort(newestFirst);
      tier.isSorted = true;
      const found = tier.grants.find(test);
      if (found) return found;
    }
    return undefined;
  }
}
