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
import type { Candidates } from "./candidates.js";
import { type Holding, owedFrom } from "./fairness.js";

/** How many executors one exchange may consider in all, so that a large cluster's is short. The next one goes on. */
const MOST_LOOKS = 100_000;
const MOST_SUBSTITUTES = 32;

/** From when an executor may be taken for the ask at hand: 0 if at any time, and Infinity if never. */
type DueAt = (grant: Grant) => number;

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
  #looks = 0;

  constructor(
    private readonly partition: Partition,
    private readonly candidates: Candidates,
    dying: readonly Grant[],
    private readonly clock: { isIdle(grant: Grant): boolean; hasCome(time: number): boolean },
  ) {
    for (const grant of dying) this.#vacate(grant);
  }

  get isSpent(): boolean {
    return this.#looks > MOST_LOOKS;
  }

  readonly holdingOf = (application: ApplicationRecord): Holding => {
    const known = this.#holdings.get(application);
    if (known) return known;
    const holding = {
      running: new Tally().add(application.running),
      executors: application.containerCount - Number(application.master?.grant !== undefined),
    };
    this.#holdings.set(application, holding);
    return holding;
  };

  /** Makes way for all of an ask, or takes nothing for it. */
  add(ask: Ask, takesBusy: boolean): boolean {
    const mark = this.#undo.length;
    const dueAt: DueAt = (grant) => {
      if (grant.application === ask.application) return Infinity;
      if (this.clock.isIdle(grant)) return 0;
      return takesBusy ? owedFrom(grant, ask, this.holdingOf) : Infinity;
    };
    if (this.#passLimits(ask, dueAt) && this.#place(ask, dueAt)) {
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
    victim.application.requests.find((grant) => {
      if (!isGrant(grant) || !this.candidates.has(grant) || this.victims.has(grant)) return undefined;
      return (isEnough(grant) && suits(grant.node, ask) && found.push(grant) === MOST_SUBSTITUTES) || undefined;
    });
    return found;
  }

  close(): void {
    this.#rollBack(0);
  }

  #mayTake(grant: Grant, dueAt: DueAt): boolean {
    return ++this.#looks <= MOST_LOOKS && !this.victims.has(grant) && this.clock.hasCome(dueAt(grant));
  }

  readonly #countLooks = (count: number): void => {
    this.#looks += count;
  };

  #passLimits(ask: Ask, dueAt: DueAt): boolean {
    if (ask.reservation) return true;
    const { application, size, count } = ask;
    const { share, owner } = application;
    for (;;) {
      const isUserFull = limitReached(owner) || slotsUnderCap(owner, size, owner.used) < count;
      const full = share.overMaximum(size, count);
      if (!isUserFull && !full) return true;
      const helps = ({ application: holder }: Grant) =>
        isUserFull ? holder.owner === owner : holder.share.lineage.some((each) => each === full);
      // One that falls due later matters even if it is no help, since the clock must hear of it.
      const matters = (sample: Grant) => {
        const time = dueAt(sample);
        return time < Infinity && (time > 0 || helps(sample));
      };
      const isVictim = (grant: Grant) => this.#mayTake(grant, dueAt) && helps(grant);
      const victim = this.candidates.find(matters, isVictim, this.#countLooks);
      if (!victim) return false;
      this.#take(victim, ask);
    }
  }

  #place(ask: Ask, dueAt: DueAt): boolean {
    let left = ask.count;
    const slotsOn = (node: NodeRecord) => (suits(node, ask) ? this.partition.slots(this.#roomOn(node), ask.size) : 0);
    const fill = (node: NodeRecord) => {
      const placed = Math.min(left, slotsOn(node));
      if (placed > 0) this.#occupy(node, ask.size, placed);
      left -= placed;
      return left === 0 || undefined;
    };
    this.#looks += this.#room.size;
    for (const [node, room] of this.#room) if (room.memory >= ask.size.memory && fill(node)) return true;
    if (this.partition.withRoom(ask.size, fill)) return true;
    // The nodes that could not be cleared since the last move, with the looks that it took.
    const tried = new Map<NodeRecord, number>();
    const completes = (first: Grant) => {
      const { node } = first;
      if (!this.#mayTake(first, dueAt) || !suits(node, ask)) return false;
      const [mark, looks, known] = [this.#undo.length, this.#looks, tried.get(node)];
      if (known !== undefined) {
        this.#looks += known;
        return false;
      }
      let hasRoom = slotsOn(node) > 0;
      for (const { grant } of this.candidates.on(node)) {
        if (hasRoom || !this.#mayTake(grant, dueAt)) continue;
        this.#take(grant, ask);
        hasRoom = slotsOn(node) > 0;
      }
      if (hasRoom) {
        tried.clear();
        return fill(node) === true;
      }
      this.#rollBack(mark);
      tried.set(node, this.#looks - looks);
      return false;
    };
    return this.candidates.find((sample) => dueAt(sample) < Infinity, completes, this.#countLooks) !== undefined;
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
    while (this.#undo.length > mark) this.#undo.pop()?.();
  }
}

const suits = (node: NodeRecord, ask: Ask): boolean =>
  (node.reservedFor ?? ask) === ask && ask.allowed?.(node) !== false;
