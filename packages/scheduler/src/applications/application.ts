import type { Resource } from "@heddle/resources";
import type { Line } from "../allocation/line.js";
import type { NodeRecord } from "../nodes/node.js";
import type { Share, UserShare } from "../queues/share.js";
import type { Application, Container, ContainerRequest, Outcome } from "../records.js";
import { Tally } from "../tally.js";
import type { Timer } from "../timers.js";
import type { Gate } from "./gates.js";

/** What is granted in one step: one request, or a whole gang. */
export interface Ask {
  readonly application: ApplicationRecord;
  readonly sequence: number;
  readonly requests: Map<string, ContainerRequest> | readonly [ContainerRequest];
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
  reservation: { readonly node: NodeRecord; readonly since: number } | undefined;
  previous: Ask | undefined;
  next: Ask | undefined;
}

export const isGang = (ask: Ask): boolean => ask.requests instanceof Map;

/** A live container, with what it is charged to. */
export interface Grant {
  readonly container: Container;
  readonly application: ApplicationRecord;
  readonly node: NodeRecord;
  readonly size: Tally;
  readonly gang: string | undefined;
  dying: boolean;
}

export const isGrant = (entry: Ask | Grant | undefined): entry is Grant => entry !== undefined && "container" in entry;

/** An application's place in its leaf. The least usage goes first, then the highest priority, then the oldest. */
export interface Rank {
  readonly usage: number;
  readonly priority: number;
  readonly sequence: number;
}

export const byRank = ({ rank: a }: { rank: Rank }, { rank: b }: { rank: Rank }): number =>
  a.usage - b.usage || b.priority - a.priority || a.sequence - b.sequence;

export class ApplicationRecord implements Application {
  queue: string;
  share: Share;
  readonly user: string;
  state: Application["state"] = "ACCEPTED";
  outcome: Outcome | undefined = undefined;
  launchedAt: number | undefined = undefined;
  finishedAt: number | undefined = undefined;
  /** What has become of each request so far, by its id, oldest first. */
  readonly requests = new Map<string, Ask | Grant>();
  /** How many of those wait. */
  waiting = 0;
  /** The asks that have reserved nothing, by line. */
  readonly lines = new Map<string, Line>();
  readonly reserving = new Set<Ask>();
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
  rank: Rank;
  /** Whether it is in its user's ranking. */
  listed = false;
  /** The limit on running applications that keeps it from starting. */
  gate: Gate | undefined = undefined;
  /** The size of its master, from the request to the exit, and whether the limits on masters have let it in. */
  master: { readonly size: Tally; admitted: boolean } | undefined = undefined;
  /** Ends the time for which room is kept for it. */
  holdTimer: Timer | undefined = undefined;
  lapses = 0;
  /** Preemption has cancelled a reservation, and it may make no other until then. */
  restsUntil = -Infinity;
  lifetimeTimer: Timer | undefined = undefined;
  /** The latest end of a locality delay for which a timer is set. */
  wakesAt = -Infinity;
  reservationId: string | undefined = undefined;
  /** Its reservation's slot has yet to begin. */
  awaitsSlot = false;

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
    this.rank = { usage: 0, priority, sequence };
  }

  get allocated(): Resource {
    return this.running.resource;
  }

  get partition(): string {
    return this.share.partition.label;
  }

  get grants(): Grant[] {
    return [...this.requests.values()].filter(isGrant);
  }

  get containerCount(): number {
    return this.requests.size - this.waiting;
  }

  get pending(): Application["pending"] {
    const { requests } = this;
    const has = (id: string) => requests.has(id) && !isGrant(requests.get(id));
    return { size: this.waiting, has, keys: () => [...requests.keys()].filter(has) };
  }

  get containers(): Application["containers"] {
    return {
      size: this.containerCount,
      has: (id) => isGrant(this.requests.get(id)),
      values: () => this.grants.map(({ container }) => container),
    };
  }

  get reservations(): number {
    return this.reserving.size;
  }

  get standing(): Application["standing"] {
    if (this.finishedAt !== undefined) return undefined;
    const { partition, guarantee } = this.share;
    const ofCluster = partition.weigh(this.running);
    const ofQueue = guarantee > 0 ? ofCluster / guarantee : 0;
    return { reserved: this.reserved.resource, ofQueue, ofCluster, expiresAt: this.lifetimeTimer?.at };
  }

  get isActive(): boolean {
    return !this.awaitsSlot && this.gate === undefined && this.master?.admitted !== false;
  }
}
