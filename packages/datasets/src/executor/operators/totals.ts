import { allRows, isFields, type Numbers, type Values, type Vector, valuesAt } from "@heddle/storage/internal";
import type { Fold } from "../../compiler/fold.js";
import { allocate, type Layout } from "../../compiler/layout.js";
import type { Input } from "../../compiler/loop.js";
import { isPlainDate } from "../../compiler/value.js";
import { Gauge } from "../../records/gauge.js";
import { settled } from "../../records/thenables.js";

/** The functions that make totals, as they are written and as they can be compiled. */
export interface Reduction {
  create(value: unknown): unknown;
  add(total: unknown, value: unknown): unknown;
  /** They cannot tell an object from a copy of it, since they change nothing. */
  readonly isHarmless: boolean;
  foldFor(input: Input, before: Layout | undefined): Fold | undefined;
}

/** A total for each of some groups, which are numbered in the order that they begin. */
export interface Tally {
  readonly count: number;
  readonly byteLength: number;
  /** Valid until the next change. */
  readonly vector: Vector;
  clear(): void;
  /** False if copies of these values will not do. */
  takes(input: Input): boolean;
  /** Adds each row to its group. There are then `count` groups. */
  add(input: Input, groups: Int32Array, count: number): void;
  /** Adds a real value to the first group. */
  addOne(value: unknown): void;
}

/** Hears that a reducer threw when given `value`, which came after `ordinal` others. Returns what to throw. */
export type Failed = (thrown: unknown, value: unknown, ordinal: number) => unknown;

/** What a real value in a compiled total is taken to weigh. */
const REAL_BYTES = 56;
const FIRST_GROUP = new Int32Array(1);

function totalAt(vector: Vector, row: number): unknown {
  return vector.kind === "number" ? vector.values[row] : valuesAt(vector, Int32Array.of(row))[0];
}

/** Writes a total, and returns whether it fitted. If not, the row is spoilt. */
function put(vector: Vector, row: number, total: unknown, isPlain: boolean): boolean {
  if (vector.kind === "constant") return total === vector.value;
  if (isFields(vector)) {
    const isSame =
      Object(total) === total && Object.getPrototypeOf(total) === (vector.kind === "array" ? Array : Object).prototype;
    const fields = isSame ? Object.entries(total as object) : undefined;
    if (fields?.length !== vector.names.length || (Array.isArray(total) && total.length !== fields.length))
      return false;
    return fields.every(
      ([name, field], at) => name === vector.names[at] && put(vector.fields[at]!, row, field, isPlain),
    );
  }
  if (vector.kind === "values") {
    (vector.values as unknown[])[row] = total;
    return isPlain || Object(total) !== total;
  }
  if (vector.kind === "date" ? !isPlainDate(total) : typeof total !== vector.kind) return false;
  (vector as Numbers).values[row] = Number(total);
  return vector.kind !== "bigint" || Number.isSafeInteger(Number(total));
}

function copy(from: Vector, to: Vector, rows: number): void {
  if (isFields(from) && isFields(to))
    for (const [at, field] of from.fields.entries()) copy(field, to.fields[at]!, rows);
  else if (from.kind === "values")
    for (let row = 0; row < rows; row++) ((to as Values).values as unknown[])[row] = from.values[row];
  else if (from.kind !== "constant") (to as Numbers).values.set((from as Numbers).values.subarray(0, rows));
}

const widthOf = (layout: Layout): number =>
  "fields" in layout
    ? layout.fields.reduce((bytes, field) => bytes + widthOf(field), 0)
    : layout.kind === "any"
      ? REAL_BYTES
      : 8;

/** Totals in typed arrays for as long as they fit a compiled reducer's, and then real. */
export class Totals implements Tally {
  count = 0;
  #typed: { readonly layout: Layout; readonly vector: Vector; readonly capacity: number } | undefined;
  #real: unknown[] | undefined;
  #weight = 0;
  readonly #gauge = new Gauge();

  /** How many values it has been given, before those that it is adding. */
  #taken = 0;

  constructor(
    private readonly reduction: Reduction,
    private readonly failed: Failed = (thrown) => thrown,
  ) {}

  get byteLength(): number {
    return this.#real || !this.#typed ? this.#weight : this.count * widthOf(this.#typed.layout);
  }

  get vector(): Vector {
    return this.#real || !this.#typed
      ? { kind: "values", values: this.#real ?? [], isPlain: false }
      : this.#typed.vector;
  }

  clear(): void {
    this.count = this.#weight = 0;
    this.#real = undefined;
    if (this.#typed && JSON.stringify(this.#typed.layout).includes('"kind":"any"')) this.#typed = undefined;
  }

  takes(input: Input): boolean {
    return !input.isShared || this.reduction.isHarmless || this.#foldFor(input) !== undefined;
  }

  add(input: Input, groups: Int32Array, count: number): void {
    const fold = this.#foldFor(input);
    const totals = fold && this.#withRoom(fold.layout, count).vector;
    const stop = totals ? fold.run(input.vector, groups, totals, this.count) : 0;
    if (totals && stop === groups.length) this.count = count;
    else {
      for (let row = 0; row < stop; row++) this.count = Math.max(this.count, groups[row]! + 1);
      const rest = valuesAt(input.vector, allRows(groups.length).subarray(stop));
      this.#addAsWritten(rest, groups, stop, count, fold !== undefined);
    }
    this.#taken += groups.length;
  }

  addOne(value: unknown): void {
    const [totals, { add }] = [this.#real, this.reduction];
    if (totals && totals.length > 0) {
      try {
        totals[0] = settled(add(totals[0], value));
      } catch (thrown) {
        throw this.failed(thrown, value, this.#taken);
      }
    } else this.#addAsWritten([value], FIRST_GROUP, 0, 1, false);
    this.#taken++;
  }

  #foldFor(input: Input): Fold | undefined {
    return this.#real ? undefined : this.reduction.foldFor(input, this.count > 0 ? this.#typed?.layout : undefined);
  }

  #withRoom(layout: Layout, count: number) {
    const old = this.#typed;
    const isSame =
      old !== undefined && (old.layout === layout || JSON.stringify(old.layout) === JSON.stringify(layout));
    if (isSame && count <= old.capacity) return old;
    const capacity = Math.max(count, isSame ? 2 * old.capacity : 0);
    const vector = allocate(layout, capacity);
    if (isSame) copy(old.vector, vector, this.count);
    else if (old)
      for (const [row, total] of valuesAt(old.vector, allRows(this.count)).entries()) put(vector, row, total, true);
    this.#typed = { layout, vector, capacity };
    return this.#typed;
  }

  #addAsWritten(values: readonly unknown[], groups: Int32Array, from: number, count: number, isPlain: boolean): void {
    const { create, add, isHarmless } = this.reduction;
    let row = 0;
    try {
      // A few odd records need not slow down all that follow.
      if (!this.#real && this.#typed && this.count > 0 && isHarmless) {
        const { vector } = this.#withRoom(this.#typed.layout, count);
        for (; row < values.length && !this.#real; row++) {
          const group = groups[from + row]!;
          const total = settled(group < this.count ? add(totalAt(vector, group), values[row]) : create(values[row]));
          this.count = Math.max(this.count, group + 1);
          if (!put(vector, group, total, isPlain)) this.#makeReal()[group] = total;
        }
        if (row === values.length) return;
      }
      const totals = this.#real ?? this.#makeReal();
      for (; row < values.length; row++) {
        const group = groups[from + row]!;
        if (group < totals.length) totals[group] = settled(add(totals[group], values[row]));
        else this.#weight += this.#gauge.weigh(totals[totals.push(settled(create(values[row]))) - 1]);
      }
      this.count = totals.length;
    } catch (thrown) {
      throw this.failed(thrown, values[row], this.#taken + from + row);
    }
  }

  #makeReal(): unknown[] {
    this.#weight = 2 * this.byteLength;
    this.#real = this.#typed ? valuesAt(this.#typed.vector, allRows(this.count)) : [];
    return this.#real;
  }
}
