// What a format hands over to be given a schema's types.
import type { Texts, Vector } from "../vectors/vector.js";
import type { DecimalMark } from "./spelling/numbers.js";

/** The value of a folder such as `day=2024-05-01`. A program wrote it, so its file's conventions do not apply. */
export class FolderValue {
  constructor(readonly text: string | null) {}
}

/** Values that are still to be converted. */
export interface RawCells {
  readonly kind: "raw";
  /** Whether the format has only strings there, and writes other values in them. */
  readonly isText: boolean;
  /** It may give a `FolderValue`. */
  valueAt(row: number): unknown;
  /** The bytes of the rows' strings, from which clean values are read without making one. */
  readonly written?: Texts;
  /** Whether `written` has JSON's numbers instead. */
  readonly areNumerals?: boolean;
  /** The first row from this one on that is not in `written`. By default all are. */
  writtenUntil?(row: number): number;
}

export type Cells =
  | RawCells
  /** They are of their type already, but may be null where that is forbidden. */
  | { readonly kind: "typed"; readonly vector: Vector }
  /** With a value of null for a column that the file lacks. */
  | { readonly kind: "same"; readonly value: FolderValue };

/** Some rows of a file. */
export interface Table {
  readonly length: number;
  /** For each field, unless it is not needed and cannot be wrong. */
  readonly columns: readonly (Cells | undefined)[];
  /** The file's other columns, where they are asked for. */
  readonly others?: readonly RawCells[];
  /** What numbers mostly have in such a file, if it is one thing. */
  readonly usualMark: DecimalMark | undefined;
}

export const sameCells = (text: string | null): Cells => ({ kind: "same", value: new FolderValue(text) });
