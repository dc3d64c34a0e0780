import { readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { messageOf } from "@heddle/base";
import type { TsconfigRaw } from "esbuild";
import type { TsConfigResult } from "get-tsconfig";
import type { ParseError } from "jsonc-parser";
import { ClosureError } from "../errors.js";
import { isHeddle, packageOf } from "../paths.js";
import { isFile, isRelative, isUserFile, sourceCandidates, TYPESCRIPT } from "./files.js";

/** A tsconfig.json, with all that it extends. */
interface Project extends TsConfigResult {
  /** Those that change what a file compiles to. */
  readonly compilerOptions: TsconfigRaw["compilerOptions"];
  /** Where `paths` and `baseUrl` say that a specifier may be. */
  candidates(specifier: string): string[];
  includes(file: string): boolean;
}

const EMIT_OPTIONS = new Set(
  `experimentalDecorators useDefineForClassFields target jsx jsxFactory jsxFragmentFactory jsxImportSource
   verbatimModuleSyntax preserveValueImports importsNotUsedAsValues`.split(/\s+/),
);

const require = createRequire(import.meta.url);
const nearest = new Map<string, string | undefined>();
const projects = new Map<string, Project>();

function nearestConfig(folder: string): string | undefined {
  if (!nearest.has(folder)) {
    const path = join(folder, "tsconfig.json");
    nearest.set(folder, isFile(path) ? path : dirname(folder) === folder ? undefined : nearestConfig(dirname(folder)));
  }
  return nearest.get(folder);
}

function invalid(where: string, problem: string): ClosureError {
  return new ClosureError(
    "INVALID_TSCONFIG",
    `${where}: ${problem}`,
    "Correct it, or install the package that it extends: this file says how the job's TypeScript is compiled.",
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** get-tsconfig keeps what it can of a damaged file, which would drop options in silence. */
function checkSyntax(path: string): void {
  const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  if (isJson(text)) return;
  const { parse, printParseErrorCode }: typeof import("jsonc-parser") = require("jsonc-parser");
  const errors: ParseError[] = [];
  parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return;
  const lines = text.slice(0, errors[0].offset).split("\n");
  const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw invalid(`${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`, problem.toLowerCase());
}

function readProject(path: string): Project {
  const library: typeof import("get-tsconfig") = require("get-tsconfig");
  // Its cache is the only account of which files it read.
  const cache = new Map<string, string>();
  try {
    checkSyntax(path);
    const tsconfig = { path, config: library.parseTsconfig(path, cache) };
    for (const key of cache.keys()) {
      const extended = /^readFileSync:(.*):utf8$/.exec(key)?.[1];
      if (extended && extended !== path) checkSyntax(extended);
    }
    const options = Object.entries(tsconfig.config.compilerOptions ?? {});
    return {
      ...tsconfig,
      compilerOptions: Object.fromEntries(options.filter(([name]) => EMIT_OPTIONS.has(name))),
      candidates: library.createPathsMatcher(tsconfig) ?? (() => []),
      includes: (file) => library.createFilesMatcher(tsconfig, true)(file) !== undefined,
    };
  } catch (error) {
    throw error instanceof ClosureError ? error : invalid(path, messageOf(error));
  }
}

function projectAt(path: string): Project {
  const project = projects.get(path) ?? readProject(path);
  projects.set(path, project);
  return project;
}

/** The nearest tsconfig.json and, if it leaves the file to one of its `references`, that one. */
function projectsOf(file: string): Project[] {
  const path = isUserFile(file) ? nearestConfig(dirname(file)) : undefined;
  if (path === undefined) return [];
  const root = projectAt(path);
  if (!root.config.references?.length || root.includes(file)) return [root];
  for (const reference of root.config.references) {
    const target = resolve(dirname(path), reference.path);
    const found = [target, join(target, "tsconfig.json")].find(isFile);
    if (found && projectAt(found).includes(file)) return [root, projectAt(found)];
  }
  return [root];
}

export function projectOf(file: string): Project | undefined {
  return projectsOf(file).at(-1);
}

/** As in TypeScript, a JavaScript file is part of a project only with `allowJs`. */
function mappingFor(file: string): Project | undefined {
  if (TYPESCRIPT.test(file)) return projectOf(file);
  try {
    return projectOf(file)?.config.compilerOptions?.allowJs ? projectOf(file) : undefined;
  } catch {
    // A JavaScript job need have nothing to do with a tsconfig.json above it.
    return undefined;
  }
}

/** The user's file that a bare specifier stands for, by `paths` or `baseUrl`. */
export function mappedFile(specifier: string, importer: string): string | undefined {
  if (isRelative(specifier) || isBuiltin(specifier) || isHeddle(specifier)) return undefined;
  const found = mappingFor(importer)
    ?.candidates(specifier)
    .flatMap((candidate) => [candidate, ...sourceCandidates(candidate)])
    // A mapping to declarations, or into a package, is only there for its types.
    .find((path) => !/\.d\.[cm]?ts$/.test(path) && !packageOf(path) && isFile(path));
  return found && realpathSync(found);
}

/** The path and text of each tsconfig.json that a file needs, made to stand alone in a copy of the tree. */
export function tsconfigsFor(file: string): [path: string, text: string][] {
  return (mappingFor(file) ? projectsOf(file) : []).map(({ path, config, candidates }) => {
    const { baseUrl, paths = {} } = config.compilerOptions ?? {};
    const base = resolve(dirname(path), baseUrl ?? ".");
    const targetsOf = (pattern: string) => candidates(pattern).map((target) => `./${relative(base, target)}`);
    const compilerOptions = {
      ...config.compilerOptions,
      baseUrl: baseUrl && `./${relative(dirname(path), base)}`,
      paths: Object.fromEntries(Object.keys(paths).map((pattern) => [pattern, targetsOf(pattern)])),
    };
    return [path, JSON.stringify({ ...config, compilerOptions })];
  });
}
