import { readFileSync } from "node:fs";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { IMPORT_NOTE, isFile, isRelative, isUserFile, sourceCandidates, TYPESCRIPT } from "./loader/files.js";
import { compile, jsonModule } from "./loader/transform.js";
import { mappedFile } from "./loader/tsconfig.js";
import type { LoaderOptions } from "./loader.js";
import { packageOf } from "./paths.js";
import { RECORDER } from "./syntax/names.js";

let aliases = new Map<string, string>();

export const initialize: InitializeHook<LoaderOptions> = (options) => {
  aliases = new Map(Object.entries(options.aliases));
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier.startsWith(IMPORT_NOTE)) {
    const [isBare, own] = [specifier[IMPORT_NOTE.length] === "1", specifier.slice(IMPORT_NOTE.length + 1)];
    const { url } = await resolve(own, context, next);
    const quoted = JSON.stringify(url);
    const code = `import * as all from ${quoted}; globalThis.${RECORDER}?.imported(${quoted}, all, ${isBare});`;
    return {
      url: `data:text/javascript,${packageOf(url) ? encodeURIComponent(code) : ""}`,
      format: "module",
      shortCircuit: true,
    };
  }
  const alias = aliases.get(specifier);
  if (alias) return next(alias, context);
  const { parentURL } = context;
  if (!parentURL?.startsWith("file:")) return next(specifier, context);
  if (isRelative(specifier)) {
    const candidates = [specifier, ...sourceCandidates(specifier)];
    return next(candidates.find((candidate) => isFile(new URL(candidate, parentURL))) ?? specifier, context);
  }
  const mapped = mappedFile(specifier, fileURLToPath(parentURL));
  return next(mapped ? pathToFileURL(mapped).href : specifier, context);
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
