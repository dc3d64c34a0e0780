import { privateAccess } from "../objects/private-members.js";
import type { Dictionary } from "../reflection/objects.js";
import { entriesOf, privateFieldsOf } from "../worlds/slots.js";
import { keyOf } from "./identity.js";
import { hasDescriptors } from "./properties.js";

export function bytesOf(value: object): Uint8Array | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : undefined;
}

/** Adds all that a restored object holds directly, but for bytes. Two objects with the same list are alike. */
export function contentsOf(value: object, contents: unknown[] = []): unknown[] {
  if (ArrayBuffer.isView(value)) return contents;
  const prototype = Object.getPrototypeOf(value);
  if (hasDescriptors(value)) {
    for (const key of Reflect.ownKeys(value)) {
      if (key === "lastIndex" && value instanceof RegExp) continue;
      const { value: held, get, set } = Object.getOwnPropertyDescriptor(value, key) ?? {};
      contents.push(key, get ?? held, set);
    }
  } else if (Array.isArray(value)) {
    for (const held of Object.values(value)) contents.push(held);
    contents.push(value.length);
  } else {
    for (const key of Object.keys(value)) contents.push(key, (value as Dictionary)[key]);
  }
  if (prototype === Object.prototype || prototype === Array.prototype) return contents;
  if (value instanceof Map || value instanceof Set) entriesOf(value, contents);
  else if (value instanceof URL || value instanceof URLSearchParams) contents.push(String(value));
  else if (value instanceof Date) contents.push(value.getTime());
  // Any other class with #private fields is Node's, or is refused.
  if (!keyOf(prototype)) return contents;
  for (const [owner, name] of privateFieldsOf(value)) contents.push(privateAccess(owner).get(value, name));
  return contents;
}
