import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startCluster, startCommand } from "./cluster-process.js";
import { project } from "./job-process.js";

const QUEUES = "version: 1\nqueues:\n  etl: 70%\n  adhoc: 30%\n";
const HOSTILE = '<img src=x onerror="x()">\x1b[2J';
const WORKLOAD = JSON.stringify({
  version: 1,
  nodes: [{ count: 1, resources: "memory=10Gi,vcores=10" }],
  jobs: [
    { queue: "adhoc", stages: [{ count: 10, duration: 600 }] },
    { queue: "etl", submit: 60, deadline: 400, stages: [{ count: 5, duration: 60 }] },
    { name: HOSTILE, queue: HOSTILE, stages: [{ duration: 1 }] },
  ],
});

function cli(files, env) {
  const { start, root } = project(files, env);
  return { root, heddle: (...args) => start(args).ended };
}

test("two configurations are compared as a table, as JSON and as a page, in which names stay text", async () => {
  const { root, heddle } = cli({ "w.json": WORKLOAD, "on.yaml": QUEUES, "off.yaml": `${QUEUES}preemption: false\n` });
  const args = ["simulate", "workload", "w.json", "--config", "on.yaml", "--config", "off.yaml"];
  const { stdout } = await heddle(...args, "--html", "r.html");
  expect(stdout).toMatch(/^root\.etl +on\.yaml +1\/1 .* 0\/1\nroot\.etl +off\.yaml +1\/1 +9m .* 1\/1$/m);
  expect(stdout).not.toContain("\x1b");
  const page = readFileSync(join(root, "r.html"), "utf8");
  expect(page.match(/<svg/g)).toHaveLength(4);
  expect(page).not.toMatch(/<img|<script|NaN|https?:/);
  const { runs } = JSON.parse((await heddle(...args, "--json")).stdout);
  expect(runs.map((run) => [run.config, run.cluster.deadlines.missed])).toEqual([
    ["on.yaml", 0],
    ["off.yaml", 1],
  ]);
});

test("a seed generates jobs for the configuration's queues, and wrong calls exit 2", async () => {
  const { heddle } = cli({ "q.yaml": QUEUES, "w.json": WORKLOAD });
  const { runs } = JSON.parse(
    (await heddle("simulate", "workload", "--seed", "3", "--hours", "1", "--config", "q.yaml", "--json")).stdout,
  );
  expect(Object.keys(runs[0].queues)).toEqual(["root.adhoc", "root.etl"]);
  for (const args of [[], ["w.json", "--seed", "1"], ["w.json", "--load", "2"], ["--seed", "1", "--load", "80%"]]) {
    expect(await heddle("simulate", "workload", ...args)).toMatchObject({ code: 2, stdout: "" });
  }
  expect(await heddle("simulate", "workload", "missing.json")).toMatchObject({ code: 1, stdout: "" });
});

const WORK = `import { setTimeout as sleep } from "node:timers/promises";
import { connect, runGroup } from "heddle";
const hold = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const ctx = await connect();
await ctx.range(0, 6, { partitions: 6 }).map((n) => [n % 2, hold(150)]).groupByKey({ partitions: 3 }).count();
await sleep(300);
await runGroup({ size: 2 }, async () => hold(200));`;

test("a snapshot records jobs as work, which stretches on fewer nodes, and outlasts a restart", async () => {
  const cluster = await startCluster({ resources: "memory=2Gi,vcores=2" });
  onTestFinished(() => cluster.stop());
  const { root, heddle } = cli({ "job.ts": WORK }, { HEDDLE_STATE: cluster.env.HEDDLE_STATE });
  const command = heddle("submit", "--name", "nap", "--", "sleep", "0.3");
  expect(await heddle("run", "job.ts", "--cluster", cluster.url, "--executors", "3")).toMatchObject({ code: 0 });
  expect(await command).toMatchObject({ code: 0 });
  const { stdout } = await heddle("snapshot");
  const { nodes, jobs } = JSON.parse(stdout);
  const [job, nap] = ["job.ts", "nap"].map((name) => jobs.find((each) => each.name === name));
  const atLeast = (least) => expect.toSatisfy((value) => value >= least);
  expect(nodes).toEqual([{ count: 2, resources: "memory=2Gi,vcores=2" }]);
  expect(nap).toMatchObject({ command: true, rerun: false, stages: [], linger: atLeast(0.3) });
  expect(job).toMatchObject({
    queue: "root.default",
    executors: { resources: "memory=1Gi,vcores=1", most: 3 },
    actual: { preempted: 0 },
  });
  expect(job.stages.map((stage) => stage.reduce((sum, { count }) => sum + count, 0))).toEqual([6, 3, 2]);
  expect(job.stages.map(([first]) => first)).toMatchObject([
    { shuffle: true, duration: atLeast(0.14) },
    {},
    { gang: true, once: true, delay: atLeast(0.29), duration: atLeast(0.19) },
  ]);

  writeFileSync(join(root, "w.json"), JSON.stringify({ version: 2, nodes, jobs: [job] }));
  const replay = async (...args) =>
    JSON.parse((await heddle("simulate", "workload", "w.json", "--json", ...args)).stdout).runs[0].jobs[0];
  const [whole, halved] = await Promise.all([replay(), replay("--nodes", "1")]);
  expect(whole.actual).toEqual(job.actual);
  expect(halved.turnaround).toBeGreaterThan(whole.turnaround);
  const table = (await heddle("simulate", "workload", "w.json")).stdout;
  expect(table).toMatch(/^root\.default +\(actual\) +1 .*ACTUAL TIME.*of 1 recorded job/ms);

  cluster.child.kill("SIGTERM");
  await cluster.closed;
  const again = await startCommand(["manager", "--port", "0"], cluster.env);
  onTestFinished(() => again.stop());
  expect(JSON.parse((await heddle("snapshot")).stdout).jobs).toEqual(jobs);
});

const CAPPED = "# The shares.\nversion: 1\nqueues:\n  etl: 90%\n  adhoc: { capacity: 10%, max: 10% } # too low\n";
const BURST = JSON.stringify({
  version: 1,
  nodes: [{ count: 5, resources: "memory=2Gi,vcores=2" }],
  jobs: [{ name: HOSTILE, user: HOSTILE, queue: "adhoc", stages: [{ count: 4, duration: 100 }] }],
});

test("tune prints or writes the changed file with its diff, and exits 1 with the nearest miss", async () => {
  const { root, heddle } = cli({ "w.json": BURST, "q.yaml": CAPPED });
  const tune = (goal, ...more) => heddle("simulate", "tune", "w.json", "--config", "q.yaml", "--goal", goal, ...more);
  const mended = CAPPED.replace("max: 10%", "max: 40%");
  const printed = await tune("root.adhoc.wait.p95<60s", "--html", "r.html");
  expect(printed).toMatchObject({
    code: 0,
    stdout: mended,
    stderr: expect.stringMatching(/^\+ .*max: 40%.*10 of 10/ms),
  });
  expect(printed.stderr).not.toContain("\x1b");
  const page = readFileSync(join(root, "r.html"), "utf8");
  expect([page.match(/<svg/g).length, /<img|<script|NaN|https?:/.test(page)]).toEqual([5, false]);

  const written = await tune("adhoc.wait=0", "--out", "t.yaml", "--json");
  expect(JSON.parse(written.stdout)).toMatchObject({
    met: true,
    text: mended,
    changes: [{ before: "10", after: "40" }],
  });
  expect(readFileSync(join(root, "t.yaml"), "utf8")).toBe(mended);
  expect(await tune("adhoc.job.max<1m", "--out", "none.yaml")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/nearest miss.*best was 1m40s/s),
  });
  expect(existsSync(join(root, "none.yaml"))).toBe(false);
  expect(await tune("adhoc.wait<60")).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a unit") });
  expect(await tune("adhoc.wait=0", "--out", "w.json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("another use for it"),
  });
});

test("size gives the fewest nodes, with a chart for each goal", async () => {
  const { root, heddle } = cli({ "w.json": BURST, "q.yaml": CAPPED });
  const args = ["simulate", "size", "w.json", "--config", "q.yaml", "--goal", "adhoc.wait=0", "--html", "r.html"];
  expect(await heddle(...args)).toMatchObject({ code: 0, stdout: expect.stringContaining("meet the goals: 20 ") });
  expect(readFileSync(join(root, "r.html"), "utf8")).toContain("adhoc.wait=0, by the number of nodes");
});
