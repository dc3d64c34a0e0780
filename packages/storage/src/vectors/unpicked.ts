import type { Vector } from "./vector.js";

/** The picks of some rows. A row of -1 stays so. */
export function picksAt(picks: Int32Array, rows: Int32Array): Int32Array {
  const inner = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) inner[i] = rows[i]! < 0 ? -1 : picks[rows[i]!]!;
  return inner;
}

/** The vector under any that pick from it, and its rows for these, with -1 for one that is absent in any way. */
export const unpicked = (vector: Vector, rows: Int32Array): [source: Vector, rows: Int32Array] =>
  vector.kind === "picked" ? unpicked(vector.source, picksAt(vector.rows, rows)) : [vector, rows];
