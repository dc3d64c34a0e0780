// What a function takes from outside, and whether compiled code may use it.
import { HANDLE, restoredVariables } from "@heddle/closures";
import { Decimal, Timestamp } from "@heddle/storage";
import type { Bound, Program } from "./program.js";

const INERT = new Set<unknown>([Date, Timestamp, Decimal, RegExp].map(({ prototype }) => prototype));
const HOLDERS = new Set<unknown>([null, ...[Object, Array, Map, Set].map(({ prototype }) => prototype)]);

export const isPrimitive = (value: unknown): boolean => Object(value) !== value;

export const isBroadcast = (value: object): boolean =>
  HANDLE in value && (value as { [HANDLE](): { kind?: unknown } })[HANDLE]().kind === "broadcast";

const plainBroadcasts = new WeakMap<object, boolean>();

/** Whether looking at a value, however closely, runs none of the program's code and changes nothing. */
export function isPlain(root: object): boolean {
  if (HANDLE in root) {
    if (!plainBroadcasts.has(root))
      plainBroadcasts.set(root, isBroadcast(root) && isPlain([Reflect.get(root, "value")]));
    return plainBroadcasts.get(root) === true;
  }
  const reached = new Set<object>([root]);
  const reach = (value: unknown) => isPrimitive(value) || reached.add(value as object);
  for (const value of reached) {
    if (ArrayBuffer.isView(value)) continue;
    const prototype = Object.getPrototypeOf(value);
    if (typeof value === "function" || !(HOLDERS.has(prototype) || INERT.has(prototype))) return false;
    // These remember where their last match ended.
    if (value instanceof RegExp && (value.global || value.sticky)) return false;
    if (value instanceof Map) for (const key of value.keys()) reach(key);
    if (value instanceof Map || value instanceof Set) for (const member of value.values()) reach(member);
    if (Array.isArray(value) && value.length > 64) value.forEach(reach);
    else {
      for (const key of Reflect.ownKeys(value)) {
        const descriptor = Object.getOwnPropertyDescriptor(value, key)!;
        if (!("value" in descriptor)) return false;
        reach(descriptor.value);
      }
    }
  }
  return true;
}

/** Finds a program's objects in the function that it was read from, as an executor has restored it. */
export function bind(program: Program, fn: unknown): Bound {
  const follow = (holder: unknown, name: string) =>
    typeof holder === "function" ? restoredVariables.get(holder)?.get(name) : Object(holder)[name];
  return { program, captured: program.captured.map((path) => path.reduce(follow, fn)) };
}
