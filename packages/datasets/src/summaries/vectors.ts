// How accumulators read their input, and hold and give their columns.
import {
  allRows,
  isDecimal,
  isFields,
  type Numbers,
  picked,
  unpicked,
  type Vector,
  valuesAt,
} from "@heddle/storage/internal";
import { gatherPicks } from "../records/columns/gathering.js";
import { vectorOf } from "../records/columns/vector-builder.js";
import { Gauge } from "../records/gauge.js";
import { type Named, notANumber } from "./measure.js";

/** Some rows of a vector that picks from no other, each with its group. */
export interface Rows<Source = Vector> {
  readonly source: Source;
  readonly rows: Int32Array;
  readonly groups: Int32Array;
}

export const NULLS: Vector = { kind: "constant", value: null };

export const isNumbers = (vector: Vector): vector is Numbers => "values" in vector && vector.kind !== "values";

function keepPresent(picks: Int32Array, given: Rows, rows: Int32Array, groups: Int32Array): number {
  let count = 0;
  for (let i = 0; i < given.rows.length; i++) {
    const row = picks[given.rows[i]!]!;
    rows[count] = row;
    groups[count] = given.groups[i]!;
    count += ~row >>> 31;
  }
  return count;
}

/** The rows that are neither null nor undefined. Real values are typed where they allow it, and so take the same path. */
export function present(source: Vector, groups: Int32Array, rows = allRows(groups.length)): Rows {
  if (source.kind === "picked") {
    if (!source.absent) return present(source.source, groups, gatherPicks(source.rows, rows));
    const [kept, theirs] = [new Int32Array(rows.length), new Int32Array(rows.length)];
    const count = keepPresent(source.rows, { source, rows, groups }, kept, theirs);
    return present(source.source, theirs.subarray(0, count), kept.subarray(0, count));
  }
  if (source.kind === "constant" && source.value != null)
    return { source: vectorOf([source.value]), rows: new Int32Array(rows.length), groups };
  if (source.kind === "constant") return { source, rows: allRows(0), groups: allRows(0) };
  if (source.kind !== "values") return { source, rows, groups };
  const values = valuesAt(source, rows);
  const kept = values.filter((value) => value != null);
  const theirs = kept.length < values.length ? groups.filter((_, at) => values[at] != null) : groups;
  return { source: vectorOf(kept), rows: allRows(kept.length), groups: theirs };
}

/** The values that are there, each as its nearest number. */
export function doubles(measure: Named, values: Vector, given: Int32Array): Rows<Float64Array> {
  const { source, rows, groups } = present(values, given);
  if (source.kind === "number" || source.kind === "bigint") return { source: source.values, rows, groups };
  const numbers = valuesAt(source, rows).map((value) => {
    if (typeof value === "number" || typeof value === "bigint" || isDecimal(value)) return Number(value);
    throw notANumber(measure, value);
  });
  return { source: new Float64Array(numbers), rows: allRows(rows.length), groups };
}

/** A column for each element of `length` arrays. */
export function elementsOf(arrays: Vector, length: number, width: number): readonly Vector[] {
  if (isFields(arrays)) return arrays.fields;
  const [source, rows] = unpicked(arrays, allRows(length));
  if (isFields(source)) return source.fields.map((field) => picked(field, rows));
  const real = valuesAt(source, rows) as unknown[][];
  return Array.from({ length: width }, (_, at) => realVector(real.map((array) => array[at])));
}

export const realVector = (values: readonly unknown[]): Vector => ({ kind: "values", values, isPlain: false });

/** Numbers of which some may be null. */
export function nullable(source: Numbers, count: number, has: (group: number) => boolean): Vector {
  const rows = new Int32Array(count);
  let isWhole = true;
  for (let group = 0; group < count; group++) {
    rows[group] = has(group) ? group : -1;
    isWhole &&= rows[group] === group;
  }
  return isWhole ? source : picked(source, rows, "null");
}

/** Roughly the memory that real values take, from a few of them. */
export function weightOf(values: readonly unknown[]): number {
  const sample = [0, 1, 2, 3].map((quarter) => values[Math.floor((quarter * values.length) / 4)]);
  return (values.length * sample.reduce<number>((bytes, value) => bytes + new Gauge().weigh(value), 0)) / sample.length;
}

function isZero(values: Float64Array, count: number): boolean {
  for (let i = 0; i < count; i++) if (values[i] !== 0) return false;
  return true;
}

/** A number for each group, which starts as 0. */
export class Cells {
  values = new Float64Array(0);
  #count = 0;

  get byteLength(): number {
    return 8 * this.#count;
  }

  withRoom(count: number): Float64Array {
    if (count > this.values.length) {
      const larger = new Float64Array(Math.max(count, 2 * this.values.length));
      larger.set(this.values);
      this.values = larger;
    }
    this.#count = Math.max(this.#count, count);
    return this.values;
  }

  vector(count: number): Numbers {
    return { kind: "number", values: this.withRoom(count) };
  }

  /** The same, but that a column of zeros takes no room in a shuffle. */
  sparse(count: number): Vector {
    return isZero(this.values, Math.min(count, this.#count)) ? { kind: "constant", value: 0 } : this.vector(count);
  }

  clear(): void {
    this.values.fill(0, 0, this.#count);
    this.#count = 0;
  }
}

/** A column of states as `doubles` gives it, or no rows if they are all 0. */
export function statesIn(column: Vector, groups: Int32Array): Rows<Float64Array> {
  let inner = column;
  while (inner.kind === "picked") inner = inner.source;
  if (inner.kind === "constant" && inner.value === 0)
    return { source: new Float64Array(0), rows: allRows(0), groups: allRows(0) };
  const found = present(column, groups);
  return { ...found, source: (found.source as Numbers).values };
}
