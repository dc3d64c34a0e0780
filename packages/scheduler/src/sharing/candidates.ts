import type { ApplicationRecord, Grant, NodeRecord } from "../model/holders.js";

const COSTS = 8;

interface Price {
  readonly cost: number;
  /** What the executor's application holds. */
  readonly memory: number;
}

interface Candidate extends Price {
  readonly grant: Grant;
}

/** The executors of one price. */
interface Tier extends Price {
  readonly grants: Grant[];
  /** One for each application and kind of executor. What the rules of sharing say of it, they say of its like. */
  readonly samples: Grant[];
  isSorted: boolean;
}

const newestFirst = (a: Grant, b: Grant): number => b.container.startedAt - a.container.startedAt;

const cheapestFirst = (a: Price, b: Price): number => a.cost - b.cost || b.memory - a.memory;

const inOrder = (a: Candidate, b: Candidate): number => cheapestFirst(a, b) || newestFirst(a.grant, b.grant);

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
    this.#tiers = [...tiers.values()].sort(cheapestFirst);
  }

  get isEmpty(): boolean {
    return this.#tiers.length === 0;
  }

  has(grant: Grant): boolean {
    return this.costOf(grant) !== undefined;
  }

  /** The candidates on a node, in order. They are few, and placing each in turn is far quicker than `sort`. */
  on(node: NodeRecord): readonly Candidate[] {
    const placed: Candidate[] = [];
    for (const grant of node.grants) {
      const cost = this.costOf(grant);
      if (cost === undefined) continue;
      const candidate = { grant, cost, memory: grant.application.running.memory };
      let at = placed.length;
      for (
        let before = placed.at(-1);
        before && inOrder(candidate, before) < 0;
        before = at > 0 ? placed[at - 1] : undefined
      )
        placed[at--] = before;
      placed[at] = candidate;
    }
    return placed;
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
