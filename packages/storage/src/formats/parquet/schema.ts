import type { ColumnType, Schema } from "../../schema/schema.js";
import { Decimal } from "../../values/decimal.js";
import { isStruct } from "../../values/struct.js";
import { nanosOf } from "../../values/timestamp.js";
import { absorb, kindOf, widthsOf } from "../output/specimen.js";
import { unwritable } from "../output/unwritable.js";

export type ParquetType = ColumnType;
export type ParquetSchema = Schema;

export const NOT_A_ROW = "but a row must be an object. Convert it with map().";

export function absorbRow(specimen: object, record: unknown): object {
  if (!isStruct(record)) throw unwritable("A record", record, NOT_A_ROW);
  absorb(specimen, record, [], 'Convert them with map(), or pass a schema, in which "json" takes any value.');
  return specimen;
}

/** A type depends on what kind of values there are, so that it is the same every night, and on their size only if it must. */
export function typeOf(specimen: unknown): ParquetType {
  if (specimen === null) return "string";
  if (Array.isArray(specimen)) return [typeOf(specimen[0])];
  if (specimen instanceof Map) return new Map([...specimen].map(([key, value]) => [typeOf(key), typeOf(value)]));
  if (specimen instanceof Date && nanosOf(specimen) % 1000 !== 0) return "timestamp(9)";
  if (specimen instanceof Decimal) {
    const [whole, scale] = widthsOf(specimen);
    return `decimal(${whole + scale > 38 ? 76 : 38},${scale})`;
  }
  if (!isStruct(specimen)) return kindOf(specimen) as ParquetType;
  // Parquet has no struct without fields.
  return Object.keys(specimen).length === 0 ? "json" : schemaOf(specimen);
}

function schemaOf(specimen: object): ParquetSchema {
  return Object.fromEntries(Object.entries(specimen).map(([name, value]) => [name, typeOf(value)]));
}
