// From vectors to the values that they stand for.
import { isAscii } from "node:buffer";
import { objectLiteral } from "./object-literal.js";
import {
  type Batch,
  type Fields,
  isColumns,
  type Lists,
  type Numbers,
  type Picked,
  type Texts,
  type Vector,
} from "./vector.js";

/** For no more than these, it is not worth decoding a whole buffer. */
const FEW_STRINGS = 16;
const MAX_CACHED_SHAPES = 1000;
/** Stands for a field that its object lacks. */
const MISSING = Symbol();

/** Makes strings of ranges of UTF-8. Those of ASCII are slices of one string, which is far cheaper than decoding each. */
export class Decoder {
  static readonly #known = new WeakMap<Buffer, Decoder>();
  readonly isAscii: boolean;
  readonly #bytes: Buffer;
  #latin1: string | undefined;
  #made = 0;

  static of(bytes: Buffer): Decoder {
    const decoder = Decoder.#known.get(bytes) ?? new Decoder(bytes);
    Decoder.#known.set(bytes, decoder);
    return decoder;
  }

  private constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.isAscii = isAscii(bytes);
  }

  hasOnlyAscii(start: number, end: number): boolean {
    if (this.isAscii) return true;
    const bytes = this.#bytes;
    let bits = 0;
    for (let at = start; at < end; at++) bits |= bytes[at]!;
    return bits < 0x80;
  }

  string(start: number, end: number): string {
    if (!this.#latin1 && this.#made++ < FEW_STRINGS) return this.#bytes.toString(undefined, start, end);
    if (!this.hasOnlyAscii(start, end)) return this.#bytes.toString(undefined, start, end);
    this.#latin1 ??= this.#bytes.toString("latin1");
    return this.#latin1.slice(start, end);
  }
}

let positions = new Int32Array(0);

/** The numbers from 0 up to `count`, which must not be changed. */
export function allRows(count: number): Int32Array {
  if (count > positions.length) {
    positions = new Int32Array(2 * count);
    for (let row = 0; row < positions.length; row++) positions[row] = row;
  }
  return positions.subarray(0, count);
}

type Assemble = (count: number, columns: readonly unknown[][]) => unknown[];
const assemblers = new Map<string, Assemble>();

/** Compiles a loop around a literal, so that its records share one hidden class and need no lookup by name. */
function assemblerOf({ kind, names }: Fields): Assemble {
  const shape = kind + JSON.stringify(names);
  let assemble = assemblers.get(shape);
  if (!assemble) {
    if (assemblers.size >= MAX_CACHED_SHAPES) assemblers.clear();
    const cell = (at: number) => `columns[${at}][i]`;
    const literal = kind === "array" ? `[${names.map((_, at) => cell(at))}]` : objectLiteral(names, cell);
    const body = `const out = []; for (let i = 0; i < count; i++) out.push(${literal}); return out;`;
    assemble = new Function("count", "columns", body) as Assemble;
    assemblers.set(shape, assemble);
  }
  return assemble;
}

const mayBeMissing = (vector: Vector): boolean =>
  vector.kind === "picked" && (vector.absent === "missing" || mayBeMissing(vector.source));

function objectsAt(vector: Fields, rows: Int32Array): unknown[] {
  const columns = vector.fields.map((field) => valuesAt(field, rows));
  const objects = assemblerOf(vector)(rows.length, columns) as Record<string, unknown>[];
  for (const [at, name] of vector.names.entries()) {
    if (!mayBeMissing(vector.fields[at]!)) continue;
    for (const object of objects) if (object[name] === MISSING) delete object[name];
  }
  return objects;
}

function pickedAt({ rows: picks, source, absent }: Picked, rows: Int32Array): unknown[] {
  const inner = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (picks[rows[i]!]! >= 0) inner[count++] = picks[rows[i]!]!;
  const present = valuesAt(source, inner.subarray(0, count));
  if (count === rows.length) return present;
  const nothing = absent === "null" ? null : absent === "missing" ? MISSING : undefined;
  const values = new Array<unknown>(rows.length);
  for (let i = 0, next = 0; i < rows.length; i++) values[i] = picks[rows[i]!]! < 0 ? nothing : present[next++];
  return values;
}

function listsAt({ starts, ends, source }: Lists, rows: Int32Array): unknown[] {
  let count = 0;
  for (const row of rows) count += ends[row]! - starts[row]!;
  const inner = new Int32Array(count);
  for (let i = 0, next = 0; i < rows.length; i++)
    for (let at = starts[rows[i]!]!; at < ends[rows[i]!]!; ) inner[next++] = at++;
  const elements = valuesAt(source, inner);
  const values = new Array<unknown>(rows.length);
  for (let i = 0, next = 0; i < rows.length; i++) {
    const first = next;
    next += ends[rows[i]!]! - starts[rows[i]!]!;
    values[i] = elements.slice(first, next);
  }
  return values;
}

function stringsAt({ bytes, starts, ends }: Texts, rows: Int32Array): unknown[] {
  const decoder = Decoder.of(bytes);
  const values = new Array<string>(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = decoder.string(starts[rows[i]!]!, ends[rows[i]!]!);
  return values;
}

function numbersAt({ kind, values: numbers }: Numbers, rows: Int32Array): unknown[] {
  const values = new Array<unknown>(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const number = numbers[rows[i]!]!;
    // V8 keeps a small integer unboxed only if it was computed as one.
    if (kind === "number") values[i] = Object.is(number | 0, number) ? number | 0 : number;
    else values[i] = kind === "date" ? new Date(number) : kind === "bigint" ? BigInt(number) : number !== 0;
  }
  return values;
}

/** The values in some rows. Each object is made anew, unless the vector holds it as a value. */
export function valuesAt(vector: Vector, rows: Int32Array): unknown[] {
  switch (vector.kind) {
    case "object":
    case "array":
      return objectsAt(vector, rows);
    case "picked":
      return pickedAt(vector, rows);
    case "lists":
      return listsAt(vector, rows);
    case "text":
      return stringsAt(vector, rows);
    case "constant":
      return new Array(rows.length).fill(vector.value);
    case "values": {
      const values = new Array<unknown>(rows.length);
      for (let i = 0; i < rows.length; i++) values[i] = vector.values[rows[i]!];
      return values;
    }
    default:
      return numbersAt(vector, rows);
  }
}

export const recordsOf = (batch: Batch): readonly unknown[] =>
  isColumns(batch) ? valuesAt(batch.vector, allRows(batch.length)) : batch;
