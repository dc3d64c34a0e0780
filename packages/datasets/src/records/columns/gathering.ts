// Copies chosen rows of arrays. Each loop is a function of its own, which V8 optimises once for every vector.
import type { Texts } from "@heddle/storage/internal";

/** Above this, a native copy repays the cost of calling it. */
const NATIVE_COPY_BYTES = 256;

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function gatherDoubles(source: Float64Array, rows: Int32Array, target: Float64Array, at: number): void {
  for (let i = 0; i < rows.length; i++) target[at + i] = source[rows[i]!]!;
}

/** The rows that are picked, without those that are absent. `marks` gets their new numbers from `first` on, or -1. */
export function gatherPicks(picks: Int32Array, rows: Int32Array, marks?: Int32Array, first = 0): Int32Array {
  const inner = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = picks[rows[i]!]!;
    if (marks) marks[i] = row < 0 ? -1 : first + count;
    inner[count] = row;
    count += ~row >>> 31;
  }
  return inner.subarray(0, count);
}

/** Notes where each of some strings ends, if they follow each other from `start` on, and returns the last end. */
export function measureTexts(
  { starts, ends }: Texts,
  rows: Int32Array,
  offsets: Int32Array,
  at: number,
  start: number,
): number {
  let end = start;
  for (let i = 0; i < rows.length; i++) {
    end += ends[rows[i]!]! - starts[rows[i]!]!;
    offsets[at + i] = end;
  }
  return end;
}

export function gatherTexts({ bytes, starts, ends }: Texts, rows: Int32Array, target: Uint8Array): void {
  const [from, to] = [viewOf(bytes), viewOf(target)];
  for (let i = 0, at = 0; i < rows.length; ) {
    const start = starts[rows[i]!]!;
    let end = ends[rows[i++]!]!;
    while (i < rows.length && starts[rows[i]!] === end) end = ends[rows[i++]!]!;
    const size = end - start;
    if (size > NATIVE_COPY_BYTES || at + size + 8 > target.length || end + 8 > bytes.length)
      target.set(bytes.subarray(start, end), at);
    else {
      for (let j = 0; j < size; j += 8) {
        to.setInt32(at + j, from.getInt32(start + j, true), true);
        to.setInt32(at + j + 4, from.getInt32(start + j + 4, true), true);
      }
    }
    at += size;
  }
}
