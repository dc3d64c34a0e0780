import { describe, expect, it } from "vitest";
import { HOUR, SECOND, stage } from "./stage.js";

describe("a worker", () => {
  it("that goes silent is given up", async () => {
    const cluster = await stage();
    const driver = cluster.addDriver();
    driver.request(["0"]);
    cluster.workers[0].isFrozen = true;
    cluster.pass(24 * SECOND);
    expect(cluster.node("a:1")).toMatchObject({ state: "LOST", cause: expect.stringContaining("silent") });
    expect(cluster.metrics()).toMatchObject({ lostNodes: 1, activeNodes: 0, totalMB: 0 });
    expect(driver.heard("lost")).toMatchObject([{ reason: "node-lost" }]);
    expect(cluster.trace.flatMap(({ step }) => step.messages)).toContainEqual({
      type: "close",
      abrupt: true,
      session: cluster.workers[0].session,
    });
  });

  it("that comes back while its old connection seems open keeps what it runs, and hears again of a kill", async () => {
    const cluster = await stage();
    const [worker] = cluster.workers;
    cluster.addDriver().request(["0"]);
    const applicationId = cluster.command();
    worker.isFrozen = true;
    cluster.call("kill", { applicationId });
    worker.isFrozen = false;
    worker.join();
    expect([cluster.node("a:1").state, worker.running.size, worker.launches.length]).toEqual(["RUNNING", 1, 2]);
    expect(cluster.app(applicationId).state).toBe("KILLED");
  });

  it.each([
    ["a/b", {}],
    ["a", { label: "gpu,ssd" }],
    ["a", { slots: 0 }],
  ])("is refused as %s with %j", async (host, options) => {
    expect((await stage({ hosts: [] })).addWorker(host, options).answer.code).toBe("INVALID_NODE");
  });

  it("is believed only about its own containers", async () => {
    const cluster = await stage();
    const id = cluster.command();
    const [{ id: containerId }] = cluster.containers(id);
    const { session } = cluster.addWorker("b");
    cluster.call("report-exit", { session, containerId, exit: { reason: "exited", message: "", code: 0 } });
    cluster.tell("container-started", { session, containerId, pid: 1 });
    expect(cluster.containers(id)).toMatchObject([{ state: "RUNNING", pid: 7 }]);
  });

  it("that is drained takes nothing new, even after a restart, and is dismissed once it is empty", async () => {
    const cluster = await stage();
    const [worker] = cluster.workers;
    const held = cluster.command();
    cluster.call("drain", { nodeId: "a:1", timeoutMs: HOUR });
    const next = cluster.command();
    await cluster.restart();
    expect(cluster.metrics()).toMatchObject({ decommissioningNodes: 1, activeNodes: 0, containersPending: 1 });
    expect([worker.running.size, worker.launches.length]).toEqual([1, 1]);
    worker.exitWith(0);
    expect([worker.heard.at(-1), cluster.app(held).state]).toEqual(["dismiss", "FINISHED"]);
    expect([cluster.node("a:1").state, cluster.containers(next)]).toEqual(["DECOMMISSIONED", []]);
  });

  it("whose drain is undone keeps what it holds and takes more, even after a restart", async () => {
    const cluster = await stage({ slots: 3 });
    const [worker] = cluster.workers;
    const driver = cluster.addDriver();
    driver.request(["0"]);
    for (const timeoutMs of [20 * SECOND, 10 * SECOND]) cluster.call("drain", { nodeId: "a:1", timeoutMs });
    driver.request(["1"]);
    expect(worker.running.size).toBe(1);
    cluster.call("undrain", { nodeId: "a:1" });
    cluster.pass(30 * SECOND);
    expect([worker.running.size, driver.heard("draining"), driver.heard("lost")]).toEqual([2, [], []]);
    await cluster.restart();
    cluster.command();
    expect([worker.running.size, cluster.node("a:1").state, cluster.metrics().totalMB]).toEqual([3, "RUNNING", 3072]);
  });

  it("that has left cannot be brought back by undoing its drain", async () => {
    const cluster = await stage();
    cluster.call("drain", { nodeId: "a:1", timeoutMs: HOUR });
    expect(() => cluster.call("undrain", { nodeId: "a:1" })).toThrow("Start it again");
  });

  it("that is drained at once has what is safe to repeat moved, which uses up no attempt", async () => {
    const cluster = await stage();
    const id = cluster.command({ rerun: true });
    const other = cluster.addWorker("b");
    cluster.call("drain", { nodeId: "a:1", timeoutMs: 0 });
    other.exitWith(0);
    expect(cluster.containers(id)).toMatchObject([
      { exitReason: "preempted", diagnostics: expect.stringContaining("was drained") },
      { exitCode: 0 },
    ]);
  });
});
