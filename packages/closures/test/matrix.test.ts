import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { checkMatrix } from "./fixtures/check-matrix.js";
import { cases } from "./fixtures/matrix/index.js";
import { node, project, RUNNER } from "./fixtures/project.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function printed(args) {
  const { code, stdout, stderr } = await node(args);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

/** The fixtures with their types removed, as a JavaScript user would have written them. */
function asJavaScript() {
  const folder = project({ "package.json": '{ "type": "module" }' });
  const fixtures = join(folder, "test/fixtures");
  cpSync(here("./fixtures"), fixtures, { recursive: true });
  for (const name of ["dist", "node_modules"]) symlinkSync(here(`../${name}`), join(folder, name));
  writeFileSync(join(fixtures, "remote.mjs"), `export * from ${JSON.stringify(here("./fixtures/remote.mjs"))};`);
  for (const name of readdirSync(fixtures, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const { code } = transformSync(readFileSync(join(fixtures, name), "utf8"), { loader: "ts" });
    writeFileSync(join(fixtures, name.replace(/ts$/, "js")), code);
  }
  return join(fixtures, "print-matrix.js");
}

const script = here("./fixtures/print-matrix.ts");
const runners = {
  "Heddle's loader": [() => printed([RUNNER, script, "--loader"]), "ts"],
  "Heddle's loader, on JavaScript": [() => printed([RUNNER, asJavaScript(), "--loader"]), "js", "slow"],
  "plain node": [() => printed([asJavaScript()]), "js", "slow"],
  tsx: [() => printed([createRequire(import.meta.url).resolve("tsx/cli"), script]), "ts", "slow"],
  vitest: [() => checkMatrix(false), "ts", "slow"],
};

for (const [name, [run, extension, ...tags]] of Object.entries(runners)) {
  test(`functions give the same results elsewhere, under ${name}`, { tags }, async () => {
    const { outcomes, stacks } = await run();
    expect(outcomes).toEqual(Object.fromEntries(cases.map(({ name }) => [name, "ok"])));
    expect(stacks.remote).toEqual(stacks.local);
    expect(stacks.remote).toEqual(Array(3).fill(expect.stringMatching(`^check-matrix\\.${extension}:`)));
  });
}
