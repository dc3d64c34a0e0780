import { inspect } from "../reflection/inspector.js";
import { classOf } from "../reflection/objects.js";
import { type AnyFunction, sourceOf } from "../reflection/source.js";
import { analyse } from "../syntax/analysis.js";

type Slot = "value" | "get" | "set";
/** A method is part of its class's source, and may need it for `super` and #private names. */
type Home = readonly [owner: AnyFunction, isStatic: boolean, key: string | symbol, slot: Slot];

const SLOTS = ["value", "get", "set"] as const;
const homes = new WeakMap<AnyFunction, Home>();

export function homeOf(method: AnyFunction): Home | undefined {
  return homes.get(method);
}

export function memberAt(...[owner, isStatic, key, slot]: Home): unknown {
  return Object.getOwnPropertyDescriptor(isStatic ? owner : owner.prototype, key)?.[slot];
}

/** Finds the members that a class's source defines, as opposed to those put there later. */
export function noteMethods(owner: AnyFunction): void {
  const methods = analyse(sourceOf(owner)).class?.methods ?? [];
  for (const holder of [owner, owner.prototype]) {
    for (const key of Reflect.ownKeys(holder)) {
      for (const slot of SLOTS) {
        const home: Home = [owner, holder === owner, key, slot];
        const member = memberAt(...home);
        if (typeof member !== "function" || homes.has(member)) continue;
        // An alias of a method has the same source, but not the name.
        const named = typeof key === "symbol" || member.name.replace(/^[gs]et /, "") === key;
        if (named && methods.some((method) => method.endsWith(sourceOf(member)))) homes.set(member, home);
      }
    }
  }
}

/** The properties of a function, or of its prototype, that compiling its source does not bring. */
export function addedKeys(owner: AnyFunction, holder: object): (string | symbol)[] {
  const implied = holder === owner ? ["prototype", "caller", "arguments"] : ["constructor"];
  return Reflect.ownKeys(holder).filter((key) => {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key);
    const home = homes.get(descriptor?.value ?? descriptor?.get ?? descriptor?.set);
    return !implied.includes(String(key)) && !(home?.[0] === owner && home[2] === key);
  });
}

/**
 * Whether a prototype has accessors from another file than its constructor. Packages install such members when they
 * make the first instance, which in another process may never have happened.
 */
export function isCompletedLate(prototype: object): boolean {
  const owner = classOf(prototype);
  if (!owner || /^class\b/.test(sourceOf(owner))) return false;
  const home = inspect(owner).location?.scriptId;
  return Object.values(Object.getOwnPropertyDescriptors(prototype)).some(
    ({ get }) => get && inspect(get).location?.scriptId !== home,
  );
}
