import { isUtf8 } from "node:buffer";
import type { Functions } from "../../../../gen/parquet-decode.js";
import type { Texts, Vector } from "../../../vectors/vector.js";
import type { Workbench } from "../../../vectors/workbench.js";
import { type Chunk, type Page, tooShort } from "../chunks.js";
import type { Layout } from "../layout.js";
import type { Cursor } from "./cursor.js";
import type { Decompress } from "./decompress.js";

const RUNS_STATE_BYTES = 96;

/** The memory that the cursors of a row group share. */
export interface Desk {
  readonly bench: Workbench<Functions>;
  /** The most rows that are taken at once. */
  readonly rows: number;
  /** Room for any page as it is stored, and for any page once it is decompressed. */
  readonly stored: number;
  readonly page: number;
  /** Room for a dictionary code in each row. */
  readonly codes: number;
  /** Whether there is no room for a page of each column, so that it is decompressed whenever rows are taken. */
  readonly isCrowded: boolean;
}

const isCoded = ({ encoding }: Page) => encoding === "RLE_DICTIONARY" || encoding === "PLAIN_DICTIONARY";
const isData = ({ type }: Page) => type === "DATA_PAGE" || type === "DATA_PAGE_V2";

export const largestOf = (pages: readonly Page[]): number =>
  pages.reduce((largest, { size, stored }) => Math.max(largest, size, stored.length), 0);

export const largestDataPage = ({ pages }: Chunk): number => largestOf(pages.filter(isData));

/** Whether a `PageCursor` knows all of a chunk's encodings. */
export function hasSimplePages({ pages, metadata, ancestry }: Chunk): boolean {
  const hasDictionary = pages[0]?.type === "DICTIONARY_PAGE";
  const isKnown = (page: Page) =>
    page.encoding === "PLAIN" || (metadata.type === "BOOLEAN" ? page.encoding === "RLE" : isCoded(page));
  if (metadata.type !== ancestry[1]!.element.type || (hasDictionary && metadata.type === "BOOLEAN")) return false;
  return pages.slice(hasDictionary ? 1 : 0).every((page) => isData(page) && isKnown(page));
}

/** Decodes a flat column into typed arrays. It reserves all of its memory when it is made, so its views stay valid. */
export class PageCursor implements Cursor {
  readonly #run: Functions;
  readonly #isOptional: boolean;
  /** Whether to wrap even rows without a null, so that the vectors of one chunk have one shape. */
  readonly #mayHaveNulls: boolean;
  // Addresses. `#values` has doubles, or the starts of strings and then their ends, or their codes.
  readonly #page: number;
  readonly #values: number;
  readonly #places: number;
  readonly #levelRuns: number;
  readonly #valueRuns: number;
  readonly #dictionary: number;
  #entries = 0;
  #texts: Texts | undefined;
  #isUsable = true;
  // The current page, its rows that are left, and the range of its values that are left.
  #index = -1;
  #left = 0;
  #next = 0;
  #end = 0;

  constructor(
    private readonly desk: Desk,
    private readonly chunk: Chunk,
    private readonly layout: Layout,
    private readonly decompress: Decompress | undefined,
  ) {
    const { bench, rows } = desk;
    const [first] = chunk.pages;
    this.#run = bench.run;
    this.#isOptional = chunk.ancestry[1]!.element.repetition_type !== "REQUIRED";
    this.#mayHaveNulls = this.#isOptional && chunk.metadata.nulls !== 0;
    if (first?.type === "DICTIONARY_PAGE") this.#entries = first.count;
    if (first && this.#entries * layout.width > first.size) throw this.#damaged();
    this.#page = desk.isCrowded ? desk.page : bench.reserve(largestDataPage(chunk));
    this.#values = bench.reserve(8 * rows);
    this.#places = this.#isOptional ? bench.reserve(4 * rows) : 0;
    this.#levelRuns = bench.reserve(2 * RUNS_STATE_BYTES);
    this.#valueRuns = this.#levelRuns + RUNS_STATE_BYTES;
    this.#dictionary = bench.reserve(8 * this.#entries);
  }

  ready(): number {
    while (this.#left === 0) {
      const page = this.chunk.pages[++this.#index];
      if (!page) throw tooShort(this.chunk.ancestry[1]!.element.name);
      if (isData(page)) this.#open(page);
      else this.#readDictionary(page);
    }
    return this.#left;
  }

  take(count: number): Vector | undefined {
    if (!this.#isUsable) return undefined;
    const { bench, codes, isCrowded } = this.desk;
    const [run, page] = [this.#run, this.chunk.pages[this.#index]!];
    if (isCrowded) this.#load(page, this.#page);
    this.#left -= count;
    const present = this.#readLevels(count);
    const isWrapped = this.#mayHaveNulls || present < count;
    if (this.#texts && isCoded(page)) {
      this.#readRuns(this.#valueRuns, present, isWrapped ? codes : this.#values, this.#entries);
      if (!isWrapped) return { kind: "picked", rows: bench.int32s(this.#values, count), source: this.#texts };
      run.placeCodes(this.#places, count, codes);
      return { kind: "picked", rows: bench.int32s(this.#places, count), source: this.#texts, absent: "null" };
    }
    const source = this.#readValues(page, present);
    if (!source || !isWrapped) return source;
    return { kind: "picked", rows: bench.int32s(this.#places, count), source, absent: "null" };
  }

  #damaged(): Error {
    return new Error(`a page of ${this.chunk.ancestry[1]!.element.name} is damaged`);
  }

  /** Puts a page's bytes at `to`, and gives their end. */
  #load({ stored, size, levelBytes, isCompressed }: Page, to: number): number {
    const { bench } = this.desk;
    if (!isCompressed) {
      bench.bytes(to, stored.length).set(stored);
      return to + stored.length;
    }
    const [packed, length] = [stored.subarray(levelBytes), size - levelBytes];
    if (levelBytes > 0) bench.bytes(to, levelBytes).set(stored.subarray(0, levelBytes));
    if (this.decompress) {
      const bytes = this.decompress(packed, length);
      if (bytes.length !== length) throw this.#damaged();
      bench.bytes(to + levelBytes, length).set(bytes);
    } else {
      bench.bytes(this.desk.stored, packed.length).set(packed);
      if (!this.#run.unsnappy(this.desk.stored, packed.length, to + levelBytes, length)) throw this.#damaged();
    }
    return to + size;
  }

  #readDictionary(page: Page): void {
    this.#next = this.desk.page;
    this.#end = this.#load(page, this.#next);
    if (this.layout.kind !== "text") {
      this.#isUsable = this.#readNumbers(page.count, this.#dictionary);
      return;
    }
    const texts = this.#readTexts(page.count, this.#dictionary, true);
    this.#isUsable = texts !== undefined;
    // Whoever remembers something about a dictionary may look at it after the memory has moved.
    this.#texts = texts && { ...texts, starts: texts.starts.slice(), ends: texts.ends.slice(), isDictionary: true };
  }

  /** Passes over some bytes of the page, and gives their address. */
  #pass(length: number): number {
    if (length > this.#end - this.#next) throw this.#damaged();
    this.#next += length;
    return this.#next - length;
  }

  #passLength(): number {
    return this.desk.bench.bytes(this.#pass(4), 4).readUInt32LE();
  }

  #open(page: Page): void {
    const run = this.#run;
    this.#left = page.count;
    this.#next = this.#page;
    this.#end = this.#load(page, this.#page);
    const levels = this.#pass(this.#isOptional && page.type === "DATA_PAGE" ? this.#passLength() : page.levelBytes);
    run.openRuns(this.#levelRuns, levels, this.#next, 1, 0);
    if (isCoded(page)) {
      // A page of nothing but nulls may end here.
      const width = this.#next < this.#end ? this.desk.bench.bytes(this.#pass(1), 1)[0]! : 1;
      if (width > 32) throw this.#damaged();
      // Codes of no bits are all zero, whether or not their runs were written.
      run.openRuns(this.#valueRuns, this.#next, this.#end, width, width === 0 ? page.count : 0);
    } else if (this.layout.kind === "boolean") {
      if (page.encoding === "RLE" && this.#next < this.#end) this.#passLength();
      run.openRuns(this.#valueRuns, this.#next, this.#end, 1, page.encoding === "RLE" ? 0 : page.count);
    }
  }

  #readRuns(state: number, count: number, to: number, limit: number): void {
    if (!this.#run.readRuns(state, count, to, limit)) throw this.#damaged();
  }

  /** How many of the next rows are not null. */
  #readLevels(count: number): number {
    if (!this.#isOptional || (!this.#mayHaveNulls && this.#run.skipPresent(this.#levelRuns, count))) return count;
    this.#readRuns(this.#levelRuns, count, this.#places, 2);
    return this.#run.placeRows(this.#places, count);
  }

  #readValues(page: Page, count: number): Vector | undefined {
    const { bench, codes, isCrowded } = this.desk;
    const { kind } = this.layout;
    if (isCoded(page)) {
      this.#readRuns(this.#valueRuns, count, codes, this.#entries);
      this.#run.gather(codes, count, this.#dictionary, this.#values);
    }
    if (kind === "text") return this.#readTexts(count, this.#values, isCrowded);
    if (kind === "boolean") {
      this.#readRuns(this.#valueRuns, count, codes, 2);
      this.#run.int32(codes, count, this.#values);
    } else if (!isCoded(page) && !this.#readNumbers(count, this.#values)) return undefined;
    return { kind, values: bench.float64s(this.#values, count) };
  }

  #readNumbers(count: number, to: number): boolean {
    const { stored, width, perMs, power, least } = this.layout;
    const from = this.#pass(count * width);
    if (stored === "bits" || stored === "bytes" || !this.#run[stored](from, count, to, perMs ?? width)) return false;
    if (power !== undefined) this.#run.divide(to, count, power);
    return least === undefined || this.desk.bench.float64s(to, count).every((value) => value >= least);
  }

  #readTexts(count: number, to: number, copies: boolean): Texts | undefined {
    const { bench } = this.desk;
    const length = this.#run.findTexts(this.#next, this.#end, count, to, to + 4 * count);
    if (length < 0) throw this.#damaged();
    const bytes = bench.bytes(this.#pass(length), length);
    if (!isUtf8(bytes)) return undefined;
    const [starts, ends] = [bench.int32s(to, count), bench.int32s(to + 4 * count, count)];
    return { kind: "text", bytes: copies ? Buffer.from(bytes) : bytes, starts, ends };
  }
}
