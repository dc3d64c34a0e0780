import { unwritable } from "../../../formats/output/unwritable.js";
import { columnNotFound } from "../../../schema/names.js";
import { isStruct } from "../../../values/struct.js";
import { allRows, recordsOf, valuesAt } from "../../../vectors/records.js";
import { unpicked } from "../../../vectors/unpicked.js";
import { type Batch, type Columns, isColumns, picked, type Vector } from "../../../vectors/vector.js";
import { digitsOfNumeric, MODIFIER_BASE, type WireType } from "../client/column-type.js";
import { CopyBuffer } from "./copy-buffer.js";
import { type FieldWriter, writerOf } from "./fields.js";
import type { Layout, StagedColumn } from "./layout.js";

const NULL = -1;
const NULL_REFUSALS = {
  key: "but upsertOn needs a key in every record. Filter such records out.",
  schema: "which the ! in its type forbids. Filter such records out, or drop the ! from the schema.",
};

const TAKEN: readonly (readonly [kinds: RegExp, wanted: string])[] = [
  [/^int\d/, "a whole number in its range, as a safe integer or a bigint"],
  [/^float4/, "a number that it need not round, as Math.fround() gives"],
  [/^float8|^numeric/, "a number that it need not round or cut"],
  [/^bool/, "true or false"],
  [/^bytea/, "a Uint8Array"],
  [/^uuid/, "a string of 32 hexadecimal digits, with the usual hyphens"],
  [/^json/, 'a parsed value, and a string that holds JSON only if the schema says "json"'],
  [/^date/, "a Date at midnight in UTC"],
  [/^timestamp/, "a Date that it need not round"],
  [/^time/, "a count of microseconds since midnight that it need not round"],
  [/^interval/, "a { months, days, milliseconds } that it need not round"],
  [/./, "a string that fits, without NUL or half of a character"],
];

/** Writes a column's field of one row of a batch. */
type Cell = (row: number) => void;

function shown(type: WireType): string {
  const { kind, modifier, isArray, spelt } = type;
  if (spelt) return spelt;
  const digits = kind === "numeric" && digitsOfNumeric(type);
  const limit = digits
    ? `${digits.precision},${digits.scale}`
    : /char/.test(kind)
      ? modifier - MODIFIER_BASE
      : modifier;
  return `${kind}${modifier < 0 || kind === "interval" ? "" : `(${limit})`}${isArray ? "[]" : ""}`;
}

/** Whether a row may lack the field, rather than have null in it. */
const mayLack = (vector: Vector): boolean =>
  vector.kind === "picked"
    ? (vector.absent ?? "null") !== "null" || mayLack(vector.source)
    : vector.kind === "constant"
      ? vector.value === undefined
      : vector.kind === "values" && vector.values.includes(undefined);

/** Turns batches into the rows of a binary COPY to a staging table. */
export class RowEncoder {
  readonly out = new CopyBuffer();
  rows = 0;
  /** For each column, how many records have had no such field. */
  readonly absences: number[];
  readonly #columns: readonly StagedColumn[];
  readonly #writers: readonly FieldWriter[];
  readonly #known: ReadonlySet<string>;
  /** Undefined if the table has no column for it. */
  readonly #absent: Uint8Array | undefined;

  constructor({ columns, generated, isNew }: Layout) {
    this.#columns = columns;
    this.#writers = columns.map((column) => writerOf(column.type, column));
    this.#known = new Set([...columns.map(({ name }) => name), ...generated]);
    this.#absent = isNew ? undefined : new Uint8Array(Math.ceil(columns.length / 8));
    this.absences = columns.map(() => 0);
  }

  add(batch: Batch): void {
    if (!isColumns(batch) || !this.#addColumns(batch)) for (const record of recordsOf(batch)) this.#addRecord(record);
    this.rows += batch.length;
  }

  #addRecord(record: unknown): void {
    if (!isStruct(record))
      throw unwritable("A record", record, "but a table's row must be an object. Convert it with map().");
    const [out, columns, absent] = [this.out, this.#columns, this.#absent];
    for (const name in record) {
      if (this.#known.has(name) || record[name] === undefined) continue;
      throw columnNotFound("The table", name, this.#known, "Add it to the table, or drop the field with map(). ");
    }
    out.int16(columns.length + (absent ? 1 : 0));
    absent?.fill(0);
    for (let at = 0; at < columns.length; at++) {
      const { name } = columns[at]!;
      const value = Object.hasOwn(record, name) ? record[name] : undefined;
      if (value === undefined) this.#noteAbsent(at, 1);
      this.#put(at, value);
    }
    if (absent) out.bytesField(absent);
  }

  /** False if they must be taken as records. */
  #addColumns({ length, vector }: Columns): boolean {
    const [source, rows] = unpicked(vector, allRows(length));
    if (source.kind !== "object" || rows.includes(-1) || source.fields.some(mayLack)) return false;
    if (!source.names.every((name) => this.#known.has(name))) return false;
    const [out, absent] = [this.out, this.#absent];
    const fields = new Map(source.names.map((name, at) => [name, source.fields[at]!]));
    absent?.fill(0);
    const cells = this.#columns.map(({ name }, at): Cell => {
      const field = fields.get(name);
      if (field) return this.#cellOf(at, ...unpicked(field, rows));
      this.#noteAbsent(at, length);
      return () => this.#put(at, undefined);
    });
    if (absent) cells.push(() => out.bytesField(absent));
    for (let row = 0; row < length; row++) {
      out.int16(cells.length);
      for (let at = 0; at < cells.length; at++) cells[at]!(row);
    }
    return true;
  }

  /** `rows` has the vector's row for each of the batch, or -1 for a null. */
  #cellOf(at: number, vector: Vector, rows: Int32Array): Cell {
    const [out, { takes, textBytes }] = [this.out, this.#writers[at]!];
    let values: unknown[] | undefined;
    const asValue: Cell = (row) => {
      values ??= valuesAt(picked(vector, rows, "null"), allRows(rows.length));
      this.#put(at, values[row]);
    };
    if (vector.kind === "text" && textBytes !== undefined) {
      const { bytes, starts, ends } = vector;
      return (row) => {
        const own = rows[row]!;
        if (own < 0) this.#put(at, null);
        else if (ends[own]! - starts[own]! <= textBytes) out.bytesField(bytes, starts[own], ends[own]);
        else asValue(row);
      };
    }
    if (!("values" in vector) || vector.kind === "values") return asValue;
    const [put, numbers] = [takes?.[vector.kind], vector.values];
    if (!put) return asValue;
    return (row) => {
      if (rows[row]! < 0) this.#put(at, null);
      else if (!put(out, numbers[rows[row]!]!)) asValue(row);
    };
  }

  #noteAbsent(at: number, records: number): void {
    this.absences[at]! += records;
    if (this.#absent) this.#absent[at >> 3]! |= 1 << (at & 7);
  }

  #put(at: number, value: unknown): void {
    const { name, type, refusesNull } = this.#columns[at]!;
    if (value === null || value === undefined) {
      if (refusesNull) throw unwritable(`The field ${name}`, value, NULL_REFUSALS[refusesNull]);
      this.out.int32(NULL);
    } else if (!this.#writers[at]!.value(this.out, value)) {
      const [, wanted] = TAKEN.find(([kinds]) => kinds.test(type.kind))!;
      const taken = type.isArray ? `an array, or arrays of one length in an array, in which each is ${wanted}` : wanted;
      const problem = `but a column of the type ${shown(type)} takes ${taken}. Convert it with map(), or change the column.`;
      throw unwritable(`The field ${name}`, value, problem);
    }
  }
}
