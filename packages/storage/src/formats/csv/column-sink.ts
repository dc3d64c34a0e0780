import { type Functions, wasm } from "../../../gen/csv.js";
import type { Columns, Vector } from "../../vectors/vector.js";
import type { Workbench } from "../../vectors/workbench.js";
import { BenchPool } from "../input/bench-pool.js";
import type { Need } from "../input/scan.js";
import type { Layout } from "./layout.js";
import type { Folders, RowSink } from "./row-sink.js";

export const csvBenches = new BenchPool<Functions>(wasm);

const FIRST_CAPACITY = 100;

/** Makes columns of the needed fields of one file's rows, a block at a time. */
export class ColumnSink implements RowSink<Columns> {
  /** The indexes of the needed columns. */
  readonly #needed: readonly number[];
  readonly #names: readonly string[];
  readonly #constants: readonly Vector[];
  /** Where the workbench's room for a block begins. */
  readonly #bottom: number;
  #values = 0;
  #room = 0;
  #ranges = 0;
  #capacity = FIRST_CAPACITY;
  #count = 0;
  /** The needed values of the rows that were not regular, by row. */
  readonly #irregular = new Map<number, string[]>();

  constructor(
    private readonly bench: Workbench<Functions>,
    layout: Layout,
    folders: Folders,
    need: Need,
    /** Whether `spanOf` is wanted. */
    private readonly isPlaced: boolean,
  ) {
    const { columns } = layout;
    // Converting a string cannot throw.
    const isNeeded = (name: string) => typeof need === "string" || (need.get(name) ?? "converted") !== "converted";
    const added = folders.filter(([name]) => isNeeded(name) && !columns.includes(name));
    this.#needed = [...columns.keys()].filter((index) => isNeeded(columns[index]!));
    this.#names = [...columns.filter(isNeeded), ...added.map(([name]) => name)];
    this.#constants = added.map(([, value]) => ({ kind: "constant", value }));
    this.#describe(layout);
    this.#bottom = bench.top;
  }

  start(bytes: Buffer): this {
    const { bench } = this;
    bench.top = this.#bottom;
    const input = bench.put(bytes);
    // No row is shorter than its values.
    this.#room = bytes.length;
    this.#values = bench.reserve(this.#room);
    bench.run.startBlock(input, this.#values);
    this.#count = 0;
    this.#irregular.clear();
    this.#reserveRanges(this.#capacity);
    return this;
  }

  addRegular(from: number, limit: number, stop: number): number {
    const { run } = this.bench;
    for (let at = from; ; this.#reserveRanges(2 * this.#capacity)) {
      at = run.addRows(at, limit, stop, this.#count);
      this.#count = run.rowCount();
      if (this.#count < this.#capacity) return at;
    }
  }

  /** There is room for it, since `addRegular` comes before each. */
  add(fields: readonly string[], start: number, end: number): void {
    if (this.isPlaced) {
      const { starts, ends } = this.#rangesAt(this.#needed.length, this.#count + 1);
      [starts[this.#count], ends[this.#count]] = [start, end];
    }
    const values = this.#needed.map((index) => fields[index]!);
    this.#irregular.set(this.#count++, values);
  }

  finish(): Columns {
    const [{ bench }, length] = [this, this.#count];
    const ranges = this.#needed.map((_, place) => this.#rangesAt(place, length));
    const room = bench.bytes(this.#values, this.#room);
    let used = bench.run.valueBytes();
    for (const [row, values] of this.#irregular) {
      for (const [place, { starts, ends }] of ranges.entries()) {
        starts[row] = used;
        used += room.write(values[place]!, used);
        ends[row] = used;
      }
    }
    const bytes = room.subarray(0, used);
    const texts = ranges.map(({ starts, ends }): Vector => ({ kind: "text", bytes, starts, ends }));
    return { length, vector: { kind: "object", names: this.#names, fields: [...texts, ...this.#constants] } };
  }

  spanOf(row: number): [start: number, end: number] {
    const { starts, ends } = this.#rangesAt(this.#needed.length, this.#count);
    return [starts[row]!, ends[row]!];
  }

  #rangesAt(place: number, length: number) {
    return {
      starts: this.bench.int32s(this.#ranges + 8 * place * this.#capacity, length),
      ends: this.bench.int32s(this.#ranges + (8 * place + 4) * this.#capacity, length),
    };
  }

  #describe({ separator, quoting, spaced, backslash, columns, heading, directive }: Layout): void {
    const { bench } = this;
    const table = new Int32Array(3 * columns.length).fill(-1);
    for (const [place, index] of this.#needed.entries()) table[3 * index] = place;
    for (const [index, cell] of heading?.cells.entries() ?? []) {
      const bytes = Buffer.from(cell);
      table.set([bench.put(bytes), bytes.length], 3 * index + 1);
    }
    const directiveStart = directive === undefined ? 0 : Buffer.from(directive).readUInt32LE();
    const rowPlace = this.isPlaced ? this.#needed.length : -1;
    bench.run.setDialect(separator, Number(quoting), Number(spaced), Number(backslash));
    bench.run.setColumns(bench.put(table), columns.length, Number(heading !== undefined), directiveStart, rowPlace);
  }

  /** Moves the ranges so far to where there is room for `capacity` rows. */
  #reserveRanges(capacity: number): void {
    const { bench } = this;
    const arrays = 2 * (this.#needed.length + Number(this.isPlaced));
    const ranges = bench.reserve(4 * arrays * capacity);
    for (let array = 0; array < arrays && this.#count > 0; array++) {
      const old = bench.int32s(this.#ranges + 4 * array * this.#capacity, this.#count);
      bench.int32s(ranges + 4 * array * capacity, capacity).set(old);
    }
    [this.#ranges, this.#capacity] = [ranges, capacity];
    bench.run.setRanges(ranges, capacity);
  }
}
