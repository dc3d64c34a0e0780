import type { SchemaElement } from "hyparquet-writer";
import type { Schema } from "../../schema/schema.js";
import { type Field, nameOf, parseType, rangeOf, type Scalar, type Type } from "../../schema/types.js";
import { DAY_MS } from "../../values/calendar.js";
import { DIGITS_OF_A_NUMBER, isDecimal, rescale, scaledOf } from "../../values/decimal.js";
import { isStruct } from "../../values/struct.js";
import { isInfinite, nanosOf, Timestamp } from "../../values/timestamp.js";
import type { Vector } from "../../vectors/vector.js";
import { toExactJson } from "../json-lines/writer.js";
import { ILL_FORMED, isFloat, isInteger, isWellFormed, unwritable } from "../output/unwritable.js";

/** Counts roughly how much memory the values held for a row group take. */
export interface Scale {
  bytes: number;
}

/** A number is stored as the integer `number * times / per`, if that is exact, at least `least` and below `limit`. */
export interface Scaling {
  readonly times: number;
  readonly per: number;
  readonly least: number;
  readonly limit: number;
}

/** The kinds of vector that can be stored without making their values, and how. */
type Takes = { readonly [Kind in Vector["kind"]]?: Scaling | "as it is" };

const scaling = (limit: number, times = 1, per = 1, least = 1 - limit): Scaling => ({ times, per, least, limit });
const integers = (each: Scaling): Takes => ({ number: each, bigint: each });

export interface Column {
  readonly takes?: Takes;
  readonly refusesNull?: boolean;
  readonly elements: readonly SchemaElement[];
  /** A value as the library takes it. Throws unless the type holds it exactly. */
  check(value: unknown, scale: Scale): unknown;
}

/** How a scalar type is stored. `accept` returns undefined for a value that does not fit. */
interface Storing {
  readonly element: Omit<SchemaElement, "name">;
  readonly takes?: Takes;
  accept(value: unknown): unknown;
}

const timeOf = (value: unknown) => (value instanceof Date ? value.getTime() : Number.NaN);
const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } } as const;
const UNITS = { 3: "MILLIS", 6: "MICROS", 9: "NANOS" } as const;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

const STORINGS: Record<string, Storing> = {
  boolean: {
    element: { type: "BOOLEAN" },
    takes: { boolean: scaling(2) },
    accept: (value) => (typeof value === "boolean" ? value : undefined),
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
  uuid: {
    element: { type: "FIXED_LEN_BYTE_ARRAY", type_length: 16, logical_type: { type: "UUID" } },
    accept: (value) =>
      typeof value === "string" && UUID.test(value) ? Buffer.from(value.replaceAll("-", ""), "hex") : undefined,
  },
  interval: {
    element: { type: "FIXED_LEN_BYTE_ARRAY", type_length: 12, converted_type: "INTERVAL" },
    accept(value) {
      const counts = isStruct(value) &&
        Object.keys(value).length === 3 && [value.months, value.days, value.milliseconds];
      if (!counts || counts.some((count) => typeof count !== "number" || count >>> 0 !== count)) return undefined;
      return new Uint8Array(Uint32Array.from(counts as number[]).buffer);
    },
  },
};

/** What marks an integer as narrow, as unsigned or as a time of day. */
function annotationOf(word: string): Omit<SchemaElement, "name"> {
  const digits = Number(/\d+/.exec(word)?.[0] ?? 6);
  if (word.startsWith("time"))
    return { logical_type: { type: "TIME", isAdjustedToUTC: word.includes("utc"), unit: UNITS[digits as 3] } };
  const isSigned = !word.startsWith("u");
  if (isSigned && digits >= 32) return {};
  // The older annotation says the same, and the library writes the newer one wrongly.
  return { converted_type: `${isSigned ? "" : "U"}INT_${digits as 8}` };
}

function integer(type: Scalar): Storing {
  const [[least, greatest], isWide] = [rangeOf(type), type.kind === "int64"];
  const [low, high] = [
    Math.max(Number(least), Number.MIN_SAFE_INTEGER),
    Math.min(Number(greatest), Number.MAX_SAFE_INTEGER),
  ];
  return {
    element: { type: isWide ? "INT64" : "INT32", ...annotationOf(nameOf(type)) },
    takes: integers(scaling(high + 1, 1, 1, low)),
    accept(value) {
      const fits =
        typeof value === "bigint"
          ? least <= value && value <= greatest
          : typeof value === "number" && Number.isInteger(value) && low <= value && value <= high;
      if (!fits) return undefined;
      return isWide ? BigInt(value as number) : Number(value);
    },
  };
}

function timestamp({ digits, isZoneless }: Extract<Scalar, { kind: "timestamp" }>): Storing {
  const [unit, nanosPerUnit, perMs] = [UNITS[digits], 10n ** BigInt(9 - digits), 10 ** (digits - 3)];
  // The older annotation always means UTC.
  const converted = unit === "NANOS" || isZoneless ? {} : ({ converted_type: `TIMESTAMP_${unit}` } as const);
  return {
    element: { type: "INT64", ...converted, logical_type: { type: "TIMESTAMP", isAdjustedToUTC: !isZoneless, unit } },
    takes: { date: scaling(2 ** 52, perMs) },
    accept(value) {
      if (Number.isNaN(timeOf(value))) return undefined;
      if (Math.abs(timeOf(value) * perMs) < 2 ** 53 && nanosOf(value as Date) === 0)
        return BigInt(timeOf(value) * perMs);
      const nanoseconds = Timestamp.epochNanoseconds(value as Date);
      const count = nanoseconds / nanosPerUnit;
      return count * nanosPerUnit === nanoseconds && isInteger(count, 64) && !isInfinite(count) ? count : undefined;
    },
  };
}

function decimal({ precision, scale }: Extract<Scalar, { kind: "decimal" }>): Storing {
  const limit = 10n ** BigInt(precision);
  // Of so few digits, only one decimal rounds to a number, and it is the one that the number prints as.
  const [most, power] = [scale > 22 ? 0 : 10 ** Math.min(precision, DIGITS_OF_A_NUMBER), 10 ** scale];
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
    takes: precision > 18 ? undefined : integers(scaling(most, power)),
    accept(value) {
      if (typeof value === "number") {
        const whole = Math.round(value * power);
        if (Math.abs(whole) < most && whole / power === value) return BigInt(whole);
      }
      const scaled = typeof value !== "object" || isDecimal(value) ? scaledOf(String(value)) : undefined;
      const unscaled = (scaled && rescale(scaled, scale)) ?? limit;
      return unscaled < limit && unscaled > -limit ? unscaled : undefined;
    },
  };
}

export function storingOf(type: Scalar): Storing {
  if (type.kind === "decimal") return decimal(type);
  if (type.kind === "timestamp") return timestamp(type);
  return STORINGS[nameOf(type)] ?? integer(type);
}

const nullRefused = (type: Type): string =>
  `which "${nameOf(type)}!" forbids. Filter such records out, or drop the ! from the schema.`;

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

/** The schema may be empty, as that of no records is. */
export const columnsOf = (schema: Schema): Fields =>
  fieldsOf(Object.entries(schema).map(([name, type]) => ({ name, type: parseType(type, [name]) })));

export function fieldsOf(fields: readonly Field[], path: readonly string[] = []): Fields {
  const names = fields.map(({ name }) => name);
  const known = new Set(names);
  const columns = fields.map(({ name, type }) => columnOf(type, [...path, name]));
  const refuseOthers: Fields["refuseOthers"] = (struct) => {
    for (const name in struct) {
      if (known.has(name) || struct[name] === undefined) continue;
      const place = `The field ${[...path, name].join(".")}`;
      const error = unwritable(place, struct[name], "but the schema has no such field. Add it, or drop it with map().");
      throw Object.assign(error, { isUnnamedColumn: path.length === 0 });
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

/** Only a map's key is marked as required, so that files go together whether or not their schemas had a `!`. */
export function columnOf(type: Type, path: readonly string[], isKey = false): Column {
  const place = `The field ${path.join(".")}`;
  const column = (
    element: Storing["element"],
    below: readonly SchemaElement[],
    what: string,
    accept: Column["check"],
  ): Column => ({
    elements: [{ name: path.at(-1) ?? "", repetition_type: isKey ? "REQUIRED" : "OPTIONAL", ...element }, ...below],
    check(value, scale) {
      scale.bytes += 16;
      const isNull = value === null || value === undefined;
      if (isNull && type.required) throw unwritable(place, value, nullRefused(type));
      const accepted = isNull ? (isKey ? undefined : null) : accept(value, scale);
      if (accepted !== undefined) return accepted;
      throw unwritable(place, value, `which ${what} cannot hold exactly. Convert it with map(), or change the schema.`);
    },
  });
  const repeated = (name: string, columns: readonly Column[]): SchemaElement[] => [
    { name, repetition_type: "REPEATED", num_children: columns.length },
    ...columns.flatMap(({ elements }) => elements),
  ];

  if (type.kind === "list") {
    const element = columnOf(type.element, [...path, "element"]);
    const group = { converted_type: "LIST", logical_type: { type: "LIST" }, num_children: 1 } as const;
    return column(group, repeated("list", [element]), "a list", (value, scale) =>
      Array.isArray(value) ? Array.from(value, (item) => element.check(item, scale)) : undefined,
    );
  }
  if (type.kind === "map") {
    const [key, entry] = [columnOf(type.key, [...path, "key"], true), columnOf(type.value, [...path, "value"])];
    const group = { converted_type: "MAP", logical_type: { type: "MAP" }, num_children: 1 } as const;
    return column(group, repeated("key_value", [key, entry]), "a map", (value, scale) => {
      const pairs = value instanceof Map ? [...value] : isStruct(value) ? Object.entries(value) : undefined;
      return pairs?.map((pair) => ({ key: key.check(pair[0], scale), value: entry.check(pair[1], scale) }));
    });
  }
  if (type.kind === "struct") {
    const { names, elements, check } = fieldsOf(type.fields, path);
    return column({ num_children: names.length }, elements, "a struct", (value, scale) =>
      isStruct(value) ? Object.fromEntries(check(value, scale).map((field, at) => [names[at], field])) : undefined,
    );
  }
  const { element, takes, accept } = storingOf(type);
  const checked = column(element, [], `the type ${nameOf(type)}`, (value, scale) => {
    const accepted = accept(value);
    if (typeof accepted === "string" && !isWellFormed(accepted)) throw unwritable(place, value, ILL_FORMED);
    if (typeof accepted === "string" || accepted instanceof Uint8Array) scale.bytes += 16 + accepted.length;
    return accepted;
  });
  return { ...checked, takes, refusesNull: type.required };
}
