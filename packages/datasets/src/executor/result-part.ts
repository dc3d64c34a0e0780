import type { Batch } from "@heddle/storage/internal";
import { ByteReader, ByteWriter } from "../records/columns/bytes.js";
import { readColumn } from "../records/columns/read-column.js";
import { writeRecords } from "../records/columns/record-size.js";

/** Results stay encoded, off the driver's heap, until it knows that it has room for them. */
export interface ResultPart {
  readonly count: number;
  /** Roughly the memory that the records will take. */
  readonly weight: number;
  decode(): unknown[];
}

export function writeResultPart(records: Batch, weight: number, maxRecordBytes: number): Uint8Array {
  const out = new ByteWriter();
  out.header(records.length, Math.min(weight, 2 ** 31 - 1));
  writeRecords(out, records, maxRecordBytes);
  return out.written;
}

export function readResultPart(bytes: Uint8Array): ResultPart {
  const input = new ByteReader(bytes);
  const [count, weight] = input.header();
  return { count, weight: Math.max(weight, bytes.length), decode: () => readColumn(input) };
}
