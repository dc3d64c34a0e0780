import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parse, resolve } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build, type Metafile, transform } from "esbuild";
import { ByteWriter } from "../bytes.js";
import { toPath } from "../paths.js";
import { IMPORT_META } from "../syntax/names.js";
import { BUNDLE_VERSION, type Bundle, type BundledFile } from "./installed.js";

const ROOT = parse(process.cwd()).root;
const bundleOfFile = new Map<string, Bundle>();
const bundlesOfModule = new Map<string, readonly Bundle[]>();
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, so that no file lands in two bundles. */
export function bundleModules(modules: readonly string[]): Promise<readonly Bundle[]> {
  const work = queue.then(async () => {
    for (const module of modules) {
      // A module that cannot be bundled is left for executors to load from disk; they report it if they cannot.
      if (!bundlesOfModule.has(module)) bundlesOfModule.set(module, await bundleModule(toPath(module)).catch(() => []));
    }
    return [...new Set(modules.flatMap((module) => bundlesOfModule.get(module) ?? []))];
  });
  queue = work;
  return work;
}

async function bundleModule(entry: string): Promise<Bundle[]> {
  const { metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "cjs",
    // Resolve as Node does, to find the very files that the driver loaded.
    mainFields: ["main"],
    conditions: ["module-sync", "node-addons"],
    tsconfigRaw: {},
    external: ["*.node", "heddle", "@heddle/*"],
    logLevel: "silent",
  });
  const inputs = Object.entries(metafile.inputs)
    .filter(([path]) => /\.([cm]?js|json)$|[/\\][^./\\]+$/.test(path))
    .map(([path, input]) => ({ path: resolve(ROOT, path), input }));
  const fresh = inputs.filter(({ path }) => !bundleOfFile.has(path));
  if (fresh.length > 0) {
    const contents = JSON.stringify(await Promise.all(fresh.map(({ path, input }) => convert(path, input))));
    const out = new ByteWriter();
    out.byte(BUNDLE_VERSION);
    out.bytes(await promisify(gzip)(contents, { level: 1 }));
    const bundle = { id: createHash("sha256").update(contents).digest("hex").slice(0, 32), bytes: out.finish() };
    for (const { path } of fresh) bundleOfFile.set(path, bundle);
  }
  return [...new Set(inputs.flatMap(({ path }) => bundleOfFile.get(path) ?? []))];
}

async function convert(path: string, input: Metafile["inputs"][string]): Promise<BundledFile> {
  const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  const wasModule = input.format === "esm";
  const imports = Object.fromEntries(
    input.imports.flatMap(({ original, path, external }) =>
      original && !external ? [[original, resolve(ROOT, path)]] : [],
    ),
  );
  if (path.endsWith(".json"))
    return { path, imports, wasModule, code: `module.exports = JSON.parse(${JSON.stringify(text)});` };
  if (!wasModule && !/\bimport\s*\(/.test(text)) return { path, imports, wasModule, code: text };
  const { code } = await transform(text, {
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta": IMPORT_META },
    banner: wasModule ? '"use strict";' : "",
    logLevel: "silent",
  });
  return { path, imports, wasModule, code };
}
