// Which packages' settings and modules bear on the packages that a function uses.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dependenciesIn, manifestIn, remembered, treeOf } from "../modules/manifests.js";
import { indexedExports } from "../modules/references.js";
import { packageOf, toPath } from "../paths.js";
import { scanModule } from "../syntax/statements.js";
import { parse } from "../syntax/tree.js";
import type { Imported } from "./journal.js";

const { cache } = createRequire(import.meta.url);

/** The names of all that the package in a folder depends on, however indirectly. */
const dependenciesOf = remembered(
  (folder) => new Set(treeOf(folder).flatMap((each) => [...dependenciesIn(each).keys()])),
);

/** Whether code in one of these modules may run that of the named package. */
export function leadsTo(modules: readonly string[], name: string): boolean {
  const owners = modules.flatMap((module) => packageOf(module) ?? []);
  return owners.some((owner) => owner.name === name) || owners.some(({ folder }) => dependenciesOf(folder).has(name));
}

export function hasAddon(folder: string): boolean {
  const addons = Object.keys(cache).filter((path) => path.endsWith(".node"));
  return addons.some((path) => path.startsWith(folder) || dependenciesOf(folder).has(packageOf(path)?.name ?? ""));
}

export function nameIn(specifier: string): string | undefined {
  return packageOf(specifier)?.name ?? /^(@[^/]+\/)?[^./#][^/:]*(?=\/|$)/.exec(specifier)?.[0];
}

const textOf = remembered((module) => readFileSync(toPath(module), "utf8"));

/** The packages that a module's own top-level statements call or assign into. */
const configuredBy = remembered((module) => {
  try {
    const { statements } = scanModule(
      parse(textOf(module), module.startsWith("file:") ? "module" : "script"),
      () => true,
    );
    return new Set(
      statements.flatMap(({ isTopLevel, origin }) => (isTopLevel && origin ? [nameIn(origin.specifier)] : [])),
    );
  } catch {
    return new Set();
  }
});

const mentions = remembered((key) => {
  const [name, module = ""] = key.split("\n");
  return [`"${name}"`, `'${name}'`].some((specifier) => textOf(module).includes(specifier));
});

/** Whether loading a module, which no function names, may have changed a package that one does. */
export function addsTo({ module, exports, isBare }: Imported, modules: readonly string[]): boolean {
  const owner = packageOf(module);
  if (!owner) return false;
  const { sideEffects, peerDependencies = {} } = manifestIn(owner.folder);
  if (sideEffects === false && !isBare) return false;
  if (isBare && leadsTo(modules, owner.name)) return true;
  return modules.some((used) => {
    const name = packageOf(used)?.name ?? "";
    const isPlugin = isBare && (owner.name.startsWith(`${name}-`) || name in peerDependencies);
    return (
      name === owner.name ||
      isPlugin ||
      exports === indexedExports(used) ||
      (mentions(`${name}\n${module}`) && (isBare || configuredBy(module).has(name)))
    );
  });
}
