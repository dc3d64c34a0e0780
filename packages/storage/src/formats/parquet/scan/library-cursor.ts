import type { Vector } from "../../../vectors/vector.js";
import type { Chunk } from "../chunks.js";
import type { StoredColumn } from "../footer.js";
import type { Convert } from "../leaves.js";
import { decodePiece } from "../library-column.js";
import type { Cursor } from "./cursor.js";

export { pieceRowsOf } from "../library-column.js";

/** Gives any column as values, which the library decodes a piece at a time. */
export class LibraryCursor implements Cursor {
  failure: Cursor["failure"];
  #piece: ArrayLike<unknown> = [];
  #taken = 0;

  constructor(
    private readonly column: StoredColumn,
    private readonly chunks: readonly Chunk[],
    private readonly convert: Convert | undefined,
    private readonly rows: { next: number; readonly end: number; readonly inPiece: number },
  ) {}

  ready(): number {
    if (this.#taken === this.#piece.length) {
      const { next, end, inPiece } = this.rows;
      this.rows.next = Math.min(next + inPiece, end);
      this.#piece = decodePiece(this.column, this.chunks, next, this.rows.next);
      this.#taken = 0;
    }
    return this.#piece.length - this.#taken;
  }

  take(count: number): Vector {
    const [piece, first, convert] = [this.#piece, this.#taken, this.convert];
    const values: unknown[] = [];
    try {
      for (let at = first; at < first + count; at++) {
        const stored = piece[at] ?? null;
        values.push(convert && stored !== null ? convert(stored) : stored);
      }
    } catch (error) {
      this.failure = { row: values.length, error };
    }
    this.#taken += count;
    return { kind: "values", values, isPlain: true };
  }
}
