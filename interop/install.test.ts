// Installs Heddle outside the checkout in each way that a user can, with the real npm.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { sandbox, startCommand } from "../apps/cluster/test/cluster-process.js";
import { APPS, examplesIn, manifestOf, PACKAGES, ROOT } from "../test/repository.js";

const { root, env, remove } = sandbox();
afterAll(remove, 120_000);
// No other test leaves loopback, so vitest.config.ts has set aside the certificates that a registry may need.
env.NODE_EXTRA_CA_CERTS = env.REGISTRY_CA_CERTS;
const run = async (cwd, command, ...args) => {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout;
};
const npmInstall = (cwd, ...args) => run(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args);
const tool = (path) => join(ROOT, "node_modules", path);

const FOLDERS = new Map([".", ...PACKAGES, ...APPS].map((folder) => [manifestOf(folder).name, folder]));
const tarballOf = (name) => join(root, `${name.replace("@", "").replace("/", "-")}-${manifestOf(".").version}.tgz`);

/** The tarballs of a package and of all Heddle's that it depends on, which the registry may not have. */
function tarballsFor(name) {
  const own = Object.keys(manifestOf(FOLDERS.get(name)).dependencies ?? {}).filter((other) => FOLDERS.has(other));
  return [...new Set([tarballOf(name), ...own.flatMap(tarballsFor)])];
}

function newProject(name) {
  const home = join(root, name);
  mkdirSync(home);
  writeFileSync(join(home, "package.json"), '{ "type": "module" }');
  return home;
}

beforeAll(async () => {
  // Without scripts, which would rebuild dist/ under the other tests.
  const pack = ["pack", "--config.ignore-scripts=true", "--pack-destination", root];
  await run(ROOT, "npx", "--yes", manifestOf(".").packageManager, "--recursive", "--include-workspace-root", ...pack);
});

test.each([...FOLDERS.keys()])("publint accepts %s", async (name) => {
  const tarball = Uint8Array.from(readFileSync(tarballOf(name))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: "warning" });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

const JOB = `import { connect, runGroup, sum } from "heddle";
  const factor: number = 3;
  const ctx = await connect({ executors: 2 });
  console.log(await ctx.range(0, 10).map((n) => [n % 2, n * factor]).reduceByKey((a, b) => a + b).sortByKey().values().collect());
  await ctx.close();
  console.log(await runGroup({ size: 2 }, (group) => group.allReduce(group.rank + factor, sum)));`;

/** Runs a shuffle and a group on `heddle up`, writes a report, and fetches the dashboard. */
async function tryOut(home, heddle) {
  writeFileSync(join(home, "job.ts"), JOB);
  const up = await startCommand(["up", "--port", "0"], env, heddle);
  onTestFinished(up.stop);
  expect(await run(home, heddle, "run", "job.ts", "--cluster", up.url)).toBe("[ 60, 75 ]\n[ 7, 7 ]\n");
  await run(home, heddle, "run", "job.ts", "--ui", "--report", "job.html");
  expect(readFileSync(join(home, "job.html"), "utf8")).toMatch(/"exitCode":0.*reduceByKey.*Figures by stage/s);
  const page = await (await fetch(up.url)).text();
  const script = await fetch(up.url + /src="(\/cluster\/assets\/[^"]+)"/.exec(page)[1]);
  expect(await script.text()).toContain("Reservations");
}

const SLOW = { tags: "slow", timeout: 400_000 };

test.each(["heddle", "@heddle/cluster"])("%s works when installed from tarballs", SLOW, async (name) => {
  const home = newProject(`local-${basename(name)}`);
  await npmInstall(home, ...tarballsFor(name));
  await tryOut(home, join(home, "node_modules/.bin/heddle"));
});

test("heddle works when installed globally, in a folder that has nothing", SLOW, async () => {
  const [home, prefix] = [newProject("global"), join(root, "prefix")];
  await npmInstall(home, "--global", "--prefix", prefix, tarballOf("heddle"));
  await tryOut(home, join(prefix, "bin/heddle"));
});

test("heddle works when installed from git", SLOW, async () => {
  const [home, repository] = [newProject("git"), join(root, "repository")];
  const made = new Set(["node_modules", "dist", ".git", ".turbo", ".work"]);
  cpSync(ROOT, repository, { recursive: true, filter: (path) => !made.has(basename(path)) });
  await run(repository, "git", "init");
  await run(repository, "git", "add", "--all");
  await run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Test");
  await npmInstall(home, `git+file://${repository}`);
  await tryOut(home, join(home, "node_modules/.bin/heddle"));
});

test.each(["datasets", "storage", "group-ops", "capacity-config", "reservations", "mock-scheduler"])(
  "@heddle/%s, installed alone, runs its README under strict tsc, node, tsx and vitest",
  SLOW,
  async (name) => {
    const home = newProject(name);
    await npmInstall(home, ...tarballsFor(`@heddle/${name}`));
    const examples = examplesIn(`packages/${name}/README.md`);
    for (const { number, code } of examples) {
      writeFileSync(join(home, `example${number}.ts`), code);
      writeFileSync(join(home, `example${number}.test.js`), `test("runs", () => import("./example${number}.ts"));`);
    }
    const compilerOptions = {
      strict: true,
      module: "NodeNext",
      target: "ES2023",
      outDir: "out",
      types: ["node"],
      typeRoots: [tool("@types")],
    };
    writeFileSync(join(home, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    expect(await run(home, process.execPath, tool("typescript/bin/tsc"))).toBe("");

    const vitest = ["run", "--globals", "--testTimeout=60000", "--disableConsoleIntercept", "--no-file-parallelism"];
    const underVitest = await run(home, process.execPath, tool("vitest/vitest.mjs"), ...vitest);
    for (const { number, printed } of examples) {
      const underNode = await run(home, process.execPath, `out/example${number}.js`);
      const underTsx = await run(home, process.execPath, tool("tsx/dist/cli.mjs"), `example${number}.ts`);
      for (const output of [underNode, underTsx, underVitest])
        for (const line of printed) expect(output).toContain(line);
    }
  },
);
