import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { expect, test } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { manifestOf, PACKAGES, PROMISED, ROOT } from "./repository.js";

const INTERNAL = PACKAGES.map((folder) => manifestOf(folder).name).filter((name) => !PROMISED.includes(name.slice(8)));

test.each(PROMISED)("api/%s.md shows the package's public API", async (name) => {
  const { root } = project();
  const folder = join(ROOT, "packages", name);
  const entry = join(folder, "dist/index.d.ts");
  const compilerOptions = {
    module: "NodeNext",
    target: "ES2023",
    strict: true,
    skipLibCheck: true,
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
  };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      // What a promised package takes from an internal one is promised too.
      bundledPackages: INTERNAL,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: { enabled: true, reportFolder: root, reportTempFolder: root, includeForgottenExports: true },
    },
  });
  Extractor.invoke(config, {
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
  await expect(report).toMatchFileSnapshot(`../api/${name}.md`);
});
