import { formatDuration, table } from "@heddle/base";
import { type Definition, type Interval, type Plan, type Refusal, Skyline } from "@heddle/reservations";
import { formatResource } from "@heddle/resources";
import { formatTime } from "./time.js";
import { timeline } from "./timeline.js";

/** Why a request was refused and what would help, with times in the reader's zone. */
export function describeRefusal({ at, reason, earliestDeadline }: Refusal, timeZone?: string): string {
  const remedy =
    earliestDeadline === undefined
      ? "No later deadline was found to help; ask for less, or change the arrival."
      : `The earliest deadline that would be accepted is ${formatTime(earliestDeadline, timeZone)}.`;
  return `The request cannot be satisfied: at ${formatTime(at, timeZone)}, ${reason}. ${remedy}`;
}

/** A request's window, drawn with what the plan holds already, and the request's intervals if it has any. */
export function describePlacement(
  plan: Plan,
  { arrival: from, deadline: to, period }: Definition,
  intervals: readonly Interval[],
  timeZone?: string,
): string {
  const [existing, request] = [plan.load(from, to), Skyline.of(intervals)];
  const draw = (...rows: [string, Skyline][]) => timeline({ from, to, capacity: plan.capacity, timeZone, rows });
  if (intervals.length === 0) return from < to ? `Refused.\n\n${draw(["existing", existing])}` : "Refused.";
  const spare = request.end < to ? `${formatDuration(to - request.end)} before` : "at";
  const repeats = period ? ` It repeats every ${formatDuration(period)}.` : "";
  return [
    `Accepted. It starts at ${formatTime(request.start, timeZone)} and ends ${spare} the deadline.${repeats}`,
    draw(["existing", existing], ["request", request], ["total", existing.plus(request)]),
    table(intervals, {
      FROM: ({ start }) => formatTime(start, timeZone),
      FOR: ({ start, end }) => formatDuration(end - start),
      HOLDS: ({ resource }) => formatResource(resource),
    }),
  ].join("\n\n");
}
