import type { SchemaElement, SchemaTree } from "hyparquet";
import { isListLike, isMapLike } from "hyparquet/src/schema.js";

type Convert = (value: unknown) => unknown;
type Struct = Record<string, unknown>;

/** Types a converter by what the library is known to hand it, and lets nulls pass. */
const unlessNull =
  <T>(convert: (value: T) => unknown): Convert =>
  (value) =>
    value === null || value === undefined ? null : convert(value as T);

const eachOf = (convert: Convert | undefined) => convert && unlessNull((list: unknown[]) => list.map(convert));

/**
 * The library rounds decimals to doubles, turns a map's keys into strings, and refuses intervals. This removes those
 * annotations from a column's schema, so that it hands over the raw values, and returns what converts them, if needed.
 */
export function takeOverConversion(node: SchemaTree, unwrap = false): Convert | undefined {
  const convert = node.children.length === 0 ? leaf(node.element) : group(node, unwrap);
  return node.element.repetition_type === "REPEATED" ? eachOf(convert) : convert;
}

function group(node: SchemaTree, unwrap: boolean): Convert | undefined {
  const { element, children } = node;
  const first = children[0]!;
  if (element.logical_type?.type === "VARIANT") return undefined;
  if (unwrap && children.length === 1) return takeOverConversion(first);
  if (isListLike(node)) return takeOverConversion(first, true);
  // The library would make its value the struct's prototype.
  if (children.some((child) => child.element.name === "__proto__"))
    throw new Error(`${element.name} has a field named __proto__`);
  const isMap = isMapLike(node);
  const isList = element.converted_type === "LIST" && children.length === 1;
  if (isMap || isList) element.converted_type = undefined;
  const fields = children.flatMap((child) => {
    const convert = takeOverConversion(child);
    return convert ? [[child.element.name, convert] as const] : [];
  });
  if (fields.length === 0 && !isMap && !isList) return undefined;
  return unlessNull((struct: Struct) => {
    for (const [name, convert] of fields) struct[name] = convert(struct[name]);
    if (!isMap) return isList ? struct[first.element.name] : struct;
    const [key = "", value = ""] = first.children.map((child) => child.element.name);
    return new Map((struct[first.element.name] as Struct[]).map((entry) => [entry[key], entry[value]]));
  });
}

function leaf(element: SchemaElement): Convert | undefined {
  const { type, converted_type: converted, logical_type: logical } = element;
  const kind = converted ?? logical?.type;
  if (kind === "ENUM") element.converted_type = "UTF8";
  const isBytes = type === "BYTE_ARRAY" || type === "FIXED_LEN_BYTE_ARRAY";
  if (kind !== "DECIMAL" && kind !== "INTERVAL" && !(isBytes && (kind ?? "BSON") === "BSON")) return undefined;
  element.converted_type = undefined;
  element.logical_type = undefined;
  if (kind === "INTERVAL") return unlessNull(interval);
  // A copy, since the library's is a view of a whole page, and may be shared by many rows.
  if (kind !== "DECIMAL") return unlessNull((bytes: Uint8Array) => new Uint8Array(bytes));
  const scale = logical?.type === "DECIMAL" ? logical.scale : (element.scale ?? 0);
  return unlessNull((raw: number | bigint | Uint8Array) => decimal(raw, scale));
}

function interval(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return { months: view.getUint32(0, true), days: view.getUint32(4, true), milliseconds: view.getUint32(8, true) };
}

function decimal(raw: number | bigint | Uint8Array, scale: number): string {
  const unscaled =
    typeof raw === "object"
      ? BigInt.asIntN(
          8 * raw.length,
          raw.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
        )
      : raw;
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0 ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}
