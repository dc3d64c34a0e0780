// Whether a type holds a value, once there is no doubt what the value is.
import { DAY_MS, TimeZone } from "../values/calendar.js";
import { Decimal, DIGITS_OF_A_NUMBER, digitsOf, equalNumber, rescale, scaledOf } from "../values/decimal.js";
import { dateAt, LAST_MS, nanosOf } from "../values/timestamp.js";
import { MEND, Misfit } from "./misfit.js";
import type { Clock } from "./spelling/dates.js";
import { nameOf, rangeOf, type Scalar } from "./types.js";

export const isNumeric = ({ kind }: Scalar): boolean => ["int32", "int64", "float", "double", "decimal"].includes(kind);
export const isFloating = ({ kind }: Scalar): boolean => kind === "float" || kind === "double";
export const isTemporal = ({ kind }: Scalar): boolean => kind === "date" || kind === "timestamp";

/** How many digits may follow a number's point. */
export const placesOf = (type: Scalar): number =>
  type.kind === "decimal" ? type.scale : isFloating(type) ? Infinity : 0;

const outOfRange = (type: Scalar) => new Misfit(`is out of the range of ${nameOf(type)}`, MEND);
const tooFine = (type: Scalar) => new Misfit(`has more digits than ${nameOf(type)} keeps`, MEND);
export const LOST_DIGITS = new Misfit(
  "seems to have lost its last digits",
  'Save the file again with every digit, as a spreadsheet does for a column of text, or read the column as "double".',
);

/** A fraction is the nearest double, as everywhere. But no whole number may change, nor a digit that a float lacks be dropped. */
function floatOf(type: Scalar, numeral: string): number | Misfit {
  const double = Number(numeral);
  const nearest = type.kind === "float" ? Math.fround(double) : double;
  const digits = numeral.replace(/e.*|\D/gi, "").replace(/^0+/, "");
  if (!Number.isFinite(nearest) || (nearest === 0 && digits !== "")) return outOfRange(type);
  if (nearest !== double)
    return Number(nearest.toPrecision(Math.min(digits.replace(/0+$/, "").length, 17))) === double
      ? nearest
      : tooFine(type);
  if (Math.abs(double) <= Number.MAX_SAFE_INTEGER || !/^-?\d+$/.test(numeral)) return nearest;
  const isKept =
    equalNumber(BigInt(numeral)) !== undefined || new Decimal(double).digits === new Decimal(numeral).digits;
  return isKept ? nearest : tooFine(type);
}

const ranges = new WeakMap<Scalar, readonly [bigint, bigint]>();

/** Of an integer, or of a decimal without its point. */
function unscaledRangeOf(type: Scalar): readonly [least: bigint, greatest: bigint] {
  let range = ranges.get(type);
  if (!range) {
    const nines = type.kind === "decimal" ? 10n ** BigInt(type.precision) - 1n : undefined;
    range = nines === undefined ? rangeOf(type) : [-nines, nines];
    ranges.set(type, range);
  }
  return range;
}

/** `numeral` is spelt as JavaScript spells a finite number. */
export function numberOf(type: Scalar, numeral: string): number | bigint | Decimal | Misfit {
  if (isFloating(type)) return floatOf(type, numeral);
  const scale = placesOf(type);
  const unscaled = rescale(scaledOf(numeral)!, scale);
  if (unscaled === undefined)
    return new Misfit(scale === 0 ? "is not a whole number" : `has more than ${scale} decimal places`, MEND);
  const [least, greatest] = unscaledRangeOf(type);
  if (unscaled < least || unscaled > greatest) return outOfRange(type);
  if (type.kind !== "decimal") return type.kind === "int32" ? Number(unscaled) : unscaled;
  return type.precision <= DIGITS_OF_A_NUMBER ? Number(unscaled) / 10 ** scale : new Decimal(digitsOf(unscaled, scale));
}

const HAS_TIME = new Misfit("has a time of day", 'Read the column as "timestamp".');
const NAME_OFFSET = "Write its offset after it, as in +01:00.";

/** `day` is midnight in UTC. A date is the day that is written, in whatever zone. */
export function timeOf(type: Scalar, day: number, clock: Clock | undefined, timeZone?: string): Date | Misfit {
  const { milliseconds = 0, finer = "", offset } = clock ?? {};
  if (type.kind !== "timestamp") return milliseconds === 0 && finer === "" ? new Date(day) : HAS_TIME;
  if (3 + finer.length > type.digits) return tooFine(type);
  const local = day + milliseconds;
  const [instant, other] =
    offset === undefined && timeZone && !type.isZoneless
      ? TimeZone.named(timeZone).instantsAt(local)
      : [local - (offset ?? 0)];
  if (instant === undefined) return new Misfit(`is a time that the clocks of ${timeZone} skip`, NAME_OFFSET);
  if (other !== undefined) return new Misfit(`is a time that the clocks of ${timeZone} show twice`, NAME_OFFSET);
  return Math.abs(instant) <= LAST_MS ? dateAt(instant, Number(finer.padEnd(6, "0"))) : outOfRange(type);
}

/** A time of day, as a count of the type's unit since midnight. */
export function countOf(type: Scalar, { milliseconds, finer, offset = 0 }: Clock): unknown {
  if (offset !== 0) return new Misfit("has an offset, which a time cannot keep", MEND);
  const digits = Number(/\d/.exec(nameOf(type))?.[0] ?? 6);
  return 3 + finer.length > digits ? tooFine(type) : numberOf(type, milliseconds + finer.padEnd(digits - 3, "0"));
}

function numericValue(type: Scalar, value: number | bigint | Decimal): unknown {
  if (nameOf(type) === "string") return String(value);
  if (type.kind === "boolean") return ["0", "1"].includes(String(value)) ? Number(value) === 1 : undefined;
  if (!isNumeric(type)) return undefined;
  if (typeof value !== "number") return numberOf(type, String(value));
  if (type.kind === "double" || (type.kind === "float" && !Number.isFinite(value))) return value;
  if (nameOf(type) === "int32" && (value | 0) === value) return value | 0;
  if (!Number.isFinite(value)) return undefined;
  return isFloating(type) || Math.abs(value) <= Number.MAX_SAFE_INTEGER ? numberOf(type, String(value)) : LOST_DIGITS;
}

function dateValue(type: Scalar, date: Date): unknown {
  if (type.kind === "timestamp") return nanosOf(date) % 10 ** (9 - type.digits) === 0 ? date : tooFine(type);
  if (type.kind === "date") return date.getTime() % DAY_MS === 0 && nanosOf(date) === 0 ? date : HAS_TIME;
  return undefined;
}

function intervalOf(value: unknown): object | undefined {
  const { months, days, milliseconds, ...rest } = Object(value);
  const isWhole = [months, days, milliseconds].every((count) => typeof count === "number" && count >>> 0 === count);
  return isWhole && Object.keys(rest).length === 0 ? { months, days, milliseconds } : undefined;
}

/** For a value of JSON or Parquet, other than a string or null. */
export function scalarOf(type: Scalar, value: unknown): unknown {
  let fitted: unknown;
  if (type.kind === "json") fitted = type.refined === "interval" ? intervalOf(value) : value;
  else if (typeof value === "boolean") fitted = type.kind === "boolean" ? value : undefined;
  else if (typeof value !== "object" || value instanceof Decimal) fitted = numericValue(type, value as number);
  else if (value instanceof Date) fitted = dateValue(type, value);
  else if (value instanceof Uint8Array && type.kind === "bytes") fitted = value;
  return fitted ?? new Misfit(`is not of the type ${nameOf(type)}`, MEND);
}
