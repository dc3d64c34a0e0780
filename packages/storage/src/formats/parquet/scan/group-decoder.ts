import type { RowGroup } from "hyparquet";
import { wasm } from "../../../../gen/parquet-decode.js";
import type { Vector } from "../../../vectors/vector.js";
import { Workbench } from "../../../vectors/workbench.js";
import type { InputFile } from "../../input/input-file.js";
import { type Chunk, fetchChunks } from "../chunks.js";
import type { ColumnType } from "../column-type.js";
import type { StoredColumn } from "../footer.js";
import type { Cursor } from "./cursor.js";
import { decompressorOf } from "./decompress.js";
import { type Desk, hasSimplePages, largestDataPage, largestOf, PageCursor } from "./page-cursor.js";

const PIECE_ROWS = 8192;
const PIECE_VALUES = 2 ** 22;
/** Pages are not all kept if they are at least this many, this large together, and compressed this many times over. */
const CROWD = { columns: 64, bytes: 96 * 2 ** 20, expansion: 4 };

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

/** Decodes row groups, one after another, in the same memory. */
export class GroupDecoder {
  readonly #bench = new Workbench(wasm);
  #stored: Uint8Array = new Uint8Array(0);

  get byteLength(): number {
    return this.#bench.byteLength + this.#stored.length;
  }

  async *decode(file: InputFile, group: RowGroup, columns: readonly WantedColumn[]): AsyncGenerator<Piece> {
    const end = Number(group.num_rows);
    const chunks = await fetchChunks(file, group, columns, (size) => this.#allocate(size));
    const layouts = columns.map(({ field, type }, at) => {
      const layout = field.layoutAs?.(type);
      return layout && hasSimplePages(chunks[at]![0]!) ? layout : undefined;
    });
    const desk = this.#deskFor(
      chunks.flatMap((own, at) => (layouts[at] ? own : [])),
      Math.min(Math.ceil(PIECE_VALUES / columns.length), PIECE_ROWS, end),
    );
    let inPiece: number | undefined;
    const byLibrary = async (at: number, next: number, least: number): Promise<Cursor> => {
      const { LibraryCursor, pieceRowsOf } = await import("./library-cursor.js");
      const column = columns[at]!;
      inPiece ??= pieceRowsOf(group, columns);
      const rows = { next, end, inPiece: Math.max(inPiece, least) };
      return new LibraryCursor(column, chunks[at]!, column.field.as(column.type), rows);
    };
    const cursors: Cursor[] = [];
    for (const [at, layout] of layouts.entries()) {
      const chunk = chunks[at]![0]!;
      if (layout) cursors.push(new PageCursor(desk, chunk, layout, await decompressorOf(chunk.metadata.codec)));
      else cursors.push(await byLibrary(at, 0, 1));
    }

    for (let row = 0; row < end; ) {
      // No piece crosses the end of a page, and those up to it are of one size, so that none is a sliver.
      const ready = cursors.reduce((least, cursor) => Math.min(least, cursor.ready()), end - row);
      const length = Math.ceil(ready / Math.ceil(ready / desk.rows));
      const vectors: Vector[] = [];
      let failure: Cursor["failure"];
      for (let at = 0; at < cursors.length; at++) {
        let vector = cursors[at]!.take(length);
        if (!vector) {
          cursors[at] = await byLibrary(at, row, length);
          cursors[at]!.ready();
          vector = cursors[at]!.take(length)!;
        }
        vectors.push(vector);
        const own = cursors[at]!.failure;
        if (own && own.row < (failure?.row ?? length)) failure = own;
      }
      yield { length: failure?.row ?? length, vectors };
      if (failure) throw failure.error;
      row += length;
    }
  }

  #allocate(size: number): Uint8Array {
    // The next row group is likely to be a little larger or smaller.
    if (size > this.#stored.length) this.#stored = new Uint8Array(Math.ceil(size * 1.125));
    return this.#stored;
  }

  #deskFor(chunks: readonly Chunk[], rows: number): Desk {
    const bench = this.#bench.clear();
    const largest = largestOf(chunks.flatMap(({ pages }) => pages));
    const [open, stored] = [sum(chunks.map(largestDataPage)), sum(chunks.map(({ view }) => view.byteLength))];
    const isCrowded = chunks.length >= CROWD.columns && open > Math.max(CROWD.bytes, CROWD.expansion * stored);
    const [page, codes] = [bench.reserve(largest), bench.reserve(4 * rows)];
    return { bench, rows, stored: bench.reserve(largest), page, codes, isCrowded };
  }
}
