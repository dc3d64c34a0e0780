import { allRows, type Vector } from "@heddle/storage/internal";
import type { ByteReader, ByteWriter } from "../../records/columns/bytes.js";
import { gatherShifted } from "../../records/columns/gathering.js";
import { readColumns } from "../../records/columns/read-column.js";
import { writeRecords } from "../../records/columns/record-size.js";
import type { Keys } from "../../records/keys/key-list.js";

/** A shuffle's records. `originals` are the keys as they were given, where these are wanted again. That
 * of a well-formed string may be undefined, since its encoding says all. */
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

/** `rows` are the positions of the block's originals and values. Its keys are in order already, from `first` on. */
export function writeBlock(
  out: ByteWriter,
  { keys, originals, values }: Records,
  first: number,
  rows: Int32Array,
  maxRecordBytes: number,
): void {
  const [start, end] = [keys.offsets[first]!, keys.offsets[first + rows.length]!];
  out.header(rows.length, 0);
  gatherShifted(keys.offsets.subarray(first), allRows(rows.length + 1), 0 - start, out.int32s(rows.length + 1), 0);
  out.int32s(end - start).set(keys.words.subarray(start, end));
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
