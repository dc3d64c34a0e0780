import { spawn } from "node:child_process";
import { once } from "node:events";
import { fromDriver, fromWorker, joinManager } from "@heddle/client/protocol";
import { describe, expect, it, onTestFinished } from "vitest";
import { managerLauncher } from "../../../packages/runtime/dist/launchers/manager/launcher.js";
import { breakingProxy } from "../../../packages/runtime/test/breaking-proxy.js";
import { startManager } from "../dist/server/server.js";
import { eventually, fixture, isRunning, rig, SLOT } from "./rig.js";

const LEASE_MS = 2500;

async function startDriver({ manager, env, client }, ...args) {
  const child = spawn(process.execPath, [fixture("driver.mjs"), manager.url, ...args], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  await eventually(() => expect(output).toContain("ready"));
  const [{ id }] = await client.applications();
  const reaches = (fields) => eventually(async () => expect(await client.application(id)).toMatchObject(fields));
  return { id, child, ended, reaches };
}

describe("an application", () => {
  it("is refused an unknown queue by name, and a size that no node has", async () => {
    const { client, submit } = await rig();
    await expect(submit({ queue: "etl" })).rejects.toMatchObject({
      code: "UNKNOWN_QUEUE",
      message: expect.stringMatching(/"etl"/),
    });
    await expect(submit({ resource: { "memory-mb": 8192, vcores: 1 } })).rejects.toMatchObject({
      code: "REQUEST_TOO_LARGE",
      message: expect.stringMatching(/memory=8Gi,vcores=1.*memory=2Gi,vcores=2/),
    });
    expect(await client.applications()).toMatchObject([{ state: "FAILED", queue: "etl" }, { state: "FAILED" }]);
  });

  it("fails when a later request can never fit", async () => {
    const job = await (await rig()).submit();
    job.launch("0", "", { resource: { "memory-mb": 1024, vcores: 9 } });
    await eventually(() => expect(job.heard.failed).toMatchObject([{ code: "REQUEST_TOO_LARGE" }]));
  });

  it("hears that it was killed, and its containers are gone when the kill returns", async () => {
    const { client, submit, started, scratchFolders } = await rig();
    const job = await submit();
    job.launch("0");
    const { pid } = await started(job.id);
    expect(await client.killApplication(job.id, { diagnostics: "wrong input" })).toBe("KILLED");
    expect([isRunning(pid), scratchFolders()]).toEqual([false, []]);
    await job.launcher.stop("failed");
    expect(job.heard.failed).toMatchObject([
      { code: "APPLICATION_KILLED", message: expect.stringContaining("wrong input") },
    ]);
    expect(await client.application(job.id)).toMatchObject({ state: "KILLED", finalStatus: "KILLED" });
  });

  it("hears that its manager has stopped", async () => {
    const { manager, submit } = await rig();
    const job = await submit();
    await manager.close();
    expect(job.heard.failed).toMatchObject([{ code: "MANAGER_STOPPED" }]);
  });

  it("gives up on a manager that stays away", async () => {
    const { manager, submit } = await rig();
    const job = await submit({ outageMs: 500 });
    await manager.close("leave-running");
    await eventually(() => expect(job.heard.failed).toMatchObject([{ code: "MANAGER_LOST" }]));
  });

  it("replaces a half-open connection to its manager, and gets what it asked for meanwhile once", async (t) => {
    const { manager, client, submit, started } = await rig({ leaseMs: LEASE_MS });
    const job = await submit({ url: await breakingProxy(t, manager.url, "swallowed") });
    job.launch("0");
    await started(job.id);
    job.launch("1", "swallowed");
    expect((await started(job.id, 1)).env.ACT).toBe("swallowed");
    expect(await client.containers(job.id)).toMatchObject([{ state: "RUNNING" }, { state: "RUNNING" }]);
    expect(job.heard).toMatchObject({ failed: [], waiting: [expect.stringContaining("is away")] });
  });

  it("is not ended by a reconnection that its driver had given up on, but is by one that it used", async () => {
    const { manager, token, client } = await rig({ hosts: [] });
    const dial = (token, method, request) =>
      joinManager({ url: manager.url, token }, "driver", (opened) => opened.call(method, request));
    const { reply } = await dial(token, fromDriver.submit, { queue: "default", containerResource: SLOT });
    const reconnect = async () => (await dial(reply.token, fromDriver.reconnect, reply)).channel;
    await (await reconnect()).close();
    expect(await client.applicationState(reply.applicationId)).toBe("ACCEPTED");
    const used = await reconnect();
    await used.call(fromDriver.probe, {});
    await used.close();
    await eventually(async () =>
      expect((await client.application(reply.applicationId)).diagnostics).toMatch("went away"),
    );
  });

  it("is told promptly of a wrong token and of an absent manager", async () => {
    const { manager, token } = await rig({ hosts: [] });
    const start = (token) => managerLauncher(manager.url, { token }).start({ name: "job", resource: SLOT }, {});
    await expect(start("wrong")).rejects.toMatchObject({ code: "UNAUTHORIZED" });
    await expect(start(manager.workerToken)).rejects.toMatchObject({ code: "UNAUTHORIZED" });
    await manager.close();
    await expect(start(token)).rejects.toMatchObject({ code: "MANAGER_UNREACHABLE" });
  });
});

describe("a driver", () => {
  it.each(["idle", "exit"])("that ends without closing (%s) succeeds and leaves nothing", async (act) => {
    const cluster = await rig();
    const driver = await startDriver(cluster, act);
    expect((await driver.ended).code).toBe(0);
    await driver.reaches({ state: "FINISHED" });
    expect(cluster.scratchFolders()).toEqual([]);
  });

  it("that is killed takes its containers with it", async () => {
    const cluster = await rig();
    const driver = await startDriver(cluster, "wait");
    const { pid } = await cluster.started(driver.id);
    driver.child.kill("SIGKILL");
    await driver.reaches({ state: "FAILED", diagnostics: expect.stringContaining("went away") });
    expect([isRunning(pid), cluster.scratchFolders()]).toEqual([false, []]);
  });

  it("keeps its lease through synchronous code that lasts longer than the lease", async () => {
    const driver = await startDriver(await rig({ leaseMs: LEASE_MS }), "block", String(2 * LEASE_MS));
    expect(await driver.ended).toEqual({ code: 0, output: "ready\n" });
    await driver.reaches({ state: "FINISHED" });
  });

  it("loses its lease while suspended, and learns why when it wakes", async () => {
    const cluster = await rig({ leaseMs: LEASE_MS });
    const driver = await startDriver(cluster, "wait");
    driver.child.kill("SIGSTOP");
    await driver.reaches({ state: "FAILED", diagnostics: expect.stringContaining("silent") });
    expect(cluster.scratchFolders()).toEqual([]);
    driver.child.kill("SIGCONT");
    expect((await driver.ended).output).toContain("LEASE_EXPIRED");
  });
});

describe("a worker", () => {
  it("that is stopped ends its containers, which are reported as lost with their node", async () => {
    const { client, workers, submit, started, scratchFolders } = await rig({ hosts: ["a", "a"] });
    const job = await submit();
    job.launch("0", "fork");
    const { id, pid, child } = await started(job.id);
    await workers[0].stop();
    expect([isRunning(pid), isRunning(child), scratchFolders()]).toEqual([false, false, []]);
    await eventually(() => expect(job.heard.lost[0].reason).toBe("node-lost"));
    expect(await client.nodes()).toMatchObject([{ state: "SHUTDOWN" }, { state: "RUNNING" }]);
    expect((await client.containerLogs(id)).stdout).toContain("HEDDLE_EXECUTOR_SCRATCH");
  });

  it("that goes silent is given up", async () => {
    const { manager, client } = await rig({ hosts: [], leaseMs: LEASE_MS });
    const { channel } = await joinManager({ url: manager.url, token: manager.workerToken }, "worker", (opened) =>
      opened.call(fromWorker.register, { host: "mute", capacity: SLOT }),
    );
    await channel.closed;
    expect(await client.node("mute:1")).toMatchObject({
      state: "LOST",
      healthReport: expect.stringContaining("silent"),
    });
    expect(await client.metrics()).toMatchObject({ lostNodes: 1, activeNodes: 0, totalMB: 0 });
  });

  it("ends its containers and fails when the manager stays away", async () => {
    const { manager, workers, submit, started, scratchFolders } = await rig();
    const job = await submit();
    job.launch("0");
    const { pid } = await started(job.id);
    await manager.close();
    expect(await workers[0].ended).toMatchObject({ code: "MANAGER_LOST" });
    expect([isRunning(pid), scratchFolders()]).toEqual([false, []]);
  });

  it("joins a manager that has restarted", async () => {
    const { manager, folder, addWorker } = await rig({ hosts: [] });
    let { url } = manager;
    const findManager = () => ({ url, token: manager.workerToken });
    const worker = await addWorker("a", { findManager, rejoinMs: 40_000 });
    await manager.close();
    const next = await startManager({ port: 0, folder });
    url = next.url;
    await eventually(() => expect(worker.joins).toHaveLength(2)).finally(next.close);
  });
});
