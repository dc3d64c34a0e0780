// Which flat columns can go straight from their pages into typed arrays, and how.
import type { SchemaElement } from "hyparquet";
import type { Numbers } from "../../vectors/vector.js";

type Integer = "int32" | "uint32" | "int64" | "uint64" | "bigEndian";

export interface Layout {
  /** Of the vector. */
  readonly kind: Numbers["kind"] | "text";
  /** For numbers and dates, it names the function in wasm/parquet-decode.ts that reads them. */
  readonly stored: Integer | "float" | "double" | "days" | "instants" | "int96" | "bits" | "bytes";
  /** The least bytes that a value takes. */
  readonly width: number;
  /** How many of a timestamp's units make a millisecond. */
  readonly perMs?: number;
  /** What a decimal's integer is divided by. */
  readonly power?: number;
  /** A value below this is not what it seems, and is left to the library. */
  readonly least?: number;
}

/** How an integer, or that of a decimal, is stored. */
export function integerOf(element: SchemaElement): Pick<Layout, "stored" | "width"> | undefined {
  const { type, type_length: length = 0, converted_type: converted, logical_type: logical } = element;
  const isUnsigned = (bits: number) =>
    converted === `UINT_${bits}` || (logical?.type === "INTEGER" && logical.bitWidth === bits && !logical.isSigned);
  if (type === "INT32") return { stored: isUnsigned(32) ? "uint32" : "int32", width: 4 };
  if (type === "INT64") return { stored: isUnsigned(64) ? "uint64" : "int64", width: 8 };
  return type === "FIXED_LEN_BYTE_ARRAY" && length > 0 ? { stored: "bigEndian", width: length } : undefined;
}

export const BOOLEANS: Layout = { kind: "boolean", stored: "bits", width: 0 };
export const TEXTS: Layout = { kind: "text", stored: "bytes", width: 4 };
export const FLOATS: Layout = { kind: "number", stored: "float", width: 4 };
export const DOUBLES: Layout = { kind: "number", stored: "double", width: 8 };
export const DAYS: Layout = { kind: "date", stored: "days", width: 4 };
export const INT96S: Layout = { kind: "date", stored: "int96", width: 12 };
export const instants = (perMs: number): Layout => ({ kind: "date", stored: "instants", width: 8, perMs });
