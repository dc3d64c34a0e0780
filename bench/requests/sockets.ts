// Every view of the dashboard, and every method that a driver or a worker calls.
import { rejects } from "node:assert/strict";
import { once } from "node:events";
import { WebSocket } from "ws";
import {
  fromDriver,
  fromWorker,
  joinManager,
  MAX_WORK_BYTES,
  reportProgress,
  toDriver,
} from "../../packages/client/src/protocol.js";
import { views } from "../../packages/manager/dist/index.js";
import { type Cluster, HOUR_MS, joinWorker, SMALL, times } from "./fill.js";
import { manager, measure } from "./gauge.js";

export const SOCKET_CALLS = [
  ...Object.keys(views).map((name) => `view ${name}`),
  ...[...Object.values(fromDriver), reportProgress].map(({ name }) => `driver ${name}`),
  ...Object.values(fromWorker).map(({ name }) => `worker ${name}`),
];

export async function watchViews({ applications }: Cluster): Promise<void> {
  const query = { id: applications.at(-2), search: "e 1", range: "24h", queue: "root.q0", hours: 168 };
  for (const view of Object.keys(views)) {
    const ws = new WebSocket(`${manager.url.replace("http", "ws")}/api/v1/dashboard/feed`);
    await once(ws, "open");
    await measure(`view ${view}`, "", async () => {
      ws.send(JSON.stringify({ token: manager.token, serial: 1, view, query }));
      const { refusal } = JSON.parse(String((await once(ws, "message"))[0]));
      ws.terminate();
      if (refusal) throw new Error(refusal);
    });
  }
}

async function connect(token = manager.token) {
  const { channel } = await joinManager({ ...manager, token }, "driver", async () => {});
  for (const notice of Object.values(toDriver)) channel.serve<unknown, void>(notice, () => {});
  return channel;
}

export async function drive(): Promise<void> {
  const submission = { name: "bench", queue: "q0", containerResource: SMALL };
  const members = (prefix: string, length: number) =>
    Array.from({ length }, (_, index) => ({ requestId: `${prefix}${index}`, resource: SMALL }));
  let driver = await connect();
  let admission = { token: "", scope: "" };
  await measure("driver submit", "", async () => (admission = await driver.call(fromDriver.submit, submission)));
  await measure("driver probe", "", () => driver.call(fromDriver.probe, {}));
  await measure("driver requestExecutor", "10,000 at once", () =>
    Promise.all(members("e", 10_000).map((member) => driver.call(fromDriver.requestExecutor, member))),
  );
  const preferredHosts = Array.from({ length: 300_000 }, (_, index) => `node-${index}`);
  await measure("driver requestExecutor", "4 MiB of hosts", () =>
    driver.call(fromDriver.requestExecutor, { requestId: "far", resource: SMALL, preferredHosts }),
  );
  await measure("driver requestGang", "4,000 members", () =>
    driver.call(fromDriver.requestGang, { members: members("g", 4000) }),
  );
  await measure("driver release", "", () => driver.call(fromDriver.release, { requestId: "e1" }));
  await measure("driver reportProgress", "", () => driver.call(reportProgress, { work: Buffer.alloc(MAX_WORK_BYTES) }));
  driver = await connect(admission.token);
  await measure("driver reconnect", "10,000 requests", () => driver.call(fromDriver.reconnect, admission));
  await measure("driver finish", "", () => driver.call(fromDriver.finish, { succeeded: true }));

  driver = await connect();
  await driver.call(fromDriver.submit, submission);
  await measure("driver requestGang", "4 MiB of members", () =>
    rejects(driver.call(fromDriver.requestGang, { members: members("g", 80_000) })),
  );

  driver = await connect();
  const wish = { ...submission, executors: 100, durationMs: HOUR_MS, deadline: Date.now() + 24 * HOUR_MS };
  let slot = { reservationId: "" };
  await measure("driver book", "", async () => (slot = await driver.call(fromDriver.book, wish)));
  driver = await connect();
  await measure("driver resume", "", () => driver.call(fromDriver.resume, slot));

  driver = await connect();
  const bytes = Buffer.alloc(2 ** 22 - 64);
  await measure("driver upload", "32 MiB", () => times(8, () => driver.call(fromDriver.upload, { bytes })));
  const submit = (length: number, value: string) => {
    const env = Object.fromEntries(Array.from({ length }, (_, index) => [`K${index}`, value]));
    return driver.call(fromDriver.submitCommand, { submission, command: ["job.js"], env });
  };
  await measure("driver submitCommand", "too many variables, 4 MiB", () => rejects(submit(250_000, "v")));
  await measure("driver submitCommand", "10,000 variables, 4 MiB", () => submit(10_000, "v".repeat(400)));
  await measure("driver recall", "", () => driver.call(fromDriver.recall, { key: "unknown" }));
}

export async function work({ workers }: Cluster): Promise<void> {
  await measure("worker register", "", () => joinWorker("late"));
  const [, , { channel, containers } = await joinWorker("spare")] = workers;
  const [containerId] = containers;
  await measure("worker heartbeat", "", () => channel.call(fromWorker.heartbeat, {}));
  await measure("worker started", "", () => channel.call(fromWorker.started, { containerId, pid: 2 }));
  await measure("worker exited", "", () => channel.call(fromWorker.exited, { containerId, reason: "exited", code: 0 }));
  await measure("worker offerLogs", "1 MiB of each stream", () => channel.call(fromWorker.offerLogs, { containerId }));
  await measure("worker leave", "", () => channel.call(fromWorker.leave, {}));
  await measure("worker leave", "100 at once", () =>
    Promise.all(workers.slice(-100).map((each) => each.channel.call(fromWorker.leave, {}))),
  );
  await measure("worker register", "100 at once", () => times(100, (index) => joinWorker(`back-${index}`)));
}
