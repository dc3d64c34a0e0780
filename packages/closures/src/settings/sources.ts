// Without the loader nothing sees the program's statements run. They are found in its source instead, and all are doubted.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isUserFile, TYPESCRIPT } from "../loader/files.js";
import { loadModule } from "../modules/loading.js";
import { memberOf } from "../modules/references.js";
import { programScripts } from "../objects/discovery.js";
import { packageOf, toPath } from "../paths.js";
import { knownScripts, noticeNewScripts, textsOf } from "../reflection/inspector.js";
import { isObject } from "../reflection/objects.js";
import { MAY_CONFIGURE, mayBePackage, type Statement, scanModule } from "../syntax/statements.js";
import { parse } from "../syntax/tree.js";
import { leadsTo, nameIn } from "./family.js";
import { doubt, importsSoFar, noteImport } from "./journal.js";

const require = createRequire(import.meta.url);
const NO_LOADER = "the job was not started with `heddle run`";

const texts = new Map<string, string>();
const scans = new Map<string, ReturnType<typeof scanModule>>();
/** The sets of modules that the program has been searched for since it last grew. */
const searched = new Set<string>();
let loadsLater = true;
let required = 0;

/** V8 forgets a CommonJS file that left no function behind. */
function fromDisk(path: string): string {
  try {
    const source = readFileSync(path, "utf8");
    return TYPESCRIPT.test(path)
      ? require("esbuild").transformSync(source, { loader: "ts", logLevel: "silent" }).code
      : source;
  } catch {
    return "";
  }
}

function readProgram(): void {
  const paths = Object.keys(require.cache);
  if (!loadsLater && paths.length === required) return;
  const known = texts.size;
  noticeNewScripts();
  const scripts = programScripts().filter(({ url }) => !texts.has(toPath(url)));
  for (const [i, text] of textsOf(scripts).entries()) if (text) texts.set(toPath(scripts[i]?.url ?? ""), text);
  for (const path of paths)
    if (!texts.has(path) && /\.[cm]?[jt]s$/.test(path) && isUserFile(path)) texts.set(path, fromDisk(path));
  if (texts.size > known || paths.length > required) searched.clear();
  if (texts.size > known) loadsLater = [...texts.values()].some((text) => /\bimport\(|dynamic_import__\(/.test(text));
  required = paths.length;
}

function scanOf(path: string, text: string): ReturnType<typeof scanModule> {
  for (const sourceType of ["module", "script"] as const) {
    try {
      if (!scans.has(path)) scans.set(path, scanModule(parse(text, sourceType), mayBePackage));
    } catch {
      // It is of the other type.
    }
  }
  return scans.get(path) ?? { statements: [], imports: [] };
}

/** The loaded modules that a specifier may stand for: a package can have one for import and one for require. */
function modulesFor(specifier: string, importer: string): string[] {
  const name = nameIn(specifier);
  if (name === undefined || !mayBePackage(specifier)) return [];
  const stem = (path: string) => path.replace(/\?.*/, "").replace(/(\/index)?(\.[cm]?js)?$/, "");
  const tail = stem(specifier.slice(specifier.lastIndexOf(name) + name.length));
  const modules = knownScripts().flatMap(({ url, isModule }) =>
    isModule && packageOf(url)?.name === name ? [url] : [],
  );
  const imported =
    tail === ""
      ? (modules.find(
          (url) =>
            /\/index\.m?js$/.test(url) &&
            modules.every((other) => !other.endsWith("/index.js") || other.length >= url.length),
        ) ?? modules[0])
      : modules.find((url) => stem(url).endsWith(tail));
  let path: string | undefined;
  try {
    path = createRequire(importer).resolve(specifier);
  } catch {
    // vitest writes a path from the root of its project.
    path = Object.keys(require.cache).find(
      (each) => packageOf(each)?.name === name && tail !== "" && stem(each).endsWith(tail),
    );
  }
  return [...(imported ? [imported] : []), ...(path && require.cache[path] ? [path] : [])];
}

function exportsOf(module: string): unknown {
  try {
    return loadModule(module);
  } catch {
    return undefined;
  }
}

function doubtStatement({ origin, path, isSetter }: Statement, modules: readonly string[], isCertain: boolean): void {
  const full = [...(origin?.path ?? []), ...path];
  for (const module of modules) {
    const exports = exportsOf(module);
    const isFound = (keys: readonly string[]) => {
      const holder = memberOf(exports, keys.slice(0, -1));
      if (!isObject(holder)) return false;
      return keys.length === 0 ? isCertain : (isCertain && keys.length > 1) || String(keys.at(-1)) in holder;
    };
    // A default import of CommonJS is the module itself or its `default`, which need not be the same object.
    const attempts: (readonly string[])[] = [full, ...(full[0] === "default" ? [full.slice(1)] : [])];
    if (!isCertain) attempts.push(path, ...Object.keys(Object(exports)).map((key) => [key, ...path]));
    const holders = new Set<unknown>();
    for (const keys of attempts.filter(isFound)) {
      const holder = memberOf(exports, keys.slice(0, -1));
      if (!holders.has(holder)) doubt({ module, path: keys, isSetter, reason: NO_LOADER });
      holders.add(holder);
    }
  }
}

/** Notes the program's imports of packages that these modules bear on, and its statements about them. */
export function searchProgram(used: readonly string[]): void {
  readProgram();
  if (searched.has(used.join())) return;
  searched.add(used.join());
  const found = [...texts]
    .filter(
      ([, text]) =>
        MAY_CONFIGURE.test(text) || /(from|import|require\(|import__\()\s*["'](?!node:|@?heddle|\.)/.test(text),
    )
    .map(([path, text]) => ({ path, ...scanOf(path, text) }));
  for (const { path, imports } of found) {
    for (const { specifier = "", isBare } of imports) {
      if (
        !isBare &&
        !leadsTo(used, nameIn(specifier) ?? "") &&
        !used.some((module) => specifier.includes(packageOf(module)?.name ?? "\n"))
      )
        continue;
      for (const module of modulesFor(specifier, path))
        if (!module.endsWith(".json")) noteImport(module, exportsOf(module), isBare);
    }
  }
  const imported = [...new Set([...importsSoFar().map(({ module }) => module), ...used])];
  for (const { path, statements } of found) {
    for (const statement of statements) {
      const named = modulesFor(statement.origin?.specifier ?? "", path);
      // What another of the program's files exports, or a parameter holds, may be any package.
      if (named.length > 0 || statement.isSetter)
        doubtStatement(statement, named.length > 0 ? named : imported, named.length > 0);
    }
  }
}
