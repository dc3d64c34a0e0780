import type { SchemaElement } from "hyparquet-writer";
import { DIGITS_OF_A_NUMBER, isDecimal, rescale, scaledOf } from "../../values/decimal.js";
import { isInfinite, nanosOf, Timestamp } from "../../values/timestamp.js";
import type { Vector } from "../../vectors/vector.js";
import { toExactJson } from "../json-lines/writer.js";
import {
  ILL_FORMED,
  isFloat,
  isInteger,
  isStruct,
  isWellFormed,
  MAX_NESTING,
  shown,
  unwritable,
} from "../output/unwritable.js";
import { invalidSchema } from "./schema.js";

const DAY_MS = 86_400_000;

/** Counts roughly how much memory the values held for a row group take. */
export interface Scale {
  bytes: number;
}

/** A number is stored as the integer `number * times / per`, if that is exact and nearer to zero than `limit`. */
export interface Scaling {
  readonly times: number;
  readonly per: number;
  readonly limit: number;
}

/** The kinds of vector that can be stored without making their values, and how. */
type Takes = { readonly [Kind in Vector["kind"]]?: Scaling | "as it is" };

const scaling = (limit: number, times = 1, per = 1): Scaling => ({ times, per, limit });
const integers = (limit: number, times = 1): Takes => ({
  number: scaling(limit, times),
  bigint: scaling(limit, times),
});

export interface Column {
  readonly takes?: Takes;
  readonly elements: readonly SchemaElement[];
  /** A value as the library takes it. Throws unless the type holds it exactly. */
  check(value: unknown, scale: Scale): unknown;
}

/** `accept` returns undefined for a value that does not fit. */
interface Scalar {
  readonly element: Omit<SchemaElement, "name">;
  readonly takes?: Takes;
  accept(value: unknown): unknown;
}

const timeOf = (value: unknown) => (value instanceof Date ? value.getTime() : Number.NaN);
const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } } as const;

const SCALARS: Record<string, Scalar> = {
  boolean: {
    element: { type: "BOOLEAN" },
    takes: { boolean: scaling(2) },
    accept: (value) => (typeof value === "boolean" ? value : undefined),
  },
  int32: {
    element: { type: "INT32" },
    takes: integers(2 ** 31),
    accept: (value) => (isInteger(value, 32) ? Number(value) : undefined),
  },
  int64: {
    element: { type: "INT64" },
    takes: integers(2 ** 53),
    accept: (value) => (isInteger(value, 64) ? BigInt(value) : undefined),
  },
  float: { element: { type: "FLOAT" }, accept: (value) => (isFloat(value) ? value : undefined) },
  double: {
    element: { type: "DOUBLE" },
    takes: { number: "as it is" },
    accept: (value) => (typeof value === "number" ? value : undefined),
  },
  string: {
    element: TEXT,
    takes: { text: "as it is" },
    accept: (value) => (typeof value === "string" ? value : undefined),
  },
  json: { element: { ...TEXT, logical_type: { type: "JSON" } }, accept: toExactJson },
  bytes: {
    element: { type: "BYTE_ARRAY" },
    accept: (value) => (value instanceof Uint8Array ? new Uint8Array(value) : undefined),
  },
  date: {
    element: { type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } },
    takes: { date: scaling(2 ** 31, 1, DAY_MS) },
    accept: (value) =>
      timeOf(value) % DAY_MS === 0 && nanosOf(value as Date) === 0 ? timeOf(value) / DAY_MS : undefined,
  },
  timestamp: timestamp("MICROS", 1000n),
  "timestamp(3)": timestamp("MILLIS", 1_000_000n),
  "timestamp(6)": timestamp("MICROS", 1000n),
  "timestamp(9)": timestamp("NANOS", 1n),
};

function timestamp(unit: "MILLIS" | "MICROS" | "NANOS", nanosPerUnit: bigint): Scalar {
  const converted = unit === "NANOS" ? {} : ({ converted_type: `TIMESTAMP_${unit}` } as const);
  return {
    element: { type: "INT64", ...converted, logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit } },
    takes: { date: scaling(2 ** 52, 1_000_000 / Number(nanosPerUnit)) },
    accept(value) {
      if (Number.isNaN(timeOf(value))) return undefined;
      const nanoseconds = Timestamp.epochNanoseconds(value as Date);
      const count = nanoseconds / nanosPerUnit;
      return count * nanosPerUnit === nanoseconds && isInteger(count, 64) && !isInfinite(count) ? count : undefined;
    },
  };
}

function decimal(type: string): Scalar | undefined {
  const [precision = 0, scale = 0] = /^decimal\((\d+), ?(\d+)\)$/.exec(type)?.slice(1).map(Number) ?? [];
  if (precision < 1 || precision > 76 || scale > precision) return undefined;
  const limit = 10n ** BigInt(precision);
  const stored =
    precision > 18
      ? ({ type: "FIXED_LEN_BYTE_ARRAY", type_length: precision > 38 ? 32 : 16 } as const)
      : ({ type: precision > 9 ? "INT64" : "INT32" } as const);
  return {
    element: {
      ...stored,
      converted_type: "DECIMAL",
      precision,
      scale,
      logical_type: { type: "DECIMAL", precision, scale },
    },
    // Of so few digits, only one decimal rounds to a number, and it is the one that the number prints as.
    takes: precision > 18 ? undefined : integers(10 ** Math.min(precision, DIGITS_OF_A_NUMBER), 10 ** scale),
    accept(value) {
      const scaled = typeof value !== "object" || isDecimal(value) ? scaledOf(String(value)) : undefined;
      const unscaled = (scaled && rescale(scaled, scale)) ?? limit;
      return unscaled < limit && unscaled > -limit ? unscaled : undefined;
    },
  };
}

/** The columns of a row or a struct. */
export interface Fields {
  readonly names: readonly string[];
  readonly elements: readonly SchemaElement[];
  readonly columns: readonly Column[];
  /** Throws if a struct has a value in some other field. */
  refuseOthers(struct: Record<string, unknown>): void;
  /** The fields' values, in order. */
  check(struct: Record<string, unknown>, scale: Scale): unknown[];
}

export const fieldIn = (struct: Record<string, unknown>, name: string): unknown =>
  Object.hasOwn(struct, name) ? struct[name] : null;

export function fieldsOf(schema: object, path: readonly string[]): Fields {
  const names = Object.keys(schema);
  const known = new Set(names);
  const columns = Object.entries(schema).map(([name, type]) => columnOf(type, [...path, name]));
  const refuseOthers: Fields["refuseOthers"] = (struct) => {
    for (const name in struct) {
      if (known.has(name) || struct[name] === undefined) continue;
      const place = `The field ${[...path, name].join(".")}`;
      throw unwritable(place, struct[name], "but the schema has no such field. Add it, or drop it with map().");
    }
  };
  return {
    names,
    elements: columns.flatMap(({ elements }) => elements),
    columns,
    refuseOthers,
    check(struct, scale) {
      refuseOthers(struct);
      return names.map((name, at) => columns[at]?.check(fieldIn(struct, name), scale));
    },
  };
}

function columnOf(type: unknown, path: readonly string[], required = false): Column {
  const place = `The field ${path.join(".")}`;
  if (path.length > MAX_NESTING + 1) throw invalidSchema(path.join("."), `is nested over ${MAX_NESTING} deep.`);
  const column = (
    element: Scalar["element"],
    below: readonly SchemaElement[],
    what: string,
    accept: Column["check"],
  ): Column => ({
    elements: [{ name: path.at(-1) ?? "", repetition_type: required ? "REQUIRED" : "OPTIONAL", ...element }, ...below],
    check(value, scale) {
      scale.bytes += 16;
      const isNull = value === null || value === undefined;
      const accepted = isNull ? (required ? undefined : null) : accept(value, scale);
      if (accepted !== undefined) return accepted;
      throw unwritable(place, value, `which ${what} cannot hold exactly. Convert it with map(), or change the schema.`);
    },
  });
  const repeated = (name: string, columns: readonly Column[]): SchemaElement[] => [
    { name, repetition_type: "REPEATED", num_children: columns.length },
    ...columns.flatMap(({ elements }) => elements),
  ];

  const scalar = typeof type === "string" && (Object.hasOwn(SCALARS, type) ? SCALARS[type] : decimal(type));
  if (scalar) {
    const checked = column(scalar.element, [], `the type ${type}`, (value, scale) => {
      const accepted = scalar.accept(value);
      if (typeof accepted === "string" && !isWellFormed(accepted)) throw unwritable(place, value, ILL_FORMED);
      if (typeof accepted === "string" || accepted instanceof Uint8Array) scale.bytes += 16 + accepted.length;
      return accepted;
    });
    return { ...checked, takes: scalar.takes };
  }
  if (Array.isArray(type) && type.length === 1) {
    const element = columnOf(type[0], [...path, "element"]);
    const group = { converted_type: "LIST", logical_type: { type: "LIST" }, num_children: 1 } as const;
    return column(group, repeated("list", [element]), "a list", (value, scale) =>
      Array.isArray(value) ? Array.from(value, (item) => element.check(item, scale)) : undefined,
    );
  }
  if (type instanceof Map && type.size === 1) {
    const [[keyType, valueType] = []] = type;
    const [key, entry] = [columnOf(keyType, [...path, "key"], true), columnOf(valueType, [...path, "value"])];
    const group = { converted_type: "MAP", logical_type: { type: "MAP" }, num_children: 1 } as const;
    return column(group, repeated("key_value", [key, entry]), "a map", (value, scale) => {
      const pairs = value instanceof Map ? [...value] : isStruct(value) ? Object.entries(value) : undefined;
      return pairs?.map((pair) => ({ key: key.check(pair[0], scale), value: entry.check(pair[1], scale) }));
    });
  }
  if (isStruct(type) && Object.keys(type).length > 0) {
    const { names, elements, check } = fieldsOf(type, path);
    return column({ num_children: names.length }, elements, "a struct", (value, scale) =>
      isStruct(value) ? Object.fromEntries(check(value, scale).map((field, at) => [names[at], field])) : undefined,
    );
  }
  const types = `${Object.keys(SCALARS).join(", ")}, decimal(10,2)`;
  throw invalidSchema(
    path.join("."),
    `is ${shown(type)}. Use one of ${types}; or [type], { field: type } or a Map of one entry.`,
  );
}
