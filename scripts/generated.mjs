import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Makes a package's gen/, which both generators write to, and removes what was generated from a source that is gone. */
export function prepareGenerated(folder) {
  const gen = join(folder, "gen");
  mkdirSync(gen, { recursive: true });
  for (const file of readdirSync(gen)) {
    const [name] = file.split(".");
    const hasSource = [`proto/${name}.proto`, `wasm/${name}.ts`].some((source) => existsSync(join(folder, source)));
    if (name !== "" && !hasSource) rmSync(join(gen, file));
  }
}
