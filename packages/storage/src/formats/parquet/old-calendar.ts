// Spark 2 counted days before 15 October 1582 in the Julian calendar, and knew no zone's history before 1900. Later
// releases do so when told to, and say so in the file. The counts are turned into those of the dates that were meant.
import type { KeyValue } from "hyparquet";
import { DAY_MS, TimeZone } from "../../values/calendar.js";
import { dateAt, nanosOf } from "../../values/timestamp.js";

const GREGORIAN_FROM = Date.UTC(1582, 9, 15);
const ZONES_FROM = Date.UTC(1900, 0, 1);
/** From 1 March of the Julian year 0 to 1970. */
const DAYS_TO_1970 = 719_470;
const KEY = "org.apache.spark.";

export interface Rebasing {
  /** Nothing changes from this time on. */
  readonly until: number;
  rebase(date: Date): Date;
}

/** For each way of storing a date in which a file has the old counts. */
export type OldCalendar = { readonly [Stored in "days" | "instants" | "int96"]?: Rebasing };

/** The time that has the same date and clock in the Gregorian calendar as this one has in the Julian. */
function relabelled(time: number): number {
  if (time >= GREGORIAN_FROM) return time;
  const days = Math.floor(time / DAY_MS);
  // Years start in March here, so that a leap day is a year's last.
  const year = Math.floor((4 * (days + DAYS_TO_1970) + 3) / 1461);
  const ofYear = days + DAYS_TO_1970 - Math.floor((1461 * year) / 4);
  const month = Math.floor((5 * ofYear + 2) / 153);
  const midnight = new Date(0).setUTCFullYear(year, month + 2, ofYear - Math.floor((153 * month + 2) / 5) + 1);
  return midnight + (time - days * DAY_MS);
}

function instantsIn(zoneName: string): Rebasing {
  const rebase = (date: Date) => {
    if (date.getTime() >= ZONES_FROM) return date;
    const zone = TimeZone.named(zoneName.replace(/^(?:Z$|(?:GMT|UTC?)(?=[-+]))/, "") || "UTC");
    const local = relabelled(date.getTime() + zone.standardOffset);
    return dateAt(zone.instantsAt(local).at(-1) ?? local - zone.standardOffset, nanosOf(date));
  };
  return { until: ZONES_FROM, rebase };
}

const DAYS: Rebasing = { until: GREGORIAN_FROM, rebase: (date) => new Date(relabelled(date.getTime())) };

export function oldCalendarIn(notes: readonly KeyValue[] = []): OldCalendar | undefined {
  const noteOf = (name: string) => notes.find(({ key }) => key === KEY + name);
  const version = noteOf("version")?.value;
  if (version === undefined) return undefined;
  // Before Spark 3.2, a file does not name its writer's zone.
  const instants = instantsIn(noteOf("timeZone")?.value ?? "UTC");
  return {
    ...((/^[0-2]\./.test(version) || noteOf("legacyDateTime")) && { days: DAYS, instants }),
    ...((/^(?:[0-2]|3\.0)\./.test(version) || noteOf("legacyINT96")) && { int96: instants }),
  };
}
