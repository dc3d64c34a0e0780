import { HeddleError, oneLine } from "@heddle/base";
import { Decimal, isDecimal, scaledOf } from "../../values/decimal.js";
import { isStruct } from "../../values/struct.js";
import { nanosOf } from "../../values/timestamp.js";
import { MAX_NESTING, shown, unwritable } from "./unwritable.js";

const MOST_FIELDS = 10_000;

export type Kind =
  "string" | "double" | "int64" | "decimal" | "boolean" | "timestamp" | "bytes" | "list" | "map" | "struct";

export function kindOf(value: unknown): Kind | undefined {
  if (typeof value === "string") return "string";
  if (typeof value === "number") return "double";
  if (typeof value === "bigint") return "int64";
  if (typeof value === "boolean") return "boolean";
  if (Array.isArray(value)) return "list";
  if (value instanceof Date) return "timestamp";
  if (value instanceof Uint8Array) return "bytes";
  if (value instanceof Map) return "map";
  return isDecimal(value) ? "decimal" : isStruct(value) ? "struct" : undefined;
}

const isNumeric = (value: unknown) => typeof value === "number" || typeof value === "bigint";

/** How many digits a decimal has before its point, and after. */
export function widthsOf({ digits }: Decimal): [whole: number, scale: number] {
  const [whole = "", fraction = ""] = digits.replace(/^-?0?/, "").split(".");
  return [whole.length, fraction.length];
}

/** A decimal with room for both. */
function widest(specimen: Decimal, value: Decimal): Decimal {
  const [[whole, scale], [otherWhole, otherScale]] = [widthsOf(specimen), widthsOf(value)];
  if (otherWhole <= whole && otherScale <= scale) return specimen;
  return new Decimal(`0${"9".repeat(Math.max(whole, otherWhole))}.${"9".repeat(Math.max(scale, otherScale))}`);
}

function decimalOf(value: unknown, path: readonly string[]): Decimal {
  if (value instanceof Decimal) return value;
  if (scaledOf(String(value))) return new Decimal(String(value));
  throw unwritable(placeOf(path), value, "which no decimal column can hold. Convert it with map().");
}

/**
 * A specimen is one value that shows the type of many: it has every field that any of them has, and one element in each
 * list and map. This takes a value into it. Being a value itself, one specimen is taken into another in the same way.
 */
export function absorb(specimen: unknown, value: unknown, path: string[], advice: string): unknown {
  if (value === null || value === undefined) return specimen;
  if (typeof value !== "object" && typeof value === typeof specimen) return specimen;
  // A column of JSON's integers has both, and is one of integers. A fraction in it is refused when it is written.
  if (typeof value === "bigint" && typeof specimen === "number") return value;
  if (typeof value === "number" && typeof specimen === "bigint") return specimen;
  // So is one of decimals with numbers among them.
  if (specimen instanceof Decimal && isNumeric(value)) return specimen;
  const kind = kindOf(value);
  if (kind === "decimal" && (specimen === null || isNumeric(specimen))) return decimalOf(value, path);
  if (!kind) throw unwritable(placeOf(path), value, "which has no type in this format. Convert it with map().");
  if (specimen !== null && kindOf(specimen) !== kind) {
    const message = `${placeOf(path)} has values of two types, such as ${shown(specimen)} and ${shown(value)}. ${advice}`;
    throw new HeddleError("MIXED_TYPES", message);
  }
  if (specimen instanceof Decimal) return widest(specimen, decimalOf(value, path));
  if (value instanceof Date && nanosOf(value) % 1000 !== 0) return value;
  if (path.length > MAX_NESTING)
    throw unwritable(placeOf(path.slice(0, 1)), value, `which is nested over ${MAX_NESTING} deep.`);
  const inner = (step: string, known: unknown, part: unknown) => {
    path.push(step);
    const result = absorb(known ?? null, part, path, advice);
    path.pop();
    return result;
  };
  if (Array.isArray(value)) {
    const list = (specimen ?? [null]) as unknown[];
    for (const element of value) list[0] = inner("element", list[0], element);
    return list;
  }
  if (value instanceof Map) {
    let [[key, entry] = [null, null]] = (specimen ?? []) as Iterable<[unknown, unknown]>;
    for (const pair of value) [key, entry] = [inner("key", key, pair[0]), inner("value", entry, pair[1])];
    return new Map([[key, entry]]);
  }
  if (!isStruct(value))
    return specimen ?? (typeof value === "string" || value instanceof Uint8Array ? value.slice(0, 60) : value);
  const struct = (specimen ?? {}) as Record<string, unknown>;
  for (const name of Object.keys(value)) {
    const field = value[name];
    if ((typeof field === "string" || typeof field === "number") && typeof field === typeof struct[name]) continue;
    if (!Object.hasOwn(struct, name)) addField(struct, name, path);
    struct[name] = inner(name, struct[name], field);
  }
  return struct;
}

const placeOf = (path: readonly string[]) => (path.length > 0 ? `The field ${oneLine(path.join("."))}` : "A record");

const fieldCounts = new WeakMap<object, number>();

function addField(struct: object, name: string, path: readonly string[]): void {
  const count = (fieldCounts.get(struct) ?? 0) + 1;
  if (count > MOST_FIELDS) {
    const message = `${placeOf(path)} has over ${MOST_FIELDS} different fields. Where keys are data, use a Map.`;
    throw new HeddleError("UNWRITABLE_VALUE", message);
  }
  fieldCounts.set(struct, count);
  Object.defineProperty(struct, name, { value: null, writable: true, enumerable: true, configurable: true });
}
