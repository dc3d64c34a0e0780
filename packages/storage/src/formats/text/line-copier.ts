import type { Functions } from "../../../gen/lines.js";
import { allRows } from "../../vectors/records.js";
import type { Columns } from "../../vectors/vector.js";
import type { Workbench } from "../../vectors/workbench.js";
import type { Lines } from "../output/lines.js";

/** Taking in this many bytes of a source costs less than writing one byte by way of strings does. */
const TAKEN_FOR_EACH_WRITTEN = 16;

/** Writes columns of strings as bytes. A source is taken in once for all the batches in a row that pick from it. */
export class LineCopier {
  #source: Buffer | undefined;
  #sourceAt = 0;
  #bottom = 0;
  /** Batches that took turns among large sources would have each taken in again and again, but for this account. */
  #credit = 0;

  constructor(private readonly bench: Workbench<Functions>) {}

  /** Undefined if the batch may hold anything but strings, or is better written as records. */
  linesOf({ length, vector }: Columns): Lines | undefined {
    let rows = allRows(length);
    let texts = vector;
    for (; texts.kind === "picked" && !texts.absent; texts = texts.source) rows = gather(texts.rows, rows);
    if (texts.kind !== "text") return undefined;
    const [starts, ends] = [gather(texts.starts, rows), gather(texts.ends, rows)];
    const byteLength = lengthOf(starts, ends);
    this.#credit += TAKEN_FOR_EACH_WRITTEN * byteLength;
    if (texts.bytes !== this.#source && !this.#takeIn(texts.bytes)) return undefined;
    const { bench } = this;
    bench.top = this.#bottom;
    const target = bench.reserve(byteLength);
    bench.run.joinLines(this.#sourceAt, bench.put(starts), bench.put(ends), length, target);
    return { byteLength, writeTo: (chunk, at) => void bench.bytes(target, byteLength).copy(chunk, at) };
  }

  #takeIn(source: Buffer): boolean {
    if (this.#credit < 0) return false;
    this.#credit -= source.length;
    this.#source = source;
    this.#sourceAt = this.bench.clear().put(source);
    this.#bottom = this.bench.top;
    return true;
  }
}

/** Scattered rows miss the cache, and in a loop that does nothing else the misses overlap. */
function gather(values: Int32Array, rows: Int32Array): Int32Array {
  const gathered = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) gathered[i] = values[rows[i]!]!;
  return gathered;
}

function lengthOf(starts: Int32Array, ends: Int32Array): number {
  let length = starts.length;
  for (let row = 0; row < starts.length; row++) length += ends[row]! - starts[row]!;
  return length;
}
