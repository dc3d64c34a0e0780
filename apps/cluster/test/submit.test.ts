import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createClient } from "@heddle/client";
import { afterAll, describe, expect, test } from "vitest";
import { startCluster } from "./cluster-process.js";
import { project, until } from "./job-process.js";

const cluster = await startCluster({ resources: "memory=2Gi,vcores=2" });
afterAll(() => cluster.stop());
const client = createClient({ state: cluster.env.HEDDLE_STATE });
const ended = (id) => until(() => client.application(id).then((app) => app.finishedTime > 0 && app));

function onCluster(files = {}, env = {}) {
  const place = project({}, { HEDDLE_STATE: cluster.env.HEDDLE_STATE, ...env });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(place.root, name)), { recursive: true });
    writeFileSync(join(place.root, name), text);
  }
  return { ...place, heddle: (...args) => place.start(args).ended };
}

describe("heddle submit", () => {
  test("runs a program with its arguments as they are, in this folder, with only the variables that are named", async () => {
    const { heddle, root } = onCluster({}, { PASSED: "yes", KEPT_HERE: "secret" });
    const script = 'printf "%s|" "$1" "$PWD" "$PASSED" "$SET" "$KEPT_HERE"; cat; echo aside >&2';
    const flags = ["--env", "PASSED", "--env", "SET=a=b", "--name", "greet", "--follow"];
    expect(await heddle("submit", ...flags, "--", "sh", "-c", script, "sh", "$HOME; two words")).toMatchObject({
      code: 0,
      stdout: `$HOME; two words|${root}|yes|a=b||`,
      stderr: expect.stringContaining("aside\n"),
    });
    expect(await client.applications({ name: "greet" })).toMatchObject([{ finalStatus: "SUCCEEDED" }]);
  });

  test("tries a failing program as often as it is told to, and says how it failed", async () => {
    const { heddle, root } = onCluster();
    const { stdout } = await heddle(
      "submit",
      "--attempts",
      "2",
      "--",
      "sh",
      "-c",
      "echo x >> tries; echo no >&2; exit 3",
    );
    const id = stdout.trim();
    expect(await ended(id)).toMatchObject({
      state: "FAILED",
      diagnostics: expect.stringMatching(/2 times.*code 3.*no/s),
    });
    expect(readFileSync(join(root, "tries"), "utf8")).toBe("x\nx\n");
    expect(await client.containers(id)).toMatchObject(
      ["01", "02"].map((attempt) => ({
        id: `${id.replace("application", "container")}_${attempt}_000001`,
        role: "master",
        exitCode: 3,
      })),
    );
  });

  test("fails clearly for a missing program, an unknown queue and a size that no worker has", async () => {
    const { heddle } = onCluster();
    const results = await Promise.all([
      heddle("submit", "--follow", "--", "/absent/program"),
      heddle("submit", "--queue", "absent", "--", "true"),
      heddle("submit", "--memory", "64Gi", "--", "true"),
      heddle("submit"),
    ]);
    expect(results).toMatchObject([
      { code: 1, stderr: expect.stringContaining("/absent/program ENOENT") },
      { code: 1, stdout: "", stderr: expect.stringContaining("[UNKNOWN_QUEUE]") },
      { code: 1, stdout: "", stderr: expect.stringContaining("[REQUEST_TOO_LARGE]") },
      { code: 2 },
    ]);
  });

  test.runIf(process.platform === "linux")("has a program killed whose children exceed its memory", async () => {
    const hog = "globalThis.held = Buffer.alloc(150e6, 1); setInterval(() => {}, 1000)";
    const command = ["sh", "-c", '"$0" -e "$1"; true', process.execPath, hog];
    const { code, stderr } = await onCluster().heddle("submit", "--memory", "100", "--follow", "--", ...command);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/killed it for using 1\d\dMi of memory, over its limit of 100Mi/),
    ]);
    await until(() => /Killed container_\w+ for using/.test(cluster.output.stderr));
  });
});

test("heddle logs --follow prints output once and as it comes, even in mid-character, until the end", async () => {
  const { heddle, start, root } = onCluster();
  const script = "printf 'caf\\303'; until [ -e go ]; do sleep 0.05; done; printf '\\251\\n'";
  const { id } = JSON.parse((await heddle("submit", "--json", "--", "sh", "-c", script)).stdout);
  const follower = start(["logs", id, "--follow"]);
  await until(() => follower.output.stdout === "caf");
  writeFileSync(join(root, "go"), "");
  expect(await follower.ended).toMatchObject({
    code: 0,
    stdout: "café\n",
    stderr: expect.stringContaining("FINISHED"),
  });
});

describe("heddle run --detach", () => {
  const FILES = {
    "src/job.ts": `import { connect, runGroup, sum } from "heddle";
      import { twice } from "twice";
      import { offset } from "@lib/offset.js";
      const ctx = await connect({ executors: 1 });
      const total = await ctx.range(0, 10).map((n) => twice(n) + offset).reduce((a, b) => a + b);
      await ctx.close();
      const [members] = await runGroup({ size: 2 }, async (group) => (await group.allReduce(new Float64Array([1]), sum))[0]);
      console.log(total, members, process.argv.slice(2).join());`,
    "lib/offset.ts": `import settings from "./settings.json";
      const inject = (target: Function) => void (target.offset = settings.offset);
      class Holder { constructor(@inject unused: number) {} }
      export const offset: number = Holder.offset;`,
    "tsconfig.json": '{ "extends": ["@acme/tsconfig", "./lib/paths.json"] }',
    "lib/paths.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./*"] } } }',
    "node_modules/@acme/tsconfig/tsconfig.json": '{ "compilerOptions": { "experimentalDecorators": true } }',
    "lib/settings.json": '{ "offset": 100 }',
    "node_modules/.store/node_modules/twice/package.json":
      '{ "name": "twice", "type": "module", "exports": "./index.js" }',
    "node_modules/.store/node_modules/twice/index.js":
      'import factor from "factor"; export const twice = (n) => factor * n;',
    "node_modules/.store/node_modules/factor/index.js":
      'module.exports = Number(require("fs").readFileSync(__dirname + "/factor.txt"));',
    "node_modules/.store/node_modules/factor/factor.txt": "2",
  };

  test("runs a job in its reserved slot with all that it imports, after its files have gone, and leaves nothing", async () => {
    const { heddle, root } = onCluster(FILES);
    symlinkSync(".store/node_modules/twice", join(root, "node_modules/twice"));
    const flags = ["--detach", "--deadline", "+10m", "--duration", "5m", "--executors", "2"];
    const { code, stdout, stderr } = await heddle("run", "src/job.ts", ...flags, "--", "a", "--b");
    for (const folder of ["src", "lib", "node_modules"]) rmSync(join(root, folder), { recursive: true });
    expect([code, stderr]).toEqual([0, expect.stringContaining("Reserved 2 executors")]);
    const id = stdout.trim();
    expect(await heddle("logs", id, "--follow")).toMatchObject({ stdout: "1090 2 a,--b\n" });
    expect(await client.application(id)).toMatchObject({ name: "job.ts", finalStatus: "SUCCEEDED" });
    await until(async () => (await heddle("reservation", "list", "--json")).stdout.trim() === "[]");
    await until(() => readdirSync(join(cluster.env.HEDDLE_STATE, "store/jobs")).length === 0);
    expect(readdirSync(cluster.env.TMPDIR)).toEqual([]);
  });

  test("fails with the job's own line, and refuses at once what cannot be sent", async () => {
    const { heddle } = onCluster({
      "throws.ts": '\nthrow new Error("broken");',
      "lacks.ts": 'type Gap = 0;\nimport "./absent.js";',
    });
    const [thrown, ...refused] = await Promise.all([
      heddle("run", "throws.ts", "--detach"),
      heddle("run", "lacks.ts", "--detach"),
      heddle("run", "throws.ts", "--detach", "--cluster", "local"),
      heddle("run", "throws.ts", "--attempts", "2"),
    ]);
    expect((await ended(thrown.stdout.trim())).diagnostics).toMatch(/broken.*throws\.ts:2/s);
    expect(refused).toMatchObject([
      { code: 1, stderr: expect.stringMatching(/lacks\.ts:2: .*absent\.js.*\[JOB_NOT_PACKED]/) },
      { code: 1, stderr: expect.stringContaining("[NO_MANAGER]") },
      { code: 2 },
    ]);
  });
});
