import { HeddleError } from "@heddle/base";
import { type Vector, valuesAt } from "@heddle/storage/internal";
import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
import type { Accumulator, Aggregation } from "./measure.js";
import { present, type Rows, realVector, weightOf } from "./vectors.js";

/** A total of any kind, as real values. */
export interface Folding<Value, Total> {
  /** The values that are there, in the form that `add` takes, each with its group. */
  take(values: Vector, groups: Int32Array): { readonly values: ArrayLike<Value>; readonly groups: Int32Array };
  start(): Total;
  add(total: Total, value: Value): Total;
  merge(a: Total, b: Total): Total;
  result(total: Total): unknown;
}

/** A state is the total in an array of one, or null for a group that has had no value. */
export class Folds<Value, Total> implements Accumulator {
  /** Once `add` has thrown: on which of its values, not counting nulls. */
  failedAt: number | undefined;
  #totals: ([Total] | null)[] = [];

  constructor(private readonly folding: Folding<Value, Total>) {}

  get byteLength(): number {
    return weightOf(this.#totals);
  }

  add(given: Vector, all: Int32Array, count: number): void {
    const [totals, { folding }] = [this.#withRoom(count), this];
    const { values, groups } = folding.take(given, all);
    let i = 0;
    try {
      for (; i < groups.length; i++) {
        totals[groups[i]!] ??= [folding.start()];
        const held = totals[groups[i]!]!;
        held[0] = folding.add(held[0], values[i]!);
      }
    } catch (thrown) {
      this.failedAt = i;
      throw thrown;
    }
  }

  merge(states: Vector, all: Int32Array, count: number): void {
    const totals = this.#withRoom(count);
    const { values, groups } = realsOf(present(states, all));
    for (const [at, [total]] of (values as [Total][]).entries()) {
      const held = totals[groups[at]!];
      totals[groups[at]!] = [held ? this.folding.merge(held[0], total) : total];
    }
  }

  states(count: number): Vector {
    return realVector(this.#withRoom(count));
  }

  results(count: number): Vector {
    const { folding } = this;
    return realVector(this.#withRoom(count).map((held) => folding.result(held ? held[0] : folding.start())));
  }

  clear(): void {
    this.#totals = [];
  }

  #withRoom(count: number) {
    while (this.#totals.length < count) this.#totals.push(null);
    return this.#totals;
  }
}

const realsOf = ({ source, rows, groups }: Rows) => ({ values: valuesAt(source, rows), groups });

export function foldingOf(aggregation: Aggregation<unknown, unknown, unknown>): Folding<unknown, unknown> {
  const returned = (name: string, total: unknown) => {
    if (total !== undefined || aggregation.zero === undefined) return settled(total);
    throw new HeddleError("INVALID_ARGUMENT", `The ${name}() of agg.custom() returned undefined. Return the total.`);
  };
  return {
    take: (values, groups) => realsOf(present(values, groups)),
    start: copierOf(aggregation.zero),
    add: (total, value) => returned("add", aggregation.add(total, value)),
    merge: (a, b) => returned("merge", aggregation.merge(a, b)),
    result: (total) => (aggregation.result ? settled(aggregation.result(total)) : total),
  };
}
