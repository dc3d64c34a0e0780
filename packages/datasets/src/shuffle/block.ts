import type { ByteReader, ByteWriter } from "../columns/bytes.js";
import { writeFrame } from "../columns/frames.js";
import { readColumn } from "../columns/read-column.js";
import { writeColumn } from "../columns/write-column.js";
import { KeyList, type Keys } from "../keys/key-list.js";

/** Records of a shuffle, as columns. */
export interface Records {
  readonly keys: Keys;
  readonly values: readonly unknown[];
  /** By position, the keys that cannot be rebuilt from their encoding. Empty if there are none. */
  readonly originals: readonly unknown[];
}

/** Records `start` up to `end` of a decoded block. */
export interface Block extends Records {
  start: number;
  end: number;
}

/** Records under construction. */
export class RecordList implements Records {
  readonly keys = new KeyList();
  values: unknown[] = [];
  originals: unknown[] = [];

  /** Completes the record whose key has just been written to `keys`. */
  commit(value: unknown, original: unknown): void {
    if (original !== undefined) {
      while (this.originals.length < this.values.length) this.originals.push(undefined);
      this.originals.push(original);
    }
    this.keys.commit();
    this.values.push(value);
  }

  copy({ keys, values, originals }: Records, position: number): void {
    this.keys.copy(keys.words, keys.offsets[position]!, keys.offsets[position + 1]!);
    this.commit(values[position], position < originals.length ? originals[position] : undefined);
  }

  clear(): void {
    this.keys.clear();
    this.values = [];
    this.originals = [];
  }
}

export function writeBlock(out: ByteWriter, { keys, values, originals }: Records): void {
  const wordCount = keys.offsets[keys.count]!;
  writeFrame(out, () => {
    out.header(keys.count, wordCount);
    out.int32s(keys.count + 1).set(keys.offsets.subarray(0, keys.count + 1));
    out.int32s(wordCount).set(keys.words.subarray(0, wordCount));
    writeColumn(out, values);
    writeColumn(out, originals);
  });
}

export function readBlock(frame: ByteReader): Block {
  const [count, wordCount] = frame.header();
  const keys = { count, offsets: frame.int32s(count + 1), words: frame.int32s(wordCount) };
  return { keys, values: readColumn(frame), originals: readColumn(frame), start: 0, end: count };
}
