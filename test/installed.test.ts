// @module-tag slow
import { execFile } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startCommand } from "../apps/cluster/test/cluster-process.js";
import { manifestOf, PACKAGES, PROMISED, ROOT } from "./repository.js";

const parent = mkdtempSync(join(tmpdir(), "heddle-test-"));
afterAll(() => rmSync(parent, { recursive: true }));
const run = (cwd, command, ...args) =>
  promisify(execFile)(command, args, { cwd }).then(
    ({ stdout }) => stdout,
    (error) => error.message + error.stdout,
  );

/** A user's folder with packed tarballs unpacked into it. Workspace links would hide files and dependencies left out. */
async function install(name, folders) {
  const home = join(parent, name);
  // Without scripts, which would rebuild dist/ under the other tests.
  const flags = ["--dry-run", "--json", "--ignore-scripts", "--offline", "--no-update-notifier"];
  const packed = JSON.parse(await run(ROOT, "npm", "pack", ...flags, ...folders.map((folder) => join(ROOT, folder))));
  for (const [index, folder] of folders.entries()) {
    const { name: packageName, dependencies = {} } = manifestOf(folder);
    const target = join(home, "node_modules", packageName);
    mkdirSync(target, { recursive: true });
    for (const { path } of packed[index].files) {
      mkdirSync(dirname(join(target, path)), { recursive: true });
      copyFileSync(join(ROOT, folder, path), join(target, path));
    }
    for (const dependency of Object.keys(dependencies).filter((other) => !other.startsWith("@heddle/"))) {
      mkdirSync(dirname(join(target, "node_modules", dependency)), { recursive: true });
      symlinkSync(
        realpathSync(join(ROOT, folder, "node_modules", dependency)),
        join(target, "node_modules", dependency),
      );
    }
  }
  writeFileSync(join(home, "package.json"), '{ "type": "module" }');
  return home;
}

const jobFor = (specifier) => `import { connect } from "${specifier}";
  const ctx = await connect({ executors: 2 });
  const factor = 3;
  await ctx.range(0, 10).saveAsJsonLines("numbers", { mode: "overwrite" });
  console.log(await ctx.jsonLines("numbers").map((n) => [n % 2, n * factor]).reduceByKey((a, b) => a + b).sortByKey().values().collect());`;

test("the root package runs jobs under node and under its command, serves the dashboard, and its types infer without casts", async () => {
  const home = await install("root", ["."]);
  // The SDK is slow to load, so neither a driver nor an executor may need it before an s3:// path is used.
  rmSync(join(home, "node_modules/heddle/node_modules/@aws-sdk"), { recursive: true });
  writeFileSync(join(home, "job.js"), jobFor("heddle"));
  expect(await run(home, process.execPath, "job.js")).toBe("[ 60, 75 ]\n");
  expect(await run(home, process.execPath, "node_modules/heddle/dist/cli.js", "run", "job.js")).toBe("[ 60, 75 ]\n");

  // A search's executors load the simulator from the installation.
  writeFileSync(
    join(home, "w.json"),
    '{"version":2,"nodes":[{"count":1,"resources":"vcores=1"}],"jobs":[{"stages":[{"count":2,"duration":9}]}]}',
  );
  const sizing = ["simulate", "size", "w.json", "--goal", "wait=0", "--executors", "1"];
  expect(await run(home, process.execPath, "node_modules/heddle/dist/cli.js", ...sizing)).toContain("the goals: 2 ");

  const manager = await startCommand(
    ["manager", "--port", "0"],
    { HEDDLE_STATE: join(home, "state") },
    join(home, "node_modules/heddle/dist/cli.js"),
  );
  onTestFinished(() => void manager.child.kill());
  const page = await (await fetch(manager.url)).text();
  const files = [...page.matchAll(/"(\/cluster\/assets\/[^"]+)"/g)].map(([, path]) => fetch(manager.url + path));
  expect((await Promise.all(files)).map(({ status }) => status)).toEqual([200, 200, 200]);
  await manager.stop();

  const everything = PROMISED.map((name, index) => `export * as p${index} from "heddle/${name}";`);
  writeFileSync(join(home, "everything.ts"), everything.join("\n"));
  copyFileSync(join(ROOT, "test/fixtures/typed-job.ts"), join(home, "typed-job.ts"));
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "NodeNext",
    target: "ES2023",
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
  };
  writeFileSync(
    join(home, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: ["typed-job.ts", "everything.ts"] }),
  );
  expect(await run(home, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"))).toBe("");
}, 120_000);

test("the packages run a job when installed one by one", async () => {
  const home = await install("packages", PACKAGES);
  writeFileSync(join(home, "job.js"), jobFor("@heddle/datasets"));
  expect(readdirSync(join(home, "node_modules"))).toEqual(["@heddle"]);
  expect(await run(home, process.execPath, "job.js")).toBe("[ 60, 75 ]\n");
}, 120_000);
