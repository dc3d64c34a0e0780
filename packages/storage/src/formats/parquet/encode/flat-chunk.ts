import type { ByteWriter, SchemaElement } from "hyparquet-writer";
import { bench, copyOf, type Span } from "./bench.js";
import type { ColumnChunk, Encoding } from "./library-types.js";
import { type Codec, writePage } from "./pages.js";
import type { PlainValues } from "./plain-values.js";
import { Extremes } from "./statistics.js";

/** A dictionary is used for as long as it halves the pages. A small page shows few repeats, so it need only not grow. */
const leastGain = (pageBytes: number) => (pageBytes < 2 ** 16 ? 1 : 2);

/** The values of a page as codes, each of this many bits, and the entries that they stand for. */
interface Coded {
  readonly codes: number;
  readonly bits: number;
  readonly entries: Span;
}

/** One flat column of one row group, as encoded pages. They wait here, since its dictionary must be written first. */
export class FlatChunk {
  /** Of its pages, if they were not compressed. */
  #size = 0;
  readonly #encodings = new Set<Encoding>(["PLAIN", "RLE"]);
  readonly #extremes: Extremes;
  #rows = 0;
  #dictionary: Uint8Array = new Uint8Array(0);
  #entries = 0;
  #isCoding: boolean;

  /** It takes over `pages`, for the memory that it has. */
  constructor(
    private readonly pages: ByteWriter,
    private readonly element: SchemaElement,
    private readonly codec: Codec,
    private readonly largestDictionary: number,
  ) {
    pages.index = 0;
    this.#extremes = new Extremes(element);
    this.#isCoding = element.type !== "BOOLEAN";
  }

  /** Gives the bytes that the page takes. */
  addPage({ bytes, rows, nulls, width }: PlainValues): number {
    const { run } = bench.clear();
    const [count, known] = [rows - nulls.length, this.#dictionary];
    // With the dictionary just before the values, its entries get the codes that they had.
    const start = bench.reserve(known.length + bytes.length);
    const values = { at: start + known.length, length: bytes.length };
    bench.bytes(start, known.length).set(known);
    bench.bytes(values.at, values.length).set(bytes);
    const coded = this.#isCoding && count > 0 ? this.#code(values, count, width) : undefined;
    // NaN is counted, for which the entries will not do.
    this.#extremes.add(coded && !this.#extremes.isFloating ? coded.entries : values);
    this.#extremes.nulls += nulls.length;

    const at = bench.reserve(rows + count + values.length + 16);
    let end = at + this.#writeLevels(rows, nulls, at);
    if (coded) {
      bench.bytes(end, 1)[0] = coded.bits;
      end += 1 + run.runs(coded.codes, count, coded.bits, end + 1);
    } else if (this.element.type === "BOOLEAN") end += run.pack(values.at, count, 1, end);
    else end += bench.bytes(values.at, values.length).copy(bench.bytes(end, values.length));
    const encoding = coded ? "RLE_DICTIONARY" : "PLAIN";
    const before = this.pages.index;
    this.#size += writePage(this.pages, { at, length: end - at }, rows, this.codec, encoding);
    this.#encodings.add(encoding);
    this.#rows += rows;
    return this.pages.index - before;
  }

  writeTo(out: ByteWriter): ColumnChunk {
    const [start, dictionary] = [out.offset, this.#dictionary];
    const entries = { at: bench.clear().put(dictionary), length: dictionary.length };
    if (this.#entries > 0) this.#size += writePage(out, entries, this.#entries, this.codec);
    const dataStart = out.offset;
    out.appendBytes(this.pages.getBytes());
    return {
      file_offset: BigInt(start),
      meta_data: {
        type: this.element.type!,
        encodings: [...this.#encodings],
        path_in_schema: [this.element.name],
        codec: this.codec.name,
        num_values: BigInt(this.#rows),
        total_compressed_size: BigInt(out.offset - start),
        total_uncompressed_size: BigInt(this.#size),
        data_page_offset: BigInt(dataStart),
        dictionary_page_offset: this.#entries > 0 ? BigInt(start) : undefined,
        statistics: this.#extremes.statistics(),
      },
    };
  }

  /** Undefined, now and for all later pages, if the dictionary does not pay. */
  #code(values: Span, count: number, width: number): Coded | undefined {
    const [known, all, gain] = [this.#dictionary.length, this.#entries + count, leastGain(values.length)];
    const room = Math.min(known + Math.floor(values.length / gain), this.largestDictionary);
    const tableBits = 32 - Math.clz32(1.5 * Math.min(all, room / (width || 4)) + 1);
    const [codes, at, table] = [bench.reserve(4 * all), bench.reserve(room), bench.reserve(8 << tableBits)];
    const length = bench.run.code(values.at - known, all, width, codes, at, room, table, tableBits);
    const entries = bench.int32s(table, 1)[0]!;
    const bits = Math.max(32 - Math.clz32(entries - 1), 1);
    this.#isCoding = length >= 0 && gain * (length - known + (count * bits) / 8) <= values.length;
    if (!this.#isCoding) return undefined;
    if (length > known) this.#dictionary = copyOf({ at, length });
    const first = codes + 4 * this.#entries;
    this.#entries = entries;
    return { codes: first, bits, entries: { at: at + known, length: length - known } };
  }

  #writeLevels(rows: number, nulls: readonly number[], to: number): number {
    let length: number;
    if (nulls.length === 0) length = bench.run.repeat(1, rows, 1, to + 4);
    else {
      const at = bench.reserve(4 * rows);
      const levels = bench.int32s(at, rows).fill(1);
      for (const row of nulls) levels[row] = 0;
      length = bench.run.runs(at, rows, 1, to + 4);
    }
    bench.bytes(to, 4).writeUInt32LE(length);
    return 4 + length;
  }
}
