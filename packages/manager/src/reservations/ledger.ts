// The cluster's reservations. The scheduler's plans hold them; this decides who may change them, and stores them.
import { HeddleError } from "@heddle/base";
import { hasAccess } from "@heddle/capacity-config";
import { type Reservation, type ReservationRequest, reservationId } from "@heddle/reservations";
import type { Booking } from "@heddle/scheduler";
import type { Asked, Caller, ToDriver } from "../events.js";
import { KEYS, type StoredBooking } from "../records.js";
import { checkSubmits, mayReserve } from "../rights.js";
import { stampOf } from "../state/ids.js";
import type { State } from "../state/state.js";
import { planOf } from "./listing.js";
import { noteSlot, slotOf } from "./occurrence.js";
import { cameOf, propose } from "./placing.js";

type Request = Omit<ReservationRequest, "user">;

/** Refuses the use of another user's reservation. One that is not known is for the scheduler to refuse. */
export function checkUse(state: State, caller: Caller, id: string): Booking | undefined {
  const booking = state.scheduler.reservation(id);
  if (booking && booking.reservation.user !== caller.user) check(state, caller, "administer", booking.queue);
  return booking;
}

/** A reservation that the caller may use and change. */
export function ownedReservation(state: State, caller: Caller, id: string): Booking {
  const booking = !state.reservations.released.has(id) && checkUse(state, caller, id);
  if (booking) return booking;
  throw new HeddleError("UNKNOWN_RESERVATION", `There is no reservation ${id}. It may have ended, or been deleted.`);
}

export function restoreReservations(state: State, records: readonly StoredBooking[]): void {
  for (const { queue, reservation, released, slot } of records) {
    if (released) state.reservations.released.add(reservation.id);
    if (slot) state.reservations.slots.set(reservation.id, state.newSilence());
    state.schedule({ type: "reservation-accepted", queue, reservation });
  }
}

export function newReservationId({ cluster, reservations, scheduler, journal }: State): string {
  let id: string;
  do id = reservationId(stampOf(cluster), ++reservations.issued);
  while (scheduler.reservation(id));
  journal.write(KEYS.reservationIds, () => reservations.issued);
  return id;
}

/** The same request again changes nothing, so that it is safe to retry. */
export function submitReservation(state: State, name: string, caller: Caller, request: Request): Booking {
  const { queue } = planOf(state, name);
  checkBooks(state, caller, queue);
  const old = state.scheduler.reservation(request.id);
  if (!old) return place(state, queue, caller, { ...request, user: caller.user });
  const isSame =
    cameOf(old.reservation, request.definition) && old.queue === queue && old.reservation.user === caller.user;
  if (!isSame || state.reservations.released.has(request.id)) {
    const message = `${request.id} is the id of a different reservation. Update it, or use a new id.`;
    throw new HeddleError("DUPLICATE_RESERVATION", message);
  }
  save(state, request.id);
  return old;
}

/** Records what has just been proposed, under a new id. */
export function acceptReservation(state: State, queue: string, proposal: Reservation): Booking {
  const booking = { queue, reservation: { ...proposal, id: newReservationId(state) } };
  replace(state, booking.reservation.id, booking);
  return booking;
}

/** Takes one out of its plan for good, even while the store fails. */
export function forgetReservation(state: State, id: string): void {
  state.schedule({ type: "reservation-deleted", reservationId: id });
  reservationDropped(state, id);
}

export function updateReservation(state: State, { caller, id, definition }: Asked<"update-reservation">): void {
  const { queue, reservation } = ownedReservation(state, caller, id);
  if (reservation.user === caller.user) checkBooks(state, caller, queue);
  const booking = place(state, queue, caller, { id, definition, user: reservation.user });
  tellHolders(state, id, { type: "rebooked", ...slotOf(booking) });
}

export function deleteReservation(state: State, { caller, id }: Asked<"delete-reservation">): void {
  ownedReservation(state, caller, id);
  replace(state, id, undefined);
  tellHolders(state, id, { type: "terminated", code: "RESERVATION_LOST", message: `${id} was deleted.` });
}

/** From now on it lasts only as long as the job that holds it. */
export function makeSlot(state: State, id: string): void {
  const { slots } = state.reservations;
  if (!slots.has(id)) save(state, id);
  slots.set(id, state.newSilence());
}

/** Gives back what is left of a reservation, unless its job has come back on another connection. */
export function releaseReservation(state: State, id: string): void {
  for (const { slot } of state.sessions.values()) if (slot === id) return;
  state.reservations.slots.delete(id);
  if (!state.scheduler.reservation(id)) return;
  state.schedule({ type: "reservation-released", reservationId: id });
  if (state.scheduler.reservation(id)) state.reservations.released.add(id);
  save(state, id);
}

/** It ended long ago, and has left its plan. */
export function reservationDropped(state: State, id: string): void {
  state.reservations.released.delete(id);
  save(state, id);
}

function place(state: State, queue: string, caller: Caller, request: ReservationRequest): Booking {
  const booking = { queue, reservation: propose(state, queue, caller, request) };
  replace(state, request.id, booking);
  return booking;
}

function replace(state: State, id: string, next: Booking | undefined): void {
  const put = (booking: Booking | undefined) => {
    state.schedule(
      booking ? { type: "reservation-accepted", ...booking } : { type: "reservation-deleted", reservationId: id },
    );
    save(state, id);
    for (const entry of state.history.applications.values()) {
      if (entry.application.reservationId !== id || entry.application.outcome) continue;
      if (old && next) entry.notBefore = undefined;
      noteSlot(state, entry);
      state.save(entry.application.id);
    }
  };
  const old = state.scheduler.reservation(id);
  put(next);
  state.journal.undoOnFailure(() => put(old));
}

function save({ journal, scheduler, reservations }: State, id: string): void {
  journal.write(KEYS.reservation + id, (): StoredBooking | undefined => {
    const booking = scheduler.reservation(id);
    const [released, slot] = [reservations.released.has(id) || undefined, reservations.slots.has(id) || undefined];
    return booking && { ...booking, released, slot };
  });
}

/** They hear nothing of a change that is taken back. */
function tellHolders({ sessions, journal, outbox }: State, id: string, message: ToDriver): void {
  const drop = () => {};
  for (const { id: session, slot } of sessions.values()) {
    if (slot === id) journal.hold(() => outbox.push({ ...message, session }), drop);
  }
}

export const mayBook = ({ scheduler: { config, plans } }: State, caller: Caller, queue: string): boolean =>
  mayReserve(caller, "submit", queue, config) && hasAccess(config, queue, "submit", caller) && !plans.isStopped(queue);

/** Room in a queue is for those who could run a job in it. */
export function checkBooks(state: State, caller: Caller, queue: string): void {
  const { config, plans } = state.scheduler;
  checkSubmits(caller, planOf(state, queue).queue, config, "QUEUE_ACCESS_DENIED");
  check(state, caller, "submit", queue);
  if (!plans.isStopped(queue)) return;
  throw new HeddleError("QUEUE_STOPPED", `${queue} is stopped, and takes no reservations. Use another queue.`);
}

function check({ scheduler }: State, caller: Caller, action: "submit" | "administer", queue: string): void {
  if (mayReserve(caller, action, queue, scheduler.config)) return;
  const fault = `User "${caller.user}" may not ${action} reservations of ${queue}.`;
  throw new HeddleError("QUEUE_ACCESS_DENIED", `${fault} Add the user to ${queue}.acl_${action}_reservations.`);
}
