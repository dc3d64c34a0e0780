import { decodeBatch } from "../../records/columns/read-column.js";
import { writeColumn } from "../../records/columns/write-column.js";
import { Gauge } from "../../records/gauge.js";
import type { ScratchFile } from "./scratch-file.js";

/** One side's values for one key are moved to disk in pieces of about this size. */
const PIECE_BYTES = 2 ** 22;

/** One side's values for a hot key, most of them on disk. They can be read any number of times, a piece at a time. */
export class SpilledValues implements Iterable<unknown> {
  readonly #file: ScratchFile;
  readonly #pieces: { readonly start: number; readonly end: number }[] = [];
  #latest: unknown[];
  #spilled = 0;

  /** `values` itself while it is small, and otherwise its replacement, with as much as possible written out. */
  static relieve(values: unknown[] | SpilledValues, file: () => ScratchFile): unknown[] | SpilledValues {
    const latest = Array.isArray(values) ? values : values.#latest;
    const gauge = new Gauge();
    if (latest.reduce<number>((bytes, value) => bytes + gauge.weigh(value), 0) < PIECE_BYTES) return values;
    const spilled = Array.isArray(values) ? new SpilledValues(values, file()) : values;
    spilled.#spill();
    return spilled;
  }

  private constructor(values: unknown[], file: ScratchFile) {
    this.#latest = values;
    this.#file = file;
  }

  get length(): number {
    return this.#spilled + this.#latest.length;
  }

  push(value: unknown): void {
    this.#latest.push(value);
  }

  *[Symbol.iterator](): Iterator<unknown> {
    for (const { start, end } of this.#pieces) yield* decodeBatch(this.#file.readBack(start, end));
    yield* this.#latest;
  }

  #spill(): void {
    const file = this.#file;
    const start = file.size;
    writeColumn(file.out, this.#latest);
    file.flush(1);
    this.#pieces.push({ start, end: file.size });
    this.#spilled += this.#latest.length;
    this.#latest = [];
  }
}
