// What a row group's statistics say of a column, in JavaScript's terms.

import type { Bounds } from "../../input/scan.js";
import type { ReadSettings } from "../footer.js";
import type { Layout } from "../layout.js";
import type { Convert } from "../leaves.js";
import { constantIn, type Part } from "../part.js";
import type { RowGroup, Statistics } from "../row-group.js";

type Limits = Pick<Bounds, "min" | "max">;

export const UNKNOWN: Bounds = { kind: "other", mayBeNull: true, mayBeNaN: true };
export const NULLS: Bounds = { kind: "null", mayBeNull: true, mayBeNaN: false };
const ABSENT: Bounds = { kind: "undefined", mayBeNull: false, mayBeNaN: false };

/** The bounds of older writers are right only for these. */
const SIGNED = new Set<Layout["stored"]>(["int32", "int64", "float", "double", "days", "instants", "bits"]);

export function boundsOfConstant(value: unknown): Bounds {
  if (value === null) return NULLS;
  const kind = value instanceof Date ? "date" : typeof value;
  if (!["string", "number", "bigint", "boolean", "date"].includes(kind) || Number.isNaN(value)) return UNKNOWN;
  const bound = typeof value === "string" || typeof value === "bigint" ? value : Number(value);
  return { kind: kind as Bounds["kind"], min: bound, max: bound, mayBeNull: false, mayBeNaN: false };
}

function asciiStartOf(bytes: Uint8Array): string {
  const end = bytes.findIndex((byte) => byte >= 0x80);
  return Buffer.from(bytes).toString("latin1", 0, end < 0 ? bytes.length : end);
}

/** Bytes and UTF-16 agree on how any string compares with one of ASCII, even if it is ill-formed. */
export function textLimits({ min, max, isMaxExact }: Pick<Statistics, "min" | "max" | "isMaxExact">): Limits {
  if (!min || !max || Buffer.compare(min, max) > 0) return {};
  const [least, start] = [asciiStartOf(min), asciiStartOf(max)];
  if (start.length === max.length && isMaxExact !== false) return { min: least, max: start };
  if (start === "") return { min: least };
  return { min: least, max: start.slice(0, -1) + String.fromCharCode(start.charCodeAt(start.length - 1) + 1) };
}

/** A bound as the library would hand over such a value. Undefined if it is none, or if its order is not defined. */
function storedValue(bytes: Uint8Array | undefined, { stored, width }: Layout): unknown {
  if (bytes?.length !== Math.max(width, 1)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (stored === "int32" || stored === "days") return view.getInt32(0, true);
  if (stored === "int64" || stored === "instants") return view.getBigInt64(0, true);
  if (stored === "uint32") return view.getUint32(0, true);
  if (stored === "uint64") return view.getBigUint64(0, true);
  if (stored === "float") return view.getFloat32(0, true);
  if (stored === "double") return view.getFloat64(0, true);
  return stored === "bits" ? bytes[0] === 1 : stored === "bigEndian" ? bytes : undefined;
}

/** Undefined if a value lies beyond what can be read. */
function numberLimits(statistics: Statistics, layout: Layout, convert: Convert | undefined): Limits | undefined {
  const older = SIGNED.has(layout.stored) ? statistics : undefined;
  const bounds = [statistics.min ?? older?.signedMin, statistics.max ?? older?.signedMax];
  const stored = bounds.map((bytes) => storedValue(bytes, layout));
  if (stored.includes(undefined)) return {};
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

export function boundsOf(part: Part, group: RowGroup, name: string, settings: ReadSettings): Bounds {
  const [type, column] = [part.types.get(name), part.stored.get(name)];
  // A record that lacks a field such as `constructor` still inherits one.
  if (!type) return name in Object.prototype ? UNKNOWN : ABSENT;
  if (part.converted.has(name)) return UNKNOWN;
  const constant = column ? undefined : part.constantOf(name);
  if (!column)
    return boundsOfConstant(settings.fields ? constantIn(constant as string | null, name, settings) : constant);
  const layout = column.field.layoutAs?.(type);
  const chunk = layout && group.chunk(column.leaves[0]!.index);
  if (!layout || !chunk) return UNKNOWN;
  const isOptional = column.node.element.repetition_type !== "REQUIRED";
  if (isOptional && chunk.nulls === chunk.count) return NULLS;
  const mayBeNull = (isOptional && chunk.nulls !== 0) || (layout.kind === "date" && settings.dateOverflow === "null");
  if (layout.kind === "text") return { kind: "string", ...textLimits(chunk), mayBeNull, mayBeNaN: false };
  const limits = numberLimits(chunk, layout, column.field.as(type));
  return limits ? { kind: layout.kind, ...limits, mayBeNull, mayBeNaN: isFloating(layout) } : UNKNOWN;
}
