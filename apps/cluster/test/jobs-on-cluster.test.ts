import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createClient } from "@heddle/client";
import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster-process.js";
import { isRunning, project, until } from "./job-process.js";

const fileAt = (path) => fileURLToPath(new URL(path, import.meta.url));
const cluster = await startCluster();
afterAll(() => cluster.stop());
const client = createClient({ state: cluster.env.HEDDLE_STATE });
const onCluster = (files) => project(files, { HEDDLE_STATE: cluster.env.HEDDLE_STATE, HEDDLE_CLUSTER: cluster.url });
const newestApp = async () => (await client.applications()).toSorted((a, b) => a.id.localeCompare(b.id)).at(-1);
const scratchFiles = () => readdirSync(cluster.env.TMPDIR, { recursive: true });

test("the word count example is right when an executor is killed in mid-shuffle", { tags: "slow" }, async () => {
  const { root, start } = onCluster();
  const words = Array.from({ length: 300_000 }, (_, i) => `w${i % 1000 < 10 ? i % 3 : i}`);
  const line = (first) => `${words.slice(first, first + 10).join(" ")}\n`;
  const text = Array.from({ length: words.length / 10 }, (_, i) => line(10 * i)).join("");
  for (let file = 0; file < 12; file++) writeFileSync(join(root, `${file}.txt`), text);

  const { ended } = start([
    "run",
    fileAt("../../../examples/word-count.ts"),
    "--cluster",
    cluster.url,
    "--",
    "*.txt",
    "3",
  ]);
  await until(() => scratchFiles().filter((name) => name.includes("shuffle-")).length >= 4);
  const [victim] = await client.containers((await newestApp()).id);
  process.kill(victim.pid, "SIGKILL");

  const { code, stdout, stderr } = await ended;
  expect(stderr).toContain("SIGKILL");
  expect([code, stdout.trim().split("\n").sort()]).toEqual([0, ["w0\t12000", "w1\t12000", "w2\t12000"]]);
  await until(async () => (await newestApp()).finalStatus === "SUCCEEDED" && scratchFiles().length === 0);
});

test.each(["local", "a manager"])(
  "every kind of function gives the local result or is refused, on %s",
  { tags: "slow" },
  async (where) => {
    const { stdout, stderr } = await (where === "local" ? project() : onCluster()).run(
      fileAt("fixtures/matrix-job.ts"),
    );
    expect(stdout, stderr).not.toBe("");
    const { cases, failures } = JSON.parse(stdout.trim().split("\n").at(-1));
    expect([cases > 37, failures]).toEqual([true, {}]);
  },
);

test("a task's output reaches the user and the logs, its relative paths are the script's, and its error fails the application", async () => {
  const { run, start } = onCluster({
    "note.txt": "from the task",
    "job.ts": `import { readFileSync } from "node:fs";
      import { connect } from "heddle";
      const one = (await connect({ executors: 1 })).range(0, 1);
      await one.foreach(() => console.log(readFileSync("note.txt", "utf8")));
      await one.foreach(() => { throw new Error("broken"); });`,
  });
  expect(await run("job.ts")).toMatchObject({
    code: 1,
    stdout: "from the task\n",
    stderr: expect.stringMatching(/broken.*job\.ts:5/s),
  });
  await until(async () => (await newestApp()).finalStatus === "FAILED");
  expect((await start(["logs", (await newestApp()).id]).ended).stdout).toContain("from the task");
});

test("heddle kill ends a running job, its executors and its unfinished output", async () => {
  const { start, root } = onCluster({
    "job.ts": `import { connect } from "heddle";
      await (await connect({ executors: 1 })).range(0, 1).map(() => { console.log(process.pid); for (;;); }).saveAsTextFile("out");`,
  });
  const { output, ended } = start(["run", "job.ts"]);
  const pid = Number(await until(() => output.stdout));
  expect(await start(["kill", (await newestApp()).id]).ended).toMatchObject({ code: 0 });
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("APPLICATION_KILLED") });
  expect([isRunning(pid), existsSync(join(root, "out"))]).toEqual([false, false]);
});
