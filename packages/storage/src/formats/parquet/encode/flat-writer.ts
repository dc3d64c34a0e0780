import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import type { Vector } from "../../../vectors/vector.js";
import type { Column, Scale } from "../written-columns.js";
import { ColumnWriter } from "./column-writer.js";
import { FlatChunk } from "./flat-chunk.js";
import type { ColumnChunk } from "./library-types.js";
import type { Codec } from "./pages.js";
import { PlainValues } from "./plain-values.js";

/** Encodes a primitive column a page at a time, whether it comes as values or as vectors. */
export class FlatWriter extends ColumnWriter {
  readonly #page: PlainValues;
  /** The values are not kept, so what they weigh is of no account. */
  readonly #ignored: Scale = { bytes: 0 };
  readonly #encoded = new ByteWriter();
  #chunk: FlatChunk | undefined;

  constructor(
    private readonly column: Column,
    private readonly codec: Codec,
    private readonly scale: Scale,
    private readonly pageBytes: number,
  ) {
    super();
    this.#page = new PlainValues(column.elements[0]!);
  }

  add(value: unknown): void {
    this.#page.add(this.column.check(value, this.#ignored));
    this.#endFullPage();
  }

  override addRows(vector: Vector, rows: Int32Array): void {
    const [page, takes] = [this.#page, this.column.takes?.[vector.kind]];
    if (this.column.refusesNull && rows.includes(-1)) this.add(null);
    if (vector.kind === "text" && takes) {
      for (let done = 0; done < rows.length; this.#endFullPage())
        done += page.addTexts(vector, rows.subarray(done), this.pageBytes);
    } else if (!takes || !("values" in vector) || vector.kind === "values") super.addRows(vector, rows);
    else if (takes === "as it is") page.addDoubles(vector.values, rows);
    else if (!page.addIntegers(vector.values, rows, takes)) super.addRows(vector, rows);
    this.#endFullPage();
  }

  writeTo(out: ByteWriter): ColumnChunk[] {
    if (this.#page.rows > 0) this.#endPage();
    const written = this.#chunk!.writeTo(out);
    this.#chunk = undefined;
    return [written];
  }

  #endFullPage(): void {
    if (this.#page.size >= this.pageBytes) this.#endPage();
  }

  #endPage(): void {
    this.#chunk ??= new FlatChunk(this.#encoded, this.column.elements[0]!, this.codec, this.pageBytes);
    // The buffer that holds the pages grows by doubling.
    this.scale.bytes += 2 * this.#chunk.addPage(this.#page);
    this.#page.clear();
  }
}
