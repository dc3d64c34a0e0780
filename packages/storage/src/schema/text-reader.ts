import { parseEveryDigit } from "../values/json.js";
import {
  against,
  type Convention,
  DATE_ORDER,
  DECIMAL_MARK,
  inDoubt,
  type Question,
  type Readings,
  testimonyOf,
  type Way,
} from "./conventions.js";
import { MEND, Misfit, unlike } from "./misfit.js";
import {
  countOf,
  isFloating,
  isNumeric,
  isTemporal,
  LOST_DIGITS,
  numberOf,
  placesOf,
  scalarOf,
  timeOf,
} from "./scalars.js";
import { booleanOf } from "./spelling/booleans.js";
import { clockIn, type DateHints, momentOf } from "./spelling/dates.js";
import { currencyOf, type DecimalMark, isAbridged, nonFiniteOf, numeralsOf } from "./spelling/numbers.js";
import { nameOf, type Scalar } from "./types.js";

/** What the user has said of how one column is written. */
export interface Spelling extends DateHints {
  readonly decimalMark?: DecimalMark;
  readonly timeZone?: string;
  readonly nulls?: readonly string[];
}

/** What a column's whole file shows of how it is written. */
export interface Habits {
  convention?: Convention;
  /** The first that an amount names. */
  currency?: string;
}

/** Thrown for a value that cannot be read until its reader has been told one of its column's habits. */
export class Unsettled {
  constructor(
    readonly reader: TextReader,
    readonly habit: keyof Habits,
  ) {}
}

const NOTHING = /^(?:null|\\N|)$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const PERCENT = new Misfit(
  "could be a fraction or a number of percent",
  'Read the column as "string", and convert it.',
);
const SERIAL = new Misfit(
  "is a number, and not a date",
  'If it counts days or seconds, as in a spreadsheet, save the column as dates, or read it as "double" and convert it.',
);
const NO_SUCH_DAY = new Misfit("is not a day of the calendar", MEND);

/** Whether a text stands for no value, in a column of anything but strings. */
export const isNothing = (trimmed: string, { nulls }: Spelling): boolean =>
  NOTHING.test(trimmed) || nulls?.includes(trimmed) === true;

export function jsonOf(text: string): unknown {
  try {
    return parseEveryDigit(text);
  } catch {
    return unlike("JSON");
  }
}

/** Reads the texts of one column of one file. */
export class TextReader implements Habits {
  /** Undefined for a type that is written in only one way. */
  readonly question: Question | undefined;
  convention: Convention | undefined;
  currency: string | undefined;

  /** One that reads `fromTop` is given every text of its column, so the first that shows a way can settle it. */
  constructor(
    readonly type: Scalar,
    readonly spelling: Spelling = {},
    private readonly fromTop = true,
  ) {
    this.question = isNumeric(type) ? DECIMAL_MARK : isTemporal(type) ? DATE_ORDER : undefined;
    const way = isNumeric(type) ? spelling.decimalMark : spelling.dateOrder;
    this.convention = way && { by: "option", way };
  }

  /** A value, null or a `Misfit`. It may throw `Unsettled`. */
  read(text: string): unknown {
    const { type, spelling } = this;
    if (nameOf(type) === "string") return !type.required && spelling.nulls?.includes(text) ? null : text;
    const trimmed = text.trim();
    if (type.kind === "bytes" && type.required && trimmed === "") return new Uint8Array();
    if (isNothing(trimmed, spelling)) return null;
    if (this.question) return this.question === DECIMAL_MARK ? this.#number(trimmed) : this.#time(trimmed);
    if (type.kind === "boolean") return booleanOf(trimmed) ?? unlike("true or false");
    if (type.kind === "string") return UUID.test(trimmed) ? trimmed.toLowerCase() : unlike("a UUID");
    if (type.kind === "json") {
      const value = jsonOf(trimmed);
      return value instanceof Misfit ? value : scalarOf(type, value);
    }
    return trimmed.length % 4 === 0 && BASE64.test(trimmed)
      ? new Uint8Array(Buffer.from(trimmed, "base64"))
      : unlike("base64");
  }

  /** What a text shows of its column's way. */
  testimonyOf(text: string): Way | "both" | undefined {
    const trimmed = text.trim();
    if (!this.question || isNothing(trimmed, this.spelling)) return undefined;
    if (this.question === DECIMAL_MARK) return testimonyOf(DECIMAL_MARK, numeralsOf(trimmed));
    const moment = momentOf(trimmed, this.spelling);
    return moment && "days" in moment ? testimonyOf(DATE_ORDER, moment.days) : undefined;
  }

  /**
   * The way that the type suggests for a text that fits both. In 1.234 the mark is likely a decimal one if the type has
   * room for three places, and otherwise stands between thousands.
   */
  likelyWayOf(text: string): Way | undefined {
    if (this.question !== DECIMAL_MARK) return undefined;
    return numeralsOf(text)["."]?.includes(".") === placesOf(this.type) >= 3 ? "." : ",";
  }

  #number(text: string): unknown {
    const { type } = this;
    const clock = nameOf(type).startsWith("time") ? clockIn(text) : undefined;
    if (clock) return countOf(type, clock);
    const numeral = this.#choose(text, numeralsOf(text));
    if (numeral instanceof Misfit) return numeral;
    if (numeral !== undefined)
      return this.#foreign(text) ?? (!isFloating(type) && isAbridged(numeral) ? LOST_DIGITS : numberOf(type, numeral));
    return (isFloating(type) ? nonFiniteOf(text) : undefined) ?? (/\d\s?%$/.test(text) ? PERCENT : unlike("a number"));
  }

  /** Amounts in two currencies would be added up as if in one. */
  #foreign(text: string): Misfit | undefined {
    const currency = currencyOf(text);
    if (currency === undefined) return undefined;
    if (this.fromTop) this.currency ??= currency;
    if (this.currency === undefined) throw new Unsettled(this, "currency");
    if (currency === this.currency) return undefined;
    const reason = `is in ${currency}, though an amount above it is in ${this.currency}`;
    return new Misfit(reason, 'Read the column as "string", and convert it.', true);
  }

  #time(text: string): unknown {
    const moment = momentOf(text, this.spelling);
    if (!moment) return /^\d+(?:[.,]\d+)?$/.test(text) ? SERIAL : unlike("a date");
    if (moment instanceof Misfit) return moment;
    const day = this.#choose(text, moment.days) ?? NO_SUCH_DAY;
    return day instanceof Misfit ? day : timeOf(this.type, day, moment.clock, this.spelling.timeZone);
  }

  #choose<T>(text: string, readings: Readings<T>): T | Misfit | undefined {
    const question = this.question!;
    const shown = testimonyOf(question, readings);
    if (!shown) return readings[this.convention?.way ?? question.ways[0]];
    if (shown !== "both" && this.fromTop) this.convention ??= { by: "evidence", way: shown, witness: text };
    const { convention } = this;
    if (!convention) throw new Unsettled(this, "convention");
    if (convention.by === "nothing") return inDoubt(question);
    if (shown === "both" && convention.by === "presumption" && this.likelyWayOf(text) !== convention.way)
      return inDoubt(question);
    return readings[convention.way] ?? against(question, convention, shown as Way);
  }
}

/**
 * Reads some texts as a whole column of a file: each gives a value, null or a `Misfit`. `usual` is the decimal mark to
 * presume where they show none, as a point is in a file that commas separate.
 */
export function readTexts(type: Scalar, texts: readonly string[], spelling?: Spelling, usual?: DecimalMark): unknown[] {
  const reader = new TextReader(type, spelling);
  for (const witness of reader.convention ? [] : texts) {
    const way = reader.testimonyOf(witness);
    if (!way || way === "both") continue;
    reader.convention = { by: "evidence", way, witness };
    break;
  }
  reader.convention ??= usual && isNumeric(type) ? { by: "presumption", way: usual } : { by: "nothing" };
  return texts.map((text) => reader.read(text));
}
