import { NO_RESOURCE, type Resource } from "@heddle/resources";
import { type Definition, readDefinition } from "./definition.js";
import { Field } from "./field.js";
import { checkChangePoints } from "./limits.js";
import { type Interval, Skyline } from "./skyline.js";

/** An accepted request. It is plain data: store it as JSON, and give it back to `Plan.restore`. */
export interface Reservation {
  readonly version: 1;
  readonly id: string;
  readonly user: string;
  readonly definition: Definition;
  readonly acceptedAt: number;
  /** What it holds, in time order and without pieces of zero. If it recurs, this is the first occurrence. */
  readonly intervals: readonly Interval[];
}

/** Checks a record, and gives a copy. */
export function readReservation(record: unknown): Reservation {
  const field = new Field(record, "reservation", "INVALID_RECORD");
  if (field.get("version").value !== 1) field.get("version").fail("1, the only version that this Heddle reads");
  const definition = readDefinition(field.get("definition"));
  const { arrival, deadline, period = Infinity } = definition;
  if (period < deadline - arrival) field.get("definition").get("period").fail("at least deadline - arrival");
  const intervals = field.get("intervals").list();
  const read = (interval: Field): Interval => {
    const start = interval.get("start").integer(arrival, deadline);
    return { start, end: interval.get("end").integer(start, deadline), resource: interval.get("resource").resource() };
  };
  return {
    version: 1,
    id: field.get("id").text(),
    user: field.get("user").text(),
    definition,
    acceptedAt: field.get("acceptedAt").integer(),
    intervals: Skyline.of(intervals.map(read)).intervals(),
  };
}

/** How far after the first occurrence comes the one that is open at `time`, or else the next. Infinity if all are over. */
export function occurrenceOffset({ deadline, period }: Definition, time: number): number {
  if (time < deadline) return 0;
  return period ? (Math.floor((time - deadline) / period) + 1) * period : Infinity;
}

/** The first interval that ends after `time`. */
function intervalAfter(intervals: readonly Interval[], time: number): Interval | undefined {
  let [low, high] = [0, intervals.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((intervals[middle]?.end ?? Infinity) <= time) low = middle + 1;
    else high = middle;
  }
  return intervals[low];
}

export const isActive = ({ definition }: Reservation, time: number): boolean =>
  definition.arrival + occurrenceOffset(definition, time) <= time;

/** What a reservation holds at a time, in whichever occurrence that is. */
export function resourceAt({ definition, intervals }: Reservation, time: number): Resource {
  const inFirst = time - occurrenceOffset(definition, time);
  const interval = intervalAfter(intervals, inFirst);
  return interval && interval.start <= inFirst ? interval.resource : NO_RESOURCE;
}

/** The first time after `time` at which a reservation opens, closes or holds something else. Infinity if never. */
export function changeAfter({ definition, intervals }: Reservation, time: number): number {
  const offset = occurrenceOffset(definition, time);
  if (time < definition.arrival + offset) return definition.arrival + offset;
  const interval = intervalAfter(intervals, time - offset);
  if (!interval) return definition.deadline + offset;
  return (time - offset < interval.start ? interval.start : interval.end) + offset;
}

/** What a reservation holds within `[from, to)`, over all its occurrences. */
export function intervalsBetween({ definition, intervals }: Reservation, from: number, to: number): Interval[] {
  const { arrival, period = Infinity } = definition;
  if (intervals.length === 0) return [];
  if (definition.period) checkChangePoints(((to - Math.max(from, arrival)) / period) * intervals.length * 2);
  const held: Interval[] = [];
  for (let offset = occurrenceOffset(definition, from); arrival + offset < to; offset += period) {
    for (const { start, end, resource } of intervals) {
      const cut = { start: Math.max(start + offset, from), end: Math.min(end + offset, to), resource };
      if (cut.start < cut.end) held.push(cut);
    }
  }
  return held;
}
