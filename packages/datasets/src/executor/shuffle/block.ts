import type { Vector } from "@heddle/storage/internal";
import type { ByteReader, ByteWriter } from "../../records/columns/bytes.js";
import { readColumns } from "../../records/columns/read-column.js";
import { writeRecords } from "../../records/columns/record-size.js";
import { gatherKeys, type Keys, measureKeys } from "../../records/keys/key-list.js";

/** A shuffle's records. `originals` are the keys as they were given, where these are wanted again. */
export interface Records {
  readonly keys: Keys;
  readonly originals: Vector;
  readonly values: Vector;
}

/** Some records of a run. Those from `start` up to `end` are still wanted. */
export interface Block extends Records {
  /** Its size when encoded. */
  readonly bytes: number;
  start: number;
  end: number;
}

export const NO_KEYS: Vector = { kind: "constant", value: undefined };

export function writeBlock(
  out: ByteWriter,
  { keys, originals, values }: Records,
  rows: Int32Array,
  maxRecordBytes: number,
): void {
  out.header(rows.length, 0);
  const size = measureKeys(keys.offsets, rows, out.int32s(rows.length + 1).fill(0, 0, 1), 1, 0);
  gatherKeys(keys.words, keys.offsets, rows, out.int32s(size), 0);
  for (const vector of [values, originals]) writeRecords(out, { length: keys.count, vector }, maxRecordBytes, rows);
}

export function readKeys(frame: ByteReader): Keys {
  const [count] = frame.header();
  const offsets = frame.int32s(count + 1);
  return { count, offsets, words: frame.int32s(offsets[count]!) };
}

export function readBlock(frame: ByteReader): Block {
  const keys = readKeys(frame);
  const values = readColumns(frame).vector;
  return { keys, values, originals: readColumns(frame).vector, bytes: frame.size, start: 0, end: keys.count };
}
