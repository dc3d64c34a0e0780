// When a schedule's slots are due.
import { formatDuration, HeddleError } from "@heddle/base";
import { Temporal } from "temporal-polyfill";
import type { ComingSlot, Recurrence } from "../schedule-records.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const [SHORTEST_MS, LONGEST_MS] = [1000, 366 * DAY_MS];
const LAST_TIME = Date.UTC(9000, 0);

const inZone = (time: number, timeZone: string) =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timeZone);

/** ISO 8601 as the zone's clocks show it, so that its first ten characters are the date there. */
export const localTime = (time: number, timeZone: string): string =>
  inZone(time, timeZone).toString({ timeZoneName: "never", smallestUnit: "second" });

/** Periods that people think of as times of day. An hourly job would lose or gain a run by following the clocks. */
const followsClocks = (everyMs: number): boolean =>
  everyMs % DAY_MS === 0 || (everyMs > HOUR_MS && everyMs % HOUR_MS === 0 && DAY_MS % everyMs === 0);

/** A time that the clocks skip moves on by as much as they do, and one that they repeat is the first of the two. */
function occurrence({ everyMs, timeZone }: Recurrence, first: number, number: number): number {
  if (number === 0 || !followsClocks(everyMs)) return first + number * everyMs;
  const wall = inZone(first, timeZone)
    .toPlainDateTime()
    .add({ milliseconds: number * everyMs });
  return wall.toZonedDateTime(timeZone, { disambiguation: "compatible" }).epochMilliseconds;
}

/** Undefined for a slot that a change of the clocks has made one with the last. */
export function slotAt(recurrence: Recurrence, durationMs: number, number: number): ComingSlot | undefined {
  const deadline = occurrence(recurrence, recurrence.deadline, number);
  const last = occurrence(recurrence, recurrence.deadline, number - 1);
  if (deadline <= last) return undefined;
  // On a crowded plan, a weekly job must not be placed days before it is due.
  const arrival =
    recurrence.arrival === undefined
      ? Math.max(last, deadline - durationMs - DAY_MS)
      : occurrence(recurrence, recurrence.arrival, number);
  return { arrival, deadline };
}

/** No slot before this number is due after `time`. It may be a few too low. */
export const numberBefore = ({ everyMs, deadline }: Recurrence, time: number): number =>
  Math.floor((time - deadline - (followsClocks(everyMs) ? DAY_MS : 0)) / everyMs);

function faultOf({ everyMs, timeZone, deadline, arrival }: Recurrence, durationMs: number): string | undefined {
  const isTime = (time: number) => Number.isInteger(time) && time >= 0 && time < LAST_TIME;
  if (!isTime(deadline) || !isTime(arrival ?? 0)) return "Give the deadline and the arrival in epoch milliseconds.";
  if (!Number.isInteger(everyMs) || everyMs < SHORTEST_MS || everyMs > LONGEST_MS)
    return `Give a period from ${formatDuration(SHORTEST_MS)} to ${formatDuration(LONGEST_MS)}.`;
  if (!Number.isInteger(durationMs) || durationMs < 1) return "Give a duration of at least 1ms.";
  const every = formatDuration(everyMs);
  if (durationMs > everyMs)
    return `Runs of ${formatDuration(durationMs)} every ${every} would overlap. Give a shorter duration or a longer period.`;
  if (arrival !== undefined && (deadline - arrival < durationMs || deadline - arrival > everyMs + HOUR_MS))
    return `The arrival must be from ${formatDuration(durationMs)} to ${every} before the deadline.`;
  try {
    inZone(deadline, timeZone);
    return undefined;
  } catch {
    return `${JSON.stringify(timeZone)} is not a time zone that the manager knows.`;
  }
}

export function checkRecurrence(recurrence: Recurrence, durationMs: number): void {
  const fault = faultOf(recurrence, durationMs);
  if (fault) throw new HeddleError("INVALID_SCHEDULE", fault);
}
