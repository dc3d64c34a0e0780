import { isObject } from "./format.js";

type WeakCollection = WeakMap<object, unknown> | WeakSet<object>;

export function isWeakCollection(value: object): value is WeakCollection {
  const prototype = Object.getPrototypeOf(value);
  return prototype === WeakMap.prototype || prototype === WeakSet.prototype;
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
      for (const key of values.slice(checked)) {
        if (isObject(key) && collection.has(key))
          entries.push(collection, key, "get" in collection && collection.get(key));
      }
      this.#checked.set(collection, values.length);
    }
    return entries;
  }
}

export function addEntries(entries: readonly unknown[]): void {
  for (let i = 0; i < entries.length; i += 3) {
    const [collection, key, value] = entries.slice(i, i + 3);
    if (collection instanceof WeakMap) collection.set(Object(key), value);
    else if (collection instanceof WeakSet) collection.add(Object(key));
  }
}
