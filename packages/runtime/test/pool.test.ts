import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Pool } from "@heddle/runtime";
import { dialPeer } from "@heddle/transport";
import { expect, test, vi } from "vitest";
import { localLauncher } from "../dist/launchers/local/launcher.js";
import { breakingProxy } from "./breaking-proxy.js";

const SERVICE = { name: "test", url: new URL("./fixtures/service.mjs", import.meta.url) };
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });

async function open({ onTestFinished }, options = {}) {
  const scratch = mkdtempSync(join(tmpdir(), "heddle-test-"));
  const pool = await Pool.open({ cluster: "local", executors: 2, scratch, ...options });
  onTestFinished(() => pool.close().then(() => rmSync(scratch, { recursive: true })));
  const seen = { joined: [], lost: [], ended: [] };
  pool.observe({
    joined: (executor) => seen.joined.push(executor),
    lost: ({ id }, { reason }) => seen.lost.push([id, reason]),
    ended: (error) => seen.ended.push(error),
  });
  return { pool, scratch, ...seen };
}

test.concurrent("an executor that computes for longer than the heartbeat limit stays, and serves its files meanwhile", async (t) => {
  const { joined, lost } = await open(t);
  await until(() => joined.length === 2);
  const [busy, reader] = joined;
  const address = await busy.call(SERVICE, "write", "hello");
  const blocked = busy.call(SERVICE, "block", 24_000);
  const from = { ...address, host: "another" };
  expect(await Promise.race([reader.call(SERVICE, "read", { from, file: "note", start: 1, length: 3 }), blocked])).toBe(
    "ell",
  );
  expect([await blocked, lost]).toEqual(["timed-out", []]);
});

test.concurrent.for([
  ["calls", "lost words"],
  ["results", "LOST WORDS"],
])("an executor is given up when its %s no longer arrive, though its heartbeats do", async ([, trigger], t) => {
  const local = localLauncher(tmpdir());
  async function launch([{ env, ...request }]) {
    const ticket = JSON.parse(env.HEDDLE_EXECUTOR_TICKET);
    ticket.driverUrl = await breakingProxy(t, ticket.driverUrl, trigger);
    local.launch([{ ...request, env: { ...env, HEDDLE_EXECUTOR_TICKET: JSON.stringify(ticket) } }]);
  }
  const { joined, lost } = await open(t, { executors: 1, cluster: { ...local, launch } });
  await until(() => joined.length === 1);
  await expect(joined[0].call(SERVICE, "shout", "lost words")).rejects.toMatchObject({ code: "CONNECTION_CLOSED" });
  await until(() => joined.length === 2);
  expect([lost, await joined[1].call(SERVICE, "shout", "hello")]).toEqual([[["1", "node-lost"]], "HELLO"]);
});

test.concurrent("a read from another executor fails when their connection is half open", async (t) => {
  const { joined, lost } = await open(t);
  await until(() => joined.length === 2);
  const address = await joined[0].call(SERVICE, "write", "lost words");
  const from = { ...address, host: "another", url: await breakingProxy(t, address.url, "lost words") };
  await expect(joined[1].call(SERVICE, "read", { from, file: "note", start: 0, length: 10 })).rejects.toMatchObject({
    code: "FETCH_FAILED",
    message: expect.stringContaining("carried nothing"),
  });
  expect(lost).toEqual([]);
});

test.concurrent("a killed executor is reported, cleaned up after and replaced", async (t) => {
  const { joined, lost, scratch } = await open(t, { executors: 1 });
  await until(() => joined.length === 1);
  process.kill(await joined[0].call(SERVICE, "pid"), "SIGKILL");
  await until(() => joined.length === 2);
  expect([lost, readdirSync(scratch).length]).toEqual([[["1", "exited"]], 1]);
});

test.concurrent("files are served only with the secret, and only from the scratch folder", async (t) => {
  const { joined } = await open(t);
  await until(() => joined.length === 2);
  const from = { ...(await joined[0].call(SERVICE, "write", "hello")), host: "another" };
  expect(from.url).toMatch(/^ws:\/\/127\.0\.0\.1:/);
  await expect(dialPeer(from.url, { secret: "wrong" })).rejects.toMatchObject({ code: "UNAUTHORIZED" });
  for (const range of [
    { file: "../note", length: 1 },
    { file: "note", length: 6 },
    { file: "missing", length: 1 },
  ]) {
    await expect(joined[1].call(SERVICE, "read", { from, start: 0, ...range })).rejects.toMatchObject({
      code: "FETCH_FAILED",
    });
  }
  expect(String(await joined[0].call(SERVICE, "environment"))).not.toMatch(/HEDDLE_EXECUTOR_(TICKET|SECRET)/);
});

test.concurrent("executors dial the address that the driver binds", async (t) => {
  const { joined } = await open(t, { executors: 1, driver: { host: "localhost" } });
  await until(() => joined.length === 1);
  expect(await joined[0].call(SERVICE, "pid")).not.toBe(process.pid);
});

test.concurrent("an advertised address that leads nowhere fails the pool with the remedy", async (t) => {
  const { ended } = await open(t, { driver: { advertisedHost: "::1" } });
  await until(() => ended.length > 0);
  expect(ended[0].code).toBe("DRIVER_UNREACHABLE");
  expect(ended[0].message).toMatch(/cannot reach the driver at \[::1\]:\d+ \(E\w+\).*127.0.0.1 only.*--driver-host/);
});

test("a port that is taken is refused", async (t) => {
  const server = createServer().listen(0, "127.0.0.1");
  t.onTestFinished(() => void server.close());
  await once(server, "listening");
  await expect(Pool.open({ driver: { port: server.address().port } })).rejects.toThrow("another --driver-port");
});

test.concurrent("executors that never start fail the pool with the cause", async (t) => {
  const cluster = {
    async start(_, events) {
      this.events = events;
      return {};
    },
    launch(requests) {
      for (const { id } of requests)
        setImmediate(() => this.events.lost(id, { reason: "launch-failed", message: "no such image" }));
    },
    release() {},
    async stop() {},
  };
  const { ended } = await open(t, { cluster });
  await until(() => ended.length > 0);
  expect(ended).toMatchObject([{ code: "EXECUTORS_FAILING", message: expect.stringContaining("no such image") }]);
});

test.each([
  [{ cluster: "mesos" }, "is not a cluster"],
  [{ driver: { host: "login1:7077" } }, "without a scheme or a port"],
  [{ driver: { advertisedHost: "0.0.0.0" } }, "advertise one address"],
  [{ driver: { port: 70_000 } }, "from 0 to 65535"],
  [{ executors: 0 }, "executors must be"],
  [{ executorMemory: 2 }, "at least 128Mi"],
  [{ executorMemory: "2g" }, "Write 2Gi"],
  [{ cluster: "local", scratch: join(import.meta.filename, "below-a-file") }, "Cannot make a scratch folder"],
])("refuses %j", async (options, message) => {
  await expect(Pool.open(options)).rejects.toThrow(message);
});
