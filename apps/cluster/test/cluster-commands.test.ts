import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLI, sandbox, startCluster, startCommand } from "./cluster-process.js";
import { eventually, isRunning, rig } from "./rig.js";

const heddle = (env, ...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, [CLI, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

async function up(options) {
  const cluster = await startCluster(options);
  onTestFinished(cluster.stop);
  const client = createClient({ cluster: cluster.url, state: cluster.env.HEDDLE_STATE });
  return { ...cluster, client, pids: (await client.nodes()).map(({ pid }) => pid) };
}

describe("heddle up", () => {
  it("prints its address once its workers have joined, and stops cleanly on a repeated Ctrl-C", async () => {
    const { env, url, child, closed, output, pids } = await up({ resources: "memory=3Gi,vcores=2" });
    const nodes = JSON.parse((await heddle(env, "nodes", "--json")).stdout);
    const node = { state: "RUNNING", totalResource: { memory: 3072, vCores: 2 } };
    expect(nodes).toMatchObject([node, node]);
    const tokenFile = join(env.HEDDLE_STATE, "token");
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);

    process.kill(-child.pid, "SIGINT");
    child.kill("SIGINT");
    expect(await closed).toBe(0);
    expect(output.stderr).toBe("");
    expect(output.stdout).toContain(`heddle run examples/word-count.ts --cluster ${url} -- FILE`);
    expect(output.stdout).not.toContain(readFileSync(tokenFile, "utf8").trim());
    await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
    expect(existsSync(join(env.HEDDLE_STATE, "manager.json"))).toBe(false);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  it("notices a killed worker, takes the others with it when killed, and can start again", {
    tags: "slow",
  }, async () => {
    const { env, child, client, pids, output } = await up();
    process.kill(pids[0], "SIGKILL");
    await eventually(async () => expect(await client.nodes()).toMatchObject([{ state: "LOST" }, { state: "RUNNING" }]));
    await eventually(() => expect(output.stderr).toContain(`${pids[0]} was ended by SIGKILL`));
    child.kill("SIGKILL");
    await eventually(() => expect(isRunning(pids[1])).toBe(false));
    expect(await heddle(env, "apps")).toMatchObject({ code: 1, stderr: expect.stringContaining("[NO_MANAGER]") });
    expect(await (await startCommand(["up", "--port", "0", "--workers", "0"], env)).stop()).toBe(0);
  });

  it("says what to do about a port or a state folder in use", async () => {
    const { env, manager } = await rig({ hosts: [] });
    const other = join(env.HEDDLE_STATE, "other");
    expect(await heddle(env, "up", "--port", "0")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/--state.*\[STATE_IN_USE]/),
    });
    expect(await heddle(env, "up", "--port", new URL(manager.url).port, "--state", other)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/--port.*\[PORT_IN_USE]/),
    });
  });

  it.each([
    ["--workers", "two"],
    ["--port", "70000"],
    ["--worker-resources", "memory=4g"],
    ["--worker-resources", "vcores=0"],
  ])("treats %s %s as a wrong call", async (flag, value) => {
    const { env, remove } = sandbox();
    onTestFinished(remove);
    expect(await heddle(env, "up", "--port", "0", flag, value)).toMatchObject({ code: 2, stdout: "" });
  });
});

it("heddle manager and heddle worker find each other through the state folder", async () => {
  const { env, remove } = sandbox();
  onTestFinished(remove);
  const manager = await startCommand(["manager", "--port", "0"], env);
  onTestFinished(manager.stop);
  const worker = await startCommand(["worker", "--cluster", manager.url, "--resources", "memory=1Gi,vcores=3"], env);
  onTestFinished(worker.stop);
  expect((await heddle(env, "nodes")).stdout).toMatch(new RegExp(`RUNNING +${worker.child.pid} +0 +0Mi/1Gi +0/3\n`));
  expect(await heddle({ ...env, HEDDLE_TOKEN: "wrong" }, "worker")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("[UNAUTHORIZED]"),
  });
  expect(await worker.stop()).toBe(0);
  expect((await heddle(env, "nodes")).stdout).toContain("SHUTDOWN");
  expect(await manager.stop()).toBe(0);
});

it("heddle apps, logs and kill show and end an application", async () => {
  const { env, submit, started } = await rig();
  const job = await submit({ name: "wc\u001b[2J\n.ts" });
  job.launch("0");
  const { id, pid } = await started(job.id);
  const [list, listJson, one, oneJson, logs, unknown] = await Promise.all([
    heddle(env, "apps"),
    heddle(env, "apps", "--json"),
    heddle(env, "apps", job.id),
    heddle(env, "apps", job.id, "--json"),
    heddle(env, "logs", job.id),
    heddle(env, "kill", "application_1_1"),
  ]);
  expect(list.stdout).toMatch(
    /^ID +NAME .*\napplication_\d+_0001 +wc\\u001b\[2J \.ts +\S+ +root\.default +RUNNING +1 .*\n$/,
  );
  expect(JSON.parse(listJson.stdout)).toMatchObject([{ id: job.id, state: "RUNNING" }]);
  expect(one.stdout).toMatch(new RegExp(`${id} +executor +a:1 +${pid} `));
  expect(JSON.parse(oneJson.stdout).containers).toMatchObject([{ id, host: "a", pid }]);
  expect(logs.stdout).toContain(`== ${id} on a:1, pid ${pid}: RUNNING\n-- stdout\n{"env":`);
  expect(unknown).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("not found") });

  expect(await heddle(env, "kill", job.id)).toEqual({ code: 0, stdout: `Killed ${job.id}.\n`, stderr: "" });
  expect(isRunning(pid)).toBe(false);
  expect(JSON.parse((await heddle(env, "logs", job.id, "--json")).stdout)).toMatchObject([
    { id, exitReason: "released", logs: { stdout: expect.stringContaining("env") } },
  ]);
});
