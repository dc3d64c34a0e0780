import {
  type Capacities,
  type EffectiveCapacity,
  type LeafQueue,
  type QueueLimits,
  queueLimits,
} from "@heddle/capacity-config";
import { amountOf, mapResource, NO_RESOURCE } from "@heddle/resources";
import { type ApplicationRecord, type Ask, byRank, type Rank } from "../applications/application.js";
import type { Partition } from "../nodes/partition.js";
import { Ranking } from "../ranking.js";
import { Limit, Tally } from "../tally.js";
import type { QueueRecord } from "./tree.js";

/** One user of one leaf, in one partition. */
export class UserShare {
  /** Includes what is reserved. */
  readonly used = new Tally();
  readonly masters = new Tally();
  /** Those with asks in line. */
  readonly waiting = new Ranking<ApplicationRecord>(byRank);
  applications = 0;
  /** That of the first of `waiting`. */
  rank: Rank = { usage: 0, priority: 0, sequence: 0 };
  listed = false;

  constructor(
    readonly name: string,
    readonly share: Share,
  ) {}

  get weight(): number {
    return this.share.queue.settings.userWeights.get(this.name) ?? 1;
  }
}

const byNeed = (a: Share, b: Share): number =>
  a.tier - b.tier || b.priority - a.priority || a.fill - b.fill || b.guarantee - a.guarantee || a.sequence - b.sequence;

/** One queue in one partition: what it may have, what it holds, and who is next. */
export class Share {
  /** This share, then its ancestors. */
  readonly lineage: readonly Share[];
  readonly sequence: number;
  /** Includes `reserved`. */
  readonly used = new Tally();
  readonly reserved = new Tally();
  /** All that waits, reserved or not. */
  readonly asked = new Tally();
  capacity: EffectiveCapacity = { min: NO_RESOURCE, max: NO_RESOURCE, share: 0, maxShare: 0 };
  /** The guarantee, as the partition weighs it. */
  guarantee = 0;
  /** The maximum, unless the nodes are the only limit. A kind that it does not limit is Infinity. */
  maximum: Tally | undefined = undefined;

  /** The children that have something to ask for, neediest first. */
  readonly children = new Ranking<Share>(byNeed);
  // Its place among its siblings.
  tier = 0;
  priority = 0;
  fill = 0;
  listed = false;
  /** Its own limits allow nothing, so searches leave it out until something in it changes. */
  parked = false;
  /** The ask for which the room under its maximum is kept, while it is parked. */
  heldFor: Ask | undefined = undefined;

  // The rest is for leaves.
  readonly applications = new Set<ApplicationRecord>();
  readonly users = new Map<string, UserShare>();
  /** The users with asks in line, in the order of their first applications. */
  readonly activeUsers = new Ranking<UserShare>(byRank);
  readonly usedByActiveUsers = new Tally();
  activeWeight = 0;
  /** Bounds on the limit of a user, by the user's weight. */
  readonly userBounds = new Map<number, { readonly least: number; readonly most: number }>();
  readonly masters = new Tally();
  readonly waitingMasters = new Ranking<ApplicationRecord>(
    (a, b) => b.priority - a.priority || a.sequence - b.sequence,
  );
  smallestMaster: Tally | undefined = undefined;
  #limits: QueueLimits | undefined = undefined;

  constructor(
    readonly queue: QueueRecord,
    readonly partition: Partition,
    readonly parent: Share | undefined,
    public capacities: Capacities,
  ) {
    this.lineage = [this, ...(parent?.lineage ?? [])];
    this.sequence = queue.sequence;
  }

  get settings(): LeafQueue {
    const { settings } = this.queue;
    if (settings.kind !== "leaf") throw new TypeError(`${settings.path} is not a leaf.`);
    return settings;
  }

  get limits(): QueueLimits {
    this.#limits ??= queueLimits(this.capacities, this.queue.path, this.partition.label);
    return this.#limits;
  }

  /** Takes new figures. The caller ranks it again. */
  resize(capacities: Capacities, capacity: EffectiveCapacity): void {
    const { partition } = this;
    this.capacities = capacities;
    this.capacity = capacity;
    this.guarantee = partition.weigh(Tally.of(capacity.min));
    const limits = mapResource(partition.total.resource, (total, kind) => {
      const most = amountOf(capacity.max, kind);
      return most < total && capacities.config.calculator.counts(kind) ? most : Infinity;
    });
    this.maximum = Object.values(limits).some(Number.isFinite) ? Tally.of(limits, new Limit()) : undefined;
    this.userBounds.clear();
    this.#limits = undefined;
  }

  /** The nearest queue, from this one up, whose maximum has no room for `count` more of `size`. */
  overMaximum(size: Tally, count: number): Share | undefined {
    for (const share of this.lineage) {
      if (share.maximum && share.maximum.slotsFor(size, share.used) < count) return share;
    }
    return undefined;
  }

  /** Whether `count` more of `size` would still be within the guarantee. */
  guarantees(size: Tally, count: number): boolean {
    return this.partition.weigh(new Tally().add(this.used).add(size, count)) <= this.guarantee;
  }
}
