import { decodeValue } from "@heddle/closures";
import { Decimal } from "@heddle/storage";
import { arrayOf, type Columns, dateAt, recordsOf, type Vector } from "@heddle/storage/internal";
import { ByteReader } from "./bytes.js";
import { ABSENTS, CONSTANTS, Kind, MAX_CELLS } from "./kinds.js";

const damaged = () => new RangeError("A block of records is damaged.");
const plain = (values: readonly unknown[], isPlain = true): Vector => ({ kind: "values", values, isPlain });

/** Notes whether any value came through the codec that keeps classes. */
interface Reading {
  readonly input: ByteReader;
  generals: number;
}

function readNames(shape: string): string[] {
  try {
    return JSON.parse(shape).map(String);
  } catch {
    throw damaged();
  }
}

function readStrings(lengths: Int32Array, text: string): unknown[] {
  const values = new Array<string>(lengths.length);
  for (let i = 0, at = 0; i < lengths.length; at += lengths[i++]!) values[i] = text.slice(at, at + lengths[i]!);
  return values;
}

function readDates(milliseconds: Float64Array, nanos: Int32Array): Vector {
  if (nanos.every((part) => part === 0)) return { kind: "date", values: milliseconds };
  return plain(Array.from(nanos, (part, at) => dateAt(milliseconds[at]!, part)));
}

function areIntegers(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isInteger(values[i])) return false;
  return true;
}

function readArrays(lengths: Int32Array, { length, vector: source }: Columns): Vector {
  const offsets = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) {
    if (lengths[i]! >>> 0 > length - offsets[i]!) throw damaged();
    offsets[i + 1] = offsets[i]! + lengths[i]!;
  }
  return { kind: "lists", starts: offsets, ends: offsets.subarray(1), source };
}

function readMixed(reading: Reading): Vector {
  const [kinds, before] = [reading.input.blob(), reading.generals];
  const groups = Array.from({ length: Kind.mixed }, () => recordsOf(read(reading)));
  if (kinds.some((kind) => kind >= groups.length)) throw damaged();
  const taken = new Int32Array(groups.length);
  const values = new Array<unknown>(kinds.length);
  for (let i = 0; i < kinds.length; i++) values[i] = groups[kinds[i]!]![taken[kinds[i]!]!++];
  return plain(values, reading.generals === before);
}

function readVector(reading: Reading, kind: number, count: number): Vector {
  const { input } = reading;
  const next = () => {
    const { length, vector } = read(reading);
    if (length !== count) throw damaged();
    return vector;
  };
  switch (kind) {
    case Kind.integers:
      return { kind: "number", values: new Float64Array(input.int32s(count)) };
    case Kind.numbers:
    case Kind.bigints:
    case Kind.times:
    case Kind.booleans: {
      const name =
        kind === Kind.numbers ? "number" : kind === Kind.bigints ? "bigint" : kind === Kind.times ? "date" : "boolean";
      const values = input.float64s(count);
      if (name === "bigint" && !areIntegers(values)) throw damaged();
      return { kind: name, values };
    }
    case Kind.utf8: {
      const offsets = input.int32s(count + 1);
      return { kind: "text", bytes: input.blob(), starts: offsets, ends: offsets.subarray(1) };
    }
    case Kind.strings:
      return plain(readStrings(input.int32s(count), input.text()));
    case Kind.dates:
      return readDates(input.float64s(count), input.int32s(count));
    case Kind.decimals:
      return plain(recordsOf(read(reading)).map((digits) => new Decimal(digits as string)));
    case Kind.tuples: {
      const [width] = input.header();
      const fields: Vector[] = [];
      while (fields.length < width) fields.push(next());
      return arrayOf(...fields);
    }
    case Kind.arrays:
      return readArrays(input.int32s(count), read(reading));
    case Kind.objects: {
      const names = readNames(input.text());
      return { kind: "object", names, fields: names.map(next) };
    }
    case Kind.optional: {
      const absent = ABSENTS[input.header()[0]];
      return { kind: "picked", absent, rows: input.int32s(count), source: read(reading).vector };
    }
    case Kind.repeated:
      return { kind: "constant", value: recordsOf(read(reading))[0] };
    case Kind.mixed:
      return readMixed(reading);
    case Kind.general: {
      const values = decodeValue(input.blob());
      if (!Array.isArray(values)) throw damaged();
      reading.generals++;
      return plain(values, false);
    }
    default:
      return { kind: "constant", value: CONSTANTS[kind] };
  }
}

function read(reading: Reading): Columns {
  const [kind, length] = reading.input.header();
  if (kind < 0 || kind > Kind.repeated || length < 0 || (length > MAX_CELLS && kind !== Kind.general)) throw damaged();
  return { length, vector: readVector(reading, kind, length) };
}

/** Its arrays may be views of the input. Its real values are fresh. */
export const readColumns = (input: ByteReader): Columns => read({ input, generals: 0 });

/** Every value is fresh: none is shared with an earlier read, or is a view of the input. */
export const readColumn = (input: ByteReader) => recordsOf(readColumns(input)) as unknown[];

export const decodeBatch = (bytes: Uint8Array): unknown[] => readColumn(new ByteReader(bytes));
