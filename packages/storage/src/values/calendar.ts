// From the days and hours that people name to milliseconds since 1970.
import { LAST_MS } from "./timestamp.js";

export const DAY_MS = 86_400_000;

const DAYS_BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const DAYS_TO_1970 = 719_162;

/** Midnight in UTC, if the calendar has such a day. Unlike `Date.UTC`, it carries nothing over, and 24 is not 1924. */
export function dayOf(year: number, month: number, day: number): number | undefined {
  const before = DAYS_BEFORE[month - 1];
  const through = DAYS_BEFORE[month];
  if (before === undefined || through === undefined || day < 1) return undefined;
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0;
  const ofYear = before + (month > 2 ? leap : 0) + day;
  if (ofYear > through + (month > 1 ? leap : 0)) return undefined;
  const past = year - 1;
  const leapDays = Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400);
  const midnight = (365 * past + leapDays + ofYear - 1 - DAYS_TO_1970) * DAY_MS;
  return Math.abs(midnight) <= LAST_MS ? midnight : undefined;
}

const MOST_REMEMBERED_DAYS = 2 ** 16;

/** A zone of the IANA database, such as Europe/Berlin. */
export class TimeZone {
  static readonly #known = new Map<string, TimeZone>();
  readonly #format: Intl.DateTimeFormat;
  readonly #offsetsByDay = new Map<number, readonly number[]>();

  /** Throws a RangeError if there is no such zone. */
  static named(name: string): TimeZone {
    const zone = TimeZone.#known.get(name) ?? new TimeZone(name);
    TimeZone.#known.set(name, zone);
    return zone;
  }

  private constructor(timeZone: string) {
    this.#format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  }

  /** How far ahead of UTC its clocks now are, outside daylight saving time. */
  get standardOffset(): number {
    const year = new Date().getUTCFullYear();
    return Math.min(...[0, 6].flatMap((month) => this.#offsetsAround(Date.UTC(year, month) / DAY_MS)));
  }

  /** When its clocks show what those in UTC show at `local`: never in the hour that they skip, and twice in the one that they repeat. */
  instantsAt(local: number): number[] {
    const offsets = this.#offsetsAround(Math.floor(local / DAY_MS));
    const instants = offsets.map((offset) => local - offset);
    return offsets.length === 1 ? instants : instants.filter((instant) => instant + this.#offsetAt(instant) === local);
  }

  #offsetsAround(day: number): readonly number[] {
    let offsets = this.#offsetsByDay.get(day);
    if (!offsets) {
      if (this.#offsetsByDay.size === MOST_REMEMBERED_DAYS) this.#offsetsByDay.clear();
      offsets = [...new Set([day - 1, day + 2].map((each) => this.#offsetAt(each * DAY_MS)))];
      this.#offsetsByDay.set(day, offsets);
    }
    return offsets;
  }

  #offsetAt(instant: number): number {
    const text = this.#format.format(Math.max(Math.min(instant, LAST_MS), -LAST_MS));
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(.)(\d+):(\d+)(?::(\d+))?/.exec(text) ?? [];
    return (sign === "+" ? 1000 : -1000) * ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) || 0;
  }
}
