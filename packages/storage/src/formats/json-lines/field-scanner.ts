import { isUtf8 } from "node:buffer";
import { type Functions, wasm } from "../../../gen/json.js";
import { type LargeIntegers, parseJson } from "../../values/json.js";
import type { Workbench } from "../../vectors/workbench.js";
import type { Fault } from "../input/bad-record.js";
import { BenchPool, LARGEST_SCANNED_BLOCK } from "../input/bench-pool.js";
import { lineEnds } from "../input/terminators.js";
import { CELL_BYTES, Cells, PICK_BYTES } from "./cells.js";
import { notJson } from "./line-parser.js";
import { type Slot, type Slots, Tag } from "./slots.js";

export const jsonBenches = new BenchPool<Functions>(wasm);

const LARGE_TAGS = { bigint: Tag.source, string: Tag.text, number: Tag.digits };
/** A multiple of eight, so that every array of doubles is aligned. */
const FIRST_CAPACITY = 200;

export interface ScannedLines {
  readonly cells: Cells;
  /** The slot of the lines themselves. */
  readonly root: Slot;
  /** By where each bad line starts. */
  readonly faults: ReadonlyMap<number, Fault>;
}

/** Checks blocks of lines as `parseJson` would, and makes columns of the needed fields. */
export class FieldScanner {
  #capacity = FIRST_CAPACITY;

  constructor(
    private readonly slots: Slots,
    private readonly largeIntegers: LargeIntegers = "bigint",
    /** Whether every number is left as its digits. */
    private readonly keepsDigits = false,
  ) {}

  /** Undefined if the block must be read as records, as when a line has a value that is not an object. */
  scan(bench: Workbench<Functions>, source: Buffer): ScannedLines | undefined {
    if (source.length > LARGEST_SCANNED_BLOCK || !isUtf8(source)) return undefined;
    const { run } = bench;
    const { texts, ...room } = this.#prepare(bench, source);
    const faults = new Map<number, Fault>();
    for (let at = run.addLines(0, source.length); at < source.length; at = run.addLines(at, source.length)) {
      if (run.rowCount() === this.#capacity) {
        this.#capacity *= 2;
        return this.scan(bench, source);
      }
      const end = Math.min(lineEnds.find(source, at) >>> 0, source.length);
      const line = source.toString(undefined, at, end).trim();
      const fault = line === "" ? undefined : this.#faultOf(line);
      if (fault) faults.set(at, fault);
      else if (line !== "") return undefined;
      at = end + 1;
    }
    const length = run.rowCount();
    const taken = { source, texts: bench.bytes(texts, run.textBytes()), length, ...room };
    return { cells: new Cells(bench, taken, this.largeIntegers), root: this.slots.all[0]!, faults };
  }

  #prepare(bench: Workbench<Functions>, source: Buffer) {
    const { all, table } = this.slots;
    // A sparse hash table turns most keys away at the first probe.
    const tableSize = 2 ** Math.ceil(Math.log2(32 * all.length));
    const slots = bench.clear().put(table);
    const largeTag = this.keepsDigits ? 0 : LARGE_TAGS[this.largeIntegers];
    bench.run.setSlots(slots, all.length, bench.reserve(4 * tableSize), tableSize, largeTag);
    const capacity = this.#capacity;
    const [input, texts] = [bench.put(source), bench.reserve(source.length)];
    const cells = bench.reserve(CELL_BYTES * capacity * all.length);
    const picks = bench.reserve(PICK_BYTES * capacity * all.length);
    bench.run.startBlock(input, source.length, texts, cells, capacity);
    return { texts, cells, picks, capacity };
  }

  #faultOf(line: string): Fault | undefined {
    try {
      parseJson(line, this.largeIntegers);
      return undefined;
    } catch (error) {
      return notJson(error);
    }
  }
}
