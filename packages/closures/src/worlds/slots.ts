import { findReference, isBuiltinModule } from "../modules/references.js";
import { privateAccess } from "../objects/private-members.js";
import { classOf } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";

/** A place that a process has only once, such as a static field, and that captures may want different values in. */
export interface Slot<T = unknown> {
  read(): T;
  write(value: T): void;
  same(a: T, b: T): boolean;
}

type Entries = Map<unknown, unknown> | Set<unknown>;
export type WeakCollection = WeakMap<object, unknown> | WeakSet<object>;

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => Object.is(item, b[i]));
}

export function sameProperty(a: PropertyDescriptor | undefined, b: PropertyDescriptor | undefined): boolean {
  return a && b ? Object.is(a.value, b.value) && a.get === b.get && a.set === b.set : a === b;
}

export function propertySlot(holder: object, key: PropertyKey): Slot<PropertyDescriptor | undefined> {
  return {
    read: () => Reflect.getOwnPropertyDescriptor(holder, key),
    write: (value) => void (value ? Reflect.defineProperty(holder, key, value) : Reflect.deleteProperty(holder, key)),
    same: sameProperty,
  };
}

export function privateSlot(object: object, owner: AnyFunction, name: string): Slot {
  const access = privateAccess(owner);
  return { read: () => access.get(object, name), write: (value) => access.set(object, name, value), same: Object.is };
}

/** The #private fields of an instance or, for a class, its static ones. */
export function privateFieldsOf(object: object): [owner: AnyFunction, name: string][] {
  if (typeof object === "function") return privateAccess(object).staticFields.map((name) => [object, name]);
  const fields: [AnyFunction, string][] = [];
  if (classOf(object)) return fields;
  for (
    let link = Object.getPrototypeOf(object);
    link && link !== Object.prototype;
    link = Object.getPrototypeOf(link)
  ) {
    const owner = classOf(link);
    if (owner && !isBuiltinModule(findReference(owner)?.module ?? ""))
      for (const name of privateAccess(owner).fields) fields.push([owner, name]);
  }
  return fields;
}

/** Keys and values, one after another. */
export function entriesOf(collection: Entries, flat: unknown[] = []): unknown[] {
  const { forEach } = (collection instanceof Map ? Map : Set).prototype;
  Reflect.apply(forEach, collection, [(value: unknown, key: unknown) => flat.push(key, value)]);
  return flat;
}

export function entriesSlot(collection: Entries): Slot<unknown[]> {
  const { clear, put } =
    collection instanceof Map
      ? { clear: Map.prototype.clear, put: Map.prototype.set }
      : { clear: Set.prototype.clear, put: Set.prototype.add };
  return {
    read: () => entriesOf(collection),
    write(flat) {
      clear.call(collection);
      for (let i = 0; i < flat.length; i += 2) Reflect.apply(put, collection, [flat[i], flat[i + 1]]);
    },
    same: sameItems,
  };
}

/** Holds a list of the one value, or an empty list. */
export function weakSlot(collection: WeakCollection, key: object): Slot<unknown[]> {
  return {
    read: () => (collection.has(key) ? ["get" in collection && collection.get(key)] : []),
    write(held) {
      if (held.length === 0) collection.delete(key);
      else if ("set" in collection) collection.set(key, held[0]);
      else collection.add(key);
    },
    same: sameItems,
  };
}
