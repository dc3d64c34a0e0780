// From rows in the binary format to vectors, a column at a time.
import { oneLine } from "@heddle/base";
import type { ValueOptions } from "../../../formats/parquet/leaves.js";
import { type Columns, type Numbers, picked, type Vector } from "../../../vectors/vector.js";
import type { WireColumn } from "../client/column-type.js";
import type { Errand } from "../client/failure.js";
import { type Bytes, type FieldReader, readerOf } from "./fields.js";

/** Shorter texts are quicker to copy byte by byte. */
const LONG_TEXT = 48;

/** Where each row's field of one column is. A null has a length of -1. */
interface Cells extends Bytes {
  readonly starts: Int32Array;
  readonly lengths: Int32Array;
}

function texts({ buffer, starts, lengths }: Cells): Vector {
  let size = 0;
  for (const length of lengths) if (length > 0) size += length;
  const bytes = Buffer.allocUnsafe(size);
  const bounds = new Int32Array(lengths.length + 1);
  for (let row = 0, to = 0; row < lengths.length; bounds[++row] = to) {
    const end = starts[row]! + lengths[row]!;
    if (lengths[row]! >= LONG_TEXT) to += buffer.copy(bytes, to, starts[row], end);
    else for (let from = starts[row]!; from < end; ) bytes[to++] = buffer[from++]!;
  }
  return { kind: "text", bytes, starts: bounds.subarray(0, -1), ends: bounds.subarray(1) };
}

function numbers({ view, starts, lengths }: Cells, { kind, number }: FieldReader): Vector | undefined {
  if (!number) return undefined;
  const values = new Float64Array(lengths.length);
  for (let row = 0; row < values.length; row++) {
    if (lengths[row]! < 0) continue;
    values[row] = number(view, starts[row]!);
    if (Number.isNaN(values[row])) return undefined;
  }
  return { kind: kind as Numbers["kind"], values };
}

function vectorOf(cells: Cells, reader: FieldReader): Vector {
  const { starts, lengths } = cells;
  const typed = reader.kind === "text" ? texts(cells) : numbers(cells, reader);
  if (typed && !lengths.includes(-1)) return typed;
  if (typed)
    return picked(
      typed,
      lengths.map((length, row) => (length < 0 ? -1 : row)),
      "null",
    );
  const values = new Array<unknown>(lengths.length);
  for (let row = 0; row < values.length; row++)
    values[row] = lengths[row]! < 0 ? null : reader.value(cells, starts[row]!, lengths[row]!);
  return { kind: "values", values, isPlain: true };
}

/** Gives a function of some rows' bytes and of where each begins, which it moves on to where each ends. */
export function decoderOf(columns: readonly WireColumn[], options: ValueOptions, { server }: Pick<Errand, "server">) {
  const { decimals, dateOverflow } = options;
  const names = columns.map(({ name }) => name);
  const readers = columns.map(({ name, type }) =>
    readerOf(type, { decimals, dateOverflow, file: `The database ${server.name}`, column: oneLine(name) }),
  );
  return (buffer: Buffer, cursors: Int32Array): Columns => {
    const { length } = cursors;
    const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
    const cells = { buffer, view, starts: new Int32Array(length), lengths: new Int32Array(length) };
    const fields = readers.map((reader) => {
      const { starts, lengths } = cells;
      for (let row = 0; row < length; row++) {
        lengths[row] = view.getInt32(cursors[row]!);
        starts[row] = cursors[row]! + 4;
        cursors[row] = starts[row]! + Math.max(lengths[row]!, 0);
      }
      return vectorOf(cells, reader);
    });
    return { length, vector: { kind: "object", names, fields } };
  };
}
