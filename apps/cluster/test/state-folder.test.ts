import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { stateFolder } from "@heddle/client/protocol";
import { KEYS, PAST } from "@heddle/manager";
import { open } from "lmdb";
import { describe, expect, test } from "vitest";
import { startManager } from "../dist/server/server.js";
import { Store } from "../dist/server/store.js";
import { plainCaller, YARN } from "./http-caller.js";
import { fixture } from "./rig.js";
import { SeparateCluster } from "./separate-cluster.js";

/** A copy of the folder that a release left when it was killed. Never rewrite one: add that of each new release. */
function leftBy(release, t) {
  const cluster = new SeparateCluster();
  t.onTestFinished(() => cluster.stop());
  cpSync(fixture(`states/${release}`), cluster.env.HEDDLE_STATE, { recursive: true });
  const folder = stateFolder(cluster.env.HEDDLE_STATE);
  // Opening a store only to read it changes its lock file.
  const files = () => readdirSync(folder.path, { recursive: true }).filter((name) => !name.endsWith("lock.mdb"));
  const read = (path) => statSync(path).isFile() && readFileSync(path, "base64");
  const contents = () => Object.fromEntries(files().map((name) => [name, read(join(folder.path, name))]));
  return { cluster, folder, contents, data: join(folder.store, "data.mdb") };
}

test("the state folder of 0.1.0 opens, and its unfinished work runs", async (t) => {
  const { cluster, folder } = leftBy("0.1.0", t);
  const manager = await startManager({ port: 0, folder, leaseMs: 3000, past: { ageMs: Date.now() } });
  t.onTestFinished(() => manager.close());
  // The folder has only the hash of this.
  const token = "heddle_s3dIWk568xPlTY1b9vT2OWXEWMU_4k7cVKRGrnT_MF0";
  const client = createClient({ cluster: manager.url, token });
  const id = (number) => `application_1798559248043_000${number}`;
  expect(await client.applications()).toMatchObject([
    { id: id(1), user: "etl", queue: "root.etl", finalStatus: "SUCCEEDED", applicationTags: "nightly" },
    { id: id(2), state: "FAILED", diagnostics: "Its master failed 2 times: it exited with code 1" },
    { id: id(3), state: "KILLED", queue: "root.adhoc" },
    { id: id(4), state: "RUNNING", name: "running" },
    { id: id(5), state: "ACCEPTED", name: "waiting.ts" },
  ]);
  expect(await client.containers(id(2))).toMatchObject([{ exitCode: 1 }, { exitCode: 1 }]);
  expect((await client.plans({ queue: "etl" }))[0].reservations).toMatchObject([
    { id: "reservation_1798559248043_0001", user: "etl", intervals: [{ start: Date.UTC(2100, 0, 1) }] },
  ]);

  const administrator = createClient({ state: folder.path });
  expect(await administrator.tokens()).toEqual([
    { id: "bcc9b0148879", role: "user", user: "etl", createdTime: 1798559254941 },
  ]);
  expect(await client.attempts(id(2))).toMatchObject([
    { id: 1, nodeId: "node-1:1" },
    { id: 2, appAttemptState: "FAILED" },
  ]);
  expect(await client.application(id(3))).toMatchObject({ memorySeconds: 5559, finishedTime: 1798559269767 });
  const recorded = (await client.applications()).slice(0, 3).reduce((sum, each) => sum + each.memorySeconds, 0);
  expect((await client.usage({ from: 0 }))[0].memorySeconds).toBeCloseTo(recorded, -1);
  expect(await client.metrics()).toMatchObject({ appsSubmitted: 5, appsCompleted: 1, appsFailed: 1, appsKilled: 1 });

  await cluster.addWorker("memory=4Gi,vcores=4");
  const printed = await Promise.all([4, 5].map((number) => cluster.heddle("logs", id(number), "--follow")));
  expect(printed).toEqual(["", "4950"]);
  // It was running, on a worker that has not come back.
  expect(await client.application(id(4))).toMatchObject({
    state: "FAILED",
    diagnostics: expect.stringContaining("--rerun"),
  });
  expect((await client.queues()).queues.queue).toMatchObject([{ capacity: 75 }, { capacity: 25 }]);
  expect(await client.node("node-1:1")).toMatchObject({ state: "LOST" });
  expect(await cluster.heddle("submit", "--queue", "etl", "--", "true")).toMatch(/^application_\d+_0006$/);
  const issued = await plainCaller({ manager, token })(`${YARN}/reservation/new-reservation`, { method: "POST" });
  expect(issued.body).toEqual({ "reservation-id": expect.stringMatching(/^reservation_\d+_0002$/) });
  expect(readdirSync(join(folder.store, "jobs"))).toEqual([]);
});

test("that folder has every kind of record, and opening it only moves masters out of lmdb, without a trace, and what has ended to the past", async (t) => {
  const { folder, data } = leftBy("0.1.0", t);
  async function records() {
    const store = new Store(folder.store);
    const all = Object.fromEntries(store.read());
    for (const key of store.keys(PAST.application, `${PAST.application}~`, Infinity)) all[key] = store.get(key);
    await store.close();
    return all;
  }
  const before = await records();
  expect(new Set(Object.keys(before).map((key) => key.replace(/\/.*/, "/")))).toEqual(
    new Set(Object.values(KEYS).filter((key) => key !== KEYS.master && key !== KEYS.schedule)),
  );
  await (await startManager({ port: 0, folder })).close("leave-running");
  const { version, cluster, ...after } = await records();
  for (const [key, text] of Object.entries(before).filter(([key]) => key !== "version" && key !== "cluster")) {
    const { master, ...rest } = key.startsWith(KEYS.application) ? JSON.parse(text) : {};
    if (!rest.id) expect(after[key], key).toBe(text);
    else if (rest.outcome) {
      expect(after[key]).toBeUndefined();
      expect(JSON.parse(after[PAST.application + rest.id])).toMatchObject({ ...rest, version: 3 });
    } else {
      expect(JSON.parse(after[key])).toMatchObject({ ...rest, version: 3 });
      expect(JSON.parse(after[KEYS.master + rest.id])).toEqual({ ...master, version: 3 });
    }
  }
  expect([version, Object.keys(after).filter((key) => key.startsWith(KEYS.master)).length]).toEqual(["3", 2]);
  expect(readFileSync(data).includes('"env"')).toBe(false);
});

describe("a state folder is refused, and left as it is,", () => {
  test.for(["version", "cluster", "queues", "node/x", "application/x", "reservation/x", "token/x"])(
    "if its record %s is from a newer Heddle",
    async (key, t) => {
      const { folder, contents } = leftBy("0.1.0", t);
      const database = open({ path: folder.store, encoding: "json" });
      await database.put(key, key === "version" ? 4 : { ...database.get(key), version: 4 });
      await database.close();
      const before = contents();
      await expect(startManager({ port: 0, folder })).rejects.toMatchObject({
        code: "INVALID_STATE",
        message: expect.stringMatching(key === "version" ? /has version 4.*newer Heddle/ : /from a newer Heddle/),
      });
      expect(contents()).toEqual(before);
    },
  );

  test.concurrent("if its store is something else", async (t) => {
    const { cluster, contents, data } = leftBy("0.1.0", t);
    writeFileSync(data, "x".repeat(20_000));
    const before = contents();
    expect(await cluster.start("manager", "--port", "0").ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Restore it.*\[INVALID_STATE]/),
    });
    expect(contents()).toEqual(before);
  });

  test.concurrent("if its manager is there, though frozen", async (t) => {
    const { cluster, contents } = leftBy("0.1.0", t);
    await cluster.startManager();
    cluster.manager.child.kill("SIGSTOP");
    const before = contents();
    expect(await cluster.start("manager", "--port", "0").ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("[STATE_IN_USE]"),
    });
    expect(contents()).toEqual(before);
  });
});
