import { decodeValue } from "@heddle/closures";
import { Decimal } from "@heddle/storage";
import { dateAt } from "@heddle/storage/internal";
import { ByteReader } from "./bytes.js";
import { CONSTANTS, Kind, MAX_CELLS } from "./kinds.js";

const MAX_CACHED_SHAPES = 1000;

type Assemble = (count: number, columns: readonly unknown[][]) => unknown[];
const assemblers = new Map<string, Assemble>();

/** Compiles a loop around a literal, so that its records share one hidden class and need no lookup by name. */
function assembler(shape: string, literal: () => string): Assemble {
  let assemble = assemblers.get(shape);
  if (!assemble) {
    if (assemblers.size >= MAX_CACHED_SHAPES) assemblers.clear();
    const body = `const out = []; for (let i = 0; i < count; i++) out.push(${literal()}); return out;`;
    assemble = new Function("count", "columns", body) as Assemble;
    assemblers.set(shape, assemble);
  }
  return assemble;
}

const damaged = () => new RangeError("A block of records is damaged.");

function readColumns(input: ByteReader, count: number): unknown[][] {
  const columns: unknown[][] = [];
  while (columns.length < count) columns.push(readColumn(input));
  return columns;
}

function readNames(shape: string): string[] {
  try {
    return JSON.parse(shape).map(String);
  } catch {
    throw damaged();
  }
}

function readTuples(input: ByteReader, count: number): unknown[] {
  const [width] = input.header();
  const columns = readColumns(input, width);
  return assembler(String(width), () => `[${columns.map((_, at) => `columns[${at}][i]`)}]`)(count, columns);
}

function readObjects(input: ByteReader, count: number): unknown[] {
  const shape = input.text();
  const names = readNames(shape);
  // Written plainly, __proto__ would set the prototype.
  const quote = (name: string) => (name === "__proto__" ? '["__proto__"]' : JSON.stringify(name));
  const literal = () => `{${names.map((name, at) => `${quote(name)}: columns[${at}][i]`)}}`;
  return assembler(shape, literal)(count, readColumns(input, names.length));
}

function readNumbers(numbers: Int32Array | Float64Array): unknown[] {
  const values = new Array<number>(numbers.length);
  for (let i = 0; i < numbers.length; i++) values[i] = numbers[i]!;
  return values;
}

function readStrings(lengths: Int32Array, text: string): unknown[] {
  const values = new Array<string>(lengths.length);
  for (let i = 0, at = 0; i < lengths.length; at += lengths[i++]!) values[i] = text.slice(at, at + lengths[i]!);
  return values;
}

function readDates(milliseconds: Float64Array, nanos: Int32Array): unknown[] {
  const values = new Array<Date>(nanos.length);
  for (let i = 0; i < nanos.length; i++) values[i] = dateAt(milliseconds[i]!, nanos[i]!);
  return values;
}

function readArrays(lengths: Int32Array, elements: unknown[]): unknown[] {
  const values = new Array<unknown>(lengths.length);
  for (let i = 0, at = 0; i < lengths.length; at += lengths[i++]!) values[i] = elements.slice(at, at + lengths[i]!);
  return values;
}

function readMixed(kinds: Uint8Array, groups: readonly unknown[][]): unknown[] {
  if (kinds.some((kind) => kind >= groups.length)) throw damaged();
  const taken = new Int32Array(groups.length);
  const values = new Array<unknown>(kinds.length);
  for (let i = 0; i < kinds.length; i++) values[i] = groups[kinds[i]!]![taken[kinds[i]!]!++];
  return values;
}

/** Every value is fresh: none is shared with an earlier read, or is a view of the input. */
export function readColumn(input: ByteReader): unknown[] {
  const [kind, count] = input.header();
  if (kind < 0 || kind > Kind.tuples || count < 0 || (count > MAX_CELLS && kind !== Kind.general)) throw damaged();
  switch (kind) {
    case Kind.integers:
      return readNumbers(input.int32s(count));
    case Kind.numbers:
      return readNumbers(input.float64s(count));
    case Kind.strings:
      return readStrings(input.int32s(count), input.text());
    case Kind.dates:
      return readDates(input.float64s(count), input.int32s(count));
    case Kind.decimals:
      return readColumn(input).map((digits) => new Decimal(digits as string));
    case Kind.tuples:
      return readTuples(input, count);
    case Kind.arrays:
      return readArrays(input.int32s(count), readColumn(input));
    case Kind.objects:
      return readObjects(input, count);
    case Kind.mixed:
      return readMixed(input.blob(), readColumns(input, Kind.mixed));
    case Kind.general: {
      const values = decodeValue(input.blob());
      if (!Array.isArray(values)) throw damaged();
      return values;
    }
    default:
      return new Array(count).fill(CONSTANTS[kind]);
  }
}

export const decodeBatch = (bytes: Uint8Array): unknown[] => readColumn(new ByteReader(bytes));
