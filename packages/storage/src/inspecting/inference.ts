// The type that holds all the values which a column has been seen to have. What could be read in two ways stays text.
import { quote, shellWord } from "@heddle/base";
import { DATE_ORDER, DECIMAL_MARK, type Question, type Way } from "../schema/conventions.js";
import type { ColumnType } from "../schema/schema.js";
import { booleanOf } from "../schema/spelling/booleans.js";
import { momentOf } from "../schema/spelling/dates.js";
import type { Spelling } from "../schema/text-reader.js";
import { DIGITS_OF_A_NUMBER } from "../values/decimal.js";
import { type Digits, EITHER, FIRST, MOST_KEYS, mergeDigits, SECOND, type Sightings, type Sort } from "./sightings.js";

export interface Inferred {
  readonly type: ColumnType;
  /** Why it is no more than text, if an option or a mended value would make it more. */
  readonly note?: string;
  /** The way of some files whose own values do not show it. `isUsual` says that the reader may presume it untold. */
  readonly setting?: { readonly option: string; readonly way: Way; readonly isUsual: boolean };
}

export interface Circumstances {
  readonly isJson: boolean;
  readonly spelling: Spelling;
  /** The decimal mark of a column that shows none, if the rest of the table leaves no doubt of it. */
  readonly usualMark: Way | undefined;
}

const TEXT: Inferred = { type: "string" };
const WIDEST = 38;
/** Spreadsheets drop the zeros at the end of an amount, so up to this many places need not be the same in all values. */
const PLACES_OF_MONEY = 4;
const MOST_FIXED_PLACES = 10;
const DIGITS_OF_A_DOUBLE = 17;
const SPARE_DIGITS = 2;

function numberType({ whole, leastPlaces, mostPlaces, significant, isFloating, exceeds64Bits }: Digits): ColumnType {
  if (mostPlaces === 0 && !isFloating && !exceeds64Bits) return "int64";
  const fitsDouble = whole <= DIGITS_OF_A_NUMBER && significant <= DIGITS_OF_A_DOUBLE;
  const isFixed = mostPlaces <= (leastPlaces === mostPlaces ? MOST_FIXED_PLACES : PLACES_OF_MONEY);
  if (fitsDouble && (isFloating || !isFixed)) return "double";
  const precision = [DIGITS_OF_A_NUMBER, WIDEST].find((digits) => whole + SPARE_DIGITS + mostPlaces <= digits);
  return precision && !isFloating ? `decimal(${precision},${mostPlaces})` : "string";
}

const waysIn = (shown: number, { ways }: Question) => ways.filter((_, at) => shown & (at === 0 ? FIRST : SECOND));
const shownIn = ({ ways }: Sightings) => [...ways.values()].reduce((all, shown) => all | shown, 0);

/** The marks that some of a table's columns of numbers show. */
export const marksIn = (columns: Iterable<Sightings>): Way[] =>
  waysIn(
    [...columns].reduce(
      (all, seen) => (seen.sorts.has("number") && !seen.sorts.has("text") ? all | shownIn(seen) : all),
      0,
    ),
    DECIMAL_MARK,
  );

const WAYS = { decimalMark: "a decimal point or a decimal comma", dateOrder: "the day first or the month first" };

/** `typeBy` is given the ways in which the values that fit both are to be read. */
function settled(
  seen: Sightings,
  question: Question,
  usual: Way | undefined,
  typeBy: (ways: Way[]) => ColumnType,
): Inferred {
  const { option } = question;
  const [files, meaning] = [[...seen.ways.values()], WAYS[option as keyof typeof WAYS]];
  if (files.some((shown) => waysIn(shown, question).length > 1))
    return { ...TEXT, note: `Its values do not agree on ${meaning}.` };
  const ways = waysIn(shownIn(seen), question);
  if (!files.includes(EITHER)) return { type: typeBy(ways) };
  const way = ways.length > 1 ? undefined : (ways[0] ?? usual);
  if (way) return { type: typeBy([way]), setting: { option, way, isUsual: way === usual } };
  const choice = question.ways.map((each) => `${option}: "${each}"`).join(" or ");
  return { ...TEXT, note: `${quote(seen.doubtful ?? "")} could have ${meaning}. Pass ${choice}.` };
}

function numbers(seen: Sightings, { usualMark, isJson }: Circumstances): Inferred {
  const { digits } = seen;
  // Nothing but words such as "Inf".
  if (digits.sure.whole + digits["."].whole === 0 && !isJson && !/\d/.test(seen.sorts.get("number") ?? "")) return TEXT;
  if (seen.words.size > 1) return { ...TEXT, note: `It has amounts in ${[...seen.words].map(quote).join(" and ")}.` };
  const typeBy = (ways: Way[]) =>
    numberType(ways.reduce((all, way) => mergeDigits(all, digits[way as "."]), { ...digits.sure }));
  const inferred = settled(seen, DECIMAL_MARK, usualMark, typeBy);
  return isJson && inferred.type === "string" ? { type: "json" } : inferred;
}

function dates(seen: Sightings): Inferred {
  const { timeDigits } = seen;
  const type = timeDigits < 0 ? "date" : timeDigits <= 6 ? "timestamp" : timeDigits <= 9 ? "timestamp(9)" : "string";
  return settled(seen, DATE_ORDER, undefined, () => type);
}

/** A column of nothing but "F" or "NO" is likelier to be of codes. */
function booleans({ words }: Sightings): Inferred {
  const isPlain = [...words].every((word) => /^(?:true|false)$/i.test(word));
  return isPlain || new Set([...words].map(booleanOf)).size > 1 ? { type: "boolean" } : TEXT;
}

function nested(seen: Sightings, circumstances: Circumstances): Inferred {
  // An option is given for a whole column, so one part of it cannot have its own.
  const typeOf = (part: Sightings | undefined) => {
    const inferred = part && infer(part, circumstances);
    return inferred?.setting ? "string" : (inferred?.type ?? "json");
  };
  if (seen.sorts.has("list")) return { type: [typeOf(seen.element)] };
  if (seen.fields.size === 0 || seen.fields.size > MOST_KEYS) return { type: "json" };
  return { type: Object.fromEntries(Array.from(seen.fields, ([name, field]) => [name, typeOf(field)])) };
}

export function infer(seen: Sightings, circumstances: Circumstances): Inferred {
  const { sorts } = seen;
  const areAll = (...allowed: Sort[]) => [...sorts.keys()].every((sort) => allowed.includes(sort));
  if (sorts.size === 0) return TEXT;
  if (areAll("number")) return numbers(seen, circumstances);
  if (areAll("boolean")) return booleans(seen);
  if (areAll("date", "blank") && sorts.has("date")) return dates(seen);
  if (areAll("list") || areAll("object")) return nested(seen, circumstances);
  const doubt = areAll("date", "doubt", "blank") ? sorts.get("doubt") : undefined;
  const misfit = doubt === undefined ? undefined : momentOf(doubt, circumstances.spelling);
  if (doubt && misfit && "reason" in misfit)
    return { ...TEXT, note: `${quote(doubt)} ${misfit.reason}. ${misfit.advice}` };
  if (circumstances.isJson) return areAll("text", "date", "doubt", "blank") ? TEXT : { type: "json" };
  const [stray, like] = [sorts.get("text"), sorts.has("date") ? "dates" : sorts.has("number") && "numbers"];
  // A row of totals or of units shows itself so.
  if (stray && like && /^\p{L}/u.test(stray)) return { ...TEXT, note: `It has ${like}, but also ${quote(stray)}.` };
  if (sorts.size !== 2 || !sorts.has("filler") || sorts.has("text")) return TEXT;
  const filler = sorts.get("filler") as string;
  return { ...TEXT, note: `If ${quote(filler)} stands for a missing value, pass --nulls ${shellWord(filler)}.` };
}
