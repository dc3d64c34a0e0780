import type { ByteWriter } from "hyparquet-writer";
import { valuesAt } from "../../../vectors/records.js";
import type { Vector } from "../../../vectors/vector.js";
import type { ColumnChunk } from "./library-types.js";

/** Holds one top-level column of a row group until that ends. */
export abstract class ColumnWriter {
  /** Throws unless the column's type holds the value exactly. */
  abstract add(value: unknown): void;

  /** Writes what it holds, and starts anew. */
  abstract writeTo(out: ByteWriter): ColumnChunk[];

  /** Some rows of a vector that is not picked. A row of -1 is a null. */
  addRows(vector: Vector, rows: Int32Array): void {
    const values = valuesAt(
      vector,
      rows.filter((row) => row >= 0),
    );
    for (let i = 0, next = 0; i < rows.length; i++) this.add(rows[i]! < 0 ? null : values[next++]);
  }
}
