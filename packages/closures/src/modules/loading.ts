import { readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { messageOf } from "@heddle/base";
import { ClosureError } from "../errors.js";
import { packageOf, toPath } from "../paths.js";
import { inspect, scopeOf } from "../reflection/inspector.js";
import { isObject } from "../reflection/objects.js";
import { isInstalled, requireInstalled } from "./installed.js";
import { GLOBAL, HEDDLE, isPackageModule, type Reference, registeredModule, SCOPE } from "./references.js";

const require = createRequire(import.meta.url);
const loaded = new Map<string, unknown>([[GLOBAL, globalThis]]);

// Finding one takes the inspector, which is too slow to ask for every batch of records.
const unexported = new Map<string, unknown>();

function unavailable(module: string, problem: string, cause?: unknown): ClosureError {
  const name = packageOf(module)?.name ?? module.replace(HEDDLE, "");
  const folder = packageOf(module)?.folder;
  return new ClosureError(
    "PACKAGE_UNAVAILABLE",
    `The package "${name}" ${problem}`,
    folder
      ? `A package with a native addon, or one that reads its own files, must be installed on every machine, at ${folder}`
      : "Check that every machine runs the same versions of Node and Heddle.",
    { cause },
  );
}

/**
 * The namespace of an ES module, without waiting. This is what require() does with one, less the hooks by which tsx
 * would compile a second copy.
 */
export function namespaceOf(url: string): unknown {
  const path = toPath(url);
  const module = new Module(path);
  Reflect.get(module, "_compile").call(module, readFileSync(path, "utf8"), path, "module");
  return module.exports;
}

export function loadModule(module: string): unknown {
  if (module.startsWith(HEDDLE)) {
    const exports = registeredModule(module.slice(HEDDLE.length));
    if (!exports) throw unavailable(module, "is not registered in this process");
    return exports;
  }
  if (loaded.has(module)) return loaded.get(module);
  try {
    const installed = isPackageModule(module) && isInstalled(toPath(module));
    loaded.set(
      module,
      installed ? requireInstalled(toPath(module)) : module.startsWith("file:") ? namespaceOf(module) : require(module),
    );
    return loaded.get(module);
  } catch (cause) {
    throw unavailable(module, `cannot be loaded here: ${messageOf(cause).split("\n")[0]}`, cause);
  }
}

/** Imports a package's ES module ahead of resolveReference(), which could not wait for its top-level await. */
export async function preload(module: string): Promise<void> {
  if (loaded.has(module) || !module.startsWith("file:") || isInstalled(toPath(module))) return;
  try {
    loaded.set(module, await import(module));
  } catch (cause) {
    throw unavailable(module, `cannot be loaded here: ${messageOf(cause).split("\n")[0]}`, cause);
  }
}

export function loadedModules(): ReadonlyMap<string, unknown> {
  return loaded;
}

export function resolveReference(reference: Reference): unknown {
  if (!reference.path.includes(SCOPE)) return follow(reference);
  const key = JSON.stringify([reference.module, reference.path]);
  if (!unexported.has(key)) unexported.set(key, follow(reference));
  return unexported.get(key);
}

function follow({ module, path }: Reference): unknown {
  let value = loadModule(module);
  for (const [i, key] of path.entries()) {
    if (key === SCOPE && typeof value === "function") value = scopeOf(inspect(value), path[i + 1] ?? "")?.object;
    else value = isObject(value) ? Reflect.get(value, key) : undefined;
  }
  if (value !== undefined) return value;
  throw new ClosureError(
    "PACKAGE_SETTINGS_DIFFER",
    `"${packageOf(module)?.name ?? module}" has no ${path.join(".")} here, though it has on the driver`,
    "What a program adds to a package does not travel: add it inside the function.",
  );
}

/** What `require`, `import()` and `import.meta` mean in a function that has left its file. */
export function facility(kind: string, file: string): unknown {
  const path = toPath(file);
  const load = (specifier: string) => {
    if (!/^(\.|\/|file:)/.test(specifier) || packageOf(path)) return createRequire(path)(specifier);
    throw new ClosureError(
      "CANNOT_SEND",
      `A task tried to load "${specifier}", but the program's own modules are not run on executors`,
      "Import it at the top of the file, and what the task uses will travel with it.",
    );
  };
  if (kind === "require") return Object.assign(load, { resolve: createRequire(path).resolve });
  if (kind === "meta")
    return { url: pathToFileURL(path).href, filename: path, dirname: path.replace(/[/\\][^/\\]*$/, "") };
  return async (specifier: string) => {
    const exports = load(String(specifier));
    return exports?.[Symbol.toStringTag] === "Module" ? exports : { ...exports, default: exports };
  };
}
