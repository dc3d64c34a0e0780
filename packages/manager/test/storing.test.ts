import { holderOf, listReservations, Manager, readRecords } from "@heddle/manager";
import { describe, expect, test } from "vitest";
import { ADMIN, HOUR, SECOND, SLOT, stage } from "./stage.js";

const stages = [{ capability: SLOT, containers: 1, concurrency: 1, duration: HOUR }];
const leaves = ({ state }) => [...state.scheduler.config.queues.keys()].slice(1);

describe("a message leaves", () => {
  test("only once its own step's writes, and all earlier ones, are durable", async () => {
    const cluster = await stage({ slots: 3 });
    const [worker] = cluster.workers;
    const driver = cluster.addDriver();
    cluster.diskMode = "slow";
    const first = cluster.askCommand();
    driver.request(["0"]);
    const second = cluster.askCommand();
    expect([first, second, worker.launches, driver.messages]).toEqual([{}, {}, [], []]);

    cluster.commit();
    expect([first.type, second.type]).toEqual(["reply", undefined]);
    expect(worker.launches.map(({ container }) => container.role)).toEqual(["executor"]);
    cluster.commit();
    expect([second.type, worker.launches.length]).toEqual(["reply", 2]);
  });

  test("at once if nothing that it depends on is being written: an executor costs no wait", async () => {
    const cluster = await stage();
    const driver = cluster.addDriver();
    cluster.diskMode = "slow";
    driver.request(["0"]);
    cluster.pass(SECOND);
    driver.request(["1"]);
    expect(driver.heard("granted")).toHaveLength(2);
    cluster.commit();
    expect(JSON.parse(cluster.disk.get(`application/${driver.id}`)).containers).toHaveLength(1);
  });
});

describe("while the disk is full", () => {
  test("changes are refused and taken back", async () => {
    const cluster = await stage();
    const definition = { arrival: cluster.now, deadline: cluster.now + 2 * HOUR, stages, interpreter: "R_ALL" };
    const [kept, refused] = [cluster.call("new-reservation"), cluster.call("new-reservation")];
    cluster.call("submit-reservation", { id: kept, queue: "default", definition });
    cluster.call("create-token", { id: "old", hash: "old", user: "etl" });
    cluster.diskMode = "full";
    for (const answer of [
      cluster.askCommand(),
      cluster.ask("submit-reservation", { id: refused, queue: "default", definition }),
      cluster.ask("delete-reservation", { id: kept }),
      cluster.ask("create-token", { id: "new", hash: "new" }),
      cluster.ask("revoke-token", { id: "old" }),
      cluster.addWorker("b").answer,
      await cluster.changeQueues("queues: [default, etl]"),
    ]) {
      expect(answer).toMatchObject({ type: "refusal", code: "STORE_FAILED" });
    }
    const expectUnchanged = () => {
      expect(listReservations(cluster.state, "default", ADMIN, {})).toMatchObject([{ id: kept }]);
      expect(["old", "new"].map((hash) => holderOf(cluster.state, hash)?.user)).toEqual(["etl", undefined]);
      expect([leaves(cluster), cluster.workers[0].launches]).toEqual([["root.default"], []]);
      expect(cluster.metrics()).toMatchObject({ appsFailed: 1, allocatedMB: 0 });
      expect(cluster.view("applications").list.items.map(({ id }) => cluster.app(id).launchTime)).toEqual([0]);
    };
    expectUnchanged();
    expect(cluster.log.filter(({ event }) => event === "store-failing")).toHaveLength(1);

    cluster.diskMode = "working";
    cluster.pass(SECOND);
    expect(cluster.state.journal.isFailing).toBe(false);
    await cluster.restart();
    expectUnchanged();
  });

  test("running jobs go on, and masters wait to start", async () => {
    const cluster = await stage({ slots: 1 });
    const [worker] = cluster.workers;
    const driver = cluster.addDriver();
    driver.request(["0", "1"]);
    const id = cluster.command();
    cluster.diskMode = "full";
    cluster.pass(30 * SECOND);
    driver.release("0");
    expect(driver.heard("granted")).toHaveLength(2);
    driver.release("1");
    expect(driver.reconnect()).toMatchObject({ value: { requestIds: [] } });
    expect([cluster.containers(id).length, worker.running.size]).toEqual([1, 0]);

    cluster.diskMode = "working";
    cluster.pass(SECOND);
    expect([...worker.running.values()]).toMatchObject([{ container: { applicationId: id } }]);
  });
});

test("queues that an application has made impossible while they were being stored are refused", async () => {
  const cluster = await stage({ hosts: [] });
  cluster.diskMode = "slow";
  const change = await cluster.changeQueues("queues: [etl]");
  const submission = cluster.askCommand();
  for (const _ of ["the queues", "the application, and the old queues"]) cluster.commit();
  expect([change.code, submission.type]).toEqual(["BAD_REQUEST", "reply"]);
  await cluster.start();
  expect(leaves(cluster)).toEqual(["root.default"]);
});

test("no secret of an executor is stored, and a master's only until it ends", async () => {
  const cluster = await stage();
  const stored = () => [...cluster.disk.values()].join();
  const id = cluster.command({ env: { PASSWORD: "swordfish" }, archive: new Uint8Array(3) });
  cluster.addDriver().request(["0"], { env: { SECRET: "marlin" } });
  cluster.pass(SECOND);
  expect([stored().includes("swordfish"), stored().includes("marlin"), cluster.disk.has(`jobs/${id}`)]).toEqual([
    true,
    false,
    true,
  ]);
  cluster.workers[0].exitWith(0);
  expect([stored().includes("swordfish"), cluster.disk.has(`jobs/${id}`)]).toEqual([false, false]);
});

test("the same events at the same times give the same steps", async () => {
  const cluster = await stage({ hosts: ["a", "b"] });
  const driver = cluster.addDriver();
  driver.request(["0", "1", "2", "3", "4"]);
  cluster.command();
  cluster.call("drain", { nodeId: "a:1", timeoutMs: SECOND });
  cluster.pass(5 * SECOND);
  driver.finish();
  const disk = new Map();
  const twin = new Manager(readRecords(disk), {}, cluster.state.startedAt);
  function replay({ event, now }) {
    const step = twin.handle(event, now);
    for (const [key, value] of step.writes) value === undefined ? disk.delete(key) : disk.set(key, value);
    return step;
  }
  expect(cluster.trace.map(replay)).toEqual(cluster.trace.map(({ step }) => step));
});

test.each([
  ["cluster", '{"version":1}'],
  ["queues", "{"],
  ["reservation-counter", "null"],
  ["application/x", "7"],
  ["token/x", '{"version":1,"hash":"x","report":{"role":"administrator"}}'],
  ["reservation/x", '{"version":1,"queue":"root.etl","reservation":{}}'],
])("a damaged record %s is refused by name", (key, value) => {
  expect(() => readRecords([[key, value]])).toThrow(`The record "${key}" in the store is damaged`);
});
