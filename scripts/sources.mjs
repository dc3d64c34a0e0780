import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generateProtobuf } from "./generate-protobuf.mjs";
import { generateWasm } from "./generate-wasm.mjs";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const manifestOf = (folder) => JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
export const packages = readdirSync(join(ROOT, "packages")).filter((name) =>
  existsSync(join(ROOT, "packages", name, "package.json")),
);

/** Generates what the packages' sources import, and returns the source file of each specifier, from the root. */
export async function prepareSources() {
  await Promise.all(packages.map((name) => generateProtobuf(join(ROOT, "packages", name))));
  for (const name of packages) await generateWasm(join(ROOT, "packages", name));
  return Object.fromEntries(
    packages.flatMap((name) =>
      Object.entries(manifestOf(`packages/${name}`).exports).map(([subpath, target]) => [
        join("@heddle", name, subpath),
        `./${join("packages", name, target.default.replace(/^\.\/dist\/(.*)\.js$/, "src/$1.ts"))}`,
      ]),
    ),
  );
}
