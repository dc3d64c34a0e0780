import type { ByteReader } from "../../records/columns/bytes.js";
import { readColumn } from "../../records/columns/read-column.js";
import type { Keys } from "../../records/keys/key-list.js";

/** Some records of a run, decoded. Those from `start` up to `end` are still wanted. */
export interface Block {
  readonly keys: Keys;
  readonly values: readonly unknown[];
  /** By position, the keys that cannot be rebuilt from their encoding. Empty if there are none. */
  readonly originals: readonly unknown[];
  /** Its size when encoded. */
  readonly bytes: number;
  start: number;
  end: number;
}

export function readBlock(frame: ByteReader): Block {
  const [count] = frame.header();
  const offsets = frame.int32s(count + 1);
  const keys = { count, offsets, words: frame.int32s(offsets[count]!) };
  return { keys, values: readColumn(frame), originals: readColumn(frame), bytes: frame.size, start: 0, end: count };
}
