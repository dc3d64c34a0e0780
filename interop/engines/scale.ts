// Prints the figures of docs/engines.md: pnpm vitest run --config interop/engines/scale.config.ts
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { connect } from "../../packages/datasets/dist/index.js";
import { eventually, openPool } from "../../packages/runtime/test/launcher-contract.js";
import { Daemons } from "./daemons.js";
import { ROOT } from "./jobs.js";
import { Kubelet } from "./kubelet.js";
import { ControlPlane } from "./kubernetes-cluster.js";
import { IMAGE } from "./pod-sandbox.js";
import { run, startSlurm } from "./slurm-cluster.js";

const QUEUED = 2000;
const RUNNING = 48;

const ENGINES = {
  async kubernetes(daemons: Daemons) {
    const plane = new ControlPlane(daemons);
    const kubelet = new Kubelet(plane);
    await plane.start();
    await kubelet.start();
    await plane.apply("default", readFileSync(join(ROOT, "deploy/kubernetes/rbac.yaml"), "utf8"));
    await plane.addContext("driver", "default", "heddle-driver");
    await eventually(() => plane.tokenOf("default", "default"));
    vi.stubEnv("KUBECONFIG", plane.kubeconfig);
    return {
      running: { kubernetes: { image: IMAGE } },
      queued: { kubernetes: { image: IMAGE, podTemplate: { spec: { schedulerName: "none" } } } },
      async count() {
        const { items, metadata } = await plane.call("GET", "/api/v1/pods?limit=1");
        return items.length + (metadata.remainingItemCount ?? 0);
      },
      stop: () => kubelet.stop(),
    };
  },
  async slurm(daemons: Daemons) {
    await startSlurm(daemons);
    return {
      running: { slurm: { folder: daemons.folder } },
      queued: { slurm: { folder: daemons.folder, partition: "closed" } },
      count: async () => (await run("squeue", "--noheader", "--array")).match(/.+/g)?.length ?? 0,
      stop() {},
    };
  },
};

async function timed<T>(what: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  process.stdout.write(`${what}: ${((performance.now() - start) / 1000).toFixed(1)} s\n`);
  return result;
}

describe.each(["kubernetes", "slurm"] as const)("%s", (cluster) => {
  let daemons: Daemons;
  let engine: Awaited<ReturnType<(typeof ENGINES)[typeof cluster]>>;
  beforeAll(async () => {
    daemons = new Daemons();
    engine = await ENGINES[cluster](daemons);
  });
  afterAll(async () => {
    await engine?.stop();
    await daemons.stop();
  });

  test("running executors", async () => {
    const ctx = await connect({ cluster, ...engine.running, executors: RUNNING, executorMemory: 256 });
    const ranks = ctx.range(0, RUNNING, { partitions: RUNNING });
    const met = await timed(`${cluster}, start ${RUNNING} executors and gather between them`, () =>
      ranks.runGroup({ size: RUNNING }, async (group) => (await group.allGather(group.rank)).length),
    );
    expect(met).toEqual(Array(RUNNING).fill(RUNNING));
    const pairs = ctx.range(0, 1e6, { partitions: RUNNING }).map((n) => [n % 50_000, 1]);
    const count = () => pairs.reduceByKey((a, b) => a + b, { partitions: RUNNING }).count();
    expect(await timed(`${cluster}, shuffle a million pairs between them`, count)).toBe(50_000);
    await timed(`${cluster}, end them`, () => ctx.close());
    expect(await engine.count()).toBe(0);
  });

  test("queued executors", async (t) => {
    const pool = await timed(`${cluster}, queue ${QUEUED} executors`, async () => {
      const { pool } = await openPool(t, { cluster, ...engine.queued, executors: QUEUED });
      while ((await engine.count()) < QUEUED) await setTimeout(250);
      return pool;
    });
    await timed(`${cluster}, withdraw them`, () => pool.close());
    expect(await engine.count()).toBe(0);
  });
});
