// Sums without drift. A number of up to 15 digits counts as the decimal that it prints, and is added as integers, so
// their total is exact in any order and is rounded once. Only what any other number has beyond that is added as a float.
import { Decimal } from "@heddle/storage";
import {
  arrayOf,
  digitsOf,
  isDecimal,
  rescale,
  type Scaled,
  scaledOf,
  type Vector,
  valuesAt,
} from "@heddle/storage/internal";
import { addEach, countRows } from "./counts.js";
import { type Accumulator, type Named, notANumber, type Result } from "./measure.js";
import { Cells, elementsOf, NULLS, nullable, present, type Rows, realVector, statesIn } from "./vectors.js";

/** Adding this and taking it away again rounds to an integer, without a branch. */
const ROUNDER = 1.5 * 2 ** 52;
/** Two integers up to this add exactly. */
const MOST = 2 ** 52;
/** Below it, a number's millionths are an integer of 15 digits. */
const SMALL = 2 ** 29;

/** Two decimals of 15 digits are further apart than this share of their size. */
const NEAR = 7e-16;

const powerOfTen = (exponent: number) => Number(`1e${exponent}`);

/** What makes an integer of any 15 digits of a number that has this whole part. */
const powerFor = (whole: number) => powerOfTen(Math.max(0, whole < 1 ? 15 : 15 - String(whole).length));

/** The same, by the leading zeros of a small number's whole part. */
const POWERS = Float64Array.from({ length: 33 }, (_, zeros) => powerFor(zeros < 32 ? 2 ** (31 - zeros) : 0));

function plus(a: Scaled, b: Scaled): Scaled {
  const scale = Math.max(a.scale, b.scale);
  return { unscaled: rescale(a, scale)! + rescale(b, scale)!, scale };
}

/** What is left of `millionths` after `quotient` millions, exactly: each half of it has few enough bits to multiply. */
function remainderOf(millionths: number, quotient: number): number {
  const spread = quotient * (2 ** 27 + 1);
  const high = spread - (spread - quotient);
  return millionths - high * 1e6 - (quotient - high) * 1e6;
}

/**
 * Adds the usual values: those of up to six places, or a rounding or two away from one, as a price times a rate is.
 * Returns the first of any other kind.
 */
function addMillionths(
  values: Float64Array,
  rows: Int32Array,
  groups: Int32Array,
  from: number,
  micros: Float64Array,
  rest: Float64Array,
): number {
  // A bundler makes variables of a module's constants, which V8 would load and check for every row.
  const rounder = +ROUNDER;
  const small = +SMALL;
  const near = +NEAR;
  const most = +MOST;
  for (let i = from; i < rows.length; i++) {
    const value = values[rows[i]!]!;
    const group = groups[i]!;
    const size = Math.abs(value);
    const millionths = value * 1e6 + rounder - rounder;
    const off = value - millionths / 1e6;
    const total = micros[group]! + millionths;
    if (!(size < small && Math.abs(off) <= near * size && Math.abs(total) <= most)) return i;
    micros[group] = total;
    rest[group]! += off;
  }
  return rows.length;
}

export class Sums implements Accumulator {
  /** How many values were bigints, and how many were not. */
  readonly #bigints = new Cells();
  readonly #others = new Cells();
  /** A total is the sum of these integers in their units, `rest`, and what is `large`. */
  readonly #wholes = new Cells();
  readonly #micros = new Cells();
  readonly #femtos = new Cells();
  readonly #rest = new Cells();
  readonly #large = new Map<number, Scaled>();
  readonly #cells = [this.#bigints, this.#others, this.#wholes, this.#micros, this.#femtos, this.#rest];

  constructor(private readonly measure: Named) {}

  get byteLength(): number {
    return this.#cells.reduce((bytes, cells) => bytes + cells.byteLength, 100 * this.#large.size);
  }

  add(values: Vector, all: Int32Array, count: number): void {
    for (const cells of this.#cells) cells.withRoom(count);
    const { source, rows, groups } = present(values, all);
    if (source.kind === "number") {
      countRows(groups, this.#others.values, count);
      this.#addNumbers(source.values, rows, groups);
    } else if (source.kind === "bigint") {
      countRows(groups, this.#bigints.values, count);
      this.#addIntegers({ source: source.values, rows, groups }, this.#wholes.values, 0);
    } else for (const [at, value] of valuesAt(source, rows).entries()) this.#addReal(groups[at]!, value);
  }

  merge(states: Vector, groups: Int32Array, count: number): void {
    for (const cells of this.#cells) cells.withRoom(count);
    const columns = elementsOf(states, groups.length, this.#cells.length + 1);
    const scales = new Map([this.#wholes, this.#micros, this.#femtos].map((cells, at) => [cells, [0, 6, 15][at]!]));
    for (const [at, cells] of this.#cells.entries()) {
      const [rows, scale] = [statesIn(columns[at]!, groups), scales.get(cells)];
      if (scale === undefined) addEach(rows, cells.values);
      else this.#addIntegers(rows, cells.values, scale);
    }
    const large = present(columns.at(-1)!, groups);
    for (const [at, digits] of valuesAt(large.source, large.rows).entries())
      this.#addLarge(large.groups[at]!, scaledOf(digits as string)!);
  }

  states(count: number): Vector {
    const digitsAt = (_: unknown, group: number) => {
      const large = this.#large.get(group);
      return large ? digitsOf(large.unscaled, large.scale) : null;
    };
    const large = this.#large.size > 0 ? realVector(Array.from({ length: count }, digitsAt)) : NULLS;
    return arrayOf(...this.#cells.map((cells) => cells.sparse(count)), large);
  }

  /** The sum of bigints alone is a bigint, and that of no values is null. */
  results(count: number, { kind }: Result): Vector {
    for (const cells of this.#cells) cells.withRoom(count);
    const [bigints, others, isMean] = [this.#bigints.values, this.#others.values, kind === "mean"];
    const has = (group: number) => bigints[group]! + others[group]! > 0;
    const values = new Float64Array(count);
    let [hasBigints, hasOthers] = [false, false];
    for (let group = 0; group < count; group++) {
      values[group] = this.#nearest(group) / (isMean ? bigints[group]! + others[group]! : 1);
      hasBigints ||= bigints[group]! > 0;
      hasOthers ||= others[group]! > 0;
    }
    if (isMean || !hasBigints) return nullable({ kind: "number", values }, count, has);
    if (!hasOthers && this.#large.size === 0) return nullable({ kind: "bigint", values }, count, has);
    const resultAt = (total: number, group: number) =>
      !has(group) ? null : others[group]! > 0 ? total : rescale(this.#exact(group), 0);
    return { kind: "values", values: Array.from(values, resultAt), isPlain: true };
  }

  clear(): void {
    for (const cells of this.#cells) cells.clear();
    this.#large.clear();
  }

  #addNumbers(values: Float64Array, rows: Int32Array, groups: Int32Array): void {
    const [micros, rest] = [this.#micros.values, this.#rest.values];
    for (let i = 0; ; i++) {
      i = addMillionths(values, rows, groups, i, micros, rest);
      if (i === rows.length) return;
      const value = values[rows[i]!]!;
      if (Math.abs(value) < SMALL) this.#addFine(groups[i]!, value);
      else this.#addGreat(groups[i]!, value);
    }
  }

  #addFine(group: number, value: number): void {
    const power = POWERS[Math.clz32(Math.abs(value))]!;
    const millionths = value * 1e6 + ROUNDER - ROUNDER;
    const digits = value * power + ROUNDER - ROUNDER;
    this.#addInteger(group, this.#micros.values, 6, millionths);
    this.#addInteger(group, this.#femtos.values, 15, (digits - millionths * (power / 1e6)) * (1e15 / power));
    this.#rest.values[group]! += value - digits / power;
  }

  #addGreat(group: number, value: number): void {
    const whole = Math.trunc(value);
    if (!Number.isFinite(value)) this.#rest.values[group]! += value;
    else this.#addInteger(group, this.#wholes.values, 0, whole);
    if (!Number.isFinite(value) || whole === value) return;
    const power = powerFor(Math.abs(whole));
    const digits = Math.round(value * power);
    this.#addInteger(group, this.#micros.values, 6, (digits - whole * power) * (1e6 / power));
    this.#rest.values[group]! += value - digits / power;
  }

  #addIntegers({ source, rows, groups }: Rows<Float64Array>, totals: Float64Array, scale: number): void {
    for (let i = 0; i < rows.length; i++) this.#addInteger(groups[i]!, totals, scale, source[rows[i]!]!);
  }

  #addInteger(group: number, totals: Float64Array, scale: number, integer: number): void {
    const total = totals[group]! + integer;
    if (Math.abs(total) <= MOST) totals[group] = total;
    else {
      this.#addLarge(group, { unscaled: BigInt(totals[group]!) + BigInt(integer), scale });
      totals[group] = 0;
    }
  }

  #addReal(group: number, value: unknown): void {
    (typeof value === "bigint" ? this.#bigints : this.#others).values[group]!++;
    if (typeof value === "bigint") this.#addLarge(group, { unscaled: value, scale: 0 });
    else if (typeof value === "number")
      this.#addNumbers(Float64Array.of(value), Int32Array.of(0), Int32Array.of(group));
    else {
      const digits = value instanceof Decimal ? value.digits : isDecimal(value) && (value as number).toFixed();
      const scaled = digits && scaledOf(digits);
      if (!scaled) throw notANumber(this.measure, value);
      this.#addLarge(group, scaled);
    }
  }

  #addLarge(group: number, value: Scaled): void {
    const total = this.#large.get(group);
    this.#large.set(group, total ? plus(total, value) : value);
  }

  #exact(group: number): Scaled {
    return [
      { unscaled: BigInt(this.#wholes.values[group]!), scale: 0 },
      { unscaled: BigInt(this.#micros.values[group]!), scale: 6 },
      { unscaled: BigInt(this.#femtos.values[group]!), scale: 15 },
      scaledOf(String(this.#rest.values[group]))!,
    ].reduce(plus, this.#large.get(group) ?? { unscaled: 0n, scale: 0 });
  }

  #nearest(group: number): number {
    const whole = this.#wholes.values[group]!;
    const millionths = this.#micros.values[group]!;
    const fine = this.#femtos.values[group]! / 1e15;
    const rest = this.#rest.values[group]!;
    if (!Number.isFinite(rest)) return rest;
    if ((whole === 0 || millionths === 0) && !this.#large.has(group)) {
      const high = whole + millionths / 1e6;
      if (fine === 0 && rest === 0) return high;
      const lost = whole === 0 ? remainderOf(millionths, high) / 1e6 : 0;
      const low = lost + fine + rest;
      // Floats will do wherever their own error could not change the rounding.
      const doubt = 2 ** -50 * (Math.abs(lost) + Math.abs(fine) + Math.abs(rest));
      if (high + (low + doubt) === high + (low - doubt)) return high + low;
    }
    const { unscaled, scale } = this.#exact(group);
    return Number(digitsOf(unscaled, scale));
  }
}
