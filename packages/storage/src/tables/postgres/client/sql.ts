// Names and values on their way into SQL. A name is always quoted, and a value is always a parameter.
import { excerpt, invalid, quote } from "@heddle/base";
import { toExactJson } from "../../../formats/json-lines/writer.js";
import { isWellFormed } from "../../../formats/output/unwritable.js";
import { isDecimal } from "../../../values/decimal.js";
import { isStruct } from "../../../values/struct.js";
import { nanosOf } from "../../../values/timestamp.js";

/** The server cuts a longer name short, and only says so in a notice. */
const MOST_NAME_BYTES = 63;
const PART = /("(?:[^"]|"")+"|[^."][^.]*)/.source;
const TABLE = new RegExp(`^(?:${PART}\\.)?${PART}$`, "s");

export type Parameter = string | null;

export interface TableName {
  /** Without it, the search path decides. */
  readonly schema?: string;
  readonly name: string;
}

export function identifier(name: string): string {
  if (name === "" || name.includes("\0") || !isWellFormed(name) || Buffer.byteLength(name) > MOST_NAME_BYTES)
    throw invalid(
      `${quote(name)} cannot be a name in PostgreSQL, which takes from 1 to ${MOST_NAME_BYTES} bytes of text.`,
    );
  return `"${name.replaceAll('"', '""')}"`;
}

export const qualified = ({ schema, name }: TableName): string =>
  schema === undefined ? identifier(name) : `${identifier(schema)}.${identifier(name)}`;

/** Reads `orders`, `sales.Orders` or `"v1.0".orders`. Letters keep their case. */
export function tableNamed(written: unknown): TableName {
  const parts = typeof written === "string" && TABLE.exec(written);
  if (!parts) {
    const rule = 'table must be such as "orders" or "sales.orders", with double quotes around a name that has a dot.';
    throw invalid(typeof written === "string" ? rule : `${rule} It is ${excerpt(written)}.`);
  }
  const bare = (part: string) => (part.startsWith('"') ? part.slice(1, -1).replaceAll('""', '"') : part);
  const table = { schema: parts[1] && bare(parts[1]), name: bare(parts[2]!) };
  qualified(table);
  return table;
}

/** In UTC, which is also how a `timestamp` without a zone is read. */
function timeText(date: Date): string {
  const year = date.getUTCFullYear();
  const rest = `${date.toISOString().slice(-20, -1)}${String(nanosOf(date)).padStart(6, "0")}+00`;
  return `${String(year > 0 ? year : 1 - year).padStart(4, "0")}${rest}${year > 0 ? "" : " BC"}`;
}

/** A value as the text that the server reads in whatever type the query gives it. */
export function parameterOf(value: unknown): Parameter {
  if (value === null) return null;
  if (typeof value === "string" && isWellFormed(value)) return value;
  if (["number", "bigint", "boolean"].includes(typeof value) || isDecimal(value)) return String(value);
  if (value instanceof Date && !Number.isNaN(value.getTime())) return timeText(value);
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
  if (isStruct(value)) return toExactJson(value);
  if (!Array.isArray(value)) throw invalid(`values has ${excerpt(value)}, which SQL has no value for.`);
  const elements = Array.from(value, (element) => {
    const text = parameterOf(element);
    return text === null || Array.isArray(element) ? (text ?? "NULL") : `"${text.replace(/["\\]/g, "\\$&")}"`;
  });
  return `{${elements}}`;
}
