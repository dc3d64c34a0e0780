import { arrayOf, type Vector } from "@heddle/storage/internal";
import type { Accumulator, Named } from "./measure.js";
import { Cells, doubles, elementsOf, nullable, statesIn } from "./vectors.js";

/** Standard deviations, by Welford's method and Chan's for merging, which stay accurate far from zero. */
export class Spreads implements Accumulator {
  /** Counts, means, and sums of squared distances from the mean. */
  readonly #cells = [new Cells(), new Cells(), new Cells()] as const;

  constructor(private readonly measure: Named & { readonly population: boolean }) {}

  get byteLength(): number {
    return 3 * this.#cells[0].byteLength;
  }

  add(values: Vector, all: Int32Array, count: number): void {
    for (const cells of this.#cells) cells.withRoom(count);
    const { source, rows, groups } = doubles(this.measure, values, all);
    for (let i = 0; i < rows.length; i++) this.#take(groups[i]!, 1, source[rows[i]!]!, 0);
  }

  merge(states: Vector, groups: Int32Array, count: number): void {
    for (const cells of this.#cells) cells.withRoom(count);
    const columns = elementsOf(states, groups.length, 3).map((column) => statesIn(column, groups));
    const at = (column: number, i: number) => columns[column]!.source[columns[column]!.rows[i]!] ?? 0;
    for (let i = 0; i < groups.length; i++) if (at(0, i) > 0) this.#take(groups[i]!, at(0, i), at(1, i), at(2, i));
  }

  states(count: number): Vector {
    return arrayOf(...this.#cells.map((cells) => cells.vector(count)));
  }

  results(count: number): Vector {
    const [counts, , squares] = this.#cells.map((cells) => cells.withRoom(count).subarray(0, count));
    const freedom = (group: number) => counts![group]! - Number(!this.measure.population);
    const values = squares!.map((sum, group) => Math.sqrt(sum / freedom(group)));
    return nullable({ kind: "number", values }, count, (group) => freedom(group) > 0);
  }

  clear(): void {
    for (const cells of this.#cells) cells.clear();
  }

  #take(group: number, count: number, mean: number, squares: number): void {
    const cells = this.#cells;
    const before = cells[0].values[group]!;
    const distance = mean - cells[1].values[group]!;
    const share = count / (before + count);
    cells[0].values[group] = before + count;
    cells[1].values[group]! += distance * share;
    cells[2].values[group]! += squares + distance * before * distance * share;
  }
}
