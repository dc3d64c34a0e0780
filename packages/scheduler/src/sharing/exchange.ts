import {
  type ApplicationRecord,
  type Ask,
  type Grant,
  isGrant,
  type NodeRecord,
  type Partition,
} from "../model/holders.js";
import { charge } from "../model/standing.js";
import { limitReached, slotsUnderCap } from "../model/user-limit.js";
import { Tally } from "../tally.js";
import { type Holding, owedFrom } from "./fairness.js";

/** How many executors one exchange may consider in all, so that a large cluster's is short. The next one goes on. */
const MOST_LOOKS = 100_000;
const MOST_SUBSTITUTES = 32;

/**
 * Works out which executors of a partition must go for waiting asks to be granted. It charges its moves to the real
 * queues and users, so that their own rules judge each next one, and `close` takes all of that back.
 */
export class Exchange {
  /** Each with the ask that it makes way for. */
  readonly victims = new Map<Grant, Ask>();
  readonly #room = new Map<NodeRecord, Tally>();
  readonly #holdings = new Map<ApplicationRecord, Holding>();
  readonly #undo: (() => void)[] = [];
  readonly #ranks: ReadonlyMap<Grant, number>;
  #looks = 0;

  /** The `candidates` come in the order in which they should be taken. */
  constructor(
    private readonly partition: Partition,
    private readonly candidates: readonly Grant[],
    dying: readonly Grant[],
    private readonly clock: { isIdle(grant: Grant): boolean; hasCome(time: number): boolean },
  ) {
    this.#ranks = new Map(candidates.map((grant, rank) => [grant, rank]));
    for (const grant of dying) this.#vacate(grant);
  }

  get isSpent(): boolean {
    return this.#looks > MOST_LOOKS;
  }

  readonly holdingOf = (application: ApplicationRecord): Holding => {
    const holding = this.#holdings.get(application) ?? {
      running: new Tally().add(application.running),
      executors: application.containerCount - Number(application.master?.grant !== undefined),
    };
    this.#holdings.set(application, holding);
    return holding;
  };

  /** Makes way for all of an ask, or takes nothing for it. */
  add(ask: Ask, takesBusy: boolean): boolean {
    const mark = this.#undo.length;
    const mayTake = (grant: Grant) =>
      ++this.#looks <= MOST_LOOKS &&
      grant.application !== ask.application &&
      !this.victims.has(grant) &&
      (this.clock.isIdle(grant) || (takesBusy && this.clock.hasCome(owedFrom(grant, ask, this.holdingOf))));
    if (this.#passLimits(ask, mayTake) && this.#place(ask, mayTake)) {
      // A node's reservation has been charged already.
      if (!ask.reservation) this.#charge(ask.application, ask.size, ask.count);
      this.#hold(ask.application, ask.size, ask.count, ask.line !== "master");
      return true;
    }
    this.#rollBack(mark);
    return false;
  }

  /** The executors of a victim's application that would make the same way, should one of them come free first. */
  substitutesFor(victim: Grant, ask: Ask): Grant[] {
    const isEnough = ({ size }: Grant) => this.partition.slots(size, ask.size) === 1;
    if (this.clock.isIdle(victim) || !isEnough(victim)) return [];
    const found: Grant[] = [];
    for (const grant of victim.application.requests.values()) {
      if (!isGrant(grant) || !this.#ranks.has(grant) || this.victims.has(grant)) continue;
      if (isEnough(grant) && suits(grant.node, ask) && found.push(grant) === MOST_SUBSTITUTES) break;
    }
    return found;
  }

  close(): void {
    this.#rollBack(0);
  }

  #passLimits(ask: Ask, mayTake: (grant: Grant) => boolean): boolean {
    if (ask.reservation) return true;
    const { application, size, count } = ask;
    const { share, owner } = application;
    for (;;) {
      const isUserFull = limitReached(owner) || slotsUnderCap(owner, size, owner.used) < count;
      const full = share.overMaximum(size, count);
      if (!isUserFull && !full) return true;
      const helps = ({ application: holder }: Grant) =>
        isUserFull ? holder.owner === owner : holder.share.lineage.some((each) => each === full);
      const victim = this.candidates.find((grant) => mayTake(grant) && helps(grant));
      if (!victim) return false;
      this.#take(victim, ask);
    }
  }

  #place(ask: Ask, mayTake: (grant: Grant) => boolean): boolean {
    let left = ask.count;
    const slotsOn = (node: NodeRecord) => (suits(node, ask) ? this.partition.slots(this.#roomOn(node), ask.size) : 0);
    const fill = (node: NodeRecord) => {
      const placed = Math.min(left, slotsOn(node));
      if (placed > 0) this.#occupy(node, ask.size, placed);
      left -= placed;
      return left === 0 || undefined;
    };
    this.#looks += this.#room.size;
    if ([...this.#room.keys()].some(fill) || this.partition.withRoom(ask.size, fill)) return true;
    const rankOf = (grant: Grant) => this.#ranks.get(grant) ?? 0;
    for (const first of this.candidates) {
      const { node } = first;
      if (!mayTake(first) || !suits(node, ask)) continue;
      const mark = this.#undo.length;
      for (const grant of node.grants.filter((each) => this.#ranks.has(each)).sort((a, b) => rankOf(a) - rankOf(b)))
        if (slotsOn(node) === 0 && mayTake(grant)) this.#take(grant, ask);
      if (slotsOn(node) === 0) this.#rollBack(mark);
      else if (fill(node)) return true;
    }
    return false;
  }

  #take(grant: Grant, ask: Ask): void {
    this.victims.set(grant, ask);
    this.#undo.push(() => this.victims.delete(grant));
    this.#vacate(grant);
  }

  #vacate({ application, node, size, container }: Grant): void {
    this.#occupy(node, size, -1);
    this.#charge(application, size, -1);
    this.#hold(application, size, -1, container.role === "executor");
  }

  #roomOn(node: NodeRecord): Tally {
    return this.#room.get(node) ?? node.free;
  }

  #occupy(node: NodeRecord, size: Tally, times: number): void {
    const before = this.#roomOn(node);
    this.#room.set(node, new Tally().add(before).add(size, -times));
    this.#undo.push(() => this.#room.set(node, before));
  }

  #charge(application: ApplicationRecord, size: Tally, times: number): void {
    charge(application, size, times);
    this.#undo.push(() => charge(application, size, -times));
  }

  #hold(application: ApplicationRecord, size: Tally, times: number, isExecutor: boolean): void {
    const holding = this.holdingOf(application);
    const count = (change: number) => {
      holding.running.add(size, change);
      if (isExecutor) holding.executors += change;
    };
    count(times);
    this.#undo.push(() => count(-times));
  }

  #rollBack(mark: number): void {
    for (const undo of this.#undo.splice(mark).reverse()) undo();
  }
}

const suits = (node: NodeRecord, ask: Ask): boolean =>
  (node.reservedFor ?? ask) === ask && ask.allowed?.(node) !== false;
