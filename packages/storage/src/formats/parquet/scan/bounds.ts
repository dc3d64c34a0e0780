// What a row group's statistics say of a column, in JavaScript's terms.
import type { RowGroup } from "hyparquet";
import type { MinMaxType, Statistics } from "hyparquet/src/types.js";
import type { Bounds } from "../../input/scan.js";
import type { Layout } from "../layout.js";
import type { Convert } from "../leaves.js";
import type { Part } from "../part.js";

type Limits = Pick<Bounds, "min" | "max">;

export const UNKNOWN: Bounds = { kind: "other", mayBeNull: true, mayBeNaN: true };
const NULLS: Bounds = { kind: "null", mayBeNull: true, mayBeNaN: false };
const ABSENT: Bounds = { kind: "undefined", mayBeNull: false, mayBeNaN: false };

/** The older fields `min` and `max` were found by a signed comparison, which is right only for these. */
const SIGNED = new Set<Layout["stored"]>(["int32", "int64", "float", "double", "days", "instants", "bits"]);

export const boundsOfConstant = (value: string | null): Bounds =>
  value === null ? NULLS : { kind: "string", min: value, max: value, mayBeNull: false, mayBeNaN: false };

function asciiStartOf(bytes: Uint8Array): string {
  const end = bytes.findIndex((byte) => byte >= 0x80);
  return Buffer.from(bytes).toString("latin1", 0, end < 0 ? bytes.length : end);
}

/** Bytes and UTF-16 agree on how any string compares with one of ASCII, even if it is ill-formed. */
function textLimits({ min_value: min, max_value: max, is_max_value_exact: isExact }: Statistics): Limits {
  if (!(min instanceof Uint8Array && max instanceof Uint8Array) || Buffer.compare(min, max) > 0) return {};
  const [least, start] = [asciiStartOf(min), asciiStartOf(max)];
  if (start.length === max.length && isExact !== false) return { min: least, max: start };
  if (start === "") return { min: least };
  return { min: least, max: start.slice(0, -1) + String.fromCharCode(start.charCodeAt(start.length - 1) + 1) };
}

/** Undefined if a value lies beyond what can be read. */
function numberLimits(statistics: Statistics, layout: Layout, convert: Convert | undefined): Limits | undefined {
  const older = SIGNED.has(layout.stored) ? statistics : {};
  const stored = [statistics.min_value ?? older.min, statistics.max_value ?? older.max];
  const isWhole = (value: MinMaxType | undefined) =>
    value instanceof Uint8Array ? layout.stored === "bigEndian" && value.length === layout.width : value !== undefined;
  if (layout.stored === "int96" || !stored.every(isWhole)) return {};
  try {
    const values = convert ? stored.map((value) => convert(value)) : stored;
    if (values.includes(null)) return undefined;
    const [min, max] = values.map((value) => (typeof value === "bigint" ? value : Number(value)));
    // This fails for NaN too, and writers do not tell one zero from the other.
    if (!(min! <= max!)) return {};
    return isFloating(layout) ? { min: min || -0, max: max || 0 } : { min, max };
  } catch {
    return undefined;
  }
}

const isFloating = ({ stored }: Layout) => stored === "float" || stored === "double";

export function boundsOf(part: Part, group: RowGroup, name: string, datesMayBeNull: boolean): Bounds {
  const [type, column] = [part.types.get(name), part.stored.get(name)];
  if (!type) return name in Object.prototype ? UNKNOWN : ABSENT;
  if (!column) return boundsOfConstant(part.constantOf(name));
  const layout = column.field.layoutAs?.(type);
  const chunk = layout && group.columns[column.leaves[0]!.index]?.meta_data;
  if (!layout || !chunk) return UNKNOWN;
  const { statistics = {} } = chunk;
  const isOptional = column.node.element.repetition_type !== "REQUIRED";
  if (isOptional && statistics.null_count === chunk.num_values) return NULLS;
  const mayBeNull = (isOptional && statistics.null_count !== 0n) || (layout.kind === "date" && datesMayBeNull);
  if (layout.kind === "text") return { kind: "string", ...textLimits(statistics), mayBeNull, mayBeNaN: false };
  const limits = numberLimits(statistics, layout, column.field.as(type));
  return limits ? { kind: layout.kind, ...limits, mayBeNull, mayBeNaN: isFloating(layout) } : UNKNOWN;
}
