// A function may call a record's method without naming its class. The method must still see the class's statics and
// outer variables as they were when that function was handed over, so the class is captured again beside it.

import type { Description } from "../objects/description.js";
import { privateAccess } from "../objects/private-members.js";
import type { AnyFunction } from "../reflection/source.js";

/** By the name of a member, then by source: of the classes that one declaration made, only the last is kept. */
const owners = new Map<PropertyKey, Map<string, AnyFunction>>();

export function noteClass({ fn, analysis }: Description, hasVariables: boolean): void {
  if (!hasVariables && !analysis.self && Object.keys(fn).length + privateAccess(fn).staticFields.length === 0) return;
  for (const member of Reflect.ownKeys(Object(fn.prototype))) {
    owners.set(member, (owners.get(member) ?? new Map()).set(analysis.text, fn));
  }
}

export function classesWith(members: Iterable<string>): Set<AnyFunction> {
  return new Set([...members].flatMap((member) => [...(owners.get(member)?.values() ?? [])]));
}
