// Two functions that run together and captured the same object share one copy of it, unless it changed between them.

import { bytesOf, contentsOf } from "../graph/contents.js";
import { isObject } from "../reflection/objects.js";
import { sameItems } from "../worlds/slots.js";

/** What restored objects were made from, where their properties do not show it. */
const recipes = new WeakMap<object, readonly unknown[]>();
/** Objects that each capture makes afresh to stand for something, and that are alike if their contents are. */
const standIns = new WeakSet<object>();

export function noteRecipe(value: object, parts: readonly unknown[]): void {
  recipes.set(value, parts);
}

export function noteStandIn(value: unknown): void {
  if (isObject(value)) standIns.add(value);
}

function partsOf(value: object): readonly unknown[] {
  const parts = recipes.get(value) ?? contentsOf(value);
  return parts.some(isStandIn) ? parts.flatMap((part) => (isStandIn(part) ? partsOf(part) : [part])) : parts;
}

function isStandIn(value: unknown): value is object {
  return isObject(value) && standIns.has(value);
}

export function isAlike(a: unknown, b: unknown): boolean {
  return Object.is(a, b) || (isStandIn(a) && isStandIn(b) && haveSameParts(a, b));
}

function haveSameParts(a: object, b: object): boolean {
  const bytes = bytesOf(a);
  const others = bytes && bytesOf(b);
  return bytes && others ? Buffer.compare(bytes, others) === 0 : sameItems(partsOf(a), partsOf(b));
}

/** `readings` has, for each object of an earlier payload, what a later one says of it. Those that hold one that differs do too. */
export function changedAmong(readings: ReadonlyMap<object, object>): Set<object> {
  const changed = new Set<object>();
  readings.forEach((later, earlier) => void (haveSameParts(earlier, later) || changed.add(earlier)));
  if (changed.size === 0) return changed;
  const holders = new Map<unknown, object[]>();
  for (const earlier of readings.keys()) {
    for (const part of partsOf(earlier)) {
      if (isObject(part) && readings.has(part) && !holders.get(part)?.push(earlier)) holders.set(part, [earlier]);
    }
  }
  for (const value of changed) for (const holder of holders.get(value) ?? []) changed.add(holder);
  return changed;
}
