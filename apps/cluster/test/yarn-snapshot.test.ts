import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { project } from "./job-process.js";

const GIB = { "memory-mb": 1024, vcores: 1 };
const APP = { queue: "root.adhoc", user: "ann", startedTime: 5000, launchTime: 5100, finishedTime: 99_000 };
const NODE = { usedMemoryMB: 6144, availMemoryMB: 2048, usedVirtualCores: 6, availableVirtualCores: -2 };
const ETL = {
  queuePath: "root.etl",
  userLimitFactor: 1,
  capacities: {
    queueCapacitiesByPartition: [
      { partitionName: "", effectiveMinResource: { memory: 4096 }, effectiveMaxResource: { memory: 16_384 } },
    ],
  },
};

/** Takes a snapshot of a server that has these applications, wants a user's name, and refuses a token. */
async function snapshotOf(apps, query = "?user.name=analyst") {
  const replies = {
    nodes: { node: [NODE] },
    apps: { app: apps.map((app) => ({ ...APP, ...app })) },
    scheduler: { schedulerInfo: { queues: { queue: [ETL] } } },
  };
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const route = pathname.replace("/ws/v1/cluster/", "");
    if (headers.authorization || searchParams.get("user.name") !== "analyst") response.writeHead(401).end();
    else response.end(JSON.stringify({ [route]: replies[route] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/cluster${query}`;
  return project({}, { HEDDLE_TOKEN: "secret" }).start(["snapshot", "--from-yarn", url]).ended;
}

const live = (amUsed, pending) => ({
  finishedTime: 0,
  resourceInfo: { resourceUsagesByPartition: [{ amUsed: { memory: amUsed }, pending: { memory: pending } }] },
});

test("a snapshot of a YARN finds the containers behind each application's totals", async () => {
  const { stdout, stderr } = await snapshotOf([
    // The first four are Hadoop 3.4.2's figures for its distributed shell, with containers of 1 GiB.
    { name: "three", launchTime: 22_251, elapsedTime: 29_264, memorySeconds: 40_552, vcoreSeconds: 39 },
    { name: "one", launchTime: 31_489, elapsedTime: 36_501, memorySeconds: 17_753, vcoreSeconds: 17 },
    { name: "four at a time", queue: "root.etl", elapsedTime: 42_776, memorySeconds: 204_264, vcoreSeconds: 193 },
    { name: "wants four more", elapsedTime: 24_798, memorySeconds: 103_450, vcoreSeconds: 98, ...live(1024, 4096) },
    { name: "master alone", elapsedTime: 100_100, memorySeconds: 4096 * 101, vcoreSeconds: 101 },
    { name: "large tasks", elapsedTime: 100_100, memorySeconds: 2048 * 100 + 8192 * 300, vcoreSeconds: 400 },
    { name: "unmanaged", unmanagedApplication: true, elapsedTime: 100_100, memorySeconds: 204_800, vcoreSeconds: 200 },
    { name: "not started", launchTime: 0, elapsedTime: 9000, memorySeconds: 0, vcoreSeconds: 0, ...live(1024, 1024) },
  ]);
  expect(stderr).toMatch(/estimated.*one user may have in their queue: 1\..*run nothing: 1/s);
  const { nodes, jobs } = JSON.parse(stdout);
  expect(nodes).toEqual([{ count: 1, resources: "memory=8Gi,vcores=4" }]);
  expect(jobs).toMatchObject([
    { master: GIB, stages: [{ count: 3, resources: GIB }], actual: { wait: 17.251, turnaround: 29.264 } },
    { master: GIB, stages: [{ count: 1, resources: GIB }] },
    { master: GIB, stages: [{ count: 16, resources: GIB, duration: 9.8 }], linger: 3.476 },
    { master: GIB, stages: [{ count: 8, resources: GIB }] },
    { master: { "memory-mb": 4096 }, stages: [], linger: 100 },
    { master: { "memory-mb": 2048 }, stages: [{ count: 3, resources: { "memory-mb": 8192 }, duration: 100 }] },
    { stages: [{ count: 2, resources: GIB, duration: 100 }] },
  ]);
  expect(jobs.at(-1)).not.toHaveProperty("master");
});

test("a YARN that wants a user, or hides applications' times from this one, is refused", async () => {
  const hidden = { startedTime: 0, launchTime: 0, finishedTime: 0, memorySeconds: 1024, vcoreSeconds: 1 };
  expect(await Promise.all([snapshotOf([], ""), snapshotOf([hidden])])).toMatchObject([
    { code: 1, stderr: expect.stringContaining("wants a user") },
    { code: 1, stderr: expect.stringContaining("yarn.admin.acl") },
  ]);
});
