import Module from "node:module";
import { types } from "node:util";
import { Refusal } from "../errors.js";
import { isProgramGlobal } from "../modules/references.js";
import { type Description, readVariable } from "../objects/description.js";
import { privateAccess } from "../objects/private-members.js";
import { scopeOf } from "../reflection/inspector.js";
import { classOf, isObject, ownValue } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";
import { ARGUMENTS, IMPORT, IMPORT_META, PRIVATE_THIS, THIS, THIS_GETTER } from "../syntax/names.js";
import type { Use } from "../syntax/uses.js";
import { COMPILED_IMPORT, displayName } from "./names.js";

/** Sent in place of `require`, `import` or `import.meta`. */
export class Facility {
  constructor(
    readonly kind: "require" | "import" | "meta",
    readonly file: string,
  ) {}
}

/** Sent in place of `this` in `this.#name`. */
export class PrivateView {
  constructor(
    readonly receiver: object,
    readonly owner: AnyFunction,
  ) {}
}

/** Objects that hold just the members of a module that a function names. */
export const excerpts = new WeakSet<object>();
/** Stands for the executor's own process.env, under the values that travel. */
export const EXECUTOR_ENV = {};

// vitest rewrites the last two.
const FACILITIES: ReadonlyMap<string, Facility["kind"]> = new Map([
  [IMPORT, "import"],
  [IMPORT_META, "meta"],
  ["__vite_ssr_dynamic_import__", "import"],
  ["__vite_ssr_import_meta__", "meta"],
] as const);

/** The value to send for a free variable, or nothing if it is a global that every process has. */
export function bind(description: Description, name: string, use: Use): { value: unknown } | undefined {
  const { internals, script } = description;
  const kind = FACILITIES.get(name);
  if (kind) return { value: new Facility(kind, script.url) };
  if (name === THIS) return { value: receiverOf(description) };
  if (name === PRIVATE_THIS) return { value: privateViewOf(description) };
  const variable = displayName(name);
  const inScope = scopeOf(internals, variable) !== undefined;
  if (!inScope && !isProgramGlobal(name) && !["process", "globalThis", "global"].includes(name)) return undefined;
  if (name === ARGUMENTS) return { value: Array.from(Object(readVariable(description, variable))) };
  const value = inScope ? readVariable(description, variable) : Reflect.get(globalThis, name);
  if (typeof value === "function" && "resolve" in value && "cache" in value && "extensions" in value) {
    return { value: new Facility("require", script.url) };
  }
  const narrowed = narrow(description, value, use, COMPILED_IMPORT.test(name));
  return inScope || isProgramGlobal(name) || narrowed !== value ? { value: narrowed } : undefined;
}

function receiverOf(description: Description): unknown {
  const getter = scopeOf(description.internals, THIS_GETTER)?.object[THIS_GETTER];
  if (typeof getter === "function") return getter();
  throw new Refusal(
    "an arrow function's `this` can only be read under `heddle run`",
    "Write `const self = this` outside the function and use `self`, or start the job with `heddle run`.",
  );
}

function privateViewOf(description: Description): PrivateView {
  const receiver = receiverOf(description);
  for (let link = receiver; isObject(link); link = Object.getPrototypeOf(link)) {
    const owner = typeof link === "function" ? link : classOf(link);
    if (owner && description.analysis.privateNames.every((name) => privateAccess(owner).names.includes(name))) {
      return new PrivateView(Object(receiver), owner);
    }
  }
  throw new Refusal("it uses #private members of another class", "Copy them into local variables first.");
}

function narrow(description: Description, value: unknown, use: Use, compiledImport = false): unknown {
  if (!isObject(value)) return value;
  if (value === process.env) return environment(description, use);
  if (value === globalThis) return checkGlobals(description, use);
  if (value === process) {
    const names = ["env", "argv"].filter((name) => use.members.has(name));
    return names.length === 0 || description.fromPackage ? value : excerpt(description, value, use, names, process);
  }
  const isModule =
    compiledImport ||
    value instanceof Module ||
    types.isModuleNamespaceObject(value) ||
    ownValue(value, Symbol.toStringTag) === "Module" ||
    (typeof value === "object" && ownValue(value, "__esModule") === true);
  if (!isModule) return value;
  const whole = use.whole || use.keyVariables.size > 0;
  return excerpt(description, value, use, whole ? Object.keys(value) : [...use.members.keys()], Object.prototype);
}

function excerpt(
  description: Description,
  module: object,
  use: Use,
  names: readonly string[],
  prototype: object,
): object {
  const members = Object.create(prototype);
  for (const name of names) {
    const member = use.members.get(name);
    const value = member ? narrow(description, Reflect.get(module, name), member) : Reflect.get(module, name);
    Object.defineProperty(members, name, { value, writable: true, enumerable: true, configurable: true });
  }
  excerpts.add(members);
  return members;
}

/** These say which devices are a process's own, so the driver's would be wrong anywhere else. */
const DEVICES = /^(CUDA_VISIBLE_DEVICES$|HEDDLE_DEVICES_)/;

/** Only the variables that are named travel, since the rest may be secrets. */
function environment(description: Description, use: Use): object {
  const keys = [...use.keyVariables].map((name) =>
    scopeOf(description.internals, name) ? readVariable(description, name) : undefined,
  );
  if (!description.fromPackage && (use.whole || keys.some((key) => typeof key !== "string"))) throw wholeEnvironment();
  const names = [...use.members.keys(), ...keys.map(String)].filter(
    (name) => Object.hasOwn(process.env, name) && !DEVICES.test(name),
  );
  return excerpt(description, process.env, use, names, EXECUTOR_ENV);
}

/** What a function names as `globalThis.process.env.NAME`. It does not travel, but executors may inherit it. */
export function inheritedBy({ analysis }: Description): [name: string, value: string | undefined][] {
  return ["globalThis", "global"].flatMap((root) => {
    const env = analysis.variables.get(root)?.use.members.get("process")?.members.get("env");
    return [...(env?.members.keys() ?? [])].map((name): [string, string | undefined] => [name, process.env[name]]);
  });
}

export function wholeEnvironment(): Refusal {
  return new Refusal(
    "process.env travels only for variables whose names are written out",
    "Write process.env.NAME, or read the values into constants outside the function.",
  );
}

function checkGlobals(description: Description, use: Use): object {
  for (const [name, member] of use.members) {
    if (isProgramGlobal(name) && !member.assigned && !description.fromPackage) {
      throw new Refusal(
        `globalThis.${name} was set by this program, and executors do not have it`,
        "Copy it into a constant outside the function.",
      );
    }
  }
  return globalThis;
}
