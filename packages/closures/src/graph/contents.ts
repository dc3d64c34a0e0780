import { privateAccess } from "../functions/private-members.js";
import { entriesOf, privateFieldsOf } from "../worlds/slots.js";
import { keyOf } from "./identity.js";

export function bytesOf(value: object): Uint8Array | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : undefined;
}

/** All that a restored object holds directly, but for bytes. Two objects with the same list are alike. */
export function contentsOf(value: object): unknown[] {
  if (ArrayBuffer.isView(value)) return [];
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) return Object.values(value).concat([(value as unknown[]).length]);
  const contents = value instanceof Map || value instanceof Set ? entriesOf(value) : [];
  if (value instanceof URL || value instanceof URLSearchParams) return [String(value)];
  if (value instanceof Date) contents.push(value.getTime());
  for (const key of Reflect.ownKeys(value)) {
    if (key === "lastIndex" && value instanceof RegExp) continue;
    const { value: held, get, set } = Object.getOwnPropertyDescriptor(value, key) ?? {};
    contents.push(key, get ?? held);
    if (set) contents.push(set);
  }
  // Any other class with #private fields is Node's, or is refused.
  if (!keyOf(prototype)) return contents;
  for (const [owner, name] of privateFieldsOf(value)) contents.push(privateAccess(owner).get(value, name));
  return contents;
}
