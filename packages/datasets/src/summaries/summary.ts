import { allRows, arrayOf, type Vector, valuesAt } from "@heddle/storage/internal";
import { Counts } from "./counts.js";
import { DISTINCT } from "./distinct-sketch.js";
import { Extremes } from "./extremes.js";
import { Folds, foldingOf } from "./folds.js";
import type { Accumulator, Result, Summarizing } from "./measure.js";
import { PROFILES } from "./profiles.js";
import { quantileSketches } from "./quantile-sketch.js";
import { Spreads } from "./spreads.js";
import { Sums } from "./sums.js";
import { elementsOf, realVector } from "./vectors.js";

const WAITING_VALUES = 1024;

function accumulatorOf(measure: Summarizing["measures"][number]): Accumulator {
  switch (measure.kind) {
    case "count":
    case "countIf":
    // The plan has made each value unique by the time that it is counted.
    case "countDistinct":
      return new Counts(measure.kind === "countIf");
    case "sum":
    case "mean":
      return new Sums(measure);
    case "min":
    case "max":
      return new Extremes(measure.kind === "max" ? 1 : -1);
    case "stddev":
      return new Spreads(measure);
    case "approxCountDistinct":
      return new Folds(DISTINCT);
    case "quantile":
      return new Folds(quantileSketches(measure));
    case "profiles":
      return new Folds(PROFILES);
    case "custom":
      return new Folds(foldingOf(measure.aggregation));
  }
}

/** The totals of several measures. Each takes a whole column at a time, in a loop that is the same for every job. */
export class Summary {
  #count = 0;
  #waiting: unknown[] = [];
  readonly #accumulators: readonly Accumulator[];

  #taken = 0;

  /** `failed` hears of the values that a measure threw on, and of how many came before. It returns what to throw. */
  constructor(
    private readonly summarizing: Summarizing,
    private readonly failed = (thrown: unknown, _values: unknown, _ordinal: number) => thrown,
  ) {
    this.#accumulators = summarizing.measures.map(accumulatorOf);
  }

  get count(): number {
    this.#flush();
    return this.#count;
  }

  get byteLength(): number {
    return this.#accumulators.reduce((bytes, { byteLength }) => bytes + byteLength, 0);
  }

  /** Each group's states. */
  get vector(): Vector {
    const { count } = this;
    return arrayOf(...this.#accumulators.map((each) => each.states(count)));
  }

  /** An object for each group. With `count` 1, the first has one even if it has had no value. */
  results(results: readonly Result[], count = this.count): Vector {
    this.#flush();
    const fields = results.map((result) => this.#accumulators[result.from]!.results(count, result));
    return { kind: "object", names: results.map(({ name }) => name), fields };
  }

  clear(): void {
    this.#count = 0;
    for (const each of this.#accumulators) each.clear();
  }

  /** Only a user's own functions could tell a value from a copy of it. */
  takes({ isShared }: { readonly isShared: boolean }): boolean {
    return !isShared || this.summarizing.measures.every(({ kind }) => kind !== "custom");
  }

  add({ vector }: { readonly vector: Vector }, groups: Int32Array, count: number): void {
    this.#flush();
    this.#count = count;
    const columns = elementsOf(vector, groups.length, this.#accumulators.length);
    for (const [at, each] of this.#accumulators.entries()) {
      try {
        each[this.summarizing.merges ? "merge" : "add"](columns[at]!, groups, count);
      } catch (thrown) {
        const row = this.summarizing.merges ? -1 : this.#faultyRow(at, valuesAt(columns[at]!, allRows(groups.length)));
        throw row < 0 ? thrown : this.failed(thrown, valuesAt(vector, Int32Array.of(row))[0], this.#taken + row);
      }
    }
    this.#taken += groups.length;
  }

  /** A user's aggregation is not called again to find out. */
  #faultyRow(at: number, values: readonly unknown[]): number {
    const [measure, used] = [this.summarizing.measures[at]!, this.#accumulators[at]];
    if (measure.kind === "custom" && used instanceof Folds)
      return values.flatMap((value, row) => (value == null ? [] : row))[used.failedAt ?? -1] ?? -1;
    const fresh = accumulatorOf(measure);
    return values.findIndex((value) => {
      try {
        return fresh.add(realVector([value]), new Int32Array(1), 1);
      } catch {
        return true;
      }
    });
  }

  addOne(value: unknown): void {
    if (this.#waiting.push(value) === WAITING_VALUES) this.#flush();
  }

  #flush(): void {
    const values = this.#waiting;
    if (values.length === 0) return;
    this.#waiting = [];
    this.add({ vector: realVector(values) }, new Int32Array(values.length), 1);
  }
}
