import { Decimal, DIGITS_OF_A_NUMBER } from "../values/decimal.js";
import { nanosOf } from "../values/timestamp.js";
import { allRows, valuesAt } from "../vectors/records.js";
import { unpicked } from "../vectors/unpicked.js";
import { type Numbers, picked, type Vector } from "../vectors/vector.js";
import { type Cells, FolderValue, type RawCells } from "./cells.js";
import { type ShortCut, shortCutFor } from "./clean.js";
import type { Convention } from "./conventions.js";
import { Misfit } from "./misfit.js";
import type { SpeltField } from "./options.js";
import { isNumeric, isTemporal } from "./scalars.js";
import { readTexts, TextReader } from "./text-reader.js";
import { isScalar, type Type } from "./types.js";
import { NO_VALUE, type ValueReader, valueReader } from "./value-reader.js";

/** By row. */
export type Misfits = Map<number, Misfit>;

const AS_IN_JSON: Convention = { by: "option", way: "." };

/** A folder's value in a column of this type: a value, null or a `Misfit`. */
export function folderValueOf({ name, type, spelling }: SpeltField, text: string | null): unknown {
  const read = valueReader(type, name, spelling, (scalar) => ({
    read: (part) => readTexts(scalar, [part], { ...spelling, decimalMark: undefined }, ".")[0],
  }));
  return read(text, type.kind !== "string");
}

/** The kind of vector that holds a type's usual values as doubles, if there is one. */
function numbersOf(type: Type): Numbers["kind"] | undefined {
  if (!isScalar(type)) return undefined;
  if (isNumeric(type)) return type.kind === "int64" ? "bigint" : "number";
  return isTemporal(type) ? "date" : type.kind === "boolean" ? "boolean" : undefined;
}

/** Undefined for a value that such a vector cannot hold. */
function doubleOf(value: unknown): number | undefined {
  if (value instanceof Date) return nanosOf(value) === 0 ? value.getTime() : undefined;
  if (value instanceof Decimal) return undefined;
  const double = Number(value);
  return typeof value !== "bigint" || Number.isSafeInteger(double) ? double : undefined;
}

/** For a number of so few digits that it prints as it was written. */
function decimalOf(number: number, scale: number): Decimal {
  const { digits } = new Decimal(number);
  const point = digits.indexOf(".");
  if (point >= 0) return new Decimal(digits.padEnd(point + 1 + scale, "0"));
  return new Decimal(scale === 0 ? digits : `${digits}.${"0".repeat(scale)}`);
}

/** Makes the vectors of one field, a batch of one file's rows at a time. Each is valid until the next. */
export class Column {
  /** One for each scalar in its type, by its place, such as `address.zip`. */
  readonly readers = new Map<TextReader, string>();
  readonly #read: ValueReader;
  readonly #own: TextReader | undefined;
  readonly #kind: Numbers["kind"] | undefined;
  readonly #shortCut: ShortCut | undefined;
  #folder: { readonly value: unknown } | undefined;
  #doubles = new Float64Array(0);
  #picks = new Int32Array(0);
  /** It stays so, since each change in a vector's shape has a loop compiled anew. */
  #hasHadNull = false;

  /** One that reads `fromTop` is given all its file's rows. One that is not needed is only checked, and its vectors mean nothing. */
  constructor(
    readonly field: SpeltField,
    fromTop: boolean,
    readonly isNeeded: boolean,
  ) {
    const { name, type, spelling } = field;
    this.#read = valueReader(type, name, spelling, (scalar, place) => {
      const reader = new TextReader(scalar, spelling, fromTop && scalar === type);
      this.readers.set(reader, place);
      return reader;
    });
    this.#own = [...this.readers.keys()].find((reader) => reader.type === type);
    this.#kind = numbersOf(type);
    this.#shortCut = isScalar(type) ? shortCutFor(type, spelling) : undefined;
  }

  /** A row that is added to `misfits` has some value in the vector. It may throw `Unsettled`. */
  vectorOf(cells: Cells, length: number, misfits: Misfits): Vector {
    if (cells.kind === "typed") return this.#checked(cells.vector, length, misfits);
    if (length > this.#picks.length) {
      this.#picks = new Int32Array(2 * length);
      this.#doubles = new Float64Array(this.#kind ? 2 * length : 0);
    }
    return cells.kind === "same" ? this.#same(cells.value, length, misfits) : this.#converted(cells, length, misfits);
  }

  #checked(vector: Vector, length: number, misfits: Misfits): Vector {
    const { name, type } = this.field;
    if (!type.required || "bytes" in vector || vector.kind === this.#kind) return vector;
    const [source, rows] = unpicked(vector, allRows(length));
    for (let row = 0; row < length; row++)
      if (rows[row]! < 0 || (source.kind === "values" && source.values[rows[row]!] === null))
        add(misfits, row, NO_VALUE.at(name, null));
    return vector;
  }

  #inFolder({ text }: FolderValue): unknown {
    // An object is made anew for each record.
    if (!this.#folder || (!this.#kind && typeof this.#folder.value === "object"))
      this.#folder = { value: folderValueOf(this.field, text) };
    return this.#folder.value;
  }

  #same(folder: FolderValue, length: number, misfits: Misfits): Vector {
    const value = this.#inFolder(folder);
    if (typeof value !== "object" || value === null) return { kind: "constant", value };
    const double = value instanceof Date ? doubleOf(value) : undefined;
    if (double !== undefined) return { kind: "date", values: this.#doubles.fill(double, 0, length) };
    return this.#converted({ kind: "raw", isText: false, valueAt: () => folder }, length, misfits);
  }

  #converted(cells: RawCells, length: number, misfits: Misfits): Vector {
    const [kind, doubles, picks] = [this.#kind, this.#doubles, this.#picks];
    const shortCut = this.#shortCut;
    const written = shortCut && cells.written;
    /** By row, the values that the vector has no place for. */
    let others: unknown[] | undefined;
    picks.set(allRows(length));
    for (let row = 0, until = 0; row < length; row++) {
      if (written) {
        if (row >= until) until = cells.writtenUntil?.(row) ?? length;
        row = shortCut(written, row, until, doubles, cells.areNumerals ? AS_IN_JSON : this.#own?.convention);
        if (row === length) break;
      }
      const given = cells.valueAt(row);
      const value = given instanceof FolderValue ? this.#inFolder(given) : this.#read(given, cells.isText);
      if (value === null || value instanceof Misfit) {
        if (value) add(misfits, row, value);
        else this.#hasHadNull = true;
        picks[row] = -1;
        continue;
      }
      const double = kind && doubleOf(value);
      if (double !== undefined) doubles[row] = double;
      else if (kind || !written || row >= until) {
        others ??= new Array(length);
        others[row] = value;
      }
    }
    const usual = kind ? { kind, values: doubles } : written;
    const rows = picks.subarray(0, length);
    const { type } = this.field;
    const isWide = this.isNeeded && type.kind === "decimal" && type.precision > DIGITS_OF_A_NUMBER;
    if (usual && !others && !isWide) return this.#hasHadNull ? picked(usual, rows, "null") : usual;
    let values = usual ? valuesAt(picked(usual, rows, "null"), allRows(length)) : new Array(length).fill(null);
    if (isWide)
      values = values.map((number, row) => (number === null || others?.[row] ? null : decimalOf(number, type.scale)));
    others?.forEach((value, row) => {
      values[row] = value;
    });
    return { kind: "values", values, isPlain: true };
  }
}

/** A row's first misfit is the one that is told, unless a later one cannot be set aside. */
function add(misfits: Misfits, row: number, misfit: Misfit): void {
  const earlier = misfits.get(row);
  if (!earlier || (misfit.isDoubt && !earlier.isDoubt)) misfits.set(row, misfit);
}
