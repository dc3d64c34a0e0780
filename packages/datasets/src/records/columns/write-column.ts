import { encodeValue } from "@heddle/closures";
import { nanosOf } from "@heddle/storage/internal";
import type { ByteWriter } from "./bytes.js";
import { Kind, kindOf, MAX_CELLS } from "./kinds.js";

// Taking values apart follows every reference, so cycles and heavy sharing are found by these limits.
const MAX_DEPTH = 8;
const MAX_TUPLE_LENGTH = 8;
const MAX_FIELDS = 512;
const MAX_TEXT_LENGTH = 2 ** 27;

type Row = Record<string, unknown>;

class ColumnWriter {
  readonly #out: ByteWriter;
  #cells = 0;
  /** Set when a limit is passed; what was written is then of no use. */
  gaveUp = false;

  constructor(out: ByteWriter) {
    this.#out = out;
  }

  write(values: readonly unknown[], depth: number): void {
    if (!this.#spend(values.length) || depth > MAX_DEPTH) {
      this.gaveUp = true;
      return;
    }
    const kind = commonKind(values);
    if (kind === Kind.numbers) writeNumbers(this.#out, values as number[]);
    else if (kind === Kind.bigints) writeBigints(this.#out, values as bigint[]);
    else if (kind === Kind.strings) writeStrings(this.#out, values as string[]);
    else if (kind === Kind.arrays) this.#arrays(values as unknown[][], depth);
    else if (kind === Kind.objects) this.#objects(values as Row[], depth);
    else if (kind === Kind.dates) writeDates(this.#out, values as Date[]);
    else if (kind === Kind.decimals) writeDecimals(this.#out, values);
    else if (kind === Kind.mixed) this.#mixed(values, depth);
    else if (kind === Kind.general) writeGeneral(this.#out, values);
    else this.#out.header(kind, values.length);
  }

  #spend(cells: number): boolean {
    this.#cells += cells;
    this.gaveUp ||= this.#cells > MAX_CELLS;
    return !this.gaveUp;
  }

  #arrays(arrays: readonly unknown[][], depth: number): void {
    const first = arrays[0]!;
    const width = first.length;
    // Such as a regular expression's match, which has properties beside its elements.
    if ("index" in first || (width < 64 && Object.keys(first).length !== width)) {
      writeGeneral(this.#out, arrays);
      return;
    }
    if (width <= MAX_TUPLE_LENGTH && arrays.every((array) => array.length === width)) {
      this.#out.header(Kind.tuples, arrays.length);
      this.#out.header(width, 0);
      for (let i = 0; i < width; i++) this.write(pluck(arrays, i), depth + 1);
      return;
    }
    if (!this.#spend(arrays.reduce((total, array) => total + array.length, 0))) return;
    this.#out.header(Kind.arrays, arrays.length);
    const lengths = this.#out.int32s(arrays.length);
    const elements: unknown[] = [];
    for (let i = 0; i < arrays.length; i++) {
      const array = arrays[i]!;
      lengths[i] = array.length;
      for (let j = 0; j < array.length; j++) elements.push(array[j]);
    }
    this.write(elements, depth + 1);
  }

  #objects(rows: readonly Row[], depth: number): void {
    const names = Object.keys(rows[0]!);
    const columns = names.length <= MAX_FIELDS ? fieldsOf(rows, names) : undefined;
    if (!columns) {
      writeGeneral(this.#out, rows);
      return;
    }
    this.#out.header(Kind.objects, rows.length);
    this.#out.text(JSON.stringify(names));
    for (const column of columns) this.write(column, depth + 1);
  }

  #mixed(values: readonly unknown[], depth: number): void {
    const groups = Array.from({ length: Kind.mixed }, (): unknown[] => []);
    const kinds = new Uint8Array(values.length);
    for (let i = 0; i < values.length; i++) {
      kinds[i] = kindOf(values[i]);
      groups[kinds[i]!]!.push(values[i]);
    }
    this.#out.header(Kind.mixed, values.length);
    this.#out.blob(kinds);
    for (const group of groups) this.write(group, depth);
  }
}

function commonKind(values: readonly unknown[]): number {
  const kind = kindOf(values[0]);
  for (let i = 1; i < values.length; i++) if (kindOf(values[i]) !== kind) return Kind.mixed;
  return kind;
}

function pluck(arrays: readonly unknown[][], position: number): unknown[] {
  const column = new Array<unknown>(arrays.length);
  for (let i = 0; i < arrays.length; i++) column[i] = arrays[i]![position];
  return column;
}

/** A column for each name, or undefined unless every row has just these fields in this order. */
function fieldsOf(rows: readonly Row[], names: readonly string[]): unknown[][] | undefined {
  const columns = names.map((): unknown[] => []);
  for (const row of rows) {
    let field = 0;
    for (const name in row) {
      if (name !== names[field]) return undefined;
      columns[field++]!.push(row[name]);
    }
    if (field !== names.length) return undefined;
  }
  return columns;
}

function writeNumbers(out: ByteWriter, numbers: readonly number[]): void {
  let whole = true;
  for (let i = 0; whole && i < numbers.length; i++) whole = Object.is(numbers[i]! | 0, numbers[i]);
  out.header(whole ? Kind.integers : Kind.numbers, numbers.length);
  const target = whole ? out.int32s(numbers.length) : out.float64s(numbers.length);
  for (let i = 0; i < numbers.length; i++) target[i] = numbers[i]!;
}

function writeBigints(out: ByteWriter, bigints: readonly bigint[]): void {
  out.header(Kind.bigints, bigints.length);
  out.float64s(bigints.length).set(bigints.map(Number));
}

function writeStrings(out: ByteWriter, strings: readonly string[]): void {
  let total = 0;
  for (let i = 0; i < strings.length; i++) total += strings[i]!.length;
  if (total > MAX_TEXT_LENGTH) {
    writeGeneral(out, strings);
    return;
  }
  const text = strings.join("");
  const isAscii = Buffer.byteLength(text) === total;
  out.header(isAscii ? Kind.utf8 : Kind.strings, strings.length);
  if (isAscii) {
    const offsets = out.int32s(strings.length + 1).fill(0, 0, 1);
    for (let i = 0; i < strings.length; i++) offsets[i + 1] = offsets[i]! + strings[i]!.length;
  } else {
    const lengths = out.int32s(strings.length);
    for (let i = 0; i < strings.length; i++) lengths[i] = strings[i]!.length;
  }
  out.text(text, !isAscii);
}

function writeDates(out: ByteWriter, dates: readonly Date[]): void {
  out.header(Kind.dates, dates.length);
  out.float64s(dates.length).set(dates.map((date) => date.getTime()));
  out.int32s(dates.length).set(dates.map(nanosOf));
}

function writeDecimals(out: ByteWriter, decimals: readonly unknown[]): void {
  out.header(Kind.decimals, decimals.length);
  writeStrings(out, decimals.map(String));
}

function writeGeneral(out: ByteWriter, values: readonly unknown[]): void {
  out.header(Kind.general, values.length);
  out.blob(encodeValue(values));
}

/** Writes values as columns, which costs a small fraction of serializing them one by one. */
export function writeColumn(out: ByteWriter, values: readonly unknown[]): void {
  const start = out.size;
  const writer = new ColumnWriter(out);
  writer.write(values, 0);
  if (!writer.gaveUp) return;
  out.size = start;
  writeGeneral(out, values);
}
