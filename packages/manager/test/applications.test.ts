import { atOnce, filterApplications } from "@heddle/manager";
import { describe, expect, it } from "vitest";
import { ADMIN, as, HOUR, SECOND, stage } from "./stage.js";

const PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption";
const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringMatching(words) });
const all = (cluster) => atOnce(filterApplications(cluster.state, ADMIN, {})).map((id) => cluster.app(id));

describe("an application", () => {
  it("is refused an unknown queue by name, and a size that no node has", async () => {
    const cluster = await stage();
    expect(() => cluster.addDriver({ queue: "etl" })).toThrow(refusal("UNKNOWN_QUEUE", /"etl"/));
    expect(() => cluster.addDriver({ resource: { "memory-mb": 8192, vcores: 1 } })).toThrow(
      refusal("REQUEST_TOO_LARGE", /memory=8Gi,vcores=1.*memory=2Gi,vcores=2/),
    );
    expect(all(cluster)).toMatchObject([{ state: "FAILED", queue: "etl" }, { state: "FAILED" }]);
  });

  it("fails when a later request can never fit", async () => {
    const driver = (await stage()).addDriver();
    driver.request(["0"], { resource: { "memory-mb": 1024, vcores: 9 } });
    expect(driver.heard("terminated")).toMatchObject([{ code: "REQUEST_TOO_LARGE" }]);
  });

  it("leaves memory once it has ended, as do old containers and nodes, but is still listed and counted", async () => {
    const cluster = await stage({ retention: { applications: 2, containersPerApplication: 1, nodes: 1 } });
    const ids = [0, 1, 2].map(() => {
      const driver = cluster.addDriver();
      driver.request(["0", "1"]);
      driver.finish();
      return driver.id;
    });
    for (const host of ["b", "c"]) cluster.tell("worker-left", { session: cluster.addWorker(host).session });
    expect([...cluster.state.history.nodes.keys()]).toEqual(["a:1", "c:3"]);
    for (const _ of ["before a restart", "after it"]) {
      expect(all(cluster).map(({ id }) => id)).toEqual(ids);
      expect(cluster.state.history.applications.has(ids[0])).toBe(false);
      expect(cluster.containers(ids[2])).toHaveLength(1);
      expect(cluster.metrics()).toMatchObject({ appsSubmitted: 3, appsCompleted: 3 });
      await cluster.start();
    }
  });
});

describe("a driver", () => {
  it("gets its executors on the hosts that it prefers", async () => {
    const cluster = await stage({ hosts: ["a", "b", "c"] });
    const driver = cluster.addDriver();
    driver.request(["0", "1"], { preferredHosts: ["b"] });
    expect(cluster.containers(driver.id).map(({ host }) => host)).toEqual(["b", "b"]);
  });

  it("gets a gang whole or not at all, and is refused one that can never fit", async () => {
    const cluster = await stage({ hosts: ["a", "b"], slots: 1 });
    const [blocker, group] = [cluster.addDriver(), cluster.addDriver()];
    blocker.request(["1"]);
    group.request(["1", "2"], { gang: true });
    cluster.pass(SECOND);
    expect(group.heard("waiting")).toMatchObject([{ reason: expect.stringContaining("a gang of 2 containers") }]);
    expect(cluster.containers(group.id)).toEqual([]);
    blocker.release("1");
    expect(cluster.containers(group.id)).toMatchObject([{ state: "RUNNING" }, { state: "RUNNING" }]);
    blocker.request(["2", "3", "4"], { gang: true });
    expect(blocker.heard("terminated")).toMatchObject([{ code: "GANG_TOO_LARGE" }]);
  });

  it("is warned of preemption, and told when the need has passed", async () => {
    const cluster = await stage({
      queues: `queues: { etl: 50%, adhoc: 50% }\nproperties: { ${PREEMPTION}.max_wait_before_kill: 600000 }`,
    });
    const [borrower, owner] = [cluster.addDriver({ queue: "adhoc" }), cluster.addDriver({ queue: "etl" })];
    borrower.request(["1", "2"]);
    owner.request(["1"]);
    cluster.pass(10 * SECOND);
    expect(borrower.heard("draining")).toMatchObject([{ requestId: "2" }]);
    owner.release("1");
    cluster.pass(10 * SECOND);
    expect([borrower.heard("reprieved"), borrower.heard("lost")]).toMatchObject([[{ requestId: "2" }], []]);
  });

  it("is answered that it has finished only once its containers are gone", async () => {
    const cluster = await stage();
    const [driver, [worker]] = [cluster.addDriver(), cluster.workers];
    driver.request(["0"]);
    worker.isFrozen = true;
    const finished = driver.finish();
    expect(finished).toEqual({});
    worker.exitWith(1);
    expect([finished.type, cluster.app(driver.id).state]).toEqual(["reply", "FINISHED"]);
    expect(cluster.containers(driver.id)).toMatchObject([{ exitReason: "released" }]);
  });

  it("does not end its application by a reconnection that it had given up on, but does by one that it used", async () => {
    const cluster = await stage({ hosts: [] });
    const driver = cluster.addDriver();
    driver.reconnect();
    driver.say("disconnected");
    expect(cluster.app(driver.id).state).toBe("ACCEPTED");
    driver.reconnect();
    driver.say("probed");
    driver.say("disconnected");
    expect(cluster.app(driver.id).diagnostics).toMatch("went away");
  });

  it("keeps its lease while it renews it, and loses it after 20 s of silence", async () => {
    const cluster = await stage();
    const driver = cluster.addDriver();
    driver.request(["0"]);
    cluster.pass(60 * SECOND);
    driver.isFrozen = true;
    cluster.pass(19 * SECOND);
    expect(cluster.app(driver.id).state).toBe("RUNNING");
    cluster.pass(5 * SECOND);
    expect(cluster.app(driver.id)).toMatchObject({ state: "FAILED", diagnostics: expect.stringContaining("silent") });
    expect(driver.messages.slice(1, 2)).toMatchObject([{ type: "terminated", code: "LEASE_EXPIRED" }]);
    expect([driver.heard("close").length, cluster.workers[0].running.size]).toEqual([1, 0]);
  });

  it.each([HOUR, -HOUR])("is not blamed when the manager's own clock jumps by %d ms, nor excused", async (jump) => {
    const cluster = await stage();
    const driver = cluster.addDriver();
    driver.isFrozen = true;
    cluster.now += jump;
    cluster.tell("time-passed");
    expect([cluster.app(driver.id).state, cluster.node("a:1").state]).toEqual(["ACCEPTED", "RUNNING"]);
    cluster.pass(24 * SECOND);
    expect(cluster.app(driver.id).state).toBe("FAILED");
  });

  it("is cut off, with its containers, when its token is revoked", async () => {
    const cluster = await stage();
    cluster.call("create-token", { id: "1", hash: "x", user: "etl" });
    const driver = cluster.addDriver({ caller: { ...as("etl"), tokenId: "1" } });
    driver.request(["0"]);
    cluster.call("revoke-token", { id: "1" });
    expect(driver.messages.slice(1)).toMatchObject([{ code: "TOKEN_REVOKED" }, { type: "close" }]);
    expect(cluster.workers[0].running.size).toBe(0);
  });
});

describe("a master", () => {
  it("is started again until it has failed too often, and with --rerun the loss of its node does not count", async () => {
    const cluster = await stage();
    const id = cluster.command({ maxAttempts: 2, rerun: true });
    cluster.workers[0].exitWith(3);
    cluster.tell("disconnected", { session: cluster.workers[0].session });
    const worker = cluster.addWorker("b");
    const exit = { reason: "exited", code: 3, summary: "it broke", message: "it broke, after writing:\nno input" };
    worker.exit(worker.launches[0].container.id, exit);
    expect(cluster.containers(id).map(({ exitReason }) => exitReason)).toEqual(["exited", "node-lost", "exited"]);
    expect(cluster.app(id)).toMatchObject({
      diagnostics: `Its master failed 2 times: ${exit.message}`,
      diagnosticsSummary: "Its master failed 2 times: it broke.",
    });
  });

  it("takes its drivers and their executors with it, and none may come back", async () => {
    const cluster = await stage();
    const [worker] = cluster.workers;
    const id = cluster.command({ maxAttempts: 2 });
    const driver = cluster.addDriver({ caller: { ...ADMIN, role: "application", applicationId: id } });
    expect(driver).toMatchObject({ id, obtainable: 1 });
    driver.request(["0"]);
    worker.exitWith(1);
    expect(driver.heard("terminated")).toMatchObject([{ code: "ATTEMPT_ENDED" }]);
    expect([...worker.running.values()]).toMatchObject([{ container: { role: "master" } }]);
    expect(driver.reconnect().code).toBe("ATTEMPT_ENDED");
  });
});
