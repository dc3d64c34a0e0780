import { recordsOf } from "../../vectors/records.js";
import { type Batch, isColumns } from "../../vectors/vector.js";
import type { FileType } from "../output/file-type.js";
import { linesOf } from "../output/lines.js";
import { LineCopier } from "./line-copier.js";
import { lineBenches } from "./line-scanner.js";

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

const formatRecords = (records: readonly unknown[]): readonly string[] =>
  records.every((record) => typeof record === "string") ? records : records.map(formatRecord);

export const textBytes = (batches: AsyncIterable<Batch>): AsyncIterable<Uint8Array> =>
  lineBenches.lend((bench) => {
    const copier = new LineCopier(bench);
    return linesOf(batches, (batch) => (isColumns(batch) && copier.linesOf(batch)) || formatRecords(recordsOf(batch)));
  });

export const textOutput = (): FileType => ({ encoder: () => ({ suffix: "", takesColumns: true, encode: textBytes }) });
