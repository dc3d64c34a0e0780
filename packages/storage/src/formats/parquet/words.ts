import type { SchemaElement } from "hyparquet";
import type { ColumnType } from "./column-type.js";

const DIGITS = { MILLIS: "(3)", MICROS: "", NANOS: "(9)" };

/** The word of a schema for a primitive that is read as `type`, if there is one. Its annotations must still be on it. */
export function wordOf(element: SchemaElement, type: ColumnType): string | undefined {
  const { type: physical, logical_type: logical, converted_type: converted = "" } = element;
  const [older = "", detail = ""] = converted.split("_");
  const digits = DIGITS[logical && "unit" in logical ? logical.unit : (detail as keyof typeof DIGITS)];
  const isZoneless = logical !== undefined && "isAdjustedToUTC" in logical && !logical.isAdjustedToUTC;
  switch (type.kind) {
    case "int32":
    case "int64":
      if (logical?.type === "INTEGER") return `${logical.isSigned ? "" : "u"}int${logical.bitWidth}`;
      return older === "INT" || older === "UINT" ? older.toLowerCase() + detail : type.kind;
    case "decimal":
      return type.precision <= 76 ? `decimal(${type.precision},${type.scale})` : undefined;
    case "double":
      return physical === "DOUBLE" ? "double" : "float";
    case "timestamp":
      if (physical === "INT32") return "date";
      return physical === "INT96" ? "timestamp(9)" : `timestamp${isZoneless ? "_ntz" : ""}${digits}`;
    case "time":
      return `time${isZoneless ? "" : "_utc"}${digits}`;
    case "string":
      return logical?.type === "UUID" ? "uuid" : "string";
    default:
      return ["boolean", "bytes", "json", "interval"].includes(type.kind) ? type.kind : undefined;
  }
}
