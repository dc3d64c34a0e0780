import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { until } from "./job-process.js";
import { fixture } from "./rig.js";
import { SeparateCluster } from "./separate-cluster.js";

const SUMS = "[[0,2450],[1,2500]]\n";
const WORKER = "memory=1Gi,vcores=1";

async function scene({ onTestFinished }, { workers = 2, queues = "" } = {}) {
  const cluster = new SeparateCluster();
  onTestFinished(() => cluster.stop());
  const write = (name, text = "") => writeFileSync(join(cluster.root, name), text);
  if (queues) write("queues.yaml", `queues: ${queues}`);
  await cluster.startManager(...(queues ? ["--config", join(cluster.root, "queues.yaml")] : []));
  await Promise.all(Array.from({ length: workers }, () => cluster.addWorker(WORKER)));
  const run = (flags, ...steps) =>
    cluster.start("run", fixture("elastic.mjs"), "--cluster", cluster.manager.url, ...flags, "--", ...steps);
  const log = join(cluster.root, "started");
  const started = () => (existsSync(log) ? (readFileSync(log, "utf8").match(/.+/g) ?? []) : []);
  const first = async () => (await cluster.client.applications()).map(({ id }) => id).sort()[0];
  const exits = async () =>
    (await cluster.client.containers(await first())).map(({ exitReason }) => exitReason ?? "running");
  return { cluster, write, run, started, exits };
}

describe.concurrent("on a manager", { timeout: 90_000 }, () => {
  test.for([
    ["sleep", "released"],
    ["compute", "preempted"],
  ])(
    "a script that goes on to %s gives way to another queue's jobs, and takes nothing back",
    async ([verb, reason], t) => {
      const { write, run, exits } = await scene(t, { queues: "{ etl: 70%, adhoc: 30% }" });
      const sleeper = run(["--queue", "etl"], "sums", `${verb}:wake`, "sums");
      await until(() => sleeper.output.stdout === SUMS);
      for (const _ of [1, 2])
        expect(await run(["--queue", "adhoc", "--executors", "1"], "sums").ended).toMatchObject({
          code: 0,
          stdout: SUMS,
        });
      expect((await exits()).sort()).toEqual([reason, "running"].sort());
      write("wake");
      expect(await sleeper.ended).toMatchObject({ code: 0, stdout: SUMS + SUMS });
    },
  );

  test("a job beside a busy one starts when any task ends, also after a restart, and no task runs twice", async (t) => {
    const { cluster, write, run, started } = await scene(t);
    const busy = run([], "tasks:go");
    await until(() => started().length === 2);
    const small = run([], "sums");
    const why = async () => {
      const waiting = await cluster.client.applications({ states: ["ACCEPTED"] });
      return waiting.length > 0 && /as soon as one of its tasks ends/.test(await cluster.heddle("why", waiting[0].id));
    };
    await until(why);
    await cluster.killManager();
    await cluster.startManager();
    await until(why);
    write("go-0");
    expect(await small.ended).toMatchObject({ code: 0, stdout: SUMS });
    write("go");
    expect(await busy.ended).toMatchObject({ code: 0, stdout: "28\n" });
    expect(started().sort().join("")).toBe("01234567");
  });

  test("a job shows its waiting tasks as demand, and uses a worker that joins, as does its next group", async (t) => {
    const { cluster, write, run, started } = await scene(t, { workers: 1 });
    const job = run([], "group:2", "tasks:go", "sleep:grown", "group:3");
    await until(async () => started().length === 1 && (await cluster.client.metrics()).containersPending === 7);
    expect(await cluster.client.metrics()).toMatchObject({ pendingMB: 7 * 1024, pendingVirtualCores: 7 });
    const authorization = `Bearer ${readFileSync(join(cluster.env.HEDDLE_STATE, "token"), "utf8").trim()}`;
    const scrape = async () => (await fetch(`${cluster.manager.url}/metrics`, { headers: { authorization } })).text();
    await until(async () => (await scrape()).includes('heddle_queue_pending_tasks{queue="root.default"} 7\n'));
    await cluster.addWorker(WORKER);
    await until(() => started().length === 2);
    write("go");
    await until(
      async () => job.output.stdout.includes("28") && (await cluster.client.metrics()).containersPending === 0,
    );
    await cluster.addWorker(WORKER);
    write("grown");
    expect(await job.ended).toMatchObject({ code: 0, stdout: "GROUP_TOO_LARGE\n28\n0,1,2\n" });
  });
});
