// Packages are indexed only when one of their values turns up, so a process pays for those that its tasks use.

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { isUserFile } from "../loader/files.js";
import { evaluatedModules, wasModule } from "../modules/installed.js";
import { loadedModules, namespaceOf } from "../modules/loading.js";
import {
  findReference,
  indexBuiltins,
  indexedExports,
  indexModule,
  indexValue,
  isIndexed,
  isPackageModule,
  type Reference,
  read,
  SCOPE,
} from "../modules/references.js";
import { isHeddle, packageOf, toPath } from "../paths.js";
import { type Internals, inspect, knownScripts, type Script, scopeOf, scriptOf } from "../reflection/inspector.js";
import { classOf, isObject, ownValue } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";
import { hiddenState } from "./lineage.js";

interface Anchor {
  readonly path: readonly string[];
  readonly internals: Internals;
}

const anchors = new WeakMap<Script, Anchor | undefined>();
const { cache } = createRequire(import.meta.url);

/**
 * Indexes the loaded modules of a script's package until one exports the value. The entry point was loaded first and
 * is tried first, since it may finish what the other files begin. Returns whether anything new was indexed.
 */
export function indexPackage(script: Script, value: unknown): boolean {
  const owner = packageOf(script.url);
  if (!owner || isHeddle(owner.name)) return false;
  const modules = [
    ...knownScripts().flatMap(({ url, isModule }) => (isModule && url.startsWith("file:") ? [url] : [])),
    ...Object.keys(cache).filter((path) => cache[path]?.loaded),
  ].filter((module) => !isIndexed(module) && toPath(module).startsWith(owner.folder));
  for (const module of modules) {
    try {
      indexModule(module, module.startsWith("file:") ? namespaceOf(module) : cache[module]?.exports);
    } catch {
      // It uses top-level await, or is still being evaluated. Its functions travel by value instead.
      indexModule(module, undefined);
    }
    if (findReference(value)) break;
  }
  return modules.length > 0;
}

/** The scripts of the user's own files that the inspector has seen. */
export function programScripts(): Script[] {
  return knownScripts().filter(
    ({ url }) => /^(file:|\/)/.test(url) && !url.includes("?shipped=") && isUserFile(toPath(url)),
  );
}

/** Looks among the modules that restored functions brought, without the inspector. */
export function searchLoadedModules(value: object): Reference | undefined {
  indexBuiltins();
  if (findReference(value)) return findReference(value);
  for (const [module, exports] of [...loadedModules(), ...evaluatedModules()]) {
    if (isPackageModule(module)) indexModule(module, exports);
  }
  return findReference(value);
}

/** The same as indexPackage(), for a prototype, which is traced through one of its methods. */
export function indexPackageOfClass(prototype: object): boolean {
  const members = ["constructor", ...Object.getOwnPropertyNames(prototype)].map((key) => ownValue(prototype, key));
  const method = members.find((member) => typeof member === "function");
  const script = method && scriptOf(inspect(method));
  if (script?.url.startsWith("node:")) throw hiddenState(prototype);
  if (!script) return false;
  const grew = indexPackage(script, prototype);
  const owner = classOf(prototype);
  if (owner && !findReference(prototype)) indexUnexported(script, owner);
  return grew;
}

/**
 * A function or class that a package declares but does not export is named through the scope of one that it does.
 * A copy would not be the package's own: its instances would fail instanceof, and it would not share sentinels.
 */
export function indexUnexported(script: Script, fn: AnyFunction): Reference | undefined {
  const path = toPath(script.url);
  const owner = packageOf(path);
  if (!owner || isHeddle(owner.name)) return undefined;
  const module = script.isModule || wasModule(path) ? pathToFileURL(path).href : path;
  if (!anchors.has(script)) anchors.set(script, findAnchor(script, module));
  const anchor = anchors.get(script);
  if (anchor && ownValue(scopeOf(anchor.internals, fn.name)?.object ?? {}, fn.name) === fn) {
    indexValue(fn, { module, path: [...anchor.path, SCOPE, fn.name] });
  }
  return findReference(fn);
}

function findAnchor(script: Script, module: string): Anchor | undefined {
  const exports = indexedExports(module);
  if (!isObject(exports)) return undefined;
  for (const path of [[], ...Object.keys(exports).map((key) => [key])]) {
    const value = path[0] === undefined ? exports : read(exports, path[0], true);
    const internals = typeof value === "function" ? inspect(value) : undefined;
    if (internals?.location?.scriptId === script.id) return { path, internals };
  }
  return undefined;
}
