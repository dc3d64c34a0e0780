// From the types of records to those of a table, and how a table's schema grows by them.
import { randomUUID } from "node:crypto";
import { HeddleError, oneLine } from "@heddle/base";
import { type Field, isScalar, nameOf, type Type } from "../../../schema/types.js";
import {
  COLUMN_ID,
  type DeltaField,
  type DeltaStruct,
  type DeltaType,
  fieldsIn,
  PHYSICAL_NAME,
  WORDS,
} from "../log/schema.js";

const MOST_DIGITS = 38;
const count = (name: string): DeltaField => ({ name, type: "long", nullable: true, metadata: {} });

/** For the types that Delta Lake lacks, the one that holds their values. Other times of day are longs. */
const STAND_INS: Readonly<Record<string, DeltaType>> = {
  ...{ uint8: "short", uint16: "integer", uint32: "long", uint64: "decimal(20,0)", uuid: "string", json: "string" },
  ...{ "time(3)": "integer", "time_utc(3)": "integer" },
  interval: { type: "struct", fields: ["months", "days", "milliseconds"].map(count) },
};

export const conflict = (path: readonly string[], problem: string): HeddleError =>
  new HeddleError("SCHEMA_CONFLICT", `The column ${oneLine(path.join("."))} ${problem}`);

export function deltaTypeOf(type: Type, path: readonly string[]): DeltaType {
  const of = (part: Type) => deltaTypeOf(part, path);
  if (type.kind === "struct") return grown({ type: "struct", fields: [] }, type.fields, path, (field) => field);
  if (type.kind === "list")
    return { type: "array", elementType: of(type.element), containsNull: !type.element.required };
  if (type.kind === "map")
    return { type: "map", keyType: of(type.key), valueType: of(type.value), valueContainsNull: !type.value.required };
  if (type.kind === "timestamp") return type.isZoneless ? "timestamp_ntz" : "timestamp";
  const word = nameOf(type);
  if (type.kind !== "decimal")
    return Object.keys(WORDS).find((each) => WORDS[each] === word) ?? STAND_INS[word] ?? "long";
  if (type.precision <= MOST_DIGITS) return word;
  throw conflict(
    path,
    `is ${word}, and Delta Lake's decimals have at most ${MOST_DIGITS} digits. Pass its type as schema.`,
  );
}

/** Lets a field into a struct, as the one that it gives, or throws. */
export type Admit = (field: DeltaField, path: readonly string[]) => DeltaField;

/** A struct with those of `fields` that it lacks, at any depth. The types that it has stay as they are. */
export function grown(
  struct: DeltaStruct,
  fields: readonly Field[],
  above: readonly string[],
  admit: Admit,
): DeltaStruct {
  function within(own: DeltaType, type: Type, path: readonly string[]): DeltaType {
    if (typeof own === "string") return own;
    if (own.type === "struct" && type.kind === "struct") return grown(own, type.fields, path, admit);
    if (own.type === "array" && type.kind === "list")
      return { ...own, elementType: within(own.elementType, type.element, path) };
    return own.type === "map" && type.kind === "map"
      ? { ...own, valueType: within(own.valueType, type.value, path) }
      : own;
  }
  const all = new Map(struct.fields.map((field) => [field.name.toLowerCase(), field]));
  for (const { name, type } of fields) {
    const [own, path] = [all.get(name.toLowerCase()), [...above, name]];
    if (own && own.name !== name)
      throw conflict(
        path,
        `differs from ${oneLine(own.name)} only in case, which Delta Lake ignores. Rename it with map().`,
      );
    const field = own
      ? { ...own, type: within(own.type, type, path) }
      : admit({ name, type: deltaTypeOf(type, path), nullable: !type.required, metadata: {} }, path);
    all.set(name.toLowerCase(), field);
  }
  return { ...struct, fields: [...all.values()] };
}

/** Gives every field that has none an id and a physical name, and tells the highest id. */
export function mapColumns(schema: DeltaStruct, highest: number): { schema: DeltaStruct; highest: number } {
  const mapped: DeltaStruct = JSON.parse(JSON.stringify(schema));
  const fields = fieldsIn(mapped);
  let id = fields.reduce((most, { metadata }) => Math.max(most, Number(metadata?.[COLUMN_ID] ?? 0)), highest);
  for (const field of fields.filter(({ metadata }) => metadata?.[COLUMN_ID] === undefined))
    Object.assign(field, { metadata: { [COLUMN_ID]: ++id, [PHYSICAL_NAME]: `col-${randomUUID()}` } });
  return { schema: mapped, highest: id };
}

/**
 * The type that values are checked against as they are written: the table's, but JSON where the records have that for a
 * string. A type that `isGiven` must agree with the table's, and may forbid null.
 */
export function writtenAs(own: Type, type: Type | undefined, path: readonly string[], isGiven: boolean): Type {
  if (!type) return own;
  if (own.kind === "list" && type.kind === "list")
    return { ...own, element: writtenAs(own.element, type.element, path, isGiven) };
  if (own.kind === "map" && type.kind === "map")
    return { ...own, value: writtenAs(own.value, type.value, path, isGiven) };
  if (own.kind === "struct" && type.kind === "struct") {
    const types = new Map(type.fields.map((field) => [field.name, field.type]));
    const fields = own.fields.map((field) => ({
      ...field,
      type: writtenAs(field.type, types.get(field.name), [...path, field.name], isGiven),
    }));
    return { ...own, fields };
  }
  const kindOf = (each: Type) =>
    isScalar(each) ? (Object(deltaTypeOf(each, path)).type ?? deltaTypeOf(each, path)) : each.kind;
  if (isGiven && kindOf(own) !== kindOf(type))
    throw conflict(
      path,
      `is ${nameOf(own)} in the table, and ${nameOf(type)} in the schema option. Only overwriteSchema changes a type.`,
    );
  const required = own.required || (isGiven && type.required);
  return own.kind === "string" && nameOf(type) === "json" ? { kind: "json", required } : { ...own, required };
}
