// What the values of a column of text or JSON have looked like. It is plain data, which executors gather and merge.

import { DATE_ORDER, DECIMAL_MARK, type Question, type Readings, testimonyOf } from "../schema/conventions.js";
import { Misfit } from "../schema/misfit.js";
import { booleanOf } from "../schema/spelling/booleans.js";
import { momentOf } from "../schema/spelling/dates.js";
import { nonFiniteOf, numeralsOf } from "../schema/spelling/numbers.js";
import { isNothing, type Spelling } from "../schema/text-reader.js";
import { Decimal } from "../values/decimal.js";
import { parseEveryDigit } from "../values/json.js";
import { isStruct } from "../values/struct.js";

/** `blank` is a string of JSON that stands for nothing, `filler` is such as N/A, and `doubt` needs an option to be a date. */
export type Sort = "number" | "date" | "boolean" | "list" | "object" | "text" | "blank" | "filler" | "doubt";

/** Of some numbers. */
export interface Digits {
  whole: number;
  leastPlaces: number;
  mostPlaces: number;
  significant: number;
  /** One has an exponent, or is not finite. */
  isFloating: boolean;
  exceeds64Bits: boolean;
}

/** What a file's values show of their way: the first of a question's, the second, or that either would do. */
export const [FIRST, SECOND, EITHER] = [1, 2, 4];

export interface Sightings {
  /** With the first value of each. */
  readonly sorts: Map<Sort, string>;
  /** Of the numbers that can be read in only one way, and of the others under each decimal mark. */
  readonly digits: Record<"sure" | "." | ",", Digits>;
  /** By file. */
  readonly ways: Map<string, number>;
  /** The first value that can be read in two ways. */
  doubtful?: string;
  /** A few of the currencies, of the words for true and false, and of the fillers. */
  readonly words: Set<string>;
  /** After the second's point, or -1 while no date has a time. */
  timeDigits: number;
  element?: Sightings;
  readonly fields: Map<string, Sightings>;
}

/** Of all the records of a table. */
export interface Census {
  readonly spelling: Spelling;
  readonly records: Sightings;
}

/** An object with more keys than this has data for keys. */
export const MOST_KEYS = 1000;
const MOST_WORDS = 8;
const MOST_DEPTH = 16;
const PLAIN_NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.(?:\d\d?|\d{4,}))?$/;
const PLAIN_DATE = /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?Z?)?$/;
const MOST_DAYS = 50_000;
const NUMERAL = /^-?(\d+)(?:\.(\d*))?(e)?/i;
/** Postcodes, accounts and telephone numbers, which would lose something as numbers. */
const CODE = /^(?:[-+]?0\d|\+\d[\d ]{6,}$)/;
const FILLER = /^(?:#?n\/?a|none|nil|missing|unknown|[-–—.?]+|#[a-z/0]+[!?])$/i;

const noDigits = (): Digits => ({
  whole: 0,
  leastPlaces: Infinity,
  mostPlaces: 0,
  significant: 0,
  isFloating: false,
  exceeds64Bits: false,
});

export const noSightings = (): Sightings => ({
  ...{ sorts: new Map(), ways: new Map(), words: new Set(), fields: new Map() },
  ...{ digits: { sure: noDigits(), ".": noDigits(), ",": noDigits() }, timeDigits: -1 },
});

export function mergeDigits(a: Digits, b: Digits): Digits {
  a.whole = Math.max(a.whole, b.whole);
  a.leastPlaces = Math.min(a.leastPlaces, b.leastPlaces);
  a.mostPlaces = Math.max(a.mostPlaces, b.mostPlaces);
  a.significant = Math.max(a.significant, b.significant);
  a.isFloating ||= b.isFloating;
  a.exceeds64Bits ||= b.exceeds64Bits;
  return a;
}

/** `numeral` is spelt as JavaScript spells a number. */
function addDigits(digits: Digits, numeral: string): void {
  const [, whole, fraction = "", exponent] = NUMERAL.exec(numeral) ?? [];
  if (whole === undefined || exponent) {
    const size = Math.abs(Number(numeral));
    // Such as 1e400, which no type holds.
    if (exponent && (size === Infinity || (size === 0 && /[1-9].*e/i.test(numeral)))) digits.whole = Infinity;
    digits.isFloating = true;
    return;
  }
  mergeDigits(digits, {
    whole: whole.length,
    leastPlaces: fraction.length,
    mostPlaces: fraction.length,
    significant: numeral.length > 15 ? (whole + fraction).replace(/^0+/, "").length : 0,
    isFloating: false,
    exceeds64Bits: whole.length > 18 && BigInt.asIntN(64, BigInt(whole)) !== BigInt(whole),
  });
}

function addWord({ words }: Sightings, word: string): void {
  if (words.size < MOST_WORDS) words.add(word);
}

/** Notes what some readings show of their file's way, and gives the one that stands, or "both". */
function hear<T>(
  seen: Sightings,
  question: Question,
  readings: Readings<T>,
  given: keyof Readings | undefined,
  place: Place,
) {
  if (given) return readings[given];
  const way = testimonyOf(question, readings);
  if (!way) return readings[question.ways[0]];
  const shown = way === "both" ? EITHER : way === question.ways[0] ? FIRST : SECOND;
  seen.ways.set(place.path, (seen.ways.get(place.path) ?? 0) | shown);
  return way === "both" ? way : readings[way];
}

interface Place {
  readonly path: string;
  readonly spelling: Spelling;
}

function seeNumber(seen: Sightings, text: string, place: Place): boolean {
  if (CODE.test(text)) return false;
  const isPlain = PLAIN_NUMERAL.test(text);
  const numerals = isPlain ? { ".": text, ",": text.includes(".") ? undefined : text } : numeralsOf(text);
  const numeral = hear(seen, DECIMAL_MARK, numerals, place.spelling.decimalMark, place);
  if (numeral === undefined && nonFiniteOf(text) === undefined) return false;
  if (numeral === "both") {
    seen.doubtful ??= text;
    for (const mark of [".", ","] as const) addDigits(seen.digits[mark], numerals[mark] as string);
  } else addDigits(seen.digits.sure, numeral ?? text);
  const currency = isPlain || numeral === undefined ? "" : text.replace(/\de[-+]?\d|[^\p{L}\p{Sc}]/giu, "");
  if (currency) addWord(seen, currency);
  return true;
}

/** The plain days that have been found in the calendar. Most columns of dates repeat a few thousand. */
const realDays = new Set<string>();

/** A short cut for dates as programs write them, whose times need no reading. */
function seePlainDate(seen: Sightings, text: string): boolean {
  if (!PLAIN_DATE.test(text)) return false;
  const day = text.slice(0, 10);
  if (!realDays.has(day)) {
    const moment = momentOf(day);
    if (!moment || moment instanceof Misfit || moment.days.ymd === undefined) return false;
    if (realDays.size < MOST_DAYS) realDays.add(day);
  }
  if (text.length > day.length) seen.timeDigits = Math.max(seen.timeDigits, 6);
  return true;
}

function sortOfDate(seen: Sightings, text: string, place: Place): Sort | undefined {
  if (seePlainDate(seen, text)) return "date";
  const moment = momentOf(text, place.spelling);
  if (!moment || moment instanceof Misfit) return moment && "doubt";
  const day = hear(seen, DATE_ORDER, moment.days, place.spelling.dateOrder, place);
  if (day === "both") seen.doubtful ??= text;
  if (moment.clock) seen.timeDigits = Math.max(seen.timeDigits, 3 + moment.clock.finer.length);
  return day === undefined ? undefined : "date";
}

function sortOfText(seen: Sightings, text: string, place: Place): Sort {
  if (seePlainDate(seen, text)) return "date";
  if (seeNumber(seen, text, place)) return "number";
  const isFiller = FILLER.test(text);
  if (!isFiller && booleanOf(text) === undefined)
    return (!CODE.test(text) || /\D/.test(text) ? sortOfDate(seen, text, place) : undefined) ?? "text";
  addWord(seen, text);
  return isFiller ? "filler" : "boolean";
}

function note({ sorts }: Sightings, sort: Sort, value: string): void {
  if (!sorts.has(sort)) sorts.set(sort, value.slice(0, 60));
}

function fieldIn({ fields }: Sightings, name: string): Sightings {
  return fields.get(name) ?? (fields.set(name, noSightings()).get(name) as Sightings);
}

/** For a row of CSV, or the values of a file's folders. */
export function seeRow(census: Census, [path, row]: readonly [string, Readonly<Record<string, string>>]): Census {
  const place = { path, spelling: census.spelling };
  for (const name in row) {
    const seen = fieldIn(census.records, name);
    if (seen.sorts.has("text")) continue;
    const text = (row[name] as string).trim();
    if (!isNothing(text, census.spelling)) note(seen, sortOfText(seen, text, place), text);
  }
  return census;
}

/** JSON says what its values are, so only dates are looked for in its strings. */
function seeValue(seen: Sightings, value: unknown, place: Place, depth: number): void {
  if (value === null) return;
  if (typeof value === "string") {
    if (seen.sorts.has("text")) return;
    const text = value.trim();
    const sort = isNothing(text, place.spelling)
      ? "blank"
      : /^\d*$/.test(text)
        ? "text"
        : sortOfDate(seen, text, place);
    note(seen, sort ?? "text", text);
  } else if (typeof value === "boolean") {
    note(seen, "boolean", String(value));
    addWord(seen, String(value));
  } else if (typeof value !== "object" || value instanceof Decimal) {
    note(seen, "number", "");
    addDigits(seen.digits.sure, String(value));
  } else if (Array.isArray(value)) {
    note(seen, "list", "");
    if (depth >= MOST_DEPTH) return;
    seen.element ??= noSightings();
    for (const each of value) seeValue(seen.element, each, place, depth + 1);
  } else if (isStruct(value)) {
    note(seen, "object", "");
    for (const name of depth < MOST_DEPTH ? Object.keys(value) : [])
      if (seen.fields.size <= MOST_KEYS) seeValue(fieldIn(seen, name), value[name], place, depth + 1);
  }
}

export function seeLine(census: Census, [path, line]: readonly [string, string]): Census {
  let value: unknown;
  try {
    value = parseEveryDigit(line);
  } catch {
    // The reader of JSON Lines says what is wrong with it, and where.
    return census;
  }
  seeValue(census.records, value, { path, spelling: census.spelling }, 0);
  return census;
}

export function mergeSightings(a: Sightings, b: Sightings): Sightings {
  for (const [sort, value] of b.sorts) note(a, sort, value);
  for (const way of ["sure", ".", ","] as const) mergeDigits(a.digits[way], b.digits[way]);
  for (const [path, shown] of b.ways) a.ways.set(path, (a.ways.get(path) ?? 0) | shown);
  for (const word of b.words) addWord(a, word);
  a.doubtful ??= b.doubtful;
  a.timeDigits = Math.max(a.timeDigits, b.timeDigits);
  if (b.element) a.element = mergeSightings(a.element ?? noSightings(), b.element);
  for (const [name, field] of b.fields) mergeSightings(fieldIn(a, name), field);
  return a;
}

export const mergeCensuses = (a: Census, b: Census): Census => ({
  ...a,
  records: mergeSightings(a.records, b.records),
});
