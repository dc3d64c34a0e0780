// Who asks for and holds what. These records all point at each other, so that no event needs a search.
import {
  type Capacities,
  type EffectiveCapacity,
  type LeafQueue,
  type Queue,
  type QueueLimits,
  queueLimits,
} from "@heddle/capacity-config";
import { amountOf, mapResource, NO_RESOURCE, type Resource } from "@heddle/resources";
import { Ranking } from "../ranking.js";
import type { Application, Backlog, Container, ContainerRequest, ExecutorUse, Outcome } from "../records.js";
import { Limit, Tally } from "../tally.js";
import type { Timer } from "../timers.js";
import { IdMap } from "./id-map.js";
import { Line, Lines } from "./line.js";
import type { NodeOf, PartitionOf } from "./nodes.js";

export type NodeRecord = NodeOf<Ask, Grant>;
export type Partition = PartitionOf<Ask, Grant>;

/** What is granted in one step: one request, or a whole gang. */
export interface Ask {
  readonly application: ApplicationRecord;
  readonly sequence: number;
  /** The place of a lone request among its application's, or the members of a gang by their ids. */
  requests: number | Map<string, ContainerRequest>;
  /** Of each container. */
  readonly resource: Resource;
  readonly size: Tally;
  readonly sizeKey: string;
  /** Asks of one line can stand for each other, so a search tries only the first. */
  readonly line: string;
  count: number;
  /** Those that a lone request prefers, if any. */
  readonly hosts: readonly string[] | undefined;
  /** Until then it takes only a preferred host. */
  readonly localUntil: number;
  /** For a driver: the nodes on which it would leave room for executors. */
  allowed: ((node: NodeRecord) => boolean) | undefined;
  reservation: Hold | undefined;
  previous: Ask | undefined;
  next: Ask | undefined;
}

/** A node that an ask has reserved. */
export interface Hold {
  readonly ask: Ask;
  readonly node: NodeRecord;
  readonly since: number;
  previous: Hold | undefined;
  next: Hold | undefined;
}

export const isGang = (ask: Ask): boolean => typeof ask.requests !== "number";

/** A live container, with what it is charged to. */
export interface Grant {
  readonly container: Container;
  readonly application: ApplicationRecord;
  readonly node: NodeRecord;
  readonly size: Tally;
  gang: string | undefined;
  dying: boolean;
  /** How many its node had held before it. */
  onNode: number;
  /** Where its node keeps it. */
  seat: number;
  /** Set while its driver would give it back. A busy one has been idle since Infinity. */
  use: ({ readonly idleSince: number } & Pick<ExecutorUse, "isFragile" | "holdsData">) | undefined;
}

export const isGrant = (entry: Ask | Grant | undefined): entry is Grant => entry !== undefined && "container" in entry;

/** Containers that an application must have at once. */
export type Need = Readonly<Pick<Ask, "size" | "count">>;

/** What has too little room: the nodes, a queue's maximum or a user's cap. */
export type Obstacle = "nodes" | Share | UserShare;

/** An application's place in its leaf. The first of these that differs decides: the least, or the highest priority. */
export interface Rank {
  /** Counted under `fair` ordering. */
  rankedUsage: number;
  rankedPriority: number;
  /** Counted for an elastic application, where those share their leaf. */
  rankedHeld: number;
  readonly sequence: number;
}

export const byRank = (a: Rank, b: Rank): number =>
  a.rankedUsage - b.rankedUsage ||
  b.rankedPriority - a.rankedPriority ||
  a.rankedHeld - b.rankedHeld ||
  a.sequence - b.sequence;

export class ApplicationRecord implements Application, Rank {
  queue: string;
  share: Share;
  readonly user: string;
  state: Application["state"] = "ACCEPTED";
  outcome: Outcome | undefined = undefined;
  launchedAt: number | undefined = undefined;
  finishedAt: number | undefined = undefined;
  /** What has become of each request so far, by its id, oldest first. */
  readonly requests = new IdMap<Ask | Grant>();
  /** How many of those wait. */
  waiting = 0;
  /** The asks that have reserved nothing, by line. */
  readonly lines = new Lines<Ask>();
  /** The nodes that the others have reserved, in the order in which they did, and how many those are. */
  readonly holds = new Line<Hold>();
  reservations = 0;
  readonly running = new Tally();
  readonly reserved = new Tally();
  /** All that waits, reserved or not. */
  readonly asked = new Tally();
  /** The key of the size that it last asked for, and the most of those that it has been allowed at once. */
  allowedSize = "";
  allowedCount = 0;
  /** It ran before a restart, when it may have been allowed more. */
  isResumed = false;
  /** How many containers it has had under this prefix, which numbers the next. */
  granted = 0;
  // As of its last ranking, and in the record itself, so that comparing two reads nothing else.
  rankedUsage = 0;
  rankedPriority: number;
  rankedHeld = 0;
  /** Whether it is in its user's ranking. */
  listed = false;
  /** The limit on running applications that keeps it from starting. */
  gate: Gate | undefined = undefined;
  /** The size of its master, from the request to the exit, and whether the limits on masters have let it in. */
  master: { readonly size: Tally; admitted: boolean; grant?: Grant | undefined } | undefined = undefined;
  /** Its master is a plain command, which the limits on masters leave alone. */
  isCommand = false;
  isYarnMaster = false;
  /** The executors that its master is known to need. With any, that is a driver. */
  needs: readonly Need[] | undefined = undefined;
  /** Its driver would leave too little room there for executors, its own or those of the drivers that have started. */
  heldBack: Obstacle | undefined = undefined;
  /** The point in the sequence of asks at which preemption last left it with no executor. */
  yieldedAt = 0;
  /** Ends the time for which room is kept for it. */
  holdTimer: Timer | undefined = undefined;
  lapses = 0;
  /** Preemption has cancelled a reservation, and it may make no other until then. */
  restsUntil = 0;
  lifetimeTimer: Timer | undefined = undefined;
  /** The latest end of a locality delay for which a timer is set. */
  wakesAt = -Infinity;
  reservationId: string | undefined = undefined;
  /** Its reservation's slot has yet to begin. */
  awaitsSlot = false;
  backlog: Backlog | undefined = undefined;

  constructor(
    readonly id: string,
    readonly name: string,
    public owner: UserShare,
    public priority: number,
    readonly sequence: number,
    readonly submittedAt: number,
    public containerPrefix: string,
  ) {
    this.share = owner.share;
    this.queue = owner.share.queue.path;
    this.user = owner.name;
    this.rankedPriority = priority;
  }

  get allocated(): Resource {
    return this.running.resource;
  }

  get partition(): string {
    return this.share.partition.label;
  }

  get grants(): Grant[] {
    return this.requests.values().filter(isGrant);
  }

  get containerCount(): number {
    return this.requests.size - this.waiting;
  }

  get pending(): Application["pending"] {
    const { requests } = this;
    const has = (id: string) => {
      const entry = requests.get(id);
      return entry !== undefined && !isGrant(entry);
    };
    return { size: this.waiting, has, keys: () => requests.keys().filter(has) };
  }

  get containers(): Application["containers"] {
    return {
      size: this.containerCount,
      has: (id) => isGrant(this.requests.get(id)),
      values: () => this.grants.map(({ container }) => container),
    };
  }

  /** The asks that have reserved a node. */
  get reserving(): Ask[] {
    const asks: Ask[] = [];
    for (let hold = this.holds.first; hold; hold = hold.next) asks.push(hold.ask);
    return asks;
  }

  get standing(): Application["standing"] {
    if (this.finishedAt !== undefined) return undefined;
    const { partition, guarantee } = this.share;
    const ofCluster = partition.weigh(this.running);
    const ofQueue = guarantee > 0 ? ofCluster / guarantee : 0;
    return { reserved: this.reserved.resource, ofQueue, ofCluster, expiresAt: this.lifetimeTimer?.at };
  }

  get isActive(): boolean {
    if (this.awaitsSlot) return false;
    // A reservation may have started its master ahead of these limits, and to hold up its executors would free nothing.
    if (this.master?.grant) return true;
    return this.gate === undefined && this.master?.admitted !== false && !this.heldBack;
  }
}

/** Counts the running applications of one queue or user, and lines up those that its limit keeps waiting. */
export class Gate {
  running = 0;
  readonly waiting = new Ranking<ApplicationRecord>((a, b) => b.priority - a.priority || a.sequence - b.sequence);

  constructor(
    readonly kind: "queue" | "user",
    readonly name: string,
    readonly limit: () => number,
  ) {}
}

/** The least and the most that a user's limit can be under any load, as the partition weighs them. */
export interface UserBounds {
  least: number;
  most: number;
  /** They hold for as long as these do. */
  capacities: Capacities | undefined;
}

/** One user of one leaf, in one partition. */
export class UserShare implements Rank {
  // A copy of the rank of the first of `waiting`.
  rankedUsage = 0;
  rankedPriority = 0;
  rankedHeld = 0;
  sequence = 0;
  /** Includes what is reserved. */
  readonly used = new Tally();
  readonly masters = new Tally();
  /** Those with asks in line. */
  readonly waiting = new Ranking<ApplicationRecord>(byRank);
  applications = 0;
  listed = false;
  /** A copy of what its leaf's `userBounds` last gave for it. */
  readonly bounds: UserBounds = { least: 0, most: Infinity, capacities: undefined };

  constructor(
    readonly name: string,
    readonly share: Share,
  ) {}

  get weight(): number {
    return this.share.queue.settings.userWeights.get(this.name) ?? 1;
  }
}

// Fractions are compared, not subtracted, since V8 would allocate the difference.
function byNeed(a: Share, b: Share): number {
  if (a.tier !== b.tier) return a.tier - b.tier;
  if (a.priority !== b.priority) return b.priority - a.priority;
  if (a.fill !== b.fill) return a.fill < b.fill ? -1 : 1;
  if (a.guarantee !== b.guarantee) return a.guarantee > b.guarantee ? -1 : 1;
  return a.sequence - b.sequence;
}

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
  /** From its settings, since every grant reads it. */
  ranksBy: "age" | "usage" | "usage-by-size" = "age";
  readonly applications = new Set<ApplicationRecord>();
  readonly users = new Map<string, UserShare>();
  /** The users with asks in line, in the order of their first applications. */
  readonly activeUsers = new Ranking<UserShare>(byRank);
  readonly usedByActiveUsers = new Tally();
  activeWeight = 0;
  /** Bounds on the limit of a user, by the user's weight. */
  readonly userBounds = new Map<number, UserBounds>();
  readonly masters = new Tally();
  /** Masters too, and reported as such, but under no limit. */
  readonly commands = new Tally();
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

  /** Whether the leaf's elastic applications even out. An ordering that the file names, other than `fair`, is strict. */
  get isShared(): boolean {
    const { ordering, isOrderingDefault } = this.settings;
    return this.capacities.config.sharing && (isOrderingDefault || ordering === "fair");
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
    const { settings } = this.queue;
    this.priority = this.parent?.queue.settings.ordering === "priority-utilization" ? settings.priority : 0;
    const isFair = settings.kind === "leaf" && settings.ordering === "fair";
    this.ranksBy = !isFair ? "age" : settings.sizeBasedWeight ? "usage-by-size" : "usage";
    this.guarantee = partition.weigh(Tally.of(capacity.min));
    const limits = mapResource(partition.total.resource, (total, kind) => {
      const most = amountOf(capacity.max, kind);
      return most < total && capacities.config.calculator.counts(kind) ? most : Infinity;
    });
    this.maximum = Object.values(limits).some(Number.isFinite) ? Tally.of(limits, new Limit()) : undefined;
    this.userBounds.clear();
    this.#limits = undefined;
  }

  /** The nearest queue, from this one up, whose maximum has no room for `count` more of `size`, or is exceeded. */
  overMaximum(size: Tally, count: number): Share | undefined {
    for (let share: Share | undefined = this; share; share = share.parent) {
      if (share.maximum && !share.maximum.holds(size, count, share.used)) return share;
    }
    return undefined;
  }

  /** Whether `count` more of `size` would still be within the guarantee. */
  guarantees(size: Tally, count: number): boolean {
    return this.partition.weigh(this.used, size, count) <= this.guarantee;
  }
}

export class QueueRecord {
  readonly path: string;
  readonly gate: Gate;
  /** By label. One is made when the queue first has an application there. */
  readonly shares = new Map<string, Share>();
  /** The kinds in which a container is limited, if any. */
  largestContainer: readonly (readonly [kind: string, most: number])[] | undefined = undefined;
  /** In it or below it. */
  applications = 0;
  expiryTimer: Timer | undefined = undefined;

  constructor(
    public settings: Queue,
    readonly parent: QueueRecord | undefined,
    readonly sequence: number,
  ) {
    this.path = settings.path;
    this.gate = new Gate("queue", this.path, () => this.settings.maxParallelApps);
  }

  /** This queue, then its ancestors. */
  get lineage(): QueueRecord[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }
}
