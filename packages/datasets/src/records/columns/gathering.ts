// Copies chosen rows of arrays. Each loop is a function of its own, which V8 optimises once for every vector.
import { allRows, type Texts } from "@heddle/storage/internal";

/** Above this, a native copy repays the cost of calling it. */
const NATIVE_COPY_BYTES = 256;
const CACHE_LINE_BYTES = 64;
const LOOK_AHEAD = 64;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Whether the rows are a part of `allRows`, and so follow each other. */
export const isRange = (rows: Int32Array): boolean => rows.length > 0 && rows.buffer === allRows(0).buffer;

export function gatherDoubles(source: Float64Array, rows: Int32Array, target: Float64Array, at: number): void {
  if (isRange(rows)) target.set(source.subarray(rows[0], rows[0]! + rows.length), at);
  else for (let i = 0; i < rows.length; i++) target[at + i] = source[rows[i]!]!;
}

/** Copies some integers, with `shift` added to each. */
export function gatherShifted(source: Int32Array, rows: Int32Array, shift: number, target: Int32Array, at: number): void {
  for (let i = 0; i < rows.length; i++) target[at + i] = source[rows[i]!]! + shift;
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

/** Some strings, measured so that they can be copied one after another. It serves one lot at a time. */
class TextCopier {
  /** Where each will start, and the last end. */
  offsets = new Int32Array(1);
  /** The part of their buffer that they are in. */
  low = 0;
  high = 0;
  /** Only there to give the loads that look ahead a use. */
  touched = 0;
  #froms = new Int32Array(0);
  #count = 0;

  /** Returns how many bytes they have. */
  measure({ starts, ends }: Texts, rows: Int32Array): number {
    if (rows.length > this.#froms.length) [this.#froms, this.offsets] = [new Int32Array(2 * rows.length), new Int32Array(2 * rows.length + 1)];
    const { offsets } = this;
    const froms = this.#froms;
    let total = 0;
    let low = 2 ** 30;
    let high = 0;
    for (let i = 0; i < rows.length; i++) {
      const start = starts[rows[i]!]!;
      const end = ends[rows[i]!]!;
      total += end - start;
      froms[i] = start;
      offsets[i + 1] = total;
      low = Math.min(low, start);
      high = Math.max(high, end);
    }
    this.#count = rows.length;
    this.low = low;
    this.high = high;
    return total;
  }

  copy(bytes: Buffer, target: Uint8Array): void {
    const [from, to] = [viewOf(bytes), viewOf(target)];
    for (let first = 0; first < this.#count; first += LOOK_AHEAD) this.#copySome(bytes, target, from, to, first, Math.min(this.#count, first + LOOK_AHEAD));
  }

  #copySome(bytes: Buffer, target: Uint8Array, from: DataView, to: DataView, first: number, last: number): void {
    const { offsets } = this;
    const froms = this.#froms;
    const end = Math.max(bytes.length - 1, 0);
    // Back to back like this, the cache misses overlap.
    let touched = 0;
    for (let i = first; i < last; i++) touched ^= bytes[Math.min(froms[i]!, end)]! ^ bytes[Math.min(froms[i]! + CACHE_LINE_BYTES, end)]!;
    this.touched = touched;
    for (let i = first; i < last; i++) {
      const start = froms[i]!;
      const at = offsets[i]!;
      const size = offsets[i + 1]! - at;
      if (size > NATIVE_COPY_BYTES || at + size + 8 > target.length || start + size + 8 > bytes.length) target.set(bytes.subarray(start, start + size), at);
      else {
        for (let j = 0; j < size; j += 8) {
          to.setInt32(at + j, from.getInt32(start + j, true), true);
          to.setInt32(at + j + 4, from.getInt32(start + j + 4, true), true);
        }
      }
    }
  }
}

export const textCopier = new TextCopier();
