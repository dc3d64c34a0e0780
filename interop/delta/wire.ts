// Values and schemas as JSON that loses nothing, for wire.py.
import { Decimal, Timestamp } from "../../packages/datasets/dist/index.js";

export const atMicros = (micros: bigint) => Timestamp.fromEpochNanoseconds(micros * 1000n);
export const microsOf = (date: Date) => Timestamp.epochNanoseconds(date) / 1000n;

const mapFields = (struct, fn) => Object.fromEntries(Object.entries(struct).map(([name, field]) => [name, fn(field)]));

export function toWire(value) {
  if (typeof value === "bigint") return { long: String(value) };
  if (typeof value === "number") return { number: Object.is(value, -0) ? "-0" : String(value) };
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(toWire);
  if (value instanceof Date) return { micros: String(microsOf(value)) };
  if (value instanceof Decimal) return { decimal: value.digits };
  if (value instanceof Uint8Array) return { bytes: Buffer.from(value).toString("hex") };
  if (value instanceof Map) return { map: toWire([...value]) };
  return { struct: mapFields(value, toWire) };
}

const READERS = {
  long: BigInt,
  number: Number,
  micros: (text) => atMicros(BigInt(text)),
  decimal: (digits) => new Decimal(digits),
  bytes: (hex) => new Uint8Array(Buffer.from(hex, "hex")),
  map: (entries) => new Map(fromWire(entries)),
  struct: (fields) => mapFields(fields, fromWire),
};

export function fromWire(wire) {
  if (typeof wire !== "object" || wire === null) return wire;
  if (Array.isArray(wire)) return wire.map(fromWire);
  const [[tag, content]] = Object.entries(wire);
  return READERS[tag](content);
}

/** Equal for values that are the same in type and in every digit. */
export const textOf = (value) => JSON.stringify(toWire(value));
