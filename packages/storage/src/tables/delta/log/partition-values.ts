// A partition column's values, which the log has as text.
import { excerpt, oneLine } from "@heddle/base";
import { nameOf, rangeOf, type Scalar } from "../../../schema/types.js";
import { Decimal, DIGITS_OF_A_NUMBER, digitsOf, rescale, scaledOf } from "../../../values/decimal.js";
import { dateAt, NANOS_PER_MS, nanosOf } from "../../../values/timestamp.js";
import { damaged, type Remove } from "./actions.js";
import type { PartitionColumn } from "./schema.js";

const MOMENT = /^([-+]?)(\d{4,6})(-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d)?)(?:\.(\d{1,9}))?(Z|[-+]\d\d:\d\d)?)?$/;
const FLOATING = /^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)$/i;

/** A date or a time as the log spells them. One without an offset is in UTC. */
export function momentIn(text: string): Date | undefined {
  const [, sign, year, day, clock = "00:00", fraction = "", zone = "Z"] = MOMENT.exec(text) ?? [];
  if (!year) return undefined;
  const date = `${sign || "+"}${year.padStart(6, "0")}${day}`;
  const [whole, nanos] = [Date.parse(`${date}T${clock}${zone}`), Number(fraction.padEnd(9, "0"))];
  // Date would take the 30th of February for a day in March.
  if (Number.isNaN(whole) || !new Date(date).toISOString().includes(`${day}T`)) return undefined;
  return dateAt(whole + Math.floor(nanos / NANOS_PER_MS), nanos % NANOS_PER_MS);
}

/** What a Parquet file would give for the same value. Undefined if the text is none of that type. */
export function valueIn(text: string, type: Scalar): unknown {
  if (type.kind === "string") return text;
  if (type.kind === "bytes") return new TextEncoder().encode(text);
  if (type.kind === "boolean") return /^(?:true|false)$/i.test(text) ? text.length === 4 : undefined;
  if (type.kind === "date" || type.kind === "timestamp") return momentIn(text);
  if (type.kind === "float" || type.kind === "double") {
    const number = FLOATING.test(text) ? Number(text.replace(/inf.*/i, "Infinity")) : undefined;
    return number !== undefined && type.kind === "float" ? Math.fround(number) : number;
  }
  const [scaled, scale] = [scaledOf(text), type.kind === "decimal" ? type.scale : 0];
  const whole = scaled && rescale(scaled, scale);
  if (whole === undefined) return undefined;
  if (type.kind === "decimal")
    return type.precision <= DIGITS_OF_A_NUMBER ? Number(digitsOf(whole, scale)) : new Decimal(digitsOf(whole, scale));
  const [least, greatest] = rangeOf(type);
  return whole < least || whole > greatest ? undefined : type.kind === "int64" ? whole : Number(whole);
}

/** The one spelling that Heddle writes for a value that `valueIn` gives. */
export function textOf(value: unknown, type: Scalar): string {
  if (type.kind === "decimal") return digitsOf(rescale(scaledOf(String(value))!, type.scale)!, type.scale);
  if (!(value instanceof Date)) return String(value);
  const [day = "", clock = ""] = value.toISOString().slice(0, -1).split("T");
  if (type.kind !== "timestamp") return day;
  const time = clock + String(Math.floor(nanosOf(value) / 1000)).padStart(3, "0");
  // With a space, other readers would take an instant for a time in their own zone.
  return type.isZoneless ? `${day} ${time}` : `${day}T${time}Z`;
}

/** An empty text is null in every type. */
export function partitionValueOf(
  { path, partitionValues }: Pick<Remove, "path" | "partitionValues">,
  column: PartitionColumn,
): unknown {
  const { name, stored, type } = column;
  const names = Object.keys(partitionValues ?? {});
  const key = names.includes(stored) ? stored : names.find((each) => each.toLowerCase() === stored.toLowerCase());
  const text = key === undefined ? null : partitionValues?.[key];
  const value = text === null || text === "" ? null : valueIn(String(text), type);
  if (value !== undefined) return value;
  throw damaged(`The log's entry for ${path}`, `its ${oneLine(name)} is ${excerpt(text)}, which is no ${nameOf(type)}`);
}
