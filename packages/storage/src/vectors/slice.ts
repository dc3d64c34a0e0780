import type { Vector } from "./vector.js";

/** The rows from `start` up to `end`, as a vector of the same shape over the same memory. */
export function sliceOf(vector: Vector, start: number, end: number): Vector {
  switch (vector.kind) {
    case "constant":
      return vector;
    case "object":
    case "array":
      return { ...vector, fields: vector.fields.map((field) => sliceOf(field, start, end)) };
    case "picked":
      return { ...vector, rows: vector.rows.subarray(start, end) };
    case "text":
    case "lists":
      return { ...vector, starts: vector.starts.subarray(start, end), ends: vector.ends.subarray(start, end) };
    case "values":
      return { ...vector, values: vector.values.slice(start, end) };
    default:
      return { kind: vector.kind, values: vector.values.subarray(start, end) };
  }
}
