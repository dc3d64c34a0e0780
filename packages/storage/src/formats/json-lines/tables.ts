// The objects of JSON Lines as the rows of a schema. Keys must be spelt just as the schema spells them.

import { FolderValue, type RawCells, type Table } from "../../schema/cells.js";
import type { RollCall } from "../../schema/names.js";
import { isNumeric } from "../../schema/scalars.js";
import { type Field, isScalar, type Type } from "../../schema/types.js";
import { isStruct } from "../../values/struct.js";
import type { Fault } from "../input/bad-record.js";
import type { Cells } from "./cells.js";
import type { Slot } from "./slots.js";

export type Folders = ReadonlyMap<string, string | null>;

export const NOT_AN_OBJECT: Fault = {
  code: "INVALID_VALUE",
  problem: "this line is not an object, so it has none of the schema's columns",
  advice: "Mend the line, or read the file without a schema.",
};

const inFolder = (folders: Folders, name: string) =>
  folders.has(name) ? new FolderValue(folders.get(name) ?? null) : undefined;

export function tableOfCells(fields: readonly Field[], cells: Cells, slots: readonly Slot[], folders: Folders): Table {
  const columns = fields.map(({ name, type }, at) =>
    cells.raw(slots[at]!, isScalar(type) && isNumeric(type), inFolder(folders, name)),
  );
  return { length: cells.length, columns, usualMark: "." };
}

export function tableOfObjects(
  fields: readonly Field[],
  objects: readonly Record<string, unknown>[],
  folders: Folders,
): Table {
  const columns = fields.map(({ name }): RawCells => {
    const missing = inFolder(folders, name);
    const valueAt = (row: number) => (Object.hasOwn(objects[row]!, name) ? objects[row]![name] : missing);
    return { kind: "raw", isText: false, valueAt };
  });
  return { length: objects.length, columns, usualMark: "." };
}

/** How many `callRoll` can tick off. */
export function keysIn(type: Type): number {
  if (type.kind === "struct") return type.fields.reduce((sum, field) => sum + 1 + keysIn(field.type), 0);
  return type.kind === "list" ? keysIn(type.element) : type.kind === "map" ? keysIn(type.value) : 0;
}

/** Ticks off the keys of a value, and of the objects inside it. */
export function callRoll(roll: RollCall, type: Type, value: unknown, prefix = ""): void {
  if (type.kind === "list" && Array.isArray(value))
    for (const each of value) callRoll(roll, type.element, each, prefix);
  if (!isStruct(value)) return;
  if (type.kind === "map") for (const each of Object.values(value)) callRoll(roll, type.value, each, prefix);
  if (type.kind !== "struct") return;
  roll.hear(type.fields, ({ name }) => Object.hasOwn(value, name), Object.keys(value), prefix);
  for (const field of type.fields)
    if (!isScalar(field.type)) callRoll(roll, field.type, value[field.name], `${prefix}${field.name}.`);
}
