import { type Interval, intervalsBetween, type Reservation } from "@heddle/reservations";
import type { Booking } from "@heddle/scheduler";
import type { Slot } from "../events.js";
import type { ApplicationEntry } from "../state/history.js";
import type { State } from "../state/state.js";

/** What is left after `time` of the first occurrence that still holds anything then, and that occurrence's deadline. */
export function occurrenceAfter(reservation: Reservation, time: number): { deadline: number; held: Interval[] } {
  const { deadline, period } = reservation.definition;
  const end = reservation.intervals.at(-1)?.end ?? deadline;
  const offset = period ? period * Math.max(0, Math.floor((time - end) / period) + 1) : 0;
  const from = Math.max(time, reservation.definition.arrival + offset);
  return { deadline: deadline + offset, held: intervalsBetween(reservation, from, deadline + offset) };
}

export function slotOf({ queue, reservation: { id, definition, intervals } }: Booking): Slot {
  const { arrival, deadline, stages } = definition;
  const [start, end] = [intervals[0]?.start ?? arrival, intervals.at(-1)?.end ?? deadline];
  const executors = stages.reduce((sum, { containers }) => sum + containers, 0);
  return { reservationId: id, queue, executors, start, end, deadline };
}

/** Notes which occurrence of its reservation an application runs in. */
export function noteSlot({ scheduler }: State, entry: ApplicationEntry): void {
  const { reservationId, outcome, submittedAt } = entry.application;
  const booking = reservationId && !outcome && scheduler.reservation(reservationId);
  if (!booking) return;
  const { deadline, held } = occurrenceAfter(booking.reservation, submittedAt);
  const { definition } = booking.reservation;
  // A release cuts the definition short, and a deleted id can be booked again. Neither moves the arrival.
  entry.notBefore ??= definition.arrival + deadline - definition.deadline;
  const [start, end] = [held[0]?.start ?? submittedAt, held.at(-1)?.end ?? submittedAt];
  entry.slot = { reservationId, containers: slotOf(booking).executors, start, end, deadline };
}
