import { allRows } from "../../vectors/records.js";
import type { Columns } from "../../vectors/vector.js";
import type { Lines } from "../output/lines.js";

/** A native copy is faster for a longer line, but the call costs more than a short one takes in all. */
const LONGEST_LOOPED = 256;

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The lines of a batch of strings, copied as bytes. Undefined if it may hold anything else. */
export function copiedLines({ length, vector }: Columns): Lines | undefined {
  let rows = allRows(length);
  let texts = vector;
  for (; texts.kind === "picked" && !texts.absent; texts = texts.source) rows = gather(texts.rows, rows);
  if (texts.kind !== "text") return undefined;
  // Scattered rows miss the cache, and in a loop that does nothing else the misses overlap.
  const [{ bytes }, starts, ends] = [texts, gather(texts.starts, rows), gather(texts.ends, rows)];
  let byteLength = length;
  for (let row = 0; row < length; row++) byteLength += ends[row]! - starts[row]!;
  return { byteLength, writeTo: (chunk, at) => copy(bytes, starts, ends, chunk, at) };
}

function gather(values: Int32Array, rows: Int32Array): Int32Array {
  const gathered = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) gathered[i] = values[rows[i]!]!;
  return gathered;
}

function copy(bytes: Buffer, starts: Int32Array, ends: Int32Array, chunk: Buffer, offset: number): void {
  const [source, target] = [viewOf(bytes), viewOf(chunk)];
  for (let row = 0, to = offset; row < starts.length; row++) {
    let from = starts[row]!;
    const end = ends[row]!;
    if (end - from > LONGEST_LOOPED) to += bytes.copy(chunk, to, from, end);
    else {
      for (; from + 8 <= end; from += 8, to += 8) target.setBigInt64(to, source.getBigInt64(from, true), true);
      while (from < end) chunk[to++] = bytes[from++]!;
    }
    chunk[to++] = 0x0a;
  }
}
