// What a summary computes, as the data that travels to executors.
import { excerpt, HeddleError } from "@heddle/base";
import type { Vector } from "@heddle/storage/internal";

/** A total that takes values one at a time. `add` and `merge` may modify their first argument. */
export interface Aggregation<Value, Total, Outcome> {
  /** Each group starts from its own copy. */
  readonly zero: Total;
  add(total: Total, value: Value): Total;
  /** Joins two totals, which come in no set order. */
  merge(a: Total, b: Total): Total;
  /** Without it, the total is the result. */
  result?(total: Total): Outcome;
}

export type Measure =
  | { readonly kind: "count" | "countIf" | "countDistinct" | "approxCountDistinct" | "sum" | "mean" | "min" | "max" }
  /** What `describe()` needs, of whole records. */
  | { readonly kind: "profiles" }
  | { readonly kind: "stddev"; readonly population: boolean }
  | { readonly kind: "quantile"; readonly at: number | readonly number[]; readonly error: number }
  | { readonly kind: "custom"; readonly aggregation: Aggregation<unknown, unknown, unknown> };

export interface Named {
  readonly name: string;
  readonly kind: Measure["kind"];
}

/** One field of a summary. */
export interface Result extends Named {
  /** The measure that it is taken from. A sum and a mean of the same values share one. */
  readonly from: number;
}

/** One half of a summary. Its values are arrays with an element for each measure: a value, or if it `merges` a state. */
export interface Summarizing {
  readonly measures: readonly (Measure & Named)[];
  readonly merges: boolean;
}

/** One measure's state for each of some groups. `groups` has the group of each row, and there are then `count` of them. */
export interface Accumulator {
  readonly byteLength: number;
  add(values: Vector, groups: Int32Array, count: number): void;
  merge(states: Vector, groups: Int32Array, count: number): void;
  /** Like the results, they are valid until the next change. */
  states(count: number): Vector;
  results(count: number, result: Result): Vector;
  clear(): void;
}

export function notANumber({ name, kind }: Named, value: unknown): HeddleError {
  const advice =
    typeof value === "string"
      ? "Read the file with a schema, or convert it with Number()."
      : "Return a number or null.";
  const message = `In the field ${excerpt(name)}, agg.${kind}() needs numbers, and was given ${excerpt(value)}. ${advice}`;
  return new HeddleError("NOT_A_NUMBER", message);
}
