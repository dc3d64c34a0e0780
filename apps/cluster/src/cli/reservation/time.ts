import { HeddleError, parseDuration } from "@heddle/base";
import { Temporal } from "temporal-polyfill";

export interface TimeContext {
  readonly now: number;
  /** An IANA name or an offset. The default is the machine's. */
  readonly timeZone?: string;
  /** A time of day with no date is the next one after this, such as a deadline's arrival. The default is `now`. */
  readonly after?: number;
}

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAY_AND_CLOCK = /^(?:(\d{4}-\d\d-\d\d)[t ]|([a-z]+) )?(?:at )?(.+)$/;
const CLOCK = /^(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?)? ?(?:([ap])\.?m\.?)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?$/;
const NAMED_CLOCKS = new Map([
  ["noon", "12:00"],
  ["midnight", "00:00"],
]);

const tidied = (text: string) => text.trim().toLowerCase().replace(/\s+/g, " ");

/** The zone's own name, or the machine's zone if none is given. */
export function parseTimeZone(name?: string): string {
  try {
    return Temporal.Now.zonedDateTimeISO(name).timeZoneId;
  } catch {
    const message = `${JSON.stringify(name)} is not a time zone. Write it like Europe/Paris, UTC or +05:30.`;
    throw new HeddleError("INVALID_TIME", message);
  }
}

/** The instants at which a zone's clocks show a time: two when they go back, and none when they skip it. */
function readings(wall: Temporal.PlainDateTime, zone: string) {
  const earlier = wall.toZonedDateTime(zone, { disambiguation: "earlier" });
  const later = wall.toZonedDateTime(zone, { disambiguation: "later" });
  const real = (earlier.equals(later) ? [earlier] : [earlier, later]).filter((each) => wall.equals(each));
  return { earlier, later, real };
}

const withOffset = (time: Temporal.ZonedDateTime): string => time.toString({ timeZoneName: "never" });

function onlyReading(wall: Temporal.PlainDateTime, zone: string, after = -Infinity): number {
  const { earlier, later, real } = readings(wall, zone);
  const [only, other] = real.filter((each) => each.epochMilliseconds > after);
  if (only && !other) return only.epochMilliseconds;
  const written = wall.toString().replace("T", " ");
  const choice = `Write ${withOffset(earlier)} or ${withOffset(later)}.`;
  throw only
    ? new HeddleError("AMBIGUOUS_TIME", `${written} happens twice in ${zone}, as the clocks go back. ${choice}`)
    : new HeddleError("NONEXISTENT_TIME", `${written} does not exist in ${zone}, as the clocks go forward. ${choice}`);
}

function readClock(text: string): { time: Temporal.PlainTime; offset: string | undefined } | undefined {
  const [, hours, minutes, seconds, fraction = "", half, offset] = CLOCK.exec(NAMED_CLOCKS.get(text) ?? text) ?? [];
  const hour = Number(hours);
  // A bare 6 could be morning, evening or a length of time.
  if (half ? hour < 1 || hour > 12 : minutes === undefined) return undefined;
  const time = new Temporal.PlainTime(
    half ? (hour % 12) + (half === "p" ? 12 : 0) : hour,
    Number(minutes ?? 0),
    Number(seconds ?? 0),
    Number(fraction.padEnd(3, "0").slice(0, 3)),
  );
  return { time, offset: offset === "z" ? "utc" : offset };
}

/** The offset that a time is written with, if it has one. */
export const zoneIn = (text: string): string | undefined =>
  readClock(DAY_AND_CLOCK.exec(tidied(text))?.[3] ?? "")?.offset;

function readWallTime(text: string, now: number, after: number, localZone: string): number | undefined {
  const [, date, word = "at", clockText = ""] = DAY_AND_CLOCK.exec(text) ?? [];
  const clock = readClock(clockText);
  if (!clock) return undefined;
  const zone = clock.offset ?? localZone;
  const dateAt = (time: number) => Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone).toPlainDate();
  const on = (day: Temporal.PlainDate) => day.toPlainDateTime(clock.time);
  if (date) return onlyReading(on(Temporal.PlainDate.from(date)), zone);
  if (word === "today" || word === "tomorrow") {
    // "Today midnight" is the one that ends today.
    const days = (word === "tomorrow" ? 1 : 0) + (clockText === "midnight" ? 1 : 0);
    return onlyReading(on(dateAt(now).add({ days })), zone);
  }
  const weekday = WEEKDAYS.findIndex((name) => name === word || name.slice(0, 3) === word) + 1;
  if (word !== "at" && weekday === 0) return undefined;
  const lateNight = weekday > 0 && clockText === "midnight" ? 1 : 0;
  for (let day = dateAt(after); ; day = day.add({ days: 1 })) {
    if (weekday > 0 && day.dayOfWeek !== weekday) continue;
    const wall = on(day.add({ days: lateNight }));
    if (readings(wall, zone).later.epochMilliseconds > after) return onlyReading(wall, zone, after);
  }
}

/**
 * Reads a time as people type it, in epoch milliseconds: `now`, `+2h`, `06:00`, `6pm`, `tomorrow 06:00`, `fri 6pm`,
 * or ISO 8601 with or without an offset.
 */
export function parseTime(text: string, { now, timeZone, after = now }: TimeContext): number {
  const zone = parseTimeZone(timeZone);
  const typed = tidied(text);
  if (typed === "now") return now;
  if (/^\d{13}$/.test(typed)) return Number(typed);
  const [, later] = /^(?:(?:now ?)?\+|in )(.+)$/.exec(typed) ?? [];
  if (later) return now + parseDuration(later);
  let cause = "is not a clear time";
  try {
    const time = readWallTime(typed, now, after, zone);
    if (time !== undefined) return time;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    cause = "is not on the calendar or the clock";
  }
  const examples = '06:00, 6pm, "tomorrow 06:00", 2027-01-31T06:00 or +2h';
  throw new HeddleError("INVALID_TIME", `${JSON.stringify(text)} ${cause}. Write it like ${examples}.`);
}

/** Writes a time in a zone, with its offset, in a form that `parseTime` reads back. */
export function formatTime(time: number, timeZone?: string): string {
  const zoned = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(parseTimeZone(timeZone));
  return withOffset(zoned).replace("T", " ");
}
