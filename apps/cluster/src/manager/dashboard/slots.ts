import type { ApplicationView } from "@heddle/client/dashboard";
import { type Interval, intervalsBetween, type Reservation } from "@heddle/reservations";
import type { Application, Scheduler } from "@heddle/scheduler";

/** What is left after `time` of the first occurrence that still holds anything then, and that occurrence's deadline. */
export function occurrenceAfter(reservation: Reservation, time: number): { deadline: number; held: Interval[] } {
  const { deadline, period } = reservation.definition;
  const end = reservation.intervals.at(-1)?.end ?? deadline;
  const offset = period ? period * Math.max(0, Math.floor((time - end) / period) + 1) : 0;
  const from = Math.max(time, reservation.definition.arrival + offset);
  return { deadline: deadline + offset, held: intervalsBetween(reservation, from, deadline + offset) };
}

/** The slots that applications run in. They are noted early, because a job's end cuts its reservation short. */
export class Slots {
  readonly #noted = new WeakMap<Application, ApplicationView["slot"]>();
  readonly #scheduler: Scheduler;

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  noteAll(): void {
    for (const application of this.#scheduler.applications.values())
      if (application.reservationId) this.of(application);
  }

  of(application: Application): ApplicationView["slot"] {
    const { reservationId, outcome, submittedAt } = application;
    const booking = reservationId && !outcome && this.#scheduler.reservation(reservationId);
    if (booking) {
      const { deadline, held } = occurrenceAfter(booking.reservation, submittedAt);
      const [start, end] = [held[0]?.start ?? submittedAt, held.at(-1)?.end ?? submittedAt];
      this.#noted.set(application, { reservationId, start, end, deadline });
    }
    return this.#noted.get(application) ?? null;
  }
}
