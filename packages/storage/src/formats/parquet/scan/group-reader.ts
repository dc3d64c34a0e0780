import { wasm } from "../../../../gen/parquet-decode.js";
import type { Vector } from "../../../vectors/vector.js";
import { Workbench } from "../../../vectors/workbench.js";
import type { InputFile } from "../../input/input-file.js";
import { type Chunk, fetchChunks } from "../chunks.js";
import type { ColumnType } from "../column-type.js";
import type { StoredColumn } from "../footer.js";
import type { RowGroup } from "../row-group.js";
import type { Cursor } from "./cursor.js";
import { decompressorOf } from "./decompress.js";
import { type Desk, hasSimplePages, largestDataPage, largestOf, PageCursor } from "./page-cursor.js";

const PIECE_ROWS = 2 ** 15;
const PIECE_VALUES = 2 ** 18;
/** Pages are not all kept if they are at least this many, this large together, and compressed this many times over. */
const CROWD = { columns: 64, bytes: 96 * 2 ** 20, expansion: 4 };
/** Each piece then decompresses them again. */
const CROWDED_PIECE_VALUES = 2 ** 22;

export interface WantedColumn extends StoredColumn {
  /** Its type in the dataset. */
  readonly type: ColumnType;
}

/** Some rows, with a vector for each column. */
export interface Piece {
  readonly length: number;
  readonly vectors: readonly Vector[];
}

const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);

/** What row groups are decoded in, one after another. */
export class Memory {
  readonly #bench = new Workbench(wasm);
  #stored: Uint8Array = new Uint8Array(0);

  forChunks(size: number): Uint8Array {
    // The next row group is likely to be a little larger or smaller.
    if (size > this.#stored.length) this.#stored = new Uint8Array(Math.ceil(size * 1.125));
    return this.#stored;
  }

  /** For those `chunks` among the `columns` that have a `PageCursor`. */
  deskFor(chunks: readonly Chunk[], columns: number, groupRows: number): Desk {
    const bench = this.#bench.clear();
    const largest = chunks.reduce((most, { pages }) => Math.max(most, largestOf(pages)), 0);
    const [open, stored] = [sum(chunks.map(largestDataPage)), sum(chunks.map(({ view }) => view.byteLength))];
    const isCrowded = chunks.length >= CROWD.columns && open > Math.max(CROWD.bytes, CROWD.expansion * stored);
    const rows = Math.min(
      Math.ceil((isCrowded ? CROWDED_PIECE_VALUES : PIECE_VALUES) / columns),
      PIECE_ROWS,
      groupRows,
    );
    const [page, codes] = [bench.reserve(largest), bench.reserve(4 * rows)];
    return { bench, rows, stored: bench.reserve(largest), page, codes, isCrowded };
  }
}

/** Decodes some columns of a row group, piece by piece. */
export class GroupReader {
  readonly #cursors: Cursor[] = [];
  #row = 0;
  #libraryRows: number | undefined;
  #failure: Cursor["failure"];

  static async open(file: InputFile, group: RowGroup, columns: readonly WantedColumn[], memory: Memory) {
    const chunks = await fetchChunks(file, group, columns, (size) => memory.forChunks(size));
    const layouts = columns.map(({ field, type }, at) => {
      const layout = field.layoutAs?.(type);
      return layout && hasSimplePages(chunks[at]![0]!) ? layout : undefined;
    });
    const simple = chunks.flatMap((own, at) => (layouts[at] ? own : []));
    const desk = memory.deskFor(simple, columns.length, group.rows);
    const reader = new GroupReader(columns, chunks, group.rows, desk.rows);
    for (const [at, layout] of layouts.entries()) {
      const chunk = chunks[at]![0]!;
      if (layout) reader.#cursors[at] = new PageCursor(desk, chunk, layout, await decompressorOf(chunk.metadata.codec));
      else await reader.#handOver(at, 1);
    }
    return reader;
  }

  private constructor(
    private readonly columns: readonly WantedColumn[],
    private readonly chunks: readonly Chunk[][],
    private readonly rows: number,
    private readonly pieceRows: number,
  ) {}

  /** Undefined after the last. */
  next(): Piece | Promise<Piece> | undefined {
    if (this.#failure) throw this.#failure.error;
    if (this.#row === this.rows) return undefined;
    // No piece crosses the end of a page, and those up to it are of one size, so that none is a sliver.
    const ready = this.#cursors.reduce((least, cursor) => Math.min(least, cursor.ready()), this.rows - this.#row);
    const length = Math.ceil(ready / Math.ceil(ready / this.pieceRows));
    const vectors = this.#cursors.map((cursor) => cursor.take(length));
    return vectors.includes(undefined) ? this.#complete(length, vectors) : this.#pieceOf(length, vectors);
  }

  /** Leaves the rest of a column to the library, with at least `length` rows ready. */
  async #handOver(at: number, length: number): Promise<void> {
    const { LibraryCursor, pieceRowsOf } = await import("./library-cursor.js");
    const column = this.columns[at]!;
    this.#libraryRows ??= pieceRowsOf(this.rows, this.chunks.flat());
    const rows = { next: this.#row, end: this.rows, inPiece: Math.max(this.#libraryRows, length) };
    this.#cursors[at] = new LibraryCursor(column, this.chunks[at]!, column.field.as(column.type), rows);
    this.#cursors[at].ready();
  }

  async #complete(length: number, vectors: (Vector | undefined)[]): Promise<Piece> {
    for (const [at, vector] of vectors.entries()) {
      if (vector) continue;
      await this.#handOver(at, length);
      vectors[at] = this.#cursors[at]!.take(length);
    }
    return this.#pieceOf(length, vectors);
  }

  #pieceOf(length: number, vectors: readonly (Vector | undefined)[]): Piece {
    for (const { failure } of this.#cursors)
      if (failure && failure.row < (this.#failure?.row ?? length)) this.#failure = failure;
    this.#row += length;
    return { length: this.#failure?.row ?? length, vectors: vectors as Vector[] };
  }
}
