import { allRows, type Numbers, type Vector, valuesAt } from "@heddle/storage/internal";
import { compareKeys } from "../records/keys/order.js";
import type { Accumulator } from "./measure.js";
import { Cells, isNumbers, NULLS, nullable, present, type Rows, realVector, weightOf } from "./vectors.js";

/** As for keys, NaN is the last number. */
function keepBest({ source, rows, groups }: Rows<Float64Array>, sign: number, best: Float64Array, seen: Float64Array) {
  for (let i = 0; i < rows.length; i++) {
    const value = source[rows[i]!]!;
    const group = groups[i]!;
    const old = best[group]!;
    if (seen[group] === 0 || sign * value > sign * old || Number.isNaN(sign > 0 ? value : old)) {
      best[group] = value;
      seen[group] = 1;
    }
  }
}

/** The greatest value in the order of keys, or with a `sign` of -1 the least. A state is that value, or null. */
export class Extremes implements Accumulator {
  /** They are held as numbers for as long as they are all of this kind, and then as real values. */
  #kind: Numbers["kind"] | undefined;
  readonly #best = new Cells();
  readonly #seen = new Cells();
  #real: unknown[] | undefined;

  constructor(private readonly sign: number) {}

  get byteLength(): number {
    return this.#real ? weightOf(this.#real) : 2 * this.#best.byteLength;
  }

  add(values: Vector, all: Int32Array, count: number): void {
    const { source, rows, groups } = present(values, all);
    if (rows.length === 0) return;
    if (!this.#real && isNumbers(source) && (this.#kind ?? source.kind) === source.kind) {
      this.#kind = source.kind;
      keepBest(
        { source: source.values, rows, groups },
        this.sign,
        this.#best.withRoom(count),
        this.#seen.withRoom(count),
      );
      return;
    }
    this.#real ??= valuesAt(this.states(count), allRows(count));
    const [best, given] = [this.#filled(this.#real, count), valuesAt(source, rows)];
    for (let i = 0; i < given.length; i++) {
      const old = best[groups[i]!];
      // The first is compared with itself, so that what has no order is refused.
      if (this.sign * compareKeys(given[i], old ?? given[i]) > 0 || old === null) best[groups[i]!] = given[i];
    }
  }

  merge(states: Vector, groups: Int32Array, count: number): void {
    this.add(states, groups, count);
  }

  states(count: number): Vector {
    if (this.#real) return realVector(this.#filled(this.#real, count));
    const [kind, seen] = [this.#kind, this.#seen.withRoom(count)];
    return kind ? nullable({ kind, values: this.#best.withRoom(count) }, count, (group) => seen[group] === 1) : NULLS;
  }

  results(count: number): Vector {
    return this.states(count);
  }

  clear(): void {
    this.#kind = this.#real = undefined;
    this.#best.clear();
    this.#seen.clear();
  }

  #filled(real: unknown[], count: number): unknown[] {
    while (real.length < count) real.push(null);
    return real;
  }
}
