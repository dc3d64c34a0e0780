import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startCluster } from "./cluster-process.js";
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

test("a snapshot of a running cluster replays, also on fewer nodes", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const job = 'import { connect } from "heddle"; await (await connect()).range(0, 2).count();';
  const { root, heddle } = cli({ "job.ts": job }, { HEDDLE_STATE: cluster.env.HEDDLE_STATE });
  expect(await heddle("run", "job.ts", "--cluster", cluster.url)).toMatchObject({ code: 0 });
  const { stdout } = await heddle("snapshot");
  const executor = { resources: { "memory-mb": 1024, vcores: 1 } };
  expect(JSON.parse(stdout)).toMatchObject({
    nodes: [{ count: 2, resources: "memory=2Gi,vcores=1" }],
    jobs: [{ name: "job.ts", queue: "root.default", submit: 0, stages: [[executor, executor]] }],
  });
  writeFileSync(join(root, "w.json"), stdout);
  const replay = async (...args) =>
    JSON.parse((await heddle("simulate", "workload", "w.json", "--json", ...args)).stdout).runs[0].cluster;
  expect(await replay()).toMatchObject({ finished: 1, wait: { p95: 0 } });
  expect((await replay("--nodes", "1")).wait.p95).toBeGreaterThan(0);
});

test("a snapshot of a YARN keeps each application's totals, and sends it no token", async () => {
  const app = {
    name: "report",
    queue: "etl",
    user: "analyst",
    startedTime: 5000,
    launchTime: 15_000,
    finishedTime: 115_000,
    elapsedTime: 110_000,
  };
  const replies = {
    "/ws/v1/cluster/nodes": {
      nodes: { node: [{ usedMemoryMB: 6144, availMemoryMB: 2048, usedVirtualCores: 6, availableVirtualCores: -2 }] },
    },
    "/ws/v1/cluster/apps": {
      apps: {
        app: [
          { ...app, memorySeconds: 2048 * 350, vcoreSeconds: 350 },
          { ...app, name: "master alone", memorySeconds: 1024 * 103, vcoreSeconds: 103 },
          { ...app, name: "three", memorySeconds: 1024 * 303, vcoreSeconds: 303 },
          { ...app, memorySeconds: 0, vcoreSeconds: 0 },
        ],
      },
    },
  };
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    if (headers.authorization || searchParams.get("user.name") !== "analyst") response.writeHead(401).end();
    else response.end(JSON.stringify(replies[pathname]));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/cluster`;
  const { heddle } = cli({}, { HEDDLE_TOKEN: "secret" });

  expect(await heddle("snapshot", "--from-yarn", url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("user.name"),
  });
  const { stdout, stderr } = await heddle("snapshot", "--from-yarn", `${url}?user.name=analyst`);
  expect(stderr).toMatch(/estimated.*run nothing: 1/s);
  expect(JSON.parse(stdout)).toMatchObject({
    nodes: [{ count: 1, resources: "memory=8Gi,vcores=4" }],
    jobs: [
      {
        name: "report",
        queue: "etl",
        stages: [{ count: 4, duration: 87.5, resources: { "memory-mb": 2048, vcores: 1 } }],
      },
      { name: "master alone", stages: [{ count: 1, duration: 103 }] },
      { name: "three", stages: [{ count: 3, duration: 101 }] },
    ],
  });
});
