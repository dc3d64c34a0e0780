import { Refusal } from "../errors.js";
import { isObject, ownValue } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";
import type { WeakCollection } from "../worlds/slots.js";
import { identifiedWeakCollections } from "./identity.js";

export function isWeakCollection(value: object): value is WeakCollection {
  const prototype = Object.getPrototypeOf(value);
  return prototype === WeakMap.prototype || prototype === WeakSet.prototype;
}

function entryOf(collection: WeakCollection, key: object): unknown[] {
  return collection.has(key) ? [collection, key, "get" in collection && collection.get(key)] : [];
}

/** A weak collection cannot be listed, but the only entries that a task can ask for are those whose keys travel. */
export class WeakCollections {
  readonly #checked = new Map<WeakCollection, number>();

  add(collection: WeakCollection): void {
    this.#checked.set(collection, 0);
  }

  /** Collection, key and value, one after another, for the keys among `values` that were not looked up before. */
  newEntries(values: readonly unknown[]): unknown[] {
    const entries: unknown[] = [];
    for (const [collection, checked] of this.#checked) {
      for (const key of values.slice(checked)) if (isObject(key)) entries.push(...entryOf(collection, key));
      this.#checked.set(collection, values.length);
    }
    return entries;
  }
}

/** The names of the collections in which a class's source files something under `this`. */
export function keeperNames(source: string): string[] {
  return [...source.matchAll(/(?<!this\.#?)\b([\w$]+)\.(?:set|add)\(this\s*[,)]/g)].map((match) => match[1] ?? "");
}

/** For a class's prototype, the ordinary Maps that it keeps its instances' state in. */
const keepers = new WeakMap<object, string>();

/** `holders` have the class's statics and outer variables. */
export function noteKeepers(owner: AnyFunction, source: string, holders: readonly object[]): void {
  const isMap = (name: string) => holders.some((holder) => ownValue(holder, name) instanceof Map);
  const name = keeperNames(source).find(isMap);
  if (name !== undefined) keepers.set(owner.prototype, name);
}

/** The entries that the weak collections of captured code have for an instance, which is about to leave them. */
export function stateKeptFor(instance: object, prototype: object): unknown[] {
  for (let link = prototype; link !== null && link !== Object.prototype; link = Object.getPrototypeOf(link)) {
    if (!keepers.has(link)) continue;
    throw new Refusal(
      `its class keeps its state in the Map "${keepers.get(link)}", which stays on this executor`,
      "Use a field or a WeakMap.",
    );
  }
  return identifiedWeakCollections().flatMap((collection) => entryOf(collection, instance));
}
