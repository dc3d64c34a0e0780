import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { prepareSources, ROOT } from "../scripts/sources.mjs";

/** A change to the product's source, by which the simulation is shown to notice it. */
export interface Bug {
  readonly file: string;
  readonly right: string;
  readonly wrong: string;
}

const planting = ({ file, right, wrong }: Bug): Plugin => ({
  name: "bug",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (path !== join(ROOT, file)) return undefined;
      const source = readFileSync(path, "utf8");
      if (!source.includes(right)) throw new Error(`${file} no longer says ${right}`);
      return { contents: source.replace(right, wrong), loader: "ts" };
    }),
});

/** Bundles the simulation with the product's source as it is now, so it needs no build, and the product no hooks. */
export async function load(bug?: Bug): Promise<typeof import("./history.js")> {
  // There it finds the libraries.
  const folder = mkdtempSync(join(ROOT, "node_modules/.simulation-"));
  try {
    const outfile = join(folder, "history.mjs");
    await build({
      absWorkingDir: ROOT,
      entryPoints: ["simulation/history.ts"],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20.19",
      packages: "external",
      alias: await prepareSources(),
      tsconfigRaw: {},
      plugins: bug ? [planting(bug)] : [],
    });
    return await import(pathToFileURL(outfile).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
