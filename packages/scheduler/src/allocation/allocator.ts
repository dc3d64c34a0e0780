import { containerId } from "../ids.js";
import type { ApplicationRecord, Ask, Grant, NodeRecord, Partition, Share } from "../model/holders.js";
import type { Line } from "../model/line.js";
import { charge, park, relist, rerank } from "../model/standing.js";
import { limitReached } from "../model/user-limit.js";
import type { Container } from "../records.js";
import type { State } from "../state.js";
import type { Tally } from "../tally.js";
import { removeAsk, reserve, unreserve } from "./asks.js";
import { DriverReview } from "./driver-review.js";
import { anyNode, fitsInTime, gangFits, preferredNode } from "./placement.js";
import { type Conditions, Search, type Step } from "./search.js";

/**
 * How long room is kept for an application that gets nothing, before others may have it once. That breaks any circle
 * of applications waiting for each other. It doubles each time, so containers of any finite length are outwaited.
 */
const FIRST_HOLD_MS = 5 * 60_000;

/** Room for one container of a leaf. */
export interface Place {
  readonly node: NodeRecord;
  readonly share: Share;
  readonly size: Tally;
}

/** Grants what can be granted, and keeps room for what is next but too large. */
export class Allocator {
  readonly drivers: DriverReview;
  /** Those for which a busy application is giving up room. Each goes first until its next grant. */
  readonly favoured = new Set<ApplicationRecord>();
  readonly #state: State;
  /** Reserved nodes on which room has come free. */
  readonly #ripening: NodeRecord[] = [];
  /** Leaves that preemption has just taken room from. */
  readonly #preempted: Share[] = [];
  #lapsed = false;
  #kept: readonly Place[] = [];

  constructor(state: State) {
    this.#state = state;
    this.drivers = new DriverReview(state, (application) => this.reviewHold(application));
  }

  run(): void {
    const { queues } = this.#state;
    for (let node = this.#ripening.pop(); node; node = this.#ripening.pop()) {
      const ask = node.reservedFor;
      if (ask && node.partition.fits(node, ask.size)) this.#fulfil(ask, node);
    }
    for (const partition of queues.partitions.values()) {
      if (partition.wanted.size === 0 && partition.reservations.size === 0) continue;
      queues.settle();
      if (this.#lapsed) this.#fill(partition, false);
      if (this.favoured.size > 0) this.#serveFavoured(partition);
      if (this.#preempted.length > 0)
        this.#fillWithout(this.#preempted.filter((share) => share.partition === partition));
      this.#fill(partition, true);
    }
    this.#lapsed = false;
    if (this.#preempted.length > 0) this.#preempted.length = 0;
    if (this.drivers.released.size > 0) this.drivers.released.clear();
  }

  /** Offers the room of a preempted container to the other queues first, or it could go straight back. */
  passOn({ application: { share }, size }: Grant): void {
    if (!share.guarantees(size, 1)) this.#preempted.push(share);
  }

  /** Runs as though `places` were taken, on their nodes and under their queues' maximums. */
  runAround(places: readonly Place[]): void {
    // What was passed over for the last ones is due another look.
    for (const { node, share } of this.#kept) {
      if (node.reservedFor) this.#ripening.push(node);
      for (const each of share.lineage) rerank(each);
    }
    this.#kept = places;
    const count = (sign: 1 | -1) => {
      for (const { node, share, size } of places) {
        node.partition.occupy(node, size, sign);
        for (const { maximum, used } of share.lineage) if (maximum) used.add(size, sign);
      }
    };
    count(1);
    this.run();
    count(-1);
  }

  free(grant: Grant): void {
    const { container, application, node, size } = grant;
    node.drop(grant);
    this.#count(application, size, -1);
    this.vacate(node, size);
    application.requests.delete(container.requestId);
    relist(application);
  }

  vacate(node: NodeRecord, size: Tally): void {
    node.partition.occupy(node, size, -1);
    if (node.reservedFor) this.#ripening.push(node);
  }

  /** Call when an application has been granted something or has withdrawn it. */
  reviewHold(application: ApplicationRecord): void {
    // Room is never kept without a timer.
    if (!application.holdTimer) return;
    this.#state.timers.clear(application.holdTimer);
    application.holdTimer = undefined;
    if (application.reservations > 0 || application.share.partition.gang?.application === application) {
      this.#startHold(application);
    }
  }

  /** Where drivers must take turns, the one that has waited goes first, or one queue's backlog would have every turn. */
  #serveReleased(partition: Partition, rival: Tally): boolean {
    for (const application of this.drivers.released) {
      const { share, listed } = application;
      if (share.partition !== partition) continue;
      this.drivers.released.delete(application);
      if (!listed || share.used.memory > 0) continue;
      const step = new Search({ now: this.#state.timers.now, rival, holding: false, hold: undefined }).inQueue(share);
      if (step?.kind !== "grant") continue;
      this.#take(step);
      return true;
    }
    return false;
  }

  #serveFavoured(partition: Partition): void {
    for (const application of this.favoured) {
      const { share, listed, owner } = application;
      const rival = share.partition === partition && listed && !partition.gang && sizeWithRoom(partition);
      if (!rival || limitReached(owner)) continue;
      const search = new Search({ now: this.#state.timers.now, rival, holding: true, hold: undefined });
      const step = search.forApplication(application);
      if (step) this.#take(step);
    }
  }

  #fillWithout(leaves: readonly Share[]): void {
    const [first] = leaves;
    if (!first) return;
    for (const share of leaves) park(share);
    this.#fill(first.partition, true);
    for (const { lineage } of leaves) for (const each of lineage) rerank(each);
  }

  #fill(partition: Partition, holding: boolean): void {
    for (;;) {
      if (partition.isFull && !partition.gang) return;
      if (this.#serveHeld(partition)) continue;
      const root = this.#state.queues.rootShare(partition);
      if (!root || root.parked || root.children.isEmpty) return;
      const rival = sizeWithRoom(partition);
      if (!rival) return;
      if (!partition.gang && this.drivers.released.size > 0 && this.#serveReleased(partition, rival)) continue;
      const hold = partition.gang && this.#holdFor(partition.gang);
      if (hold && !hold.yieldsToGuarantees && !hold.spare) return;
      const step = new Search({ now: this.#state.timers.now, rival, holding, hold }).inQueue(root);
      if (!step) return;
      this.#take(step);
    }
  }

  /** What room is kept for has had its turn already, so it comes before any search. */
  #serveHeld(partition: Partition): boolean {
    const { gang } = partition;
    if (gang) {
      const { share, owner } = gang.application;
      if (share.overMaximum(gang.size, gang.count) || limitReached(owner) || !fitsInTime(gang)) {
        partition.gang = undefined;
      } else if (gangFits(gang)) {
        this.grantAnywhere(gang);
      }
      return partition.gang === undefined;
    }
    return partition.reservations.find(this.#fulfilElsewhere, this) ?? false;
  }

  #fulfilElsewhere({ first: ask }: Line<Ask>): true | undefined {
    const node = ask && anyNode(ask);
    if (node) this.#fulfil(ask, node);
    return node && true;
  }

  #holdFor(gang: Ask): Conditions["hold"] {
    const { share } = gang.application;
    const { partition } = share;
    const tooSmall = ({ size }: { size: Tally }) => partition.slots(size, gang.size) === 0;
    return {
      gang,
      // Preemption would only take the room back.
      yieldsToGuarantees: this.#state.queues.config.preemption.enabled && !share.guarantees(gang.size, gang.count),
      spare: [...partition.shapes.values()].some(tooSmall) ? tooSmall : undefined,
    };
  }

  #take(step: Step): void {
    switch (step.kind) {
      case "grant":
        this.#grant(step.ask, step.node);
        return;
      case "grant-gang":
        this.grantAnywhere(step.ask);
        return;
      case "reserve":
        reserve(step.ask, step.node, this.#state.timers.now);
        relist(step.ask.application);
        break;
      case "hold-partition":
        step.ask.application.share.partition.gang = step.ask;
        break;
      case "park":
        park(step.share);
        step.share.heldFor = step.ask;
        break;
    }
    if (step.ask) this.#startHold(step.ask.application);
  }

  /** The maximum may have shrunk since the node was reserved. */
  #fulfil(ask: Ask, node: NodeRecord): void {
    this.#state.queues.settle();
    // The reservation is counted as used, so with it there must be room for none more.
    if (ask.application.share.overMaximum(ask.size, 0)) {
      unreserve(ask);
      relist(ask.application);
    } else this.#grant(ask, node);
  }

  /** The open nodes must have room for all of it. */
  grantAnywhere(ask: Ask): void {
    // A reservation's driver starts on time, even if that is not where it would best leave room.
    if (ask.allowed && !anyNode(ask)) ask.allowed = undefined;
    this.#grant(ask, undefined);
  }

  /** The node must have room for all of it. */
  grantOn(ask: Ask, node: NodeRecord): void {
    this.#state.queues.settle();
    this.#grant(ask, node);
  }

  /** Without a node, each container goes to the best that there is when its turn comes. */
  #grant(ask: Ask, node: NodeRecord | undefined): void {
    const { application, requests } = ask;
    const { now } = this.#state.timers;
    removeAsk(ask);
    if (typeof requests === "number") {
      const id = application.requests.idAt(requests);
      application.requests.setAt(requests, this.#launch(ask, id, node ?? bestNode(ask, ask.hosts)));
    } else {
      for (const { id, preferredHosts } of requests.values())
        application.requests.set(id, this.#launch(ask, id, node ?? bestNode(ask, preferredHosts)));
    }
    application.state = "RUNNING";
    application.launchedAt ??= now;
    application.lapses = 0;
    if (this.favoured.size > 0) this.favoured.delete(application);
    this.reviewHold(application);
    relist(application);
    if (application.needs) this.drivers.run();
  }

  #launch(ask: Ask, requestId: string, node: NodeRecord): Grant {
    const { application, size, resource } = ask;
    const container: Container = {
      id: containerId(application.containerPrefix, ++application.granted),
      applicationId: application.id,
      requestId,
      role: ask.line === "master" ? "master" : "executor",
      resource,
      nodeId: node.id,
      host: node.host,
      startedAt: this.#state.timers.now,
    };
    const gang = ask.count > 1 ? `gang ${ask.sequence}` : undefined;
    const grant = { container, application, node, size, gang, dying: false, onNode: 0, seat: 0, use: undefined };
    node.hold(grant);
    node.partition.occupy(node, size, 1);
    if (container.role === "master" && application.master) application.master.grant = grant;
    this.#count(application, size, 1);
    this.#state.commands.push({ type: "launch", container });
    return grant;
  }

  #count(application: ApplicationRecord, size: Tally, sign: 1 | -1): void {
    application.running.add(size, sign);
    charge(application, size, sign);
  }

  #startHold(application: ApplicationRecord): void {
    const { timers } = this.#state;
    application.holdTimer ??= timers.set(timers.now + FIRST_HOLD_MS * 2 ** application.lapses, () => {
      const { partition } = application.share;
      application.holdTimer = undefined;
      application.lapses++;
      for (const ask of application.reserving) unreserve(ask);
      if (partition.gang?.application === application) partition.gang = undefined;
      relist(application);
      this.#lapsed = true;
    });
  }
}

function bestNode(ask: Ask, hosts: readonly string[] = []): NodeRecord {
  const node = preferredNode(ask, hosts) ?? anyNode(ask);
  if (!node) throw new TypeError(`The room found for ${ask.application.id} is not there.`);
  return node;
}

function sizeWithRoom(partition: Partition): Tally | undefined {
  let smallest: Tally | undefined;
  for (const { size } of partition.wanted.values()) {
    if ((!smallest || size.memory < smallest.memory) && partition.hasRoom(size)) smallest = size;
  }
  return smallest;
}
