import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { resolve } from "node:path";
import { HeddleError } from "@heddle/base";
import { compilerOptionsFor, mappedFile } from "@heddle/closures/loader";
import { type BuildFailure, build, type Location, type Metafile, type Plugin, transform } from "esbuild";

/** Compiles and resolves as `heddle run` does, since tsconfig.json decides what a file imports and where that is. */
const asLoaded = (sourceMaps: Map<string, string>): Plugin => ({
  name: "tsconfig",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^./]/ }, ({ path, importer }) => {
      const mapped = importer && mappedFile(path, importer);
      return mapped ? { path: mapped } : undefined;
    });
    onLoad({ filter: /\.([cm]?ts|tsx)$/ }, async ({ path }) => {
      const options = compilerOptionsFor(path, path.endsWith(".cts") ? "commonjs" : "module");
      const { code, map } = await transform(readFileSync(path, "utf8"), options);
      sourceMaps.set(path, map);
      return { contents: code };
    });
  },
});

/** Every file that a script leads to, by its path from the root, with what it imports. */
export async function importGraph(script: string): Promise<Metafile["inputs"]> {
  const sourceMaps = new Map<string, string>();
  function placeOf({ file, line, column }: Location): string {
    const map = sourceMaps.get(resolve("/", file));
    const entry = map ? new SourceMap(JSON.parse(map)).findEntry(line - 1, column) : {};
    return `${resolve("/", file)}:${"originalLine" in entry ? Number(entry.originalLine) + 1 : line}: `;
  }
  const { metafile } = await build({
    entryPoints: [script],
    absWorkingDir: "/",
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    // Resolve as Node does, to find the very files that it will load.
    mainFields: ["main"],
    conditions: ["module-sync", "node-addons"],
    tsconfigRaw: {},
    plugins: [asLoaded(sourceMaps)],
    loader: { ".node": "empty" },
    external: ["heddle", "@heddle/*"],
    logLevel: "silent",
  }).catch((cause: Partial<BuildFailure>) => {
    // What the plugin threw is in `detail`: a ClosureError about tsconfig.json, or a failure to compile.
    const [first] = cause.errors ?? [];
    if (first?.detail?.name === "ClosureError") throw first.detail;
    const { text, location } = first?.detail?.errors?.[0] ?? first ?? { text: String(cause), location: null };
    const message = `${location ? placeOf(location) : ""}${text}. Correct that, so that the job can be sent.`;
    throw new HeddleError("JOB_NOT_PACKED", message, { cause });
  });
  return metafile.inputs;
}
