// Records as columns: what readers produce, compiled steps work on, and shuffles and writers take. A vector stands for
// the very values that the records would have. Its arrays may be longer than its rows.

/** Each value as a double: a bigint that is a safe integer, a plain Date's milliseconds, or a boolean as 0 or 1. */
export interface Numbers {
  readonly kind: "number" | "bigint" | "date" | "boolean";
  readonly values: Float64Array;
}

/**
 * Strings as ranges of well-formed UTF-8, in any order. `bytes` should hold little else, since it is copied and decoded
 * whole. That is done once for each Buffer object, so memory that is filled again needs a new one.
 */
export interface Texts {
  readonly kind: "text";
  readonly bytes: Buffer;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** It is a column's dictionary, whose arrays are no longer than its entries. */
  readonly isDictionary?: true;
}

/** Any values. Those that are `plain` run none of the program's code when they are looked at. */
export interface Values {
  readonly kind: "values";
  readonly values: readonly unknown[];
  readonly isPlain: boolean;
}

/** The same primitive in every row. */
export interface Constant {
  readonly kind: "constant";
  readonly value: unknown;
}

/** Plain objects with these keys in this order, or short arrays, whose names are "0", "1" and so on. */
export interface Fields {
  readonly kind: "object" | "array";
  readonly names: readonly string[];
  readonly fields: readonly Vector[];
}

/**
 * Rows of another vector: its dictionary codes, the rows that passed a filter, or a join's matches. With `absent`, a
 * row may be -1, which stands for that. A field that is "missing" is not in its object at all.
 */
export interface Picked {
  readonly kind: "picked";
  readonly rows: Int32Array;
  readonly source: Vector;
  readonly absent?: "null" | "undefined" | "missing";
}

/** Arrays, each of a range of another vector's rows. */
export interface Lists {
  readonly kind: "lists";
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly source: Vector;
}

export type Vector = Numbers | Texts | Values | Constant | Fields | Picked | Lists;

/** A batch of records as a vector. Its maker reuses the memory, so it is valid only until the next is asked for. */
export interface Columns {
  readonly length: number;
  readonly vector: Vector;
}

export type Batch = readonly unknown[] | Columns;

export const isColumns = (batch: Batch): batch is Columns => !Array.isArray(batch);
export const isFields = (vector: Vector): vector is Fields => vector.kind === "object" || vector.kind === "array";

export const picked = (source: Vector, rows: Int32Array, absent?: Picked["absent"]): Picked => ({
  kind: "picked",
  rows,
  source,
  absent,
});

/** Some rows of objects, still as a vector of fields. */
export const pickedFields = (vector: Fields, rows: Int32Array): Columns => ({
  length: rows.length,
  vector: {
    ...vector,
    fields: vector.fields.map((field) => (field.kind === "constant" ? field : picked(field, rows))),
  },
});

export const arrayOf = (...fields: Vector[]): Fields => ({
  kind: "array",
  names: fields.map((_, at) => String(at)),
  fields,
});
