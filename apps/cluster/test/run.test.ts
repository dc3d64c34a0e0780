import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "./cluster-process.js";
import { isRunning, project, until } from "./job-process.js";

const job = (body, options = "{ executors: 1 }") => ({
  "job.ts": `import { connect } from "heddle";\nconst ctx = await connect(${options});\n${body}`,
});

test("runs TypeScript where nothing is installed, with its arguments and the flags as defaults", async () => {
  const { run, tmp } = project({
    "twice.ts": "export enum Factor { Two = 2 }\nexport const twice = (n: number) => n * Factor.Two;",
    ...job(
      `
      import { connect as same } from "@heddle/datasets";
      import { twice } from "./twice.js";
      console.log(same === connect, process.env.HEDDLE_EXECUTORS, ctx.executors, process.argv.slice(2), await ctx.range(0, 3).map(twice).collect());`,
      "",
    ),
  });
  const result = await run("job.ts", "--executors", "3", "--executor-memory", "256Mi", "--", "a b", "--cluster");
  expect(result).toMatchObject({
    code: 0,
    stderr: "",
    stdout: "true undefined 3 [ 'a b', '--cluster' ] [ 0, 2, 4 ]\n",
  });
  expect(readdirSync(tmp)).toEqual([]);
});

test.each(["local", "inline"])("what a task prints reaches the user before its result (%s)", async (cluster) => {
  const { run } = project(
    job(`await ctx.range(0, 1).foreach((n) => { console.log("out", n); console.error("err"); }); console.log("done");`),
  );
  expect(await run("job.ts", "--cluster", cluster)).toMatchObject({
    code: 0,
    stdout: "out 0\ndone\n",
    stderr: "err\n",
  });
});

test("a task's error gives the line of the job, exit 1, and leaves nothing", async () => {
  const { run, tmp } = project(
    job(
      `type Row = { a?: { b: number } };\nconst pick = (row: Row) => row.a!.b;\nawait ctx.parallelize<Row>([{}]).map(pick).collect();`,
    ),
  );
  const { code, stderr } = await run("job.ts");
  expect(stderr).toMatch(
    /^(heddle: Retrying .*\n){3}heddle: TypeError: Cannot read properties of undefined.*\n {2}at pick \(.*job\.ts:4:\d+\)\n {2}on the record \{\}\n.*\[TASK_FAILED\]\n$/,
  );
  expect([code, readdirSync(tmp)]).toEqual([1, []]);
});

test("what cannot travel is refused by name, and a modified copy is warned of", async () => {
  const refused = await project(job(`let total = 0;\nawait ctx.range(0, 3).foreach((n) => { total += n; });`)).run(
    "job.ts",
  );
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/"total".*accumulator.*job\.ts:4/s) });
  const warned = await project(
    job(`const seen: number[] = [];\nawait ctx.range(0, 9).foreach((n) => seen.push(n));`),
  ).run("job.ts");
  expect(warned).toMatchObject({ code: 0, stderr: expect.stringMatching(/^heddle: A task modified "seen".*\n$/) });
});

test.each([
  ["reservations", "decodeAllocationState(Buffer.from([255]))", "CORRUPT_RECORD"],
  ["mock-scheduler", "parseScenario({}, 1, 2)", "INVALID_ARGUMENT"],
])("an error of %s is one line with its code, and the script's own frame", async (name, call, code) => {
  const { stderr } = await project({ "job.ts": `import * as api from "heddle/${name}";\napi.${call};` }).run("job.ts");
  expect(stderr).toMatch(new RegExp(`^heddle: .* \\[${code}\\]\\n +at .*job\\.ts:2:\\d+\\)?\\n$`));
});

test("wrong calls exit 2, and a missing or broken job exits 1", async () => {
  const { run } = project({ "broken.ts": "const a = 1;\nconst = 2;", "throws.ts": 'throw new Error("mine");' });
  for (const flags of [["--executors", "0"], ["--executor-memory", "2g"], ["--cluster", "mesos"], ["--unknown"]]) {
    expect(await run("throws.ts", ...flags)).toMatchObject({ code: 2, stdout: "" });
  }
  expect(await run("missing.ts")).toMatchObject({ code: 1, stderr: expect.stringContaining("JOB_NOT_FOUND") });
  expect(await run("broken.ts")).toMatchObject({ code: 1, stderr: expect.stringContaining("broken.ts:2") });
  expect(await run("throws.ts")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Error: mine\n.*throws\.ts:1/),
  });
});

test.each([
  ["without close()", "", 0],
  ["by process.exit()", "process.exit(7);", 7],
  ["with an iterator left open", "await ctx.range(0, 1e12).toLocalIterator().next();", 0],
])("a script that ends %s leaves no process or file", async (_, ending, code) => {
  const { run, tmp } = project(
    job(
      `const pids = await ctx.range(0, 4).map(() => process.pid).distinct().checkpoint();\nconsole.log(JSON.stringify(await pids.collect()));\n${ending}`,
    ),
  );
  const result = await run("job.ts");
  expect([result.code, result.stderr, readdirSync(tmp)]).toEqual([code, "", []]);
  await until(() => !JSON.parse(result.stdout).some(isRunning));
});

test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
  "%s to the driver ends busy executors and their children",
  async (signal) => {
    const { start, tmp, root } = project(
      job(`
    import { spawn } from "node:child_process";
    await ctx.range(0, 1).map(() => {
      console.log(JSON.stringify([process.pid, spawn(process.execPath, ["-e", "setTimeout(() => {}, 1e5)"]).pid]));
      for (;;);
    }).saveAsTextFile("out");`),
    );
    const { child, output, ended } = start(["run", "job.ts"]);
    const pids = JSON.parse(await until(() => output.stdout.endsWith("\n") && output.stdout));
    child.kill(signal);
    expect(await ended).toMatchObject({ signal, stderr: "" });
    await until(() => !pids.some(isRunning) && readdirSync(tmp).length === 0);
    expect(existsSync(join(root, signal === "SIGKILL" ? "out/_SUCCESS" : "out"))).toBe(false);
  },
);

test("a reader that stops early ends the job quietly", async () => {
  const { start } = project(job("for await (const n of ctx.range(0, 1e12)) process.stdout.write(n + '\\n');"));
  const { child, output, ended } = start(["run", "job.ts"]);
  await until(() => output.stdout);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
});

test.runIf(spawnSync("script", ["--version"]).status === 0)(
  "a terminal gets a progress bar, which is erased at the end",
  async () => {
    const body = `import { setTimeout } from "node:timers/promises";\nawait ctx.range(0, 8, { partitions: 8 }).foreach(() => setTimeout(300));\nconsole.log("done");`;
    const { start } = project(job(body), { TERM: "xterm", NODE: process.execPath, CLI });
    const { stdout } = await start(["-qec", '"$NODE" "$CLI" run job.ts --executors 2', "/dev/null"], ["script"]).ended;
    expect(stdout).toMatch(/█+░+ \d\/8 tasks, \ds {2}range → foreach/);
    expect(stdout.endsWith("\x1b[2Kdone\r\n")).toBe(true);
  },
);
