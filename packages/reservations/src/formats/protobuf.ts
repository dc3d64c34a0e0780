import { messageOf } from "@heddle/base";
import Long from "long";
import protobuf from "protobufjs/minimal.js";
import { AllocationState as Wire } from "../../gen/reservation.js";
import { INTERPRETERS } from "../definition.js";
import { ReservationError } from "../error.js";
import type { AllocationState } from "./allocation-state.js";

const ENUMS = new Map<string, readonly unknown[]>([
  ["interpreter", INTERPRETERS],
  ["type", ["COUNTABLE"]],
]);

export const exactInt64 = (value: bigint): number | string =>
  Number.isSafeInteger(Number(value)) ? Number(value) : String(value);

const isMessage = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !(value instanceof Uint8Array);

/** protobufjs sets aside a known field of the wrong wire type along with the unknown ones, but that is damage. */
function unknownFieldsOf(message: object, path: string): Uint8Array[] {
  const fields: Uint8Array[] = Reflect.get(message, "$unknowns") ?? [];
  // Fields are numbered from 1 without gaps, and each has its default on the prototype.
  const known = Object.values(Object.getPrototypeOf(message)).filter((each) => typeof each !== "function").length;
  for (const field of fields) {
    const number = protobuf.Reader.create(field).uint32() >>> 3;
    if (number <= known) throw new Error(`field ${number} of ${path} has the wrong wire type`);
  }
  return fields.map((field) => Uint8Array.from(field));
}

function fromWire(value: unknown, key: string, path: string): unknown {
  if (Long.isLong(value)) return exactInt64(BigInt(value.toString()));
  if (Array.isArray(value)) return value.map((item, index) => fromWire(item, key, `${path}[${index}]`));
  if (isMessage(value)) {
    const fields = Object.entries(value)
      .map(([name, field]): [string, unknown] => [name, fromWire(field, name, `${path}.${name}`)])
      .concat([["unknownFields", unknownFieldsOf(value, path)]]);
    return Object.fromEntries(fields.filter(([, field]) => !Array.isArray(field) || field.length > 0));
  }
  const names = ENUMS.get(key);
  if (!names) return value;
  const name = names[Number(value)];
  if (name === undefined) throw new Error(`${path} is ${value}, which is none of ${names.join(", ")}`);
  return name;
}

function toWire(value: unknown, key: string): unknown {
  if (Array.isArray(value)) return value.map((item) => toWire(item, key));
  if (isMessage(value)) {
    const rename = (name: string) => (name === "unknownFields" ? "$unknowns" : name);
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [rename(name), toWire(field, name)]));
  }
  if (value === undefined) return value;
  return ENUMS.get(key)?.indexOf(value) ?? (typeof value === "bigint" ? String(value) : value);
}

function read(bytes: Uint8Array): AllocationState {
  const reader = protobuf.Reader.create(bytes);
  reader.discardUnknown = false;
  return fromWire(Wire.decode(reader), "", "state") as AllocationState;
}

const write = (state: AllocationState): Uint8Array => Wire.encode(toWire(state, "") as Wire).finish();

/** Reads Hadoop's ReservationAllocationStateProto. */
export function decodeAllocationState(bytes: Uint8Array): AllocationState {
  try {
    const state = read(bytes);
    if (bytes.length > 0 && Object.keys(state).every((name) => name === "unknownFields")) {
      throw new Error("it has none of a record's fields");
    }
    if (JSON.stringify(state).includes("\ufffd") && Buffer.compare(write(state), bytes) !== 0) {
      throw new Error("a string is not valid UTF-8");
    }
    return state;
  } catch (error) {
    const message = `These bytes are not a reservation record: ${messageOf(error)}. They may be cut short or damaged.`;
    throw new ReservationError("CORRUPT_RECORD", message);
  }
}

/** The path of a value that was given but did not come back. */
function lostIn(given: unknown, back: unknown, path: string): string | undefined {
  if (given === undefined || given === null) return undefined;
  if (!isMessage(given)) {
    const inexact = typeof given === "number" && !Number.isSafeInteger(given);
    return inexact || back === undefined || String(toPlain(given)) !== String(back) ? path : undefined;
  }
  for (const [name, field] of Object.entries(given)) {
    const lost = lostIn(field, isMessage(back) ? Reflect.get(back, name) : undefined, `${path}.${name}`);
    if (lost) return lost;
  }
  return undefined;
}

const toPlain = (value: unknown): unknown => (value instanceof Uint8Array ? Uint8Array.from(value) : value);

/** Writes the bytes that Hadoop writes for the same fields. */
export function encodeAllocationState(state: AllocationState): Uint8Array {
  try {
    const bytes = write(state);
    // protobufjs wraps a number that is out of range and skips a misspelt field, both in silence.
    const lost = lostIn(state, read(bytes), "state");
    if (lost) throw new Error(`${lost} is not a field, or its value does not fit the field's type`);
    return bytes;
  } catch (error) {
    throw new ReservationError("INVALID_RECORD", `Cannot write the reservation record: ${messageOf(error)}.`);
  }
}
