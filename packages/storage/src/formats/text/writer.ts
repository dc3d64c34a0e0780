import type { Batches } from "../input/input-format.js";
import { linesOf } from "../output/lines.js";
import type { Output } from "../output/output-format.js";

/** JSON would drop these, or refuse them. */
function keepContent(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

function formatField(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Date) return value.toJSON() ?? String(value);
  const describesItself =
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value) &&
    value.toString !== undefined &&
    value.toString !== Object.prototype.toString;
  return describesItself ? String(value) : JSON.stringify(value, keepContent);
}

/** An array's elements are joined by tabs, as Hadoop joins a key and a value. */
const formatRecord = (record: unknown): string =>
  Array.isArray(record) ? record.map(formatField).join("\t") : formatField(record);

export const textBytes = (batches: Batches): AsyncIterable<Uint8Array> =>
  linesOf(batches, (batch) => (batch.every((record) => typeof record === "string") ? batch : batch.map(formatRecord)));

export const textOutput = (): Output => ({ format: () => ({ suffix: "", encode: textBytes }) });
