// A `numeric` is its count of digits in base 10,000, the power of the first, its sign, its scale, and those digits.
// The server drops any zeros at either end.
import { DIGITS_OF_A_NUMBER, isDecimal, rescale, type Scaled, scaledOf } from "../../../values/decimal.js";
import { digitsOfNumeric, SIGNS, type WireType } from "../client/column-type.js";
import type { CopyBuffer } from "./copy-buffer.js";

const BASE = 10_000;
/** What the server can store, before the point and after it. */
const MOST_WHOLE_DIGITS = 131_072;
const MOST_SCALE = 16_383;
const NOT_FINITE = new Map<unknown, number>([
  ["NaN", SIGNS.nan],
  ["Infinity", SIGNS.infinity],
  ["-Infinity", SIGNS.minusInfinity],
]);

/** Gives where the digits go. */
function begin(out: CopyBuffer, whole: number, fraction: number, sign: number, scale: number): number {
  const at = out.field(8 + 2 * (whole + fraction));
  const { view } = out;
  view.setUint16(at, whole + fraction);
  view.setInt16(at + 2, whole - 1);
  view.setUint16(at + 4, sign);
  view.setUint16(at + 6, scale);
  return at + 8;
}

function putScaled(out: CopyBuffer, { unscaled, scale }: Scaled): boolean {
  const digits = String(unscaled < 0n ? -unscaled : unscaled);
  if (scale > MOST_SCALE || digits.length - scale > MOST_WHOLE_DIGITS) return false;
  const [whole, fraction] = [Math.ceil(Math.max(digits.length - scale, 0) / 4), Math.ceil(scale / 4)];
  const padded = (digits + "0".repeat(4 * fraction - scale)).padStart(4 * (whole + fraction), "0");
  const at = begin(out, whole, fraction, unscaled < 0n ? SIGNS.minus : SIGNS.plus, scale);
  for (let index = 0; index < whole + fraction; index++)
    out.view.setUint16(at + 2 * index, Number(padded.slice(4 * index, 4 * index + 4)));
  return true;
}

/** Writes `count` digits of a safe integer. */
function putDigits({ view }: CopyBuffer, at: number, count: number, whole: number): void {
  for (let index = count - 1, left = whole; index >= 0; index--) {
    const above = Math.floor(left / BASE);
    view.setUint16(at + 2 * index, left - above * BASE);
    left = above;
  }
}

/** For a number that has few digits at this scale, which then are those that it prints. */
function narrow(precision: number, scale: number): (out: CopyBuffer, number: number) => boolean {
  if (scale < 0 || scale > 12) return () => false;
  const [limit, power, fraction] = [10 ** Math.min(precision, DIGITS_OF_A_NUMBER), 10 ** scale, Math.ceil(scale / 4)];
  const padding = 10 ** (4 * fraction - scale);
  return (out, number) => {
    const unscaled = Math.round(Math.abs(number) * power);
    if (!(unscaled < limit) || unscaled / power !== Math.abs(number)) return false;
    const before = Math.floor(unscaled / power);
    const whole = before < BASE ? 1 : before < BASE * BASE ? 2 : 4;
    const at = begin(out, whole, fraction, number < 0 ? SIGNS.minus : SIGNS.plus, scale);
    putDigits(out, at, whole, before);
    putDigits(out, at + 2 * whole, fraction, (unscaled - before * power) * padding);
    return true;
  };
}

export function numericWriter(type: WireType) {
  const limits = digitsOfNumeric(type);
  const quick = narrow(limits?.precision ?? Infinity, limits?.scale ?? 0);
  const limit = 10n ** BigInt(limits?.precision ?? 0);
  function value(out: CopyBuffer, given: unknown): boolean {
    if (typeof given === "number" && quick(out, given)) return true;
    if (!["number", "bigint", "string"].includes(typeof given) && !isDecimal(given)) return false;
    const sign = NOT_FINITE.get(String(given));
    if (sign !== undefined) return (!limits || sign === SIGNS.nan) && begin(out, 0, 0, sign, 0) > 0;
    const scaled = scaledOf(String(given));
    if (!scaled) return false;
    const unscaled = limits ? rescale(scaled, limits.scale) : 0n;
    return unscaled !== undefined && unscaled < limit && unscaled > -limit && putScaled(out, scaled);
  }
  return { value, takes: { number: quick, bigint: quick } };
}
