import { readFileSync } from "node:fs";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { IMPORT_NOTE, isFile, isRelative, isUserFile, sourceCandidates, TYPESCRIPT } from "./loader/files.js";
import { compile, jsonModule } from "./loader/transform.js";
import { mappedFile } from "./loader/tsconfig.js";
import type { LoaderOptions } from "./loader.js";
import { packageOf } from "./paths.js";
import { RECORDER } from "./syntax/names.js";

let aliases = new Map<string, string>();
/** The entry's code, which is compiled before it is asked for. */
const ahead = new Map<string, Promise<string>>();

/** In the bundle, what Heddle loads on first use lies beside this file. Each of its imports waits for this thread. */
const OWN_FOLDER = new URL(".", import.meta.url).href;
const SIBLING = /^\.\/[\w-]+\.js$/;

const isOwnFile = (url: string) => url.startsWith(OWN_FOLDER) && !url.includes("/", OWN_FOLDER.length);
const isTypedModule = (path: string) => TYPESCRIPT.test(path) && !path.endsWith(".cts");
const compileFile = async (path: string) => compile(readFileSync(path, "utf8"), path, "module");

export const initialize: InitializeHook<LoaderOptions> = (options) => {
  aliases = new Map(Object.entries(options.aliases));
  const { entry } = options;
  if (entry === undefined || !isTypedModule(entry)) return;
  // The main thread is blocked until this hook has answered.
  const code = setImmediate(entry).then(compileFile);
  // The import reports a failure.
  code.catch(() => {});
  ahead.set(entry, code);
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
  if (isOwnFile(parentURL) && SIBLING.test(specifier))
    return { url: new URL(specifier, parentURL).href, format: "module", shortCircuit: true };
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
  if (isOwnFile(url) && context.format === "module")
    return { format: "module", source: readFileSync(path), shortCircuit: true };
  // Without a source, Node hands the file to require(), which has a hook of its own.
  if (path.endsWith(".cts")) return { format: "commonjs", shortCircuit: true };
  if (isTypedModule(path)) {
    const code = ahead.get(path) ?? compileFile(path);
    ahead.delete(path);
    return { format: "module", source: await code, shortCircuit: true };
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
