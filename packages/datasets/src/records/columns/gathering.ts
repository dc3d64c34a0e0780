// Copies chosen rows of arrays. Each loop is a function of its own, which V8 optimises once for every vector.
import { allRows, type Texts } from "@heddle/storage/internal";

/** Above this, a native copy repays the cost of calling it. */
const NATIVE_COPY_BYTES = 256;
const CACHE_LINE_BYTES = 64;
const LOOK_AHEAD = 64;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Whether the rows are a part of `allRows`, and so follow each other. */
export const isRange = (rows: Int32Array): boolean => rows.length > 0 && rows.buffer === allRows(0).buffer;

function gatherEach(source: Float64Array, rows: Int32Array, target: Float64Array, at: number): void {
  for (let i = 0; i < rows.length; i++) target[at + i] = source[rows[i]!]!;
}

export function gatherDoubles(source: Float64Array, rows: Int32Array, target: Float64Array, at: number): void {
  if (isRange(rows)) target.set(source.subarray(rows[0], rows[0]! + rows.length), at);
  else gatherEach(source, rows, target, at);
}

/** Copies some integers, with `shift` added to each. */
export function gatherShifted(
  source: Int32Array,
  rows: Int32Array,
  shift: number,
  target: Int32Array,
  at: number,
): void {
  for (let i = 0; i < rows.length; i++) target[at + i] = source[rows[i]!]! + shift;
}

function mark(picked: Int32Array, marks: Int32Array, first: number): number {
  let count = 0;
  for (let i = 0; i < picked.length; i++) {
    const row = picked[i]!;
    marks[i] = (first + count) | (row >> 31);
    picked[count] = row;
    count += ~row >>> 31;
  }
  return count;
}

/** The rows that are picked. Given `marks`, absent ones are left out, and it gets the others' numbers from `first` on, or -1. */
export function gatherPicks(picks: Int32Array, rows: Int32Array, marks?: Int32Array, first = 0): Int32Array {
  if (!marks && isRange(rows)) return picks.subarray(rows[0], rows[0]! + rows.length);
  const picked = new Int32Array(rows.length);
  gatherShifted(picks, rows, 0, picked, 0);
  return marks ? picked.subarray(0, mark(picked, marks, first)) : picked;
}

function measureEach(
  starts: Int32Array,
  ends: Int32Array,
  rows: Int32Array,
  froms: Int32Array,
  offsets: Int32Array,
): number {
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const start = starts[rows[i]!]!;
    total += ends[rows[i]!]! - start;
    froms[i] = start;
    offsets[i + 1] = total;
  }
  return total;
}

/** Whether each of some strings starts at or after the end of the one before. */
function isAscending(froms: Int32Array, offsets: Int32Array, count: number): boolean {
  for (let i = 1; i < count; i++) if (froms[i]! - froms[i - 1]! < offsets[i]! - offsets[i - 1]!) return false;
  return true;
}

/** Some strings, measured so that they can be copied one after another. It serves one lot at a time. */
class TextCopier {
  /** Where each will start, and the last end. */
  offsets = new Int32Array(1);
  /** Only there to give the loads that look ahead a use. */
  touched = 0;
  #froms = new Int32Array(0);
  #count = 0;

  /** Returns how many bytes they have. */
  measure({ starts, ends }: Texts, rows: Int32Array): number {
    if (rows.length > this.#froms.length)
      [this.#froms, this.offsets] = [new Int32Array(2 * rows.length), new Int32Array(2 * rows.length + 1)];
    this.#count = rows.length;
    return measureEach(starts, ends, rows, this.#froms, this.offsets);
  }

  /** The part of their buffer that they are in, if they are in its order. */
  get span(): readonly [low: number, high: number] | undefined {
    const [froms, last, { offsets }] = [this.#froms, this.#count - 1, this];
    if (!isAscending(froms, offsets, this.#count)) return undefined;
    return [froms[0]!, froms[last]! + offsets[last + 1]! - offsets[last]!];
  }

  copy(bytes: Buffer, target: Uint8Array): void {
    const [from, to] = [viewOf(bytes), viewOf(target)];
    for (let first = 0; first < this.#count; first += LOOK_AHEAD)
      this.#copySome(bytes, target, from, to, first, Math.min(this.#count, first + LOOK_AHEAD));
  }

  #copySome(bytes: Buffer, target: Uint8Array, from: DataView, to: DataView, first: number, last: number): void {
    const { offsets } = this;
    const froms = this.#froms;
    const end = Math.max(bytes.length - 1, 0);
    // Back to back like this, the cache misses overlap.
    let touched = 0;
    for (let i = first; i < last; i++)
      touched ^= bytes[Math.min(froms[i]!, end)]! ^ bytes[Math.min(froms[i]! + CACHE_LINE_BYTES, end)]!;
    this.touched = touched;
    for (let i = first; i < last; i++) {
      const start = froms[i]!;
      const at = offsets[i]!;
      const size = offsets[i + 1]! - at;
      if (size > NATIVE_COPY_BYTES || at + size + 8 > target.length || start + size + 8 > bytes.length)
        target.set(bytes.subarray(start, start + size), at);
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
