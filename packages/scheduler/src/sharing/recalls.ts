import type { EventOf } from "../events.js";
import { type ApplicationRecord, type Ask, type Grant, isGrant, type Partition } from "../model/holders.js";
import { relist } from "../model/standing.js";
import { evicts } from "../queues/settings.js";
import type { Recall } from "../records.js";
import type { State } from "../state.js";
import type { Timer } from "../timers.js";
import { Candidates } from "./candidates.js";
import { Exchange } from "./exchange.js";
import { fillOf } from "./fairness.js";

/** A shorter pause is only the gap between a script's actions. A shorter wait is not worth a busy job's executor. */
const SETTLED_MS = 1000;
/** How long a driver has to release an idle executor itself. One that is computing cannot. */
const IDLE_GRACE_MS = 2000;
/** The share of the warning time that is left for the room to change hands, so that a job starts within that time. */
const CHANGEOVER = 1 / 15;
const LEAST_INTERVAL_MS = 100;
const MOST_ASKS_EACH = 64;

/** Room that an application is about to be given. */
export interface Relief {
  readonly holder: ApplicationRecord;
  readonly isIdle: boolean;
  /** How long the holder has, if it will not be waited for. */
  readonly limitMs: number | undefined;
}

/**
 * Asks elastic applications for the executors that others wait for: idle ones always, and busy ones by the rules of
 * sharing. Each review starts afresh, so a recall lasts only as long as its reason.
 */
export class Recalls {
  /** The applications whose drivers say how they use their executors. */
  readonly elastic = new Set<ApplicationRecord>();
  readonly #state: State;
  /** Since when each executor has been wanted back, and each ask has been seen to wait. */
  #recalledAt = new Map<Grant, number>();
  readonly #seenAt = new WeakMap<Ask, number>();
  #told = new Map<ApplicationRecord, Recall[]>();
  #reliefs = new Map<ApplicationRecord, Relief>();
  #reviewedAt = -Infinity;
  #timer: Timer | undefined;

  constructor(
    state: State,
    private readonly favoured: Set<ApplicationRecord>,
    /** The containers that a reservation covers, or that are being taken for another reason. */
    private readonly spokenFor: () => ReadonlySet<Grant>,
  ) {
    this.#state = state;
  }

  note(application: ApplicationRecord, { executors, backlog }: EventOf<"use-reported">): void {
    const { now } = this.#state.timers;
    application.backlog = backlog;
    this.elastic.add(application);
    relist(application);
    for (const { requestId, use, isFragile, holdsData } of executors) {
      const grant = application.requests.get(requestId);
      if (!isGrant(grant) || grant.container.role === "master") continue;
      const idleSince = use === "idle" ? Math.min(now, grant.use?.idleSince ?? now) : Infinity;
      grant.use = use === "kept" ? undefined : { idleSince, isFragile, holdsData };
      // Its group has ended, and it has stayed on as an ordinary executor.
      if (grant.use) grant.gang = undefined;
    }
  }

  of(application: ApplicationRecord): readonly Recall[] {
    return this.#told.get(application) ?? [];
  }

  reliefFor(application: ApplicationRecord): Relief | undefined {
    return this.#reliefs.get(application);
  }

  /** Call after every event that may have changed who waits, or for what. */
  arm(): void {
    if (this.elastic.size === 0) return;
    const { timers, applications } = this.#state;
    // A review walks every application, so the more there are, the rarer it is.
    this.#reviewAt(Math.max(timers.now + 1, this.#reviewedAt + Math.max(LEAST_INTERVAL_MS, applications.size / 5)));
  }

  #reviewAt(at: number): void {
    const { timers } = this.#state;
    if (at >= (this.#timer?.at ?? Infinity)) return;
    timers.clear(this.#timer);
    this.#timer = timers.set(Math.ceil(at), () => {
      this.#timer = undefined;
      this.#review();
    });
  }

  #review(): void {
    const { timers, queues, commands } = this.#state;
    const [told, recalledAt] = [this.#told, this.#recalledAt];
    [this.#told, this.#recalledAt, this.#reliefs] = [new Map(), new Map(), new Map()];
    this.#reviewedAt = timers.now;
    for (const application of this.elastic) if (application.outcome) this.elastic.delete(application);
    const favoured = new Set(this.favoured);
    this.favoured.clear();
    for (const partition of queues.partitions.values())
      if (partition.wanted.size + partition.reservations.size > 0) this.#reviewIn(partition, recalledAt, favoured);
    for (const application of new Set([...told.keys(), ...this.#told.keys()])) {
      const recalls = this.of(application);
      const old = told.get(application) ?? [];
      const isSame = recalls.length === old.length && recalls.every((recall, at) => isSameRecall(recall, old[at]));
      if (!application.outcome && !isSame) commands.push({ type: "recall", applicationId: application.id, recalls });
    }
  }

  #reviewIn(partition: Partition, recalledAt: ReadonlyMap<Grant, number>, favoured: ReadonlySet<ApplicationRecord>) {
    const { timers, queues, nodes } = this.#state;
    queues.settle();
    const [reported, dying]: [Grant[], Grant[]] = [[], []];
    for (const node of nodes.values()) {
      if (node.partition !== partition) continue;
      for (const grant of node.grants) {
        if (grant.dying) dying.push(grant);
        if (!grant.use) continue;
        reported.push(grant);
        // One that has only just become idle is due another review.
        this.#hasSettled(grant.use.idleSince);
      }
    }
    const spokenFor = this.spokenFor();
    const hasIdled = ({ use }: Grant) => use !== undefined && use.idleSince + SETTLED_MS <= timers.now;
    const candidates = new Candidates(reported, (grant) => {
      const { use, application } = grant;
      if (!use || grant.dying || grant.node.draining || (spokenFor.size > 0 && spokenFor.has(grant))) return undefined;
      if (use.holdsData && !hasIdled(grant) && application.containerCount <= 1) return undefined;
      return 4 * Number(!hasIdled(grant)) + 2 * Number(!recalledAt.has(grant)) + Number(use.isFragile);
    });
    if (candidates.isEmpty && favoured.size === 0) return;

    const exchange = new Exchange(partition, candidates, dying, {
      isIdle: hasIdled,
      hasCome: (time) => this.#hasCome(time),
    });
    const shares = queues.config.sharing && evicts(queues.config);
    const firsts = new Set<Ask>();
    for (const ask of this.#asksIn(partition, exchange, favoured)) {
      const { application } = ask;
      const isFirst = exchange.holdingOf(application).executors === 0;
      const seenAt = this.#seenAt.get(ask) ?? timers.now;
      this.#seenAt.set(ask, seenAt);
      // Room that came free would be kept for the gang.
      const takesBusy = shares && (partition.gang ?? ask) === ask && (isFirst || this.#hasSettled(seenAt));
      if (!exchange.add(ask, takesBusy)) continue;
      if (isFirst) firsts.add(ask);
      if (favoured.has(application)) this.favoured.add(application);
    }
    const victims = Array.from(exchange.victims, ([grant, ask]) => {
      // A task is cut short only for an application that has nothing to work with, and never a job's only one.
      const mayCut = firsts.has(ask) && exchange.holdingOf(grant.application).executors > 0;
      return { grant, ask, mayCut, others: exchange.substitutesFor(grant, ask) };
    });
    exchange.close();

    for (const { grant, ask, mayCut, others } of victims) {
      const { application: holder, container, use } = grant;
      const isIdle = hasIdled(grant);
      const since = recalledAt.get(grant) ?? timers.now;
      const warningMs = mayCut ? queues.config.preemption.waitBeforeKillMs : undefined;
      const limitMs = use?.isFragile ? undefined : isIdle ? IDLE_GRACE_MS : warningMs;
      const from = isIdle && use ? Math.max(since, use.idleSince + SETTLED_MS) : since;
      if (!isIdle) this.favoured.add(ask.application);
      if (!this.#reliefs.has(ask.application)) this.#reliefs.set(ask.application, { holder, isIdle, limitMs });
      if (limitMs !== undefined && this.#hasCome(from + limitMs * (isIdle ? 1 : 1 - CHANGEOVER))) {
        grant.dying = true;
        const preempted = `${isIdle ? "It was idle" : "Its job had others"}, and ${ask.application.id} waited for its room.`;
        this.#state.commands.push({ type: "kill", container, preempted });
        continue;
      }
      this.#recalledAt.set(grant, since);
      const recall = { requestId: container.requestId, others: others.map((other) => other.container.requestId) };
      const recalls = this.#told.get(holder) ?? [];
      this.#told.set(holder, recalls);
      recalls.push(recall);
    }
  }

  /** In rounds, each with one ask of every application that is still being helped. Those with nothing come early. */
  *#asksIn(partition: Partition, exchange: Exchange, favoured: ReadonlySet<ApplicationRecord>): Generator<Ask> {
    let lines = [...this.#state.applications.values()]
      .filter((each) => each.waiting > 0 && each.share.partition === partition && each.isActive)
      .map((application) => {
        const tier = favoured.has(application) ? 0 : exchange.holdingOf(application).executors === 0 ? 1 : 2;
        return { application, tier, fill: Math.min(fillOf(application.share), Number.MAX_VALUE) };
      })
      .sort((a, b) => a.tier - b.tier || a.fill - b.fill || b.application.priority - a.application.priority)
      .map(({ application }) => asksOf(application));
    for (let round = 0; round < MOST_ASKS_EACH && lines.length > 0; round++) {
      const helped: typeof lines = [];
      for (const line of lines) {
        const { value: ask } = line.next();
        if (exchange.isSpent) return;
        if (!ask) continue;
        const before = exchange.holdingOf(ask.application).executors;
        yield ask;
        if (exchange.holdingOf(ask.application).executors > before) helped.push(line);
      }
      lines = helped;
    }
  }

  #hasSettled(since: number): boolean {
    return this.#hasCome(since + SETTLED_MS);
  }

  /** If it has not, there will be a review then. */
  #hasCome(time: number): boolean {
    const hasCome = time <= this.#state.timers.now;
    if (!hasCome) this.#reviewAt(time);
    return hasCome;
  }
}

const isSameRecall = ({ requestId, others }: Recall, old: Recall | undefined): boolean =>
  requestId === old?.requestId &&
  others.length === old.others.length &&
  others.every((id, at) => id === old.others[at]);

function* asksOf({ lines, reserving }: ApplicationRecord): Generator<Ask, undefined> {
  yield* reserving;
  const master = lines.get("master");
  for (const line of master ? [master] : lines.values()) for (let ask = line.first; ask; ask = ask.next) yield ask;
}
