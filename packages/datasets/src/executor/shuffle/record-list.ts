import type { ByteWriter } from "../../records/columns/bytes.js";
import { PackedStrings } from "../../records/columns/packed-strings.js";
import { writeRecords } from "../../records/columns/record-size.js";
import { KeyList } from "../../records/keys/key-list.js";
import type { Block } from "./block.js";

/** Longer text is left on the heap, so that packed strings stay far below the limits of a string and an offset. */
const MAX_PACKED_AT_ONCE = 2 ** 22;

function pick(values: readonly unknown[], positions: Int32Array): unknown[] {
  const picked = new Array<unknown>(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = values[positions[i]!];
  return picked;
}

function isPackable(values: readonly unknown[], maxLength: number): values is string[] {
  let length = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== "string") return false;
    length += value.length;
  }
  return length <= maxLength;
}

/** A shuffle's records in memory, as columns. */
export class RecordList {
  readonly keys = new KeyList();
  /** The values that follow the packed ones. */
  values: unknown[] = [];
  /** By position, the keys that cannot be rebuilt from their encoding. Empty if there are none. */
  #originals: unknown[] = [];
  readonly #packed = new PackedStrings();
  readonly #maxRecordBytes: number;
  #packing = true;

  constructor(maxRecordBytes = Number.POSITIVE_INFINITY) {
    this.#maxRecordBytes = maxRecordBytes;
  }

  /** Completes the record whose key has just been written to `keys`. */
  commit(value: unknown, original: unknown): void {
    if (original !== undefined) {
      while (this.#originals.length < this.keys.count) this.#originals.push(undefined);
      this.#originals.push(original);
    }
    this.keys.commit();
    this.values.push(value);
  }

  copy({ keys, values, originals }: Block, position: number): void {
    this.keys.copy(keys.words, keys.offsets[position]!, keys.offsets[position + 1]!);
    this.commit(values[position], position < originals.length ? originals[position] : undefined);
  }

  /** Moves the values off the heap, for as long as all are strings. */
  pack(): void {
    if (!this.#packing) return;
    if (isPackable(this.values, Math.min(MAX_PACKED_AT_ONCE, this.#maxRecordBytes / 2))) {
      this.#packed.append(this.values);
      this.values = [];
      return;
    }
    this.#packing = false;
    const unpacked: unknown[] = Array.from({ length: this.#packed.count }, (_, position) => this.#packed.at(position));
    this.values = unpacked.concat(this.values);
    this.#packed.clear();
  }

  /** Writes the records at `positions`, in the form that `readBlock` reads. */
  write(out: ByteWriter, positions: Int32Array): void {
    this.#writeKeys(out, positions);
    if (this.#packed.count > 0) this.pack();
    if (this.#packed.count > 0) this.#packed.writeColumn(out, positions);
    else writeRecords(out, pick(this.values, positions), this.#maxRecordBytes);
    writeRecords(out, this.#originals.length > 0 ? pick(this.#originals, positions) : [], this.#maxRecordBytes);
  }

  clear(): void {
    this.keys.clear();
    this.#packed.clear();
    this.values = [];
    this.#originals = [];
  }

  #writeKeys(out: ByteWriter, positions: Int32Array): void {
    const { words, offsets } = this.keys;
    const count = positions.length;
    out.header(count, 0);
    const ends = out.int32s(count + 1);
    let total = 0;
    ends[0] = 0;
    for (let i = 0; i < count; i++) ends[i + 1] = total += offsets[positions[i]! + 1]! - offsets[positions[i]!]!;
    const target = out.int32s(total);
    for (let i = 0, at = 0; i < count; i++) {
      const end = offsets[positions[i]! + 1]!;
      for (let word = offsets[positions[i]!]!; word < end; word++) target[at++] = words[word]!;
    }
  }
}
