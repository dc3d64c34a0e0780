import type { AnyFunction } from "./source.js";

export type Dictionary = Record<PropertyKey, unknown>;

export function isObject(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** An own property's value, read without running a getter. */
export function ownValue(object: object, key: PropertyKey): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

/** The class whose prototype this is, if it is one's. */
export function classOf(prototype: object): AnyFunction | undefined {
  const owner = ownValue(prototype, "constructor");
  return typeof owner === "function" && ownValue(owner, "prototype") === prototype ? owner : undefined;
}
