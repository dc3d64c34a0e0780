import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { eventually, heddle, rig } from "./rig.js";
import { scene } from "./scene.js";

const FAILING_JOB = `
import { connect } from "heddle";
const ctx = await connect({ executors: 1, executorMemory: "512Mi" });
await ctx.range(0, 4, { partitions: 1 }).map((n) => {
  console.log("looking at", n);
  if (n === 2) throw new Error("row 2 is bad");
  return n;
}).collect();
`;

async function view(url, token, name, query) {
  const ws = new WebSocket(`${url.replace("http", "ws")}/api/v1/dashboard/feed`);
  await once(ws, "open");
  ws.send(JSON.stringify({ token, serial: 1, view: name, query }));
  const update = JSON.parse(String((await once(ws, "message"))[0]));
  ws.terminate();
  return update;
}

const ended = (client, id) =>
  eventually(async () => expect((await client.application(id)).finalStatus).not.toBe("UNDEFINED"));

describe.concurrent("with a manager and workers of their own", () => {
  test("a failed job is explained after its worker has gone, and the manager is killed and restored", async (t) => {
    const { cluster, write, path, read } = await scene(t);
    const id = await cluster.heddle("run", write("job.ts", FAILING_JOB), "--detach", "--executor-memory", "512Mi");
    const outcome = await cluster.start("wait", id).ended;
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(/row 2 is bad.*\[APPLICATION_FAILED]/s) });
    await cluster.workers[0].stop();
    rmSync(path("state/logs"), { recursive: true });
    await cluster.heddle("backup", "night.backup");
    await cluster.killManager();
    await cluster.heddle("restore", "night.backup");
    mkdirSync(path("state/store/logs/container_1_0001_01_000001"));
    await cluster.startManager();

    expect(await cluster.start("wait", id).ended).toEqual(outcome);
    expect(await cluster.heddle("logs", id)).toMatch(/looking at 2.*row 2 is bad/s);
    const { token } = await cluster.client.createToken({ role: "user", user: "other" });
    const other = createClient({ cluster: cluster.manager.url, token });
    const administrator = read("state/token").trim();
    const { work, containers } = (await view(cluster.manager.url, administrator, "application", { id })).parts;
    expect(work.stages).toMatchObject([{ state: "failed" }]);
    expect(work.failures[0]).toMatchObject({ message: expect.stringContaining("row 2 is bad") });
    expect(containers).toMatchObject([{ isCollected: true }, { isCollected: true }]);
    expect(readdirSync(path("state/store/logs")).sort()).toEqual(containers.map((each) => each.id).sort());
    await expect(other.containerLogs(containers[0].id)).rejects.toMatchObject({ code: "FORBIDDEN" });

    const { user, vcoreSeconds } = await cluster.client.application(id);
    const usage = JSON.parse(await cluster.heddle("usage", "--since", "7d", "--by", "user", "--json"));
    expect(usage).toEqual([{ user, vcoreSeconds: expect.any(Number), memorySeconds: expect.any(Number) }]);
    expect([Math.floor(usage[0].vcoreSeconds), await other.usage()]).toEqual([vcoreSeconds, []]);
    expect(await cluster.heddle("usage", "--by", "queue", "--step", "1d")).toMatch(
      /^FROM +QUEUE.*\n\d.* root\.default/,
    );
  });

  test("a command that ends while the manager is away is waited for, and its output is collected", async (t) => {
    const { cluster, write, path, read } = await scene(t);
    const script = `echo before; echo > ${path("began")}; until [ -e ${path("go")} ]; do sleep 0.05; done; echo after`;
    const id = await cluster.heddle("submit", "--", "sh", "-c", script);
    const waiting = cluster.start("wait", id);
    expect(await cluster.start("wait", id, "--timeout", "500ms").ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("[WAIT_TIMEOUT]"),
    });
    await eventually(() => expect(read("began")).not.toBe(""));
    const [{ id: containerId }] = await cluster.client.containers(id);
    await cluster.killManager();
    write("go", "");
    await eventually(() => expect(existsSync(path(`state/logs/${containerId}/worker.pid`))).toBe(false));
    await cluster.startManager();
    expect(await waiting.ended).toMatchObject({ code: 0, stdout: `${id} has succeeded.\n` });
    await eventually(() => expect(existsSync(path(`state/logs/${containerId}/collected`))).toBe(true));
    cluster.workers[0].child.kill("SIGKILL");
    expect((await cluster.client.containerLogs(containerId)).stdout).toBe("before\nafter\n");
  });
});

test("a worker that is stopped or drained hands over its logs, with the gaps that they have", async () => {
  const { client, workers, folder, addWorker } = await rig();
  const stopped = await client.submitApplication({ command: "seq 1000000; sleep 60" });
  const [{ id: first }] = await eventually(async () => {
    const containers = await client.containers(stopped);
    expect((await client.containerLogs(containers[0].id)).stdout).toMatch(/\n1000000\n$/);
    return containers;
  });
  const live = await client.containerLogs(first);
  await workers[0].stop();

  const next = await addWorker("b");
  const drained = await client.submitApplication({ command: "sleep 0.3; echo done >&2" });
  const second = await eventually(async () => (await client.containers(drained))[0].id);
  await client.drainNode(next.joins[0]);
  expect(await next.ended).toBe("drained");
  rmSync(folder.logs, { recursive: true });
  expect([live.truncated, await client.containerLogs(first)]).toEqual([true, live]);
  expect(await client.containerLogs(second)).toMatchObject({ stdout: "", stderr: "done\n" });
});

test("logs that there is no room for leave the manager's disk", async () => {
  const { client, folder, workers } = await rig({ leaseMs: 2000, past: { logBytes: 150_000 } });
  const containers = [];
  for (const _ of [0, 1]) {
    const id = await client.submitApplication({ command: "head -c 100000 /dev/zero" });
    await ended(client, id);
    containers.push((await client.containers(id))[0].id);
  }
  await workers[0].stop();
  await eventually(() => expect(readdirSync(join(folder.store, "logs"))).toEqual([containers[1]]));
  await expect(client.containerLogs(containers[0])).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("`heddle apps` filters and pages, and metrics name each job to those who may see it", async () => {
  const { client, env, restart } = await rig({ hosts: [] });
  const waiting = await client.submitApplication({ command: "true", user: "etl" });
  const name = 'night "report"\\\n';
  const killed = await client.submitApplication({ command: "true", user: "etl", name });
  await client.killApplication(killed);
  const typos = [];
  for (let n = 0; n < 51; n++) typos.push(await client.submitApplication({ command: "true", queue: "typo" }));
  const roles = [{ role: "read-only" }, { role: "user", user: "etl" }, { role: "user", user: "other" }];
  const tokens = await Promise.all(roles.map((role) => client.createToken(role)));
  const { manager } = await restart();

  const apps = (...args) => heddle(env, ["apps", ...args]);
  const ids = async (...args) => (await apps(...args)).stdout.match(/^application_\S+/gm) ?? [];
  const [plain, ...found] = await Promise.all([
    apps(),
    ids("--before", typos[1]),
    ids("--user", "etl", "--status", "killed,failed", "--queue", "default", "--since", "1h"),
    ids("--state", "FAILED", "--limit", "2"),
    ids("--until", "2020-01-01"),
  ]);
  expect(plain.stdout.match(/^application_\S+/gm)).toEqual([waiting, ...typos.slice(1)]);
  expect(plain.stdout).toMatch(/SUBMITTED +ENDED/);
  expect(plain.stderr).toContain(`--before ${typos[1]}`);
  expect(found).toEqual([[waiting, killed, typos[0]], [killed], typos.slice(-2), []]);
  expect((await apps("--since", "2030-02-31")).status).toBe(2);

  const scrape = async ({ token }) => {
    const response = await fetch(`${manager.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    return (await response.text()).match(/^heddle_job_last_run_failed.*/gm)?.sort() ?? [];
  };
  const own = String.raw`heddle_job_last_run_failed{user="etl",name="night \"report\"\\\n"} 1`;
  const others = 'heddle_job_last_run_failed{user="administrator",name="N/A"} 1';
  expect(await Promise.all(tokens.map(scrape))).toEqual([[others, own], [own], []]);
});
