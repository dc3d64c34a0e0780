import { inspect } from "node:util";
import { invalid } from "@heddle/base";

/** A number tells apart all decimals of this many digits, and prints each as it was. */
export const DIGITS_OF_A_NUMBER = 15;

const WRITTEN = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,4}))?$/i;
const PLAIN = /^(?:-(?=.*[1-9]))?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** The value `unscaled / 10^scale`. */
export interface Scaled {
  readonly unscaled: bigint;
  readonly scale: number;
}

/** Reads digits with any point and exponent. The scale is never negative. */
export function scaledOf(text: string): Scaled | undefined {
  const [, sign, whole, fraction = "", exponent = 0] = WRITTEN.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const scale = fraction.length - Number(exponent);
  return { unscaled: BigInt(sign + whole + fraction + "0".repeat(Math.max(-scale, 0))), scale: Math.max(scale, 0) };
}

/** The unscaled value at another scale, or undefined if that would round it. */
export function rescale({ unscaled, scale }: Scaled, wanted: number): bigint | undefined {
  if (wanted === scale) return unscaled;
  const power = 10n ** BigInt(Math.abs(wanted - scale));
  return wanted > scale ? unscaled * power : unscaled % power === 0n ? unscaled / power : undefined;
}

export function digitsOf(unscaled: number | bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0 ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** An exact decimal. As a key it is ordered by value, as text it is its digits, and in arithmetic the nearest number. */
export class Decimal {
  /** Without an exponent, and with every zero of its scale: `"12.30"`. */
  readonly digits: string;

  constructor(value: string | number | bigint) {
    this.digits = String(value);
    if (PLAIN.test(this.digits)) return;
    const scaled = scaledOf(this.digits);
    if (!scaled) throw invalid(`A Decimal needs digits such as "12.30", not ${inspect(value)}.`);
    this.digits = digitsOf(scaled.unscaled, scaled.scale);
  }

  valueOf(): number {
    return Number(this.digits);
  }

  toString(): string {
    return this.digits;
  }

  /** A string, since most readers of JSON would round a number. */
  toJSON(): string {
    return this.digits;
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Decimal";
  }

  /** @internal */
  [inspect.custom](): string {
    return this.digits;
  }
}

/** A `Decimal`, or one of decimal.js, big.js or bignumber.js, which all have a sign `s` and an exponent `e`. */
export const isDecimal = (value: unknown): boolean =>
  value instanceof Decimal ||
  (typeof value === "object" && value !== null && "toFixed" in value && "s" in value && "e" in value);

/**
 * How a value compares with `nearest`, the number that it rounds to. A whole number stands for its exact value, and a
 * fraction for the digits that it prints, so that 12.3 from a narrow column equals 12.30 from a wide one.
 */
export function compareWithNearest(value: bigint | Decimal, nearest: number): number {
  if (typeof value === "bigint") return value < nearest ? -1 : value > nearest ? 1 : 0;
  if (!Number.isFinite(nearest)) return -Math.sign(nearest);
  const exact = scaledOf(value.digits) as Scaled;
  const rounded = scaledOf(String(Number.isInteger(nearest) ? BigInt(nearest) : nearest)) as Scaled;
  const scale = Math.max(exact.scale, rounded.scale);
  return Math.sign(Number((rescale(exact, scale) as bigint) - (rescale(rounded, scale) as bigint)));
}

/** The number that equals a value, if there is one. */
export function equalNumber(value: bigint | Decimal): number | undefined {
  const nearest = Number(value);
  return compareWithNearest(value, nearest) === 0 ? nearest : undefined;
}

/** For a value without a declared width: a number, if that prints the same digits. */
export function narrowed(value: Decimal): number | Decimal {
  const number = equalNumber(value);
  return number !== undefined && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : value;
}
