// Dates and times as people and spreadsheets write them.

import { dayOf } from "../../values/calendar.js";
import { Misfit } from "../misfit.js";
import { narrowed } from "./widths.js";

export type DateOrder = "dmy" | "mdy" | "ymd";

export interface Clock {
  /** Since midnight. */
  readonly milliseconds: number;
  /** The digits after the millisecond's, without zeros at the end. */
  readonly finer: string;
  /** How many milliseconds it is ahead of UTC, if that is written. */
  readonly offset?: number;
}

export interface Moment {
  /** Midnight in UTC, under each order that gives a day of the calendar. */
  readonly days: { readonly [Order in DateOrder]?: number };
  /** Undefined if only a date is written. */
  readonly clock?: Clock;
}

export interface DateHints {
  readonly dateOrder?: DateOrder;
  readonly twoDigitYearsFrom?: number;
}

const LONGEST = 100;
const ZONE = String.raw`(?: ?(?<utc>z|utc|gmt)? ?(?:(?<sign>[-+−])(?<hours>\d\d?)(?::?(?<minutes>\d\d))?(?: utc| \(.*\))?)?)`;
const TIME = String.raw`(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?|(?= ?[ap]))`;
const WITH_TIME = new RegExp(String.raw`^(?<date>.+?)(?:t|,? (?:at )?)${TIME}(?: ?(?<half>[ap])\.? ?m\.?)?${ZONE}$`);
const COMPACT_TIME = /^(\d{8})t?(\d\d)(\d\d)(\d\d)(?!\d)/;

const YEAR_FIRST = /^([-+]\d{6}|\d{4})(?:([-/. ]) ?(\d\d?)\2 ?(\d\d?)\.?|(\d\d)(\d\d)|年(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b/;
const FILLER = /(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b/g;
const LANGUAGES = ["en", "en-GB", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb"];

const namesByLanguage = new Map<string, readonly (readonly string[])[]>();

/** From 1. No word is one month in one of these languages, and another month in another. */
function monthNamed(word: string): number | undefined {
  for (const language of LANGUAGES) {
    let months = namesByLanguage.get(language);
    if (!months) {
      const formats = (["long", "short"] as const).map(
        (month) => new Intl.DateTimeFormat(language, { month, timeZone: "UTC" }),
      );
      months = Array.from({ length: 12 }, (_, month) =>
        formats.map((format) => format.format(Date.UTC(2000, month)).toLowerCase().replace(".", "")),
      );
      namesByLanguage.set(language, months);
    }
    const at = months.findIndex((names) => names.includes(word));
    if (at >= 0) return at + 1;
  }
  return undefined;
}

const whicheverOrder = (day: number | undefined): Moment["days"] => ({ dmy: day, mdy: day, ymd: day });

function yearOf(digits: string, { twoDigitYearsFrom: from }: DateHints): number | undefined {
  if (digits.length > 2) return Number(digits);
  return from === undefined ? undefined : from + ((((Number(digits) - from) % 100) + 100) % 100);
}

const CENTURY = "twoDigitYearsFrom: 1950, which makes such years those from 1950 to 2049";
const NO_CENTURY = new Misfit("has a year of two digits", `Pass an option such as ${CENTURY}.`, true);
const NO_ORDER = new Misfit(
  "has a year of two digits, and does not show which they are",
  `Pass dateOrder: "dmy", "mdy" or "ymd", and an option such as ${CENTURY}.`,
  true,
);

function numberedDays(first: string, second: string, third: string, hints: DateHints): Moment["days"] | Misfit {
  const [a, b] = [Number(first), Number(second)];
  const year = yearOf(third, hints);
  if (year === undefined || (third.length === 2 && !hints.dateOrder)) return NO_ORDER;
  const ymd = third.length === 2 ? dayOf(yearOf(first, hints)!, b, Number(third)) : undefined;
  return { dmy: dayOf(year, b, a), mdy: dayOf(year, a, b), ymd };
}

function namedDays(text: string, hints: DateHints): Moment["days"] | Misfit | undefined {
  const bare = text.replace(WEEKDAY, "").replace(FILLER, " ");
  const [words, numbers] = [bare.match(/[^-\d/., ]+/g), bare.match(/\d+/g)];
  if (words?.length !== 1 || numbers?.length !== 2) return undefined;
  const isYearFirst = numbers[0].length === 4 || (hints.dateOrder === "ymd" && numbers[1]!.length < 4);
  const [day = "", digits = ""] = isYearFirst ? numbers.reverse() : numbers;
  const month = day.length <= 2 && [2, 4].includes(digits.length) ? monthNamed(words[0]) : undefined;
  if (month === undefined) return undefined;
  const year = yearOf(digits, hints);
  return year === undefined ? NO_CENTURY : whicheverOrder(dayOf(year, month, Number(day)));
}

function daysOf(text: string, hints: DateHints): Moment["days"] | Misfit | undefined {
  const [, year, , ...rest] = YEAR_FIRST.exec(text) ?? [];
  if (year) {
    const [month, day] = rest.filter(Boolean);
    return whicheverOrder(dayOf(Number(year), Number(month), Number(day)));
  }
  const [, first, , second = "", third = ""] = YEAR_LAST.exec(text) ?? [];
  return first ? numberedDays(first, second, third, hints) : namedDays(text, hints);
}

function clockOf(parts: Readonly<Record<string, string | undefined>>): Clock | undefined {
  const { half, fraction = "", utc, sign } = parts;
  const numberOf = (name: string) => Number(parts[name] ?? 0);
  const [hour, minute, second] = [numberOf("hour"), numberOf("minute"), numberOf("second")];
  const [hours, minutes] = [numberOf("hours"), numberOf("minutes")];
  if ((half ? hour < 1 || hour > 12 : hour > 23) || minute > 59 || second > 59 || hours > 18 || minutes > 59)
    return undefined;
  const ofDay = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  return {
    milliseconds: ((ofDay * 60 + minute) * 60 + second) * 1000 + Number(fraction.slice(0, 3).padEnd(3, "0")),
    finer: fraction.slice(3).replace(/0+$/, ""),
    offset: sign ? (sign === "+" ? 60_000 : -60_000) * (hours * 60 + minutes) : utc ? 0 : undefined,
  };
}

/** Undefined if the text is nothing like a date. */
export function momentOf(text: string, hints: DateHints = {}): Moment | Misfit | undefined {
  if (text.length > LONGEST) return undefined;
  const tidy = narrowed(text)
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(COMPACT_TIME, "$1 $2:$3:$4");
  const parts = WITH_TIME.exec(tidy)?.groups;
  const [days, clock] = [daysOf(parts?.date ?? tidy, hints), parts && clockOf(parts)];
  if (!days || (parts && !clock)) return undefined;
  return days instanceof Misfit ? days : { days, clock };
}

/** For a time of day without a date. */
export function clockIn(text: string): Clock | undefined {
  const moment = momentOf(`1970-01-01 ${text}`);
  return moment instanceof Misfit ? undefined : moment?.clock;
}
