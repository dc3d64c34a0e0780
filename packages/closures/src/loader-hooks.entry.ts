import { readFileSync, statSync } from "node:fs";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { isUserFile, sourceCandidates, TYPESCRIPT } from "./loader/files.js";
import { compile, jsonModule } from "./loader/transform.js";
import type { LoaderOptions } from "./loader.js";

let aliases = new Map<string, string>();

export const initialize: InitializeHook<LoaderOptions> = (options) => {
  aliases = new Map(Object.entries(options.aliases));
};

function isFile(url: URL): boolean {
  try {
    return statSync(url).isFile();
  } catch {
    return false;
  }
}

export const resolve: ResolveHook = (specifier, context, next) => {
  const alias = aliases.get(specifier);
  if (alias) return next(alias, context);
  const { parentURL } = context;
  if (!parentURL?.startsWith("file:") || !/^(\.|\/|file:)/.test(specifier)) return next(specifier, context);
  const found = [specifier, ...sourceCandidates(specifier)].find((candidate) => isFile(new URL(candidate, parentURL)));
  return next(found ?? specifier, context);
};

export const load: LoadHook = async (url, context, next) => {
  if (!url.startsWith("file:")) return next(url, context);
  const path = fileURLToPath(url);
  // Without a source, Node hands the file to require(), which has a hook of its own.
  if (path.endsWith(".cts")) return { format: "commonjs", shortCircuit: true };
  if (TYPESCRIPT.test(path)) {
    return { format: "module", source: await compile(readFileSync(path, "utf8"), path, "module"), shortCircuit: true };
  }
  if (!isUserFile(path)) return next(url, context);
  if (path.endsWith(".json")) {
    return { format: "module", source: await jsonModule(readFileSync(path, "utf8"), path), shortCircuit: true };
  }
  const loaded = await next(url, context);
  return loaded.format === "module"
    ? { ...loaded, source: await compile(String(loaded.source), path, "module") }
    : loaded;
};
