import { createRequire, isBuiltin } from "node:module";
import { isObject, ownValue } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";

/** Where every process can find a value for itself. */
export interface Reference {
  /** "global", "node:NAME", "heddle:NAME", the file: URL of an ES module, or the path of a CommonJS one. */
  readonly module: string;
  readonly path: readonly string[];
}

export const GLOBAL = "global";
export const HEDDLE = "heddle:";
/** The step in a path from a function to the variables that it can see. */
export const SCOPE = "[[Scopes]]";

// The enumerable globals that Node defines. Any other enumerable global was made by the program.
const NODE_GLOBALS = new Set(
  `global clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout queueMicrotask structuredClone
   atob btoa performance fetch crypto navigator localStorage sessionStorage`.split(/\s+/),
);

const require = createRequire(import.meta.url);
const references = new Map<unknown, Reference>();
const indexed = new Map<string, unknown>();
const registered = new Map<string, object>();
const unnamed = new WeakSet<object>();
let builtinsSeen = 0;

export function isBuiltinModule(module: string): boolean {
  return module === GLOBAL || module.startsWith("node:");
}

export function isPackageModule(module: string): boolean {
  return !isBuiltinModule(module) && !module.startsWith(HEDDLE);
}

export function isProgramGlobal(name: string): boolean {
  return Object.prototype.propertyIsEnumerable.call(globalThis, name) && !NODE_GLOBALS.has(name);
}

/** Makes a module's exports travel by name. Both sides must register it. */
export function registerModule(name: string, exports: object): void {
  registered.set(name, exports);
  indexed.delete(HEDDLE + name);
  builtinsSeen = 0;
}

export function registeredModule(name: string): object | undefined {
  return registered.get(name);
}

export function findReference(value: unknown): Reference | undefined {
  return references.get(value);
}

export function findSymbol(symbol: symbol): Reference | undefined {
  indexBuiltins();
  return references.get(symbol);
}

export function isIndexed(module: string): boolean {
  return indexed.has(module);
}

export function indexedExports(module: string): unknown {
  return indexed.get(module);
}

export function neverIndex(value: object): void {
  unnamed.add(value);
}

export function indexValue(fn: AnyFunction, { module, path }: Reference): void {
  references.set(fn, { module, path });
  if (isObject(fn.prototype)) references.set(fn.prototype, { module, path: [...path, "prototype"] });
}

/** Catches up with the globals, and the modules of Node and of Heddle that are loaded by now. */
export function indexBuiltins(): void {
  const loaded: readonly string[] = Reflect.get(process, "moduleLoadList");
  if (builtinsSeen === loaded.length) return;
  if (!indexed.has(GLOBAL)) {
    const names = Object.getOwnPropertyNames(globalThis).filter((name) => !isProgramGlobal(name));
    // Most getters here load a part of Node.
    const eager = ["process", "Buffer", "performance", "URL", "TextEncoder", "TextDecoder"];
    const entries = names.map((name) => [
      name,
      eager.includes(name) ? Reflect.get(globalThis, name) : ownValue(globalThis, name),
    ]);
    indexModule(GLOBAL, Object.fromEntries(entries));
  }
  for (const entry of loaded.slice(builtinsSeen)) {
    const name = `node:${entry.replace("NativeModule ", "")}`;
    if (isBuiltin(name) && !name.startsWith("node:_") && !indexed.has(name)) indexModule(name, require(name));
  }
  for (const [name, exports] of registered) indexModule(HEDDLE + name, exports);
  builtinsSeen = loaded.length;
}

/** Records a module, its exports, their members, and the methods of its classes. A value keeps its first name. */
export function indexModule(module: string, exports: unknown): void {
  if (indexed.has(module)) return;
  indexed.set(module, exports);
  const queue: [object, readonly string[]][] = [];
  const add = (value: unknown, path: readonly string[]) => {
    if ((!isObject(value) && typeof value !== "symbol") || references.has(value)) return;
    if (!isShared(value, path) || unnamed.has(Object(value))) return;
    references.set(value, { module, path });
    if (
      isObject(value) &&
      !ArrayBuffer.isView(value) &&
      value !== globalThis &&
      (path.length > 0 || !Array.isArray(value))
    )
      queue.push([value, path]);
  };
  add(exports, []);
  for (const [holder, path] of queue) {
    const isPrototype = path.at(-1) === "prototype";
    for (const key of path.length < 2 || isPrototype ? Object.getOwnPropertyNames(holder) : ["prototype"]) {
      // Compilers turn exports into getters. Node's own getters load modules or print warnings.
      add(read(holder, key, path.length === 0 && !isBuiltinModule(module)), [...path, key]);
    }
  }
}

export function read(holder: object, key: PropertyKey, runGetter: boolean): unknown {
  try {
    return runGetter ? Reflect.get(holder, key) : ownValue(holder, key);
  } catch {
    return undefined;
  }
}

/** A list such as process.argv, or data deep inside a module, belongs to one process and so travels by value. */
function isShared(value: object | symbol, path: readonly string[]): boolean {
  if (typeof value !== "object" || path.at(-1) === "prototype") return true;
  if (Array.isArray(value) && path.length > 0) return false;
  return path.length <= (path[0] === "default" ? 2 : 1);
}

/** What a path of members leads to, through getters too. */
export function memberOf(root: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isObject(value) ? read(value, key, true) : undefined), root);
}
