// The room of a schedule's coming slots. Each has a reservation of its own, since those that recur ignore the clocks.
import { HeddleError } from "@heddle/base";
import { acceptReservation, checkBooks } from "../reservations/ledger.js";
import { slotOf } from "../reservations/occurrence.js";
import { proposeSlot } from "../reservations/slot-placing.js";
import type { ComingSlot, StoredSchedule } from "../schedule-records.js";
import type { ScheduleEntry } from "../state/schedules.js";
import type { State } from "../state/state.js";
import { slotAt } from "./calendar.js";
import { save } from "./keeping.js";

const AHEAD_MS = 3 * 86_400_000;
const [FEWEST_AHEAD, MOST_AHEAD] = [2, 24];
const [SHORTEST_RETRY_MS, LONGEST_RETRY_MS] = [1000, 60_000];

/** Adds slots until there are as many as are reserved ahead. Returns whether it added any. */
export function extend(record: StoredSchedule): boolean {
  const { recurrence, durationMs, coming, nextNumber } = record;
  const wanted = Math.min(Math.max(Math.ceil(AHEAD_MS / recurrence.everyMs), FEWEST_AHEAD), MOST_AHEAD);
  while (coming.length < wanted) {
    const slot = slotAt(recurrence, durationMs, record.nextNumber++);
    if (slot) coming.push(slot);
  }
  return record.nextNumber > nextNumber;
}

/** Its reservation, unless that was refused or has been deleted. */
export const bookingOf = ({ scheduler, reservations }: State, { reservationId = "" }: ComingSlot) =>
  reservations.released.has(reservationId) ? undefined : scheduler.reservation(reservationId);

/** It follows an update of the reservation. Without one, the run starts when it would on an empty plan. */
export function startOf(state: State, { recurrence, durationMs }: StoredSchedule, slot: ComingSlot): number {
  const booking = bookingOf(state, slot);
  if (booking) return slotOf(booking).start;
  return recurrence.arrival === undefined ? Math.max(slot.arrival, slot.deadline - durationMs) : slot.arrival;
}

/** Throws if it is refused. */
export function reserve(state: State, record: StoredSchedule, slot: ComingSlot, earliest = state.now): void {
  const { id, name, queue, owner, stages, recurrence } = record;
  // Several slots are placed in one step, so none can be put off. Their windows come to a few days at most.
  state.placing = undefined;
  checkBooks(state, owner, queue);
  const window = { arrival: Math.max(slot.arrival, earliest), deadline: slot.deadline };
  const which = recurrence.arrival === undefined ? "latest" : "earliest";
  const proposal = proposeSlot(state, queue, owner, { ...window, name: `${name} (${id})`, stages }, which);
  Object.assign(slot, { reservationId: acceptReservation(state, queue, proposal).reservation.id, refusal: undefined });
  state.journal.undoOnFailure(() => Object.assign(slot, { reservationId: undefined }));
}

/** Reserves for each slot that has no room yet, and could still have it. A refusal is noted, and tried again later. */
export function reserveAhead(state: State, entry: ScheduleEntry): void {
  const { record } = entry;
  const { now } = state;
  const mayRetry = now >= entry.rebookAt;
  for (const slot of record.coming) {
    if (slot.reservationId || (slot.refusal && !mayRetry) || now > slot.deadline - record.durationMs) continue;
    const known = slot.refusal;
    try {
      reserve(state, record, slot);
    } catch (error) {
      if (!(error instanceof HeddleError)) throw error;
      slot.refusal = error.message;
      entry.rebookAt = now + Math.min(Math.max(record.recurrence.everyMs / 10, SHORTEST_RETRY_MS), LONGEST_RETRY_MS);
      const message = `No room was reserved for a run of ${record.id}. ${error.message}`;
      if (!known) state.log("warn", "run-unreserved", message, { schedule: record.id, deadline: slot.deadline });
    }
    if (!known || slot.reservationId) save(state, record);
  }
}

/** Why a slot's room is not guaranteed, if it is not. */
export function problemOf(state: State, record: StoredSchedule, slot: ComingSlot, now: number): string | undefined {
  const { reservationId, refusal } = slot;
  if (!reservationId) return refusal ?? "No room has been reserved for it.";
  if (!bookingOf(state, slot)) return `Its reservation, ${reservationId}, was deleted.`;
  const risk = state.scheduler.plans.risks(record.queue, now).get(reservationId);
  return risk && `Its reservation is at risk: ${risk.reason}.`;
}
