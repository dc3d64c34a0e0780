import { type Vector, valuesAt } from "@heddle/storage/internal";
import type { Accumulator } from "./measure.js";
import { Cells, present, type Rows, statesIn } from "./vectors.js";

const ROWS_PER_GROUP = 8;

export function countEach(groups: Int32Array, counts: Float64Array): void {
  for (let i = 0; i < groups.length; i++) counts[groups[i]!]!++;
}

const tallies = new WeakMap<Int32Array, Float64Array>();

/** Adds each group's number of rows. Where the groups are few, the measures of one batch share the counting. */
export function countRows(groups: Int32Array, counts: Float64Array, count: number): void {
  if (ROWS_PER_GROUP * count > groups.length) {
    countEach(groups, counts);
    return;
  }
  const tally = tallies.get(groups) ?? new Float64Array(count);
  if (!tallies.has(groups)) countEach(groups, tally);
  tallies.set(groups, tally);
  for (let group = 0; group < count; group++) counts[group]! += tally[group]!;
}

export function addEach({ source, rows, groups }: Rows<Float64Array>, totals: Float64Array): void {
  for (let i = 0; i < rows.length; i++) totals[groups[i]!]! += source[rows[i]!]!;
}

/** Counts the values that are not null, or with `onlyTruthy` those that a filter would keep. A state is the count. */
export class Counts implements Accumulator {
  readonly #counts = new Cells();

  constructor(private readonly onlyTruthy: boolean) {}

  get byteLength(): number {
    return this.#counts.byteLength;
  }

  add(values: Vector, all: Int32Array, count: number): void {
    const counts = this.#counts.withRoom(count);
    const { source, rows, groups } = present(values, all);
    if (!this.onlyTruthy) countRows(groups, counts, count);
    else if (source.kind === "boolean") addEach({ source: source.values, rows, groups }, counts);
    else for (const [at, value] of valuesAt(source, rows).entries()) if (value) counts[groups[at]!]!++;
  }

  merge(states: Vector, groups: Int32Array, count: number): void {
    addEach(statesIn(states, groups), this.#counts.withRoom(count));
  }

  states(count: number): Vector {
    return this.#counts.vector(count);
  }

  results(count: number): Vector {
    return this.states(count);
  }

  clear(): void {
    this.#counts.clear();
  }
}
