// Packages are indexed only when one of their values turns up, so a process pays for those that its tasks use.

import { createRequire } from "node:module";
import { inspect, knownScripts, type Script, scriptOf } from "../functions/inspector.js";
import { ownValue } from "../graph/format.js";
import { hiddenState } from "../graph/lineage.js";
import { evaluatedModules } from "./installed.js";
import { loadedModules, namespaceOf } from "./loading.js";
import { isHeddle, packageOf, toPath } from "./paths.js";
import { findReference, indexBuiltins, indexModule, isIndexed, isPackageModule, type Reference } from "./references.js";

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
  return script !== undefined && indexPackage(script, prototype);
}
