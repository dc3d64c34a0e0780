import { isDeepStrictEqual } from "node:util";
import { HeddleError } from "@heddle/base";
import { findQueue } from "@heddle/capacity-config";
import {
  Plan,
  parseReservationId,
  type Reservation,
  type ReservationRequest,
  reservationId,
} from "@heddle/reservations";
import { NO_RESOURCE } from "@heddle/resources";
import type { Booking, PlanView } from "@heddle/scheduler";
import type { Caller } from "../access/caller.js";
import { mayReserve } from "../access/rights.js";
import type { Cluster } from "../cluster.js";
import { log } from "../log.js";
import type { Store } from "../store.js";

const COUNTER = "reservation-counter";
const RECORDS = "reservation/";

interface StoredBooking extends Booking {
  readonly version: 1;
  /** Its job is over. It is kept, unlisted, only to count towards its user's average. */
  readonly released?: true;
}

/** Hears what becomes of a reservation: where it is after an update, or why it has gone. */
type Watcher = (change: Booking | string) => void;

/** The cluster's reservations. Each change is stored first, then given to the scheduler, and only then acknowledged. */
export class Ledger {
  readonly watchers = new Map<string, Watcher>();
  readonly #cluster: Cluster;
  readonly #store: Store;
  readonly #released = new Set<string>();
  #issued: number;
  #closed = false;

  constructor(cluster: Cluster, store: Store) {
    this.#cluster = cluster;
    this.#store = store;
    this.#issued = Number(store.get(COUNTER) ?? 0);
    // Every record is read before anything can be written, so that a store that is refused stays as it was.
    const records = store.list(RECORDS).map((record) => readRecord(record, store.path));
    cluster.onReservationDropped = (id, reason) => this.#forget(id, reason);
    cluster.onReservationUnused = (id) => this.release(id);
    for (const { queue, reservation, released } of records) {
      if (released) this.#released.add(reservation.id);
      if (cluster.scheduler.plan(queue)) cluster.send({ type: "reservation-accepted", queue, reservation });
      else if (!released)
        log.warn(
          { event: "reservation-unenforced", reservation: reservation.id },
          `${reservation.id} is kept but not enforced: ${queue} is not reservable.`,
        );
    }
  }

  get reservableQueues(): string[] {
    const { queues } = this.#cluster.scheduler.config;
    return [...queues.values()].filter((queue) => queue.kind === "leaf" && queue.plan).map(({ path }) => path);
  }

  /** The counter is stored, so ids differ after a restart even if the clock was set back. */
  newId(): string {
    let id: string;
    do id = reservationId(this.#cluster.id, ++this.#issued);
    while (this.#cluster.scheduler.reservation(id));
    this.#store.put(COUNTER, this.#issued);
    return id;
  }

  /** Takes a queue's path or short name. */
  plan(name: string): { queue: string; plan: PlanView } {
    const { scheduler } = this.#cluster;
    const queue = findQueue(scheduler.config, name).path;
    const plan = scheduler.plan(queue);
    if (plan) return { queue, plan };
    const others = this.reservableQueues.slice(0, 8).join(", ");
    const remedy = `Set ${queue}.reservable to true${others && `, or use one that is: ${others}`}.`;
    throw new HeddleError("NOT_RESERVABLE", `${queue} is not reservable. ${remedy}`);
  }

  find(id: string): Booking {
    const booking = this.#released.has(id) ? undefined : this.#cluster.scheduler.reservation(id);
    if (booking) return booking;
    throw new HeddleError("UNKNOWN_RESERVATION", `There is no reservation ${id}. It may have ended, or been deleted.`);
  }

  /** A reservation that the caller may use and change. */
  owned(id: string, caller: Caller): Booking {
    const booking = this.find(id);
    if (booking.reservation.user !== caller.user) this.#check(caller, "administer", booking.queue);
    return booking;
  }

  /** Refuses to run an application in another user's reservation. The scheduler refuses an id that it does not know. */
  checkUse(text: string, caller: Caller): void {
    const booking = this.#cluster.scheduler.reservation(parseReservationId(text) ?? "");
    if (booking && booking.reservation.user !== caller.user) this.#check(caller, "administer", booking.queue);
  }

  list(name: string, caller: Caller, query: { id?: string | undefined; from?: number; to?: number }): Reservation[] {
    const { queue, plan } = this.plan(name);
    const found =
      query.id === undefined ? plan.search({ from: query.from, to: query.to }) : [plan.get(query.id) ?? []].flat();
    const seesAll = mayReserve(caller, "list", queue, this.#cluster.scheduler.config);
    return found.filter(({ id, user }) => !this.#released.has(id) && (seesAll || user === caller.user));
  }

  /** The same request again changes nothing, so that it is safe to retry. */
  submit(name: string, caller: Caller, request: Omit<ReservationRequest, "user">): Booking {
    const { queue } = this.plan(name);
    this.#check(caller, "submit", queue);
    const old = this.#cluster.scheduler.reservation(request.id);
    if (!old) return this.#place(queue, { ...request, user: caller.user });
    const [was, is] = [old.reservation, request].map(({ definition }) => ({ ...definition, priority: 0 }));
    const isSame = old.queue === queue && old.reservation.user === caller.user;
    if (isSame && isDeepStrictEqual(was, is) && !this.#released.has(request.id)) return old;
    const message = `${request.id} is the id of a different reservation. Update it, or use a new id.`;
    throw new HeddleError("DUPLICATE_RESERVATION", message);
  }

  update(caller: Caller, request: Omit<ReservationRequest, "user">): void {
    const { queue, reservation } = this.owned(request.id, caller);
    const booking = this.#place(queue, { ...request, user: reservation.user });
    this.watchers.get(request.id)?.(booking);
  }

  delete(id: string, caller: Caller): void {
    this.owned(id, caller);
    this.#store.remove(RECORDS + id);
    this.#cluster.send({ type: "reservation-deleted", reservationId: id });
    this.watchers.get(id)?.(`${id} was deleted.`);
  }

  /** Gives back what is left of a reservation. */
  release(id: string): void {
    if (this.#closed) return;
    this.#cluster.send({ type: "reservation-released", reservationId: id });
    const booking = this.#cluster.scheduler.reservation(id);
    if (!booking) return;
    this.#released.add(id);
    unacknowledged(() => this.#write({ version: 1, ...booking, released: true }));
  }

  /** A manager that stops loses its workers and its connections, which must cost no reservation. */
  close(): void {
    this.#closed = true;
  }

  #place(queue: string, request: ReservationRequest): Booking {
    const reservation = this.plan(queue).plan.propose(request, Date.now());
    this.#write({ version: 1, queue, reservation });
    this.#cluster.send({ type: "reservation-accepted", queue, reservation });
    return { queue, reservation };
  }

  #write(record: StoredBooking): void {
    this.#store.put(RECORDS + record.reservation.id, record);
  }

  #forget(id: string, reason: string | undefined): void {
    if (this.#closed) return;
    this.#released.delete(id);
    unacknowledged(() => this.#store.remove(RECORDS + id));
    if (reason === undefined) return;
    const message = `${id} was dropped: ${reason}.`;
    log.warn({ event: "reservation-dropped", reservation: id }, message);
    this.watchers.get(id)?.(message);
  }

  #check(caller: Caller, action: "submit" | "administer", queue: string): void {
    if (mayReserve(caller, action, queue, this.#cluster.scheduler.config)) return;
    const remedy = `Add the user to ${queue}.acl_${action}_reservations.`;
    throw new HeddleError(
      "QUEUE_ACCESS_DENIED",
      `User "${caller.user}" may not ${action} reservations of ${queue}. ${remedy}`,
    );
  }
}

/** Nobody waits for such a write, and a full disk should not stop the manager. */
function unacknowledged(write: () => void): void {
  try {
    write();
  } catch (error) {
    log.error({ event: "store-failing" }, `A reservation that has ended may come back after a restart: ${error}`);
  }
}

function readRecord(record: unknown, path: string): StoredBooking {
  try {
    const { version, queue, reservation, released } = Object(record);
    if (version !== 1 || typeof queue !== "string") throw new Error(`its version is ${version}`);
    return { version, queue, released, reservation: new Plan({ capacity: NO_RESOURCE }).restore(reservation) };
  } catch (cause) {
    const message =
      `A reservation in ${path} is damaged, or from a newer Heddle (${cause}). ` +
      "Use that version, or name another state folder with --state.";
    throw new HeddleError("INVALID_STATE", message, { cause });
  }
}
