import { excerpt, HeddleError } from "@heddle/base";
import { allRows, type Batch, isColumns, recordsOf, valuesAt } from "@heddle/storage/internal";
import { ByteWriter } from "./bytes.js";
import { writeColumn } from "./write-column.js";
import { writeVector } from "./write-vector.js";

const inMiB = (bytes: number) => `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MiB`;

function recordTooLarge(record: unknown, bytes: number, limit: number): HeddleError {
  const message =
    `A record takes ${inMiB(bytes)}, and at most ${inMiB(limit)} can be shuffled, cached or returned: ${excerpt(record)}. ` +
    "Cut it up with flatMap(), or raise the maxRecordSize option of connect().";
  return new HeddleError("RECORD_TOO_LARGE", message);
}

/** Writes a column, and refuses a record above `limit`. They are measured singly only if together they pass it. */
export function writeRecords(out: ByteWriter, batch: Batch, limit: number, rows?: Int32Array): void {
  const start = out.size;
  if (isColumns(batch)) writeVector(out, batch.vector, rows ?? allRows(batch.length));
  else writeColumn(out, batch);
  if (out.size - start <= limit) return;
  const records = isColumns(batch) && rows ? valuesAt(batch.vector, rows) : recordsOf(batch);
  const single = new ByteWriter();
  for (const record of records) {
    single.size = 0;
    if (records.length > 1) writeColumn(single, [record]);
    const bytes = single.size || out.size - start;
    if (bytes > limit) throw recordTooLarge(record, bytes, limit);
  }
}
