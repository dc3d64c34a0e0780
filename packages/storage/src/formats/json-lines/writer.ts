import { Decimal } from "../../values/decimal.js";
import { isStruct } from "../../values/struct.js";
import type { Batches } from "../input/input-format.js";
import type { FileType } from "../output/file-type.js";
import { linesOf } from "../output/lines.js";
import { MAX_NESTING, unwritable } from "../output/unwritable.js";

/** Whether `JSON.stringify` would keep all of it. */
function isPlain(value: unknown, depth: number): boolean {
  if (typeof value === "string" || typeof value === "boolean" || value === null || value === undefined) return true;
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || depth > MAX_NESTING) return false;
  if (Array.isArray(value)) return value.every((element) => isPlain(element, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value instanceof Date && !Number.isNaN(value.getTime());
  for (const key in value) if (!isPlain(Reflect.get(value, key), depth + 1)) return false;
  return true;
}

export const toBase64 = (bytes: Uint8Array) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");

function careful(value: unknown, place: string, holders: Set<unknown>, bareDecimals: boolean): string {
  if (typeof value !== "object" && isPlain(value, 0)) return JSON.stringify(value ?? null);
  if (value === null || typeof value === "bigint" || (bareDecimals && value instanceof Decimal)) return String(value);
  if (value instanceof Uint8Array) return `"${toBase64(value)}"`;
  if (holders.has(value)) throw unwritable(place, value, "which holds itself. Convert it with map().");
  const inside = new Set(holders).add(value);
  const object = (entries: [string, unknown][]) => {
    const fields = entries.filter(([, field]) => field !== undefined);
    return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${careful(field, `The field ${key}`, inside, bareDecimals)}`)}}`;
  };
  if (value instanceof Map && [...value.keys()].every((key) => typeof key === "string")) return object([...value]);
  if (typeof value === "object" && Symbol.iterator in value) {
    return `[${Array.from(value as Iterable<unknown>, (element) => careful(element, place, inside, bareDecimals))}]`;
  }
  if (typeof value === "object" && "toJSON" in value && typeof value.toJSON === "function") {
    // Only an invalid date describes itself as null.
    const described: unknown = value.toJSON();
    if (described !== null) return careful(described, place, inside, bareDecimals);
  }
  if (isStruct(value)) return object(Object.entries(value));
  throw unwritable(place, value, "which JSON cannot hold. Convert it with map().");
}

/** As `JSON.stringify`, but bigints keep their digits, maps and sets their content, and what would be lost is an error. */
export function toJson(value: unknown): string {
  return isPlain(value, 0) ? JSON.stringify(value ?? null) : careful(value, "A record", new Set(), false);
}

/** For a reader that rounds no number, and so needs no `Decimal` in quotes. */
export function toExactJson(value: unknown): string {
  return isPlain(value, 0) ? JSON.stringify(value ?? null) : careful(value, "A record", new Set(), true);
}

export const jsonLinesBytes = (batches: Batches) => linesOf(batches, (batch) => batch.map(toJson));

export const jsonLinesOutput = (): FileType => ({ encoder: () => ({ suffix: ".jsonl", encode: jsonLinesBytes }) });
