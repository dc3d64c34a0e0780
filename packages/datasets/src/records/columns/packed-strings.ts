import type { ByteWriter } from "./bytes.js";
import { Kind } from "./kinds.js";

/** Above this, a native copy repays the cost of calling it. */
const NATIVE_COPY_BYTES = 256;
const CACHE_LINE_BYTES = 64;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * Strings kept as bytes, off the heap, to be written as columns in another order. Held as strings, each would be copied
 * twice by the garbage collector, and cost several cache misses to reach.
 */
export class PackedStrings {
  count = 0;
  #used = 0;
  #bytes = Buffer.allocUnsafeSlow(1024);
  /** For each string, where it starts, and its length in code units; inverted if those are two bytes each. */
  #entries = new Int32Array(128);
  /** Only there to give the loads in `writeColumn` a use. */
  touched = 0;

  append(strings: readonly string[]): void {
    const text = strings.join("");
    const wide = Buffer.byteLength(text) !== text.length;
    this.#reserve(strings.length, 2 * text.length);
    this.#bytes.write(text, this.#used, wide ? "utf16le" : "latin1");
    const entries = this.#entries;
    let at = this.#used;
    for (let i = 0, entry = 2 * this.count; i < strings.length; i++, entry += 2) {
      const { length } = strings[i]!;
      entries[entry] = at;
      entries[entry + 1] = wide ? ~length : length;
      at += wide ? 2 * length : length;
    }
    this.#used = at;
    this.count += strings.length;
  }

  at(position: number): string {
    const [start, length] = [this.#entries[2 * position]!, this.#entries[2 * position + 1]!];
    return length < 0
      ? this.#bytes.toString("utf16le", start, start + 2 * ~length)
      : this.#bytes.toString("latin1", start, start + length);
  }

  clear(): void {
    this.count = this.#used = 0;
  }

  /** Writes the strings at `positions` as `writeColumn` would. */
  writeColumn(out: ByteWriter, positions: Int32Array): void {
    const entries = this.#entries;
    out.header(Kind.strings, positions.length);
    const lengths = out.int32s(positions.length);
    let units = 0;
    let signs = 0;
    for (let i = 0; i < positions.length; i++) {
      const length = entries[2 * positions[i]! + 1]!;
      signs |= length;
      units += lengths[i] = length ^ (length >> 31);
    }
    this.#touch(positions);
    this.#copy(out.textSpace(units, signs < 0), positions, signs < 0);
  }

  /** Back to back like this, the cache misses overlap. */
  #touch(positions: Int32Array): void {
    const bytes = this.#bytes;
    const entries = this.#entries;
    let touched = 0;
    for (let i = 0; i < positions.length; i++) {
      const start = entries[2 * positions[i]!]!;
      touched ^= bytes[start]! ^ bytes[start + CACHE_LINE_BYTES]!;
    }
    this.touched = touched;
  }

  #copy(target: Uint8Array, positions: Int32Array, wide: boolean): void {
    const entries = this.#entries;
    const from = viewOf(this.#bytes);
    const to = viewOf(target);
    for (let i = 0, at = 0; i < positions.length; i++) {
      const start = entries[2 * positions[i]!]!;
      const length = entries[2 * positions[i]! + 1]!;
      const size = length < 0 ? 2 * ~length : length;
      if (wide && length >= 0) {
        for (let j = 0; j < length; j++, at += 2) to.setUint16(at, from.getUint8(start + j), true);
        continue;
      }
      if (size > NATIVE_COPY_BYTES || at + size + 4 > target.length)
        target.set(this.#bytes.subarray(start, start + size), at);
      else for (let j = 0; j < size; j += 4) to.setInt32(at + j, from.getInt32(start + j, true), true);
      at += size;
    }
  }

  #reserve(strings: number, bytes: number): void {
    if (2 * (this.count + strings) > this.#entries.length) {
      const entries = new Int32Array(4 * (this.count + strings));
      entries.set(this.#entries);
      this.#entries = entries;
    }
    // Reads go up to a cache line past the last string.
    const needed = this.#used + bytes + CACHE_LINE_BYTES + 1;
    if (needed > this.#bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * needed);
      this.#bytes.copy(larger, 0, 0, this.#used);
      this.#bytes = larger;
    }
  }
}
