// A class exists once in a process, so that instanceof holds. What it holds differs from capture to capture.

import { privateAccess } from "../objects/private-members.js";
import type { Dictionary } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";
import type { Claims } from "../worlds/claims.js";
import { entriesOf, entriesSlot, privateFieldsOf, privateSlot, type Slot } from "../worlds/slots.js";
import type { Compiled } from "./compile.js";
import type { FunctionCode } from "./payload.js";
import { isAlike } from "./twins.js";

const VARIABLES = Symbol("variables");
const fieldNames = new Map<string, symbol>();

/** A name for a #private field that no property can have. */
function fieldName(name: string): symbol {
  if (!fieldNames.has(name)) fieldNames.set(name, Symbol(name));
  return fieldNames.get(name) as symbol;
}

function variablesSlot(
  { variables }: FunctionCode,
  compiled: Compiled | undefined,
  first: Dictionary[],
): Slot<Dictionary[]> {
  let current = first;
  return {
    read: () => current,
    write(boxes) {
      current = boxes;
      compiled?.bind(boxes);
    },
    // A variable that is assigned belongs with the other functions of its payload.
    same: (a, b) =>
      variables.every(
        ({ name, cell }, i) => a[i] === b[i] || (cell === undefined && isAlike(a[i]?.[name], b[i]?.[name])),
      ),
  };
}

/** `compiled` is given when the class is new to this process. */
export function claimVariables(
  claims: Claims,
  fn: AnyFunction,
  code: FunctionCode,
  compiled: Compiled | undefined,
  { boxes, statics }: { boxes: Dictionary[]; statics: readonly unknown[] },
): void {
  compiled?.bind(boxes);
  if (boxes.length > 0) claims.claim(fn, VARIABLES, () => variablesSlot(code, compiled, boxes), boxes);
  for (const [i, name] of privateAccess(fn).staticFields.entries()) {
    claims.claim(fn, fieldName(name), () => privateSlot(fn, fn, name), statics[i]);
  }
}

/** Claims for a class, a prototype or a constant the contents that `reading` has. */
export function claimContents(claims: Claims, value: object, reading: object): void {
  claims.describe(value);
  for (const key of Reflect.ownKeys(reading)) {
    const descriptor = Object.getOwnPropertyDescriptor(reading, key) ?? {};
    const { configurable = true, writable } = Object.getOwnPropertyDescriptor(value, key) ?? {};
    // What cannot change needs no claim, so that a class with nothing else has no state.
    if (typeof value === "function" && (key === "name" || key === "length"))
      Reflect.defineProperty(value, key, descriptor);
    else if (configurable || writable) claims.property(value, key, { ...descriptor, configurable });
  }
  if (reading instanceof Map || reading instanceof Set) {
    claims.claim(value, VARIABLES, () => entriesSlot(value as typeof reading), entriesOf(reading));
  }
  for (const [owner, name] of privateFieldsOf(reading)) {
    claims.claim(
      value,
      fieldName(`${owner.name}#${name}`),
      () => privateSlot(value, owner, name),
      privateAccess(owner).get(reading, name),
    );
  }
}
