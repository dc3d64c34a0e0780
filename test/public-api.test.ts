import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { expect, test } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { manifestOf, PACKAGES, PROMISED, ROOT } from "./repository.js";

const INTERNAL = PACKAGES.map((folder) => manifestOf(folder).name).filter((name) => !PROMISED.includes(name.slice(8)));

const entryOf = (name) => join(ROOT, "packages", name, "dist/index.d.ts");
const compilerOptions = {
  module: "NodeNext",
  target: "ES2023",
  strict: true,
  skipLibCheck: true,
  types: ["node"],
  typeRoots: [join(ROOT, "node_modules/@types")],
};

const configFor = (name, root) =>
  ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(ROOT, "packages", name, "package.json"),
    configObject: {
      projectFolder: join(ROOT, "packages", name),
      mainEntryPointFilePath: entryOf(name),
      // What a promised package takes from an internal one is promised too.
      bundledPackages: INTERNAL,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: PROMISED.map(entryOf) } },
      apiReport: { enabled: true, reportFolder: root, reportTempFolder: root, includeForgottenExports: true },
    },
  });

// One program serves them all.
const compilerState = CompilerState.create(configFor(PROMISED[0], ROOT));

test.each(PROMISED)("api/%s.md shows the package's public API", async (name) => {
  const { root } = project();
  Extractor.invoke(configFor(name, root), {
    compilerState,
    localBuild: true,
    messageCallback: (message) => {
      message.handled = true;
    },
  });
  const report = readFileSync(join(root, `${name}.api.md`), "utf8")
    .replace(/^ *\/\/ (@public|\(undocumented\)).*\n/gm, "")
    // A function behind the checks of its arguments is reported as a constant and its type.
    .replace(/^export const (\w+): \1_2;\n\n/gm, "")
    .replace(/^(function|const) (\w+)_2\b/gm, "export $1 $2");
  expect(report).not.toContain("zod");
  await expect(report).toMatchFileSnapshot(`../api/${name}.md`);
});
