import { type Vector, valuesAt } from "@heddle/storage/internal";
import type { Accumulator } from "./measure.js";
import { Cells, present, type Rows, statesIn } from "./vectors.js";

export function countEach(groups: Int32Array, counts: Float64Array): void {
  for (let i = 0; i < groups.length; i++) counts[groups[i]!]!++;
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
    if (!this.onlyTruthy) countEach(groups, counts);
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
