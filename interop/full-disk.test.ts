import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, sandbox } from "../apps/cluster/test/cluster-process.js";
import { project, until } from "../apps/cluster/test/job-process.js";
import { scene } from "../apps/cluster/test/scene.js";
import { SeparateCluster } from "../apps/cluster/test/separate-cluster.js";
import { namespaces } from "./namespaces.js";

/** A real file system of 2 MiB, which is mounted nowhere that others can see. */
async function smallDisk(t) {
  const { pid, shell } = await namespaces(t, "mount");
  const { root: inside, remove } = sandbox();
  t.onTestFinished(remove);
  shell(`mount -t tmpfs -o size=2m tmpfs '${inside}'`);
  const path = `/proc/${pid}/root${inside}`;
  const ballast = join(path, "ballast");
  return {
    ...{ path, inside, shell },
    fill: () => expect(() => writeFileSync(ballast, Buffer.alloc(3e6), { flag: "a" })).toThrow("ENOSPC"),
    free: () => rmSync(ballast),
  };
}

async function clusterWith(t, variable) {
  const disk = await smallDisk(t);
  const cluster = new SeparateCluster();
  cluster.env[variable] = join(disk.path, "heddle");
  mkdirSync(cluster.env[variable]);
  return { disk, ...(await scene(t, { cluster, resources: "memory=4Gi,vcores=4" })) };
}

const JOB = `import { connect } from "heddle";
  const [count, output] = process.argv.slice(2);
  const ctx = await connect();
  const lines = ctx.range(0, Number(count)).map((n) => Math.sin(n).toString().repeat(8));
  console.log(await (output ? lines.saveAsTextFile(output) : lines.repartition(2).count()));`;

describe.concurrent("a full disk", () => {
  test("under the manager refuses what it cannot store, and loses nothing once there is room", async (t) => {
    const { disk, cluster, submit, running, runs, write, ended } = await clusterWith(t, "HEDDLE_STATE");
    // A short line would fit in the page that its log already has.
    const chatter = "echo $$ > chatter; until [ -s command.end ]; do sleep 0.1; done; seq 100000";
    const [id] = await Promise.all([submit("command"), cluster.heddle("submit", "--", "sh", "-c", chatter)]);
    await Promise.all([running("command"), running("chatter")]);
    disk.fill();
    // Larger than the free pages within the store's file.
    const bulk = ["--env", `BULK=${"x".repeat(100_000)}`];
    write("job.ts", JOB);
    for (const args of [
      ["submit", "--name", "refused", ...bulk, "--", "touch", "refused"],
      ["run", "job.ts", "--detach"],
      ["queues", "apply", write("queues.yaml", `queues: [default, ${[...Array(999).keys()].map((n) => `q${n}`)}]`)],
    ]) {
      expect(await cluster.start(...args).ended, args[0]).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/cannot write to .*Make room/),
      });
    }
    expect((await cluster.client.queues()).queues.queue).toHaveLength(1);
    write("command.end", "0");
    await ended(id);
    await until(() => cluster.workers[0].output.stderr.includes("Cannot keep the log"));

    disk.free();
    expect(await cluster.heddle("submit", "--follow", "--", "echo", "again")).toBe("again");
    await cluster.killManager();
    await cluster.startManager();
    expect([(await ended(id)).state, runs("command").length]).toEqual(["FINISHED", 1]);
    expect(await cluster.client.applications({ name: "refused" })).toMatchObject([{ state: "FAILED", launchTime: 0 }]);
  });

  test("under memoize costs the next run, and never a result", async (t) => {
    const disk = await smallDisk(t);
    const { root } = project(
      {
        "job.ts": `import { connect } from "heddle";
        const ctx = await connect({ executors: 1 });
        const lines = ctx.range(0, 16_000).map((n) => Math.sin(n).toFixed(9).slice(-9).repeat(20));
        console.log(await lines.memoize({ directory: process.argv[2] }).map((line) => line.length).reduce((a, b) => a + b));`,
      },
      {},
      t.onTestFinished,
    );
    const said = () => {
      disk.shell(`cd '${root}' && '${process.execPath}' '${CLI}' run job.ts -- '${disk.inside}/kept' > output 2>&1`);
      const output = readFileSync(join(root, "output"), "utf8");
      expect(output).toMatch(/^2880000$/m);
      return output;
    };
    disk.fill();
    expect(said()).toMatch(/Cannot write to .*ENOSPC/);
    disk.free();
    expect(said()).toMatch(/0 of 8 reused.*Some work could not be kept .*ENOSPC/s);
    expect(readdirSync(disk.path, { recursive: true }).filter((name) => name.includes("unfinished"))).toEqual([]);
    disk.shell(`mount -o remount,size=8m '${disk.inside}'`);
    expect([said(), said()]).toEqual([expect.stringMatching(/[1-7] of 8/), expect.stringMatching("8 of 8")]);
  });

  test("under a job's scratch or output fails that job alone, and leaves nothing", async (t) => {
    const { disk, cluster, write } = await clusterWith(t, "TMPDIR");
    const job = write("job.ts", JOB);
    const run = (...args) =>
      cluster.start("run", "job.ts", "--cluster", cluster.manager.url, "--executors", "1", "--", ...args).ended;
    const full = /Cannot write .*(ENOSPC|no space).*Free some space/;
    expect(await run("40000")).toMatchObject({ code: 1, stderr: expect.stringMatching(full) });
    const save = `'${process.execPath}' '${CLI}' run '${job}' --executors 1 -- 40000 '${disk.inside}/out'`;
    expect(() => disk.shell(save)).toThrow(full);
    await until(() => readdirSync(disk.path, { recursive: true }).length === 1);
    expect(await run("100")).toMatchObject({ code: 0, stdout: "100\n" });
  });
});
