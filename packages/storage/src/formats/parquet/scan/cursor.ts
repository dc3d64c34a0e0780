import type { Vector } from "../../../vectors/vector.js";

/** Reads one column of a row group, from its first row to its last. */
export interface Cursor {
  /** How many rows can be taken at once, which is at least one. */
  ready(): number;
  /** The next rows, valid until more are taken. Undefined if it cannot give these, or any after them. */
  take(count: number): Vector | undefined;
  /** Set by `take` if a value cannot be read. The rows before it are good. */
  readonly failure?: { readonly row: number; readonly error: unknown };
}
