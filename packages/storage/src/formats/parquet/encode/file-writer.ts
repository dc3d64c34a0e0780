import type { SchemaElement } from "hyparquet-writer";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { isStruct } from "../../../values/struct.js";
import { valuesAt } from "../../../vectors/records.js";
import { unpicked } from "../../../vectors/unpicked.js";
import type { Vector } from "../../../vectors/vector.js";
import { unwritable } from "../../output/unwritable.js";
import { NOT_A_ROW } from "../schema.js";
import { type Fields, fieldIn, type Scale } from "../written-columns.js";
import type { ColumnWriter } from "./column-writer.js";
import { FlatWriter } from "./flat-writer.js";
import type { ColumnChunk, RowGroup } from "./library-types.js";
import type { Codec } from "./pages.js";

/** A row group is held in memory until it is written. */
const GROUP_ROWS = 2 ** 16;
const GROUP_BYTES = 32 * 2 ** 20;
/** Of one page, and of all the pages that are filling. */
const PAGE_BYTES = 2 ** 20;
const OPEN_BYTES = 16 * 2 ** 20;
const YIELDED_BYTES = 2 ** 20;
const MAGIC = Buffer.from("PAR1");
const NULLS: Vector = { kind: "constant", value: null };

export interface Ending {
  readonly notes?: { key: string; value: string }[];
  /** For each element of the schema: what the file is to say of it instead, such as another name. */
  readonly restated?: readonly Partial<SchemaElement>[];
}

/** The names that lead to each primitive. */
function pathsIn(elements: readonly SchemaElement[]): string[][] {
  let next = 0;
  const below = (above: string[], count: number): string[][] =>
    Array.from({ length: count }, () => {
      const { name, num_children: children } = elements[next++]!;
      return children ? below([...above, name], children) : [[...above, name]];
    }).flat();
  return below([], elements[next++]!.num_children ?? 0);
}

/** Turns rows into the bytes of one file. */
export class FileWriter {
  readonly #out = new ByteWriter();
  readonly #groups: RowGroup[] = [];
  #rows = 0;

  static async of(fields: Fields, codec: Codec): Promise<FileWriter> {
    const scale = { bytes: 0 };
    const pageBytes = Math.min(Math.ceil(OPEN_BYTES / fields.columns.length), PAGE_BYTES);
    const writers: ColumnWriter[] = [];
    for (const column of fields.columns) {
      if (column.elements.length === 1) writers.push(new FlatWriter(column, codec, scale, pageBytes));
      else writers.push(new (await import("./nested-writer.js")).NestedWriter(column, codec, scale));
    }
    return new FileWriter(fields, writers, scale);
  }

  private constructor(
    private readonly fields: Fields,
    private readonly writers: readonly ColumnWriter[],
    private readonly scale: Scale,
  ) {
    this.#out.appendBytes(MAGIC);
  }

  /** How many more rows the row group takes. */
  get room(): number {
    return this.scale.bytes < GROUP_BYTES ? GROUP_ROWS - this.#rows : 0;
  }

  add(record: unknown): void {
    const { fields, writers } = this;
    if (!isStruct(record)) throw unwritable("A record", record, NOT_A_ROW);
    fields.refuseOthers(record);
    if (writers.length === 0) throw unwritable("A record", record, "and Parquet cannot hold a row without columns.");
    for (let at = 0; at < writers.length; at++) writers[at]!.add(fieldIn(record, fields.names[at]!));
    this.#rows++;
  }

  /** Adds some rows column by column. It adds none, and gives false, unless all are objects of known fields. */
  addRows(vector: Vector, picked: Int32Array): boolean {
    const [source, rows] = unpicked(vector, picked);
    if (source.kind !== "object" || this.writers.length === 0 || (vector !== source && rows.includes(-1))) return false;
    const byName = new Map(source.names.map((name, at) => [name, source.fields[at]!]));
    const vectors = this.fields.names.map((name) => byName.get(name));
    if (vectors.filter(Boolean).length < byName.size) return false;
    try {
      for (const [at, writer] of this.writers.entries()) writer.addRows(...unpicked(vectors[at] ?? NULLS, rows));
    } catch (error) {
      // A later column may have something wrong in an earlier row, which records would come to first.
      for (const record of valuesAt(source, rows)) this.fields.check(record as Record<string, unknown>, this.scale);
      throw error;
    }
    this.#rows += rows.length;
    return true;
  }

  *endGroup(): Generator<Uint8Array> {
    if (this.#rows === 0) return;
    const start = this.#out.offset;
    const columns: ColumnChunk[] = [];
    for (const writer of this.writers) {
      columns.push(...writer.writeTo(this.#out));
      if (this.#out.index >= YIELDED_BYTES) yield this.#written();
    }
    this.#groups.push({
      columns,
      num_rows: BigInt(this.#rows),
      total_byte_size: columns.reduce((sum, chunk) => sum + chunk.meta_data!.total_uncompressed_size, 0n),
      total_compressed_size: BigInt(this.#out.offset - start),
    });
    this.#rows = this.scale.bytes = 0;
  }

  *end({ notes, restated }: Ending): Generator<Uint8Array> {
    yield* this.endGroup();
    const { names, elements } = this.fields;
    // JSON was handed over as text, since the library's own conversion would round bigints.
    for (const element of elements) if (element.logical_type?.type === "JSON") element.converted_type = "JSON";
    const own = elements.map((element, at) => ({ ...element, ...restated?.[at] }));
    const schema = [{ name: "schema", num_children: names.length }, ...own];
    const paths = restated ? pathsIn(schema) : [];
    for (const { columns } of this.#groups)
      for (const [at, path] of paths.entries()) columns[at]!.meta_data!.path_in_schema = path;
    writeMetadata(this.#out, {
      version: 2,
      created_by: "hyparquet",
      schema,
      num_rows: this.#groups.reduce((sum, group) => sum + group.num_rows, 0n),
      row_groups: this.#groups,
      key_value_metadata: notes,
      metadata_length: 0,
    });
    this.#out.appendBytes(MAGIC);
    yield this.#written();
  }

  #written(): Uint8Array {
    const bytes = new Uint8Array(this.#out.getBuffer());
    this.#out.index = 0;
    return bytes;
  }
}
