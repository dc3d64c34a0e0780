// Only a constructor can give an object #private members. Where the loader has not added a way around it, the real one
// is called, which is right only if it does nothing but fill the object.

import { findReference, GLOBAL } from "../modules/references.js";
import { inspect, scopeOf } from "../reflection/inspector.js";
import { isObject, ownValue } from "../reflection/objects.js";
import { type AnyFunction, isNative, sourceOf } from "../reflection/source.js";
import { analyse } from "../syntax/analysis.js";
import type { Use } from "../syntax/uses.js";

const INERT_GLOBALS = /^(undefined|[A-Z]\w*|is(NaN|Finite)|parse(Int|Float)|structuredClone|(en|de)codeURI\w*)$/;
const ACTIVE_GLOBALS = /^(Reflect|Atomics|Function|WebSocket|BroadcastChannel|MessageChannel)$/;
const verdicts = new WeakMap<AnyFunction, string | undefined>();

function isOnlyRead(value: unknown, use: Use): boolean {
  if (use.assigned) return false;
  if (!isObject(value)) return true;
  if (use.whole && typeof value === "function" && !isInert(value)) return false;
  if (use.whole && typeof value !== "function")
    return Object.isFrozen(value) && !(value instanceof Map || value instanceof Set);
  return [...use.members].every(
    ([key, member]) =>
      (/^(has|get|includes|indexOf|test|size)$/.test(key) && isBuiltIn(value)) ||
      (Object.hasOwn(value, key) && isOnlyRead(ownValue(value, key), member)),
  );
}

function isBuiltIn(value: object): boolean {
  return (
    findReference(Object.getPrototypeOf(value))?.module === GLOBAL && Object.getPrototypeOf(value) !== Object.prototype
  );
}

function isInert(fn: AnyFunction): boolean {
  return isNative(fn) ? findReference(fn)?.module === GLOBAL : effectOf(fn) === undefined;
}

/** The name through which calling or constructing a function may change something other than the new object. */
export function effectOf(fn: AnyFunction): string | undefined {
  if (verdicts.has(fn)) return verdicts.get(fn);
  verdicts.set(fn, undefined);
  const { class: syntax } = analyse(sourceOf(fn));
  const { variables, habits } = analyse(syntax?.construction ?? sourceOf(fn));
  const internals = inspect(fn);
  const base = Object.getPrototypeOf(fn);
  const active = [...variables].find(([name, { use, assigned }]) => {
    const scope = scopeOf(internals, name);
    // Compilers' helpers define fields and name functions.
    if (scope && /^__(name|publicField)$/.test(name)) return false;
    if (assigned || (name === fn.name && !scope)) return assigned || !isOnlyRead(fn, use);
    return scope
      ? !isOnlyRead(ownValue(scope.object, name), use)
      : !INERT_GLOBALS.test(name) || ACTIVE_GLOBALS.test(name);
  });
  const own = active?.[0] ?? (habits.members.has("constructor") && syntax ? "this.constructor" : undefined);
  verdicts.set(fn, own ?? (syntax?.hasBase && !isNative(base) ? effectOf(base) : undefined));
  return verdicts.get(fn);
}
