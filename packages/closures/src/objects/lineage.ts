import { Refusal } from "../errors.js";
import { isBuiltinModule, isPackageModule, type Reference } from "../modules/references.js";
import { classOf, ownValue } from "../reflection/objects.js";
import { type AnyFunction, isNative, sourceOf } from "../reflection/source.js";
import { BUILTINS, type Builtin, ORDINARY } from "./builtins.js";
import { privateAccess } from "./private-members.js";

/** What the objects with a given prototype are made of. */
export interface Lineage {
  readonly builtin: Builtin;
  /** The classes that give them #private members, base class first. */
  readonly privateClasses: readonly AnyFunction[];
  readonly fromPackage: boolean;
}

const builtins = new Map(BUILTINS.map((builtin) => [builtin.prototype, builtin]));
const lineages = new WeakMap<object, Lineage>();
const NONE: Lineage = { builtin: ORDINARY, privateClasses: [], fromPackage: false };

// By hand, or as TypeScript, esbuild and Babel compile #private fields.
const KEEPS_STATE_APART = /(?<![.\w$])[\w$]+\.set\(this\s*,|(__privateAdd|PrivateFieldInitSpec)\(this,/;

export const CREATE_IN_TASK =
  "Create it inside the function (mapPartitions does so once for each partition), or use only the plain data you need from it.";

export function nameOf(prototype: object): string {
  const name = Reflect.get(prototype, Symbol.toStringTag) ?? prototype.constructor?.name;
  return typeof name === "string" && name !== "" ? name : "(anonymous)";
}

export function hiddenState(prototype: object): Refusal {
  const remedy =
    prototype instanceof Promise || prototype === Promise.prototype
      ? "Await it first, and use its result."
      : CREATE_IN_TASK;
  return new Refusal(`an instance of ${nameOf(prototype)} holds state that cannot be copied`, remedy);
}

/** `locate` says which module exports a prototype, if any does. Refuses objects whose state is out of reach. */
export function lineageOf(prototype: object | null, locate: (prototype: object) => Reference | undefined): Lineage {
  if (prototype === null) return NONE;
  const known = lineages.get(prototype);
  if (known) return known;
  const chain: object[] = [];
  let link: object | null = prototype;
  for (; link !== null && !builtins.has(link); link = Object.getPrototypeOf(link)) chain.unshift(link);
  const builtin = (link && builtins.get(link)) ?? ORDINARY;
  const privateClasses: AnyFunction[] = [];
  let fromPackage = false;
  for (const ancestor of chain) {
    const reference = locate(ancestor);
    const owner = classOf(ancestor);
    const native = reference ? isBuiltinModule(reference.module) : holdsNativeMethods(ancestor);
    if (native && (link !== Error.prototype || owner?.name === "DOMException")) throw hiddenState(prototype);
    fromPackage ||= reference !== undefined;
    if (!owner || native) continue;
    if (!reference) {
      if (privateAccess(owner).onInstances) privateClasses.push(owner);
    } else if (/^class\b/.test(sourceOf(owner)) && /\bthis\.#/.test(sourceOf(owner))) {
      throw new Refusal(
        `the class ${owner.name} comes from a package and keeps its state in #private fields`,
        CREATE_IN_TASK,
      );
    } else if (isPackageModule(reference.module) && KEEPS_STATE_APART.test(sourceOf(owner))) {
      throw new Refusal(
        `the class ${owner.name} comes from a package and keeps its state in a WeakMap`,
        CREATE_IN_TASK,
      );
    }
  }
  const lineage = { builtin, privateClasses, fromPackage };
  lineages.set(prototype, lineage);
  return lineage;
}

// Iterators, generators and an addon's objects have prototypes that no module exports.
function holdsNativeMethods(prototype: object): boolean {
  return ["constructor", "next"].some((key) => {
    const method = ownValue(prototype, key);
    return typeof method === "function" && method !== Object && isNative(method);
  });
}
