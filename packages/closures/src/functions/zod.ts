// A zod 4 schema is a web of closures that its constructor makes from a definition, which is plain data and the user's
// own functions. So the definition travels and the constructor runs again, as it does when zod itself clones a schema.

import { type Dictionary, isObject, ownValue } from "../reflection/objects.js";
import { type AnyFunction, sourceOf } from "../reflection/source.js";

export interface ZodRecipe {
  readonly constr: AnyFunction;
  readonly def: object;
  /** The one part that zod may assign after construction: for superRefine(), check() and instanceof(). */
  readonly check: unknown;
}

/** Where every copy of zod keeps what meta() and describe() were given. */
function registry(): { get(schema: object): unknown; add(schema: object, meta: unknown): void } | undefined {
  return Reflect.get(globalThis, "__zod_globalRegistry");
}

export function metaOf(schema: object): unknown {
  return registry()?.get(schema);
}

/** Undefined for anything but a schema, or one of its checks. */
export function zodRecipeOf(value: object): ZodRecipe | undefined {
  const internals = ownValue(value, "_zod");
  if (!isObject(internals) || value instanceof Error) return undefined;
  const { constr, def, check, traits } = internals as Dictionary;
  if (typeof constr !== "function" || !isObject(def) || !(traits instanceof Set)) return undefined;
  if (Object.getPrototypeOf(value) !== constr.prototype) return undefined;
  const copy = (): object => {
    const descriptors: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(def);
    // An object's shape is behind a getter that belongs to the original.
    if ("shape" in def) descriptors.shape = { value: { ...Object(def.shape) }, enumerable: true, configurable: true };
    return Object.defineProperties({}, descriptors);
  };
  const made = typeof check === "function" && Reflect.construct(constr, [copy()])._zod.check;
  const isAssigned = typeof check === "function" && (typeof made !== "function" || sourceOf(made) !== sourceOf(check));
  return { constr, def: copy(), check: isAssigned ? check : undefined };
}

/** Has `shell` constructed when its internals are first asked for, so that each part is ready before what holds it. */
export function constructOnDemand(shell: object, { constr, def, check }: ZodRecipe): void {
  Object.defineProperty(shell, "_zod", {
    configurable: true,
    get() {
      Reflect.deleteProperty(shell, "_zod");
      Reflect.apply(constr, shell, [def]);
      const internals = Reflect.get(shell, "_zod");
      if (check) internals.check = check;
      return internals;
    },
  });
}

export function finishSchema(shell: object, meta: unknown): void {
  Reflect.get(shell, "_zod");
  if (meta !== undefined) registry()?.add(shell, meta);
}
