import { allRows, valuesAt } from "../../../vectors/records.js";
import { type Batch, type Columns, isColumns } from "../../../vectors/vector.js";
import { noteOf } from "../folder-note.js";
import type { ParquetSchema } from "../schema.js";
import { columnsOf, type Fields } from "../written-columns.js";
import { type Ending, FileWriter } from "./file-writer.js";
import { type Compression, codecOf } from "./pages.js";

export interface ParquetSettings {
  readonly schema: ParquetSchema;
  readonly compression: Compression;
  /** The types of the columns that the folders stand for. */
  readonly folders?: ParquetSchema;
}

/** A page or a row group is found to be full only after a step, which therefore has at most this many values. */
const STEP_VALUES = 2 ** 18;

function* encodeRecords(file: FileWriter, records: readonly unknown[]): Generator<Uint8Array> {
  for (const record of records) {
    file.add(record);
    if (file.room === 0) yield* file.endGroup();
  }
}

function* encodeColumns(file: FileWriter, { length, vector }: Columns, step: number): Generator<Uint8Array> {
  for (let start = 0, end = 0; start < length; start = end) {
    end = Math.min(start + Math.min(step, file.room), length);
    const rows = allRows(end).subarray(start);
    if (!file.addRows(vector, rows)) yield* encodeRecords(file, valuesAt(vector, rows));
    if (file.room === 0) yield* file.endGroup();
  }
}

export const encode = (batches: AsyncIterable<Batch>, { schema, compression, folders }: ParquetSettings) =>
  encodeAs(batches, columnsOf(schema), compression, { notes: folders && [noteOf(folders)] });

/** The last chunk has the whole footer. */
export async function* encodeAs(
  batches: AsyncIterable<Batch>,
  fields: Fields,
  compression: Compression,
  ending: Ending,
): AsyncGenerator<Uint8Array> {
  const file = await FileWriter.of(fields, await codecOf(compression));
  const step = Math.ceil(STEP_VALUES / fields.elements.length);
  for await (const batch of batches)
    yield* isColumns(batch) ? encodeColumns(file, batch, step) : encodeRecords(file, batch);
  yield* file.end(ending);
}
