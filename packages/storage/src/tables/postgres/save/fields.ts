// From a value to the bytes of one field. The server would round or cut some that do not fit, so each is checked here.
import { toExactJson } from "../../../formats/json-lines/writer.js";
import { isFloat, isInteger, isWellFormed } from "../../../formats/output/unwritable.js";
import { DAY_MS } from "../../../values/calendar.js";
import { Decimal, equalNumber } from "../../../values/decimal.js";
import { isStruct } from "../../../values/struct.js";
import { nanosOf } from "../../../values/timestamp.js";
import type { Numbers } from "../../../vectors/vector.js";
import { EPOCH_MS, type Kind, MODIFIER_BASE, OIDS, type WireType } from "../client/column-type.js";
import type { CopyBuffer } from "./copy-buffer.js";
import { numericWriter } from "./numeric.js";

/** Writes a field, or gives false if the type cannot hold the value as it is. */
type Put<T> = (out: CopyBuffer, value: T) => boolean;

export interface FieldWriter {
  readonly value: Put<unknown>;
  /** The kinds of vector that can be written without making their values. These may refuse what `value` takes. */
  readonly takes?: Partial<Record<Numbers["kind"], Put<number>>>;
  /** A text of up to so many bytes can be copied as it is. */
  readonly textBytes?: number;
}

/** What the records' own type says of their values. */
export interface Meaning {
  /** For a `time`: how many digits of a second the counts have. */
  readonly timeDigits: number;
  /** They are known to be JSON's values, and so a string is no JSON that has yet to be parsed. */
  readonly isJson: boolean;
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MOST_DIMENSIONS = 6;

function integer(bytes: 2 | 4 | 8): FieldWriter {
  const limit = 2 ** Math.min(8 * bytes - 1, 53);
  const put: Put<number> = (out, number) => {
    if (!Number.isSafeInteger(number) || number < -limit || number >= limit) return false;
    if (bytes === 8) return out.int64Field(number);
    const at = out.field(bytes);
    if (bytes === 4) out.view.setInt32(at, number);
    else out.view.setInt16(at, number);
    return true;
  };
  const value: Put<unknown> = (out, given) => {
    if (typeof given === "number") return put(out, given);
    const whole =
      given instanceof Decimal && /^-?\d+(?:\.0*)?$/.test(given.digits) ? BigInt(given.digits.split(".")[0]!) : given;
    if (typeof whole !== "bigint") return false;
    return bytes === 8 ? isInteger(whole, 64) && out.int64Field(whole) : put(out, Number(whole));
  };
  return { value, takes: { number: put, bigint: put } };
}

/** Whether a `real` keeps the number, or at least prints it again, as it does 0.1. */
const suitsReal = (number: number) =>
  isFloat(number) || [6, 7, 8, 9].some((digits) => Number(Math.fround(number).toPrecision(digits)) === number);

function floating(bytes: 4 | 8): FieldWriter {
  const put: Put<number> = (out, number) => {
    if (bytes === 4 && !suitsReal(number)) return false;
    const at = out.field(bytes);
    if (bytes === 4) out.view.setFloat32(at, number);
    else out.view.setFloat64(at, number);
    return true;
  };
  const value: Put<unknown> = (out, given) => {
    const number = typeof given === "bigint" || given instanceof Decimal ? equalNumber(given) : given;
    return typeof number === "number" && put(out, number);
  };
  return { value, takes: { number: put, bigint: put } };
}

function text({ modifier }: WireType): FieldWriter {
  const most = modifier < 0 ? Infinity : modifier - MODIFIER_BASE;
  const fits = (given: string) =>
    isWellFormed(given) && !given.includes("\0") && (given.length <= most || [...given].length <= most);
  return { value: (out, given) => typeof given === "string" && fits(given) && out.textField(given), textBytes: most };
}

const putBoolean: Put<number> = (out, bit) => {
  const at = out.field(1);
  out.bytes[at] = bit;
  return true;
};

const putDay: Put<number> = (out, milliseconds) => {
  const days = (milliseconds - EPOCH_MS) / DAY_MS;
  if (Math.floor(days) * DAY_MS !== milliseconds - EPOCH_MS) return false;
  const at = out.field(4);
  out.view.setInt32(at, days);
  return true;
};

/** How many microseconds the last digit of a column's seconds stands for. */
const tickOf = (digits: number) => (digits < 0 || digits > 6 ? 1 : 10 ** (6 - digits));

function timestamp({ modifier }: WireType): FieldWriter {
  const tick = tickOf(modifier);
  const put = (out: CopyBuffer, milliseconds: number, finer = 0) => {
    const micros = (milliseconds - EPOCH_MS) * 1000 + finer;
    if (Math.abs(micros) < 2 ** 52) return (tick === 1 || micros % tick === 0) && out.int64Field(micros);
    if (Number.isNaN(micros)) return false;
    const exact = BigInt(milliseconds - EPOCH_MS) * 1000n + BigInt(finer);
    return exact % BigInt(tick) === 0n && out.int64Field(exact);
  };
  const value: Put<unknown> = (out, given) =>
    given instanceof Date && nanosOf(given) % 1000 === 0 && put(out, given.getTime(), nanosOf(given) / 1000);
  return { value, takes: { date: put } };
}

/** Takes a count since midnight, of a unit that has so many `digits` of a second. */
function time({ modifier }: WireType, { timeDigits: digits }: Meaning): FieldWriter {
  const value: Put<unknown> = (out, given) => {
    const micros = isInteger(given, 53)
      ? digits === 9
        ? Number(given) / 1000
        : Number(given) * 10 ** (6 - digits)
      : -1;
    return micros >= 0 && micros <= DAY_MS * 1000 && micros % tickOf(modifier) === 0 && out.int64Field(micros);
  };
  return { value };
}

/** The modifier has the digits of a second, and above them a bit for each field that the column keeps. */
function interval({ modifier }: WireType): FieldWriter {
  const has = (bit: number) => ((modifier >> 16) & (1 << bit)) !== 0;
  const [month, day, hour, minute, second] = [1, 3, 10, 11, 12].map(has);
  const tick = second ? tickOf(modifier & 0xffff) : minute ? 6e7 : hour ? 3.6e9 : Infinity;
  const keepsDays = day || tick < Infinity;
  const value: Put<unknown> = (out, given) => {
    if (!isStruct(given) || Object.keys(given).length !== 3) return false;
    const { months, days, milliseconds: rest } = given;
    const milliseconds = isInteger(rest, 53) ? Number(rest) : rest;
    const micros = Math.round(Number(milliseconds) * 1000);
    if (!isInteger(months, 32) || !isInteger(days, 32) || !isInteger(micros, 64) || micros / 1000 !== milliseconds)
      return false;
    if (micros % tick !== 0 || !(keepsDays || (Number(days) === 0 && (month || Number(months) % 12 === 0))))
      return false;
    const at = out.end + 4;
    out.int64Field(micros);
    out.int32(Number(days));
    out.int32(Number(months));
    return out.endField(at, out.end);
  };
  return { value };
}

function isJsonText(given: unknown): boolean {
  try {
    return typeof given === "string" && /^\s*[[{"]/.test(given) && JSON.parse(given) !== undefined;
  } catch {
    return false;
  }
}

/** A string is a value like any other. One that holds JSON, as CSV and Delta Lake give it, is seldom meant as one. */
const json =
  (prefix: string) =>
  (_: WireType, { isJson }: Meaning): FieldWriter => ({
    value: (out, given) => (isJson || !isJsonText(given)) && out.textField(prefix + toExactJson(given)),
  });

const WRITERS: Record<Kind, FieldWriter | ((type: WireType, meaning: Meaning) => FieldWriter)> = {
  ...{ int2: integer(2), int4: integer(4), int8: integer(8), float4: floating(4), float8: floating(8) },
  ...{ numeric: numericWriter, text, varchar: text, bpchar: text, timestamp, timestamptz: timestamp, time, interval },
  bool: {
    value: (out, given) => typeof given === "boolean" && putBoolean(out, Number(given)),
    takes: { boolean: putBoolean },
  },
  date: {
    value: (out, given) => given instanceof Date && nanosOf(given) === 0 && putDay(out, given.getTime()),
    takes: { date: putDay },
  },
  bytea: { value: (out, given) => given instanceof Uint8Array && out.bytesField(given) },
  uuid: {
    value: (out, given) =>
      typeof given === "string" && UUID.test(given) && out.bytesField(Buffer.from(given.replaceAll("-", ""), "hex")),
  },
  json: json(""),
  // The text follows a byte that gives the version of the format.
  jsonb: json("\x01"),
};

/** Arrays of arrays are further dimensions, so they must be of one length. In an array of JSON they are its elements. */
function arrayOf(element: FieldWriter, kind: Kind): FieldWriter {
  const mostDimensions = kind.startsWith("json") ? 1 : MOST_DIMENSIONS;
  const value: Put<unknown> = (out, given) => {
    const lengths: number[] = [];
    for (let first = given; Array.isArray(first) && lengths.length < mostDimensions; first = first[0])
      lengths.push(first.length);
    if (lengths.length === 0 || lengths.indexOf(0) > 0) return false;
    const at = out.field(0);
    // The server sees for itself whether there are nulls.
    for (const word of [lengths.length, 0, OIDS[kind], ...lengths.flatMap((length) => [length, 1])]) out.int32(word);
    function put(part: unknown, depth: number): boolean {
      if (depth < lengths.length)
        return Array.isArray(part) && part.length === lengths[depth] && [...part].every((each) => put(each, depth + 1));
      if (part !== null && part !== undefined) return element.value(out, part);
      out.int32(-1);
      return true;
    }
    return put(given, 0) && out.endField(at, out.end);
  };
  return { value };
}

export function writerOf(type: WireType, meaning: Meaning): FieldWriter {
  const entry = WRITERS[type.kind];
  const writer = typeof entry === "function" ? entry(type, meaning) : entry;
  return type.isArray ? arrayOf(writer, type.kind) : writer;
}
