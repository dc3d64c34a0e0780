// Quantiles in bounded memory, after Manku, Rajagopalan and Lindsay. Nothing is random, so the error is a bound.
import { gatherDoubles } from "../records/columns/gathering.js";
import type { Folding } from "./folds.js";
import type { Measure, Named } from "./measure.js";
import { doubles } from "./vectors.js";

/** Enough for trillions of values. */
const MOST_LEVELS = 32;

/** A value on level `n` stands for 2^n of those that were added. */
interface Sketch {
  readonly levels: number[][];
  /** A bit for each level: which of two neighbours goes up next, so that their errors mostly cancel. */
  turns: number;
}

/**
 * Sorts a full level, and moves every other value up. That shifts any rank by at most one value's weight, for `width`
 * values of that weight, so each level adds at most 1 / `width` to the error.
 */
function compact(sketch: Sketch, width: number): Sketch {
  const { levels } = sketch;
  for (let level = 0; level < levels.length; level++) {
    if (levels[level]!.length <= width) continue;
    const sorted = new Float64Array(levels[level]!).sort();
    const paired = sorted.length - (sorted.length % 2);
    levels[level + 1] ??= [];
    for (let at = (sketch.turns >>> level) & 1; at < paired; at += 2) levels[level + 1]!.push(sorted[at]!);
    levels[level] = [...sorted.subarray(paired)];
    sketch.turns ^= 1 << level;
  }
  return sketch;
}

/** For each fraction, the least value that at least that share of them do not exceed. */
function quantilesOf({ levels }: Sketch, fractions: readonly number[]): number[] {
  const sorted = levels.map((values) => new Float64Array(values).sort());
  const all = new Float64Array(levels.flat()).sort();
  const firstOf = (length: number, passes: (at: number) => boolean) => {
    let low = 0;
    for (let high = length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (passes(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  // NaN is the last number.
  const rankOf = (value: number) =>
    sorted.reduce(
      (rank, values, level) =>
        rank + 2 ** level * firstOf(values.length, (at) => !(values[at]! <= value || Number.isNaN(value))),
      0,
    );
  const count = rankOf(Number.NaN);
  return fractions.map((fraction) => all[firstOf(all.length, (at) => rankOf(all[at]!) / count >= fraction)]!);
}

export function quantileSketches(measure: Extract<Measure, { kind: "quantile" }> & Named): Folding<number, Sketch> {
  const { at, error } = measure;
  const width = Math.ceil(MOST_LEVELS / error);
  return {
    take(values, all) {
      const { source, rows, groups } = doubles(measure, values, all);
      const numbers = new Float64Array(rows.length);
      gatherDoubles(source, rows, numbers, 0);
      return { values: numbers, groups };
    },
    start: () => ({ levels: [[]], turns: 0 }),
    add: (sketch, value) => (sketch.levels[0]!.push(value) > width ? compact(sketch, width) : sketch),
    merge(a, b) {
      for (const [level, values] of b.levels.entries()) {
        a.levels[level] ??= [];
        for (const value of values) a.levels[level].push(value);
      }
      return compact(a, width);
    },
    result(sketch) {
      if (sketch.levels.every((values) => values.length === 0)) return null;
      return typeof at === "number" ? quantilesOf(sketch, [at])[0] : quantilesOf(sketch, at);
    },
  };
}
