// VARIANT values, by Parquet's VariantEncoding.md and VariantShredding.md. The library would round their decimals.
import type { SchemaTree } from "hyparquet";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { Decimal, digitsOf, narrowed } from "../../values/decimal.js";
import { type Convert, dayAt, instantAt, leafOf, type Place } from "./leaves.js";

/** A value in binary, in typed columns or, if it is an object, partly in each. */
interface Shreds {
  readonly value?: Uint8Array | null;
  readonly typed_value?: unknown;
}

/** `names` are those of the fields of all the objects in one value. Undefined is a field that is missing. */
type Rebuild<Stored> = (stored: Stored, names: readonly string[]) => unknown;

const MAX_DEPTH = 500;

const bufferOf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

function slice(bytes: Buffer, start: number, length: number): Buffer {
  if (start + length > bytes.length) throw new Error("a VARIANT value is cut short");
  return bytes.subarray(start, start + length);
}

function integers(bytes: Buffer, start: number, count: number, width: number): number[] {
  const all = slice(bytes, start, count * width);
  return Array.from({ length: count }, (_, i) => all.readUIntLE(i * width, width));
}

function namesOf(metadata: Buffer): string[] {
  const header = metadata.readUInt8(0);
  if ((header & 15) !== 1) throw new Error(`a VARIANT value has the unknown version ${header & 15}`);
  const width = (header >> 6) + 1;
  const count = metadata.readUIntLE(1, width);
  const offsets = integers(metadata, 1 + width, count + 1, width);
  const text = 1 + width * (count + 2);
  return offsets.slice(1).map((end, i) => slice(metadata, text + offsets[i]!, end - offsets[i]!).toString());
}

const decimal = (bytes: Buffer, unscaled: number | bigint) => narrowed(new Decimal(digitsOf(unscaled, bytes[0]!)));
const sized = (bytes: Buffer) => slice(bytes, 4, bytes.readUInt32LE());
const micros = (bytes: Buffer, place: Place) => instantAt(bytes.readBigInt64LE(), 1000n, place);
const nanos = (bytes: Buffer, place: Place) => instantAt(bytes.readBigInt64LE(), 1_000_000n, place);

/** By their numbers in the format. */
const PRIMITIVES: readonly ((bytes: Buffer, place: Place) => unknown)[] = [
  () => null,
  () => true,
  () => false,
  (bytes) => bytes.readInt8(),
  (bytes) => bytes.readInt16LE(),
  (bytes) => bytes.readInt32LE(),
  (bytes) => bytes.readBigInt64LE(),
  (bytes) => bytes.readDoubleLE(),
  (bytes) => decimal(bytes, bytes.readInt32LE(1)),
  (bytes) => decimal(bytes, bytes.readBigInt64LE(1)),
  (bytes) => decimal(bytes, (bytes.readBigInt64LE(9) << 64n) | bytes.readBigUInt64LE(1)),
  (bytes, place) => dayAt(bytes.readInt32LE(), place),
  micros,
  micros,
  (bytes) => bytes.readFloatLE(),
  (bytes) => new Uint8Array(sized(bytes)),
  (bytes) => sized(bytes).toString(),
  (bytes) => bytes.readBigInt64LE(),
  nanos,
  nanos,
  (bytes) => DEFAULT_PARSERS.uuidFromBytes(slice(bytes, 0, 16)),
];

function decode(bytes: Buffer, names: readonly string[], place: Place, depth: number): unknown {
  if (depth > MAX_DEPTH) throw new Error(`a VARIANT value is nested over ${MAX_DEPTH} deep`);
  const [basic, header] = [bytes.readUInt8(0) & 3, bytes[0]! >> 2];
  if (basic === 0) {
    const primitive = PRIMITIVES[header];
    if (!primitive) throw new Error(`a VARIANT value has the unknown type ${header}`);
    return primitive(bytes.subarray(1), place);
  }
  if (basic === 1) return slice(bytes, 1, header).toString();
  const isObject = basic === 2;
  const countWidth = (header >> (isObject ? 4 : 2)) & 1 ? 4 : 1;
  const count = bytes.readUIntLE(1, countWidth);
  const [idWidth, offsetWidth] = [isObject ? ((header >> 2) & 3) + 1 : 0, (header & 3) + 1];
  const offsetsAt = 1 + countWidth + count * idWidth;
  const valuesAt = offsetsAt + (count + 1) * offsetWidth;
  const values = integers(bytes, offsetsAt, count, offsetWidth).map((offset) =>
    decode(bytes.subarray(valuesAt + offset), names, place, depth + 1),
  );
  if (!isObject) return values;
  const ids = integers(bytes, 1 + countWidth, count, idWidth);
  if (ids.some((id) => id >= names.length)) throw new Error("a VARIANT object has a field without a name");
  return Object.fromEntries(ids.map((id, at) => [names[id], values[at]]));
}

function typedOf({ element, children }: SchemaTree, place: Place): Rebuild<never> {
  if (children.length === 0) {
    const leaf = leafOf(element, { ...place, decimals: "number" });
    const convert = leaf.as(leaf.type) ?? ((stored) => stored);
    return (stored) => {
      const value = convert(stored);
      return value instanceof Decimal ? narrowed(value) : value;
    };
  }
  if ((element.logical_type?.type ?? element.converted_type) === "LIST") {
    element.converted_type = "LIST";
    const rebuild = shredsOf(children[0]!.children[0]!, place);
    return (list: Shreds[], names) => list.map((shreds) => rebuild(shreds, names) ?? null);
  }
  const fields = children.map((child, at) => {
    const { name } = child.element;
    // Any text can be a field's name, and the library would take `__proto__` for the prototype.
    child.element.name = String(at);
    return { name, rebuild: shredsOf(child, place) };
  });
  return (group: Shreds[], names) =>
    Object.fromEntries(
      fields
        .map(({ name, rebuild }, at) => [name, rebuild(group[at]!, names)])
        .filter(([, value]) => value !== undefined),
    );
}

function shredsOf({ children }: SchemaTree, place: Place): Rebuild<Shreds | null> {
  const typedNode = children.find((child) => child.element.name === "typed_value");
  const rebuild = typedNode && typedOf(typedNode, place);
  return (shreds, names) => {
    const binary = shreds?.value ? decode(bufferOf(shreds.value), names, place, 0) : undefined;
    if (!rebuild || (shreds?.typed_value ?? null) === null) return binary;
    const typed = rebuild(shreds?.typed_value as never, names);
    return binary ? { ...binary, ...(typed as object) } : typed;
  };
}

export function variantOf(node: SchemaTree, place: Place): Convert {
  const rebuild = shredsOf(node, place);
  let last: { readonly metadata: Uint8Array; readonly names: readonly string[] } | undefined;
  return (stored: Shreds & { readonly metadata: Uint8Array }) => {
    const { metadata } = stored;
    if (last?.metadata !== metadata) last = { metadata, names: namesOf(bufferOf(metadata)) };
    return rebuild(stored, last.names) ?? null;
  };
}
