import { Entry } from "../drivers/entry.js";
import { Stalemates } from "../drivers/stalemates.js";
import { driversOf } from "../model/drivers.js";
import type { ApplicationRecord, Ask, Partition } from "../model/holders.js";
import { relist } from "../model/standing.js";
import type { State } from "../state.js";
import { unreserve } from "./asks.js";
import { mayReserve } from "./placement.js";

const NOWHERE = () => false;

/** Holds back the drivers that would leave no room for executors, and gives up room that is kept in their way. */
export class DriverReview {
  readonly stalemates: Stalemates;
  /** Drivers that were held back, and are no longer. */
  readonly released = new Set<ApplicationRecord>();
  readonly #state: State;
  readonly #entries = new Map<Partition, Entry>();

  constructor(
    state: State,
    private readonly onUnreserved: (application: ApplicationRecord) => void,
  ) {
    this.#state = state;
    this.stalemates = new Stalemates(state);
  }

  /** Call before anything is granted, whenever drivers, nodes or queues may have changed. */
  run(): void {
    const { queues } = this.#state;
    for (const partition of queues.partitions.values()) {
      const { drivers } = partition;
      if (drivers.next.size + drivers.started.size > 0) queues.settle();
      const { changes } = drivers;
      if (changes.size === 0) continue;
      const [isNewRoom, isNewStall] = [changes.has("room"), changes.has("stalled")];
      changes.clear();
      if (isNewRoom) this.#entries.delete(partition);
      for (const application of drivers.next) this.#place(application, isNewRoom);
      if (!isNewRoom && !isNewStall) continue;
      for (const { node } of driversOf(drivers.stalled)) this.#reviewReservation(node.reservedFor);
      this.stalemates.review(partition);
    }
  }

  #place(application: ApplicationRecord, isNewRoom: boolean): void {
    const { lines, share, heldBack } = application;
    const ask = lines.get("master")?.first ?? application.reserving.find(({ line }) => line === "master");
    if (!ask || (ask.allowed && !isNewRoom)) return;
    const { partition } = share;
    const entry = this.#entries.get(partition) ?? new Entry(partition, driversOf(partition.drivers.started));
    this.#entries.set(partition, entry);
    const answer = entry.for(application);
    ask.allowed = typeof answer === "function" ? answer : NOWHERE;
    application.heldBack = typeof answer === "function" ? undefined : answer;
    this.#reviewReservation(ask);
    if (!heldBack === !application.heldBack) return;
    if (heldBack) this.released.add(application);
    relist(application);
  }

  #reviewReservation(ask: Ask | undefined): void {
    if (!ask?.reservation || mayReserve(ask, ask.reservation.node)) return;
    unreserve(ask);
    this.onUnreserved(ask.application);
    relist(ask.application);
  }
}
