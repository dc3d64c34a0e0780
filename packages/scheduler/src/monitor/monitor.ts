import { reserve, unreserve } from "../allocation/asks.js";
import { type Ask, type Grant, isGrant, type Partition, type QueueRecord, type Share } from "../model/holders.js";
import { relist } from "../model/standing.js";
import { planPreemption } from "../preemption/index.js";
import type { PreemptionRound, Warning } from "../preemption/snapshot.js";
import type { Container } from "../records.js";
import type { State } from "../state.js";
import type { Timer } from "../timers.js";
import { newestOwed } from "./focus.js";
import { reservationId, takeSnapshot } from "./snapshot.js";

/** Runs the preemption policy at its interval for as long as anything waits, and turns its rounds into commands. */
export class Monitor {
  readonly #state: State;
  #warnings: readonly Warning[] = [];
  /** The containers of those warnings, by id. */
  readonly #warned = new Map<string, Container>();
  /** Those that it has killed for other queues, and that have yet to exit. */
  readonly #taken = new Set<Grant>();
  #timer: Timer | undefined;

  constructor(
    state: State,
    private readonly spokenFor: () => ReadonlySet<Grant>,
  ) {
    this.#state = state;
  }

  get warnings(): readonly Warning[] {
    return this.#warnings;
  }

  /** Call as a container exits. */
  tookForOthers(grant: Grant): boolean {
    return this.#taken.delete(grant);
  }

  /** An executor that goes by itself once it has been warned counts as taken. */
  noteRelease(entry: Ask | Grant | undefined): void {
    if (isGrant(entry) && !entry.dying && this.#warned.has(entry.container.id))
      this.#take(entry, !this.#state.queues.config.preemption.intraQueue.enabled);
  }

  /** Call after every event. */
  arm(): void {
    const { queues, timers } = this.#state;
    const { enabled, observeOnly, intervalMs } = queues.config.preemption;
    if (this.#timer || (this.#warnings.length === 0 && (!enabled || observeOnly || !this.#anythingWaits()))) return;
    this.#timer = timers.set(timers.now + Math.max(1, intervalMs), () => {
      this.#timer = undefined;
      this.#round();
    });
  }

  #anythingWaits(): boolean {
    for (const { wanted, reservations } of this.#state.queues.partitions.values()) {
      if (wanted.size > 0 || reservations.size > 0) return true;
    }
    return false;
  }

  /** The policy walks every queue, which a cluster whose queues all have their guarantee is spared. */
  #anyoneHasClaim(): boolean {
    const { enabled, observeOnly, toBalance, intraQueue, byQueuePriority } = this.#state.queues.config.preemption;
    if (!enabled || observeOnly) return false;
    if (toBalance.enabled || intraQueue.enabled || byQueuePriority.enabled) return this.#anythingWaits();
    const isStarved = ({ asked, used, reserved, capacity: { min }, partition }: Share) =>
      asked.memory > 0 &&
      (used.memory - reserved.memory < min["memory-mb"] ||
        (partition.dominant && (used.vcores - reserved.vcores < min.vcores || asked.others > 0)));
    return this.#someLeaf(isStarved);
  }

  /** Between queues, the policy takes only from those that are beyond their guarantee by more than it ignores. */
  #anyoneCouldGive(): boolean {
    const { intraQueue, byQueuePriority, maxIgnoredOverCapacity } = this.#state.queues.config.preemption;
    if (intraQueue.enabled || byQueuePriority.enabled) return true;
    const exceeds = (used: number, guaranteed: number) => used > Math.trunc(guaranteed * (1 + maxIgnoredOverCapacity));
    return this.#someLeaf(
      ({ used, capacity: { min }, partition, settings }) =>
        settings.preemptable &&
        (exceeds(used.memory, min["memory-mb"]) ||
          (partition.dominant && (exceeds(used.vcores, min.vcores) || used.others > 0))),
    );
  }

  #someLeaf(test: (share: Share) => boolean): boolean {
    for (const { shares, settings } of this.#state.queues.all.values()) {
      if (settings.kind === "leaf") for (const share of shares.values()) if (test(share)) return true;
    }
    return false;
  }

  /** A master that is preempted may not run again, so one is taken only when no executor can be, or is on its way out. */
  #plan(root: QueueRecord, standing: readonly Warning[]): PreemptionRound {
    const state = this.#state;
    for (const grant of this.#taken) if (!state.grantOf(grant.container)) this.#taken.delete(grant);
    const plan = (takesMasters: boolean) =>
      planPreemption(takeSnapshot(state, root, standing, this.spokenFor(), takesMasters));
    const { masters, others } = this.#borrowed();
    const isOwed = (partition: Partition) => newestOwed(state, partition) > 0;
    if (!masters || this.#taken.size > 0 || ![...state.queues.partitions.values()].some(isOwed)) return plan(false);
    const { intraQueue, byQueuePriority } = state.queues.config.preemption;
    const round = others || intraQueue.enabled || byQueuePriority.enabled ? plan(false) : undefined;
    return round?.victims.length ? round : plan(true);
  }

  /** What the queues that are over their guarantee hold. */
  #borrowed() {
    let [masters, others] = [false, false];
    for (const { master, share, containerCount, reservations } of this.#state.applications.values()) {
      if (share.partition.weigh(share.used) <= share.guarantee) continue;
      masters ||= master?.grant !== undefined;
      others ||= containerCount + reservations > (master?.grant ? 1 : 0);
    }
    return { masters, others };
  }

  #round(): void {
    const { queues, nodes, commands } = this.#state;
    queues.settle();
    const root = queues.all.get("root");
    const warned = this.#warned;
    for (const [id, container] of warned) if (this.#state.grantOf(container)?.dying !== false) warned.delete(id);
    const standing = this.#warnings.filter(({ containerId }) => warned.has(containerId));
    const isDue = root && this.#anyoneHasClaim() && (standing.length > 0 || this.#anyoneCouldGive());
    const round = isDue ? this.#plan(root, standing) : undefined;
    this.#warnings = round?.warnings ?? [];
    // When nobody is short any more, a warned executor should not stand idle until its warning lapses.
    for (const containerId of round?.reprieved ?? standing.map((warning) => warning.containerId)) {
      const container = warned.get(containerId);
      if (container) commands.push({ type: "reprieve", container });
      warned.delete(containerId);
    }
    if (!round) return;
    const contested = new Set(
      round.victims.flatMap(({ reason, queue }) => (reason.kind === "within-queue" ? queue : [])),
    );
    for (const { containerId, nodeId, action, killAt, explanation, queue } of round.victims) {
      const grant = nodes.get(nodeId)?.grants.find(({ container }) => container.id === containerId);
      if (!grant || grant.dying) continue;
      const { container } = grant;
      warned.set(containerId, container);
      if (action === "warn") commands.push({ type: "warn", container, killAt, reason: explanation });
      if (action !== "kill") continue;
      this.#take(grant, !contested.has(queue));
      grant.dying = true;
      commands.push({ type: "kill", container, preempted: explanation });
    }
    if (round.unreserve.length > 0 || round.moves.length > 0) this.#changeReservations(round);
  }

  #take(grant: Grant, isForOthers: boolean): void {
    if (isForOthers) this.#taken.add(grant);
    const { application } = grant;
    const stays = (other: Grant) => other !== grant && !other.dying && other.container.role !== "master";
    if (application.master && !application.grants.some(stays)) application.yieldedAt = this.#state.nextSequence();
  }

  #changeReservations(round: PreemptionRound): void {
    const { nodes, queues, timers } = this.#state;
    const { intervalMs, waitBeforeKillMs } = queues.config.preemption;
    const cancelled = new Set(round.unreserve);
    const moves = new Map(round.moves.map(({ containerId, toNodeId }) => [containerId, nodes.get(toNodeId)]));
    for (const ask of [...nodes.values()].flatMap(({ reservedFor }) => reservedFor ?? [])) {
      const target = moves.get(reservationId(ask));
      if (cancelled.has(reservationId(ask))) {
        unreserve(ask);
        // Or each round would spend itself on cancelling the same reservation again.
        ask.application.restsUntil = timers.now + 2 * (intervalMs + waitBeforeKillMs);
      } else if (target && !target.reservedFor) {
        const since = ask.reservation?.since ?? timers.now;
        unreserve(ask);
        // On a node that has room already, the next search grants it.
        if (target.partition.slots(target.free, ask.size) === 0) reserve(ask, target, since);
      } else {
        continue;
      }
      relist(ask.application);
    }
  }
}
