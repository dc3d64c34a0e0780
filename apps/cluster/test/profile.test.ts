import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { startCluster } from "./cluster-process.js";
import { project, until } from "./job-process.js";

const JOB = `import { pbkdf2Sync } from "node:crypto";
import dayjs from "dayjs";
import { connect } from "heddle";
interface Unused {
  field: number;
}
function spin(n: number): number {
  let total = 0;

  for (let i = 0; i < 2e6; i++) total += Math.sqrt(i * n);
  return total;
}
const ctx = await connect();
const numbers = (count: number) => ctx.range(0, count, { partitions: 4 });
await numbers(40).map((n) => {
  const total = spin(n);
  const key = pbkdf2Sync("a", "b", 15_000, 8, "sha256");
  for (let i = 0; i < 1500; i++) dayjs(i).format("YYYY-MM-DD");
  return total + key.length;
}).count();
await numbers(1e6)
  .map((n) => n + 1)
  .filter((n) => /^(1|2)*3.*[45]$/.test(n.toString(7).padStart(40, "12")))
  .count();
await numbers(4).mapAsync(() => new Promise((resolve) => setTimeout(resolve, 60))).count();
if (process.argv[2] === "fail") await numbers(1).map((n) => spin(n).no.such).count();
`;

function withJob(text = JOB, env = {}) {
  const made = project({ "job.ts": text }, env);
  symlinkSync(fileURLToPath(new URL("../../../node_modules", import.meta.url)), join(made.root, "node_modules"));
  return { ...made, json: (name) => JSON.parse(readFileSync(join(made.root, name), "utf8")) };
}

const linesIn = (stderr) => [...stderr.matchAll(/% {2}job\.ts:(\d+) /g)].map(([, line]) => Number(line));
const secondsOf = (stderr, activity) => Number(new RegExp(`([\\d.]+) s +\\d+% {2}${activity}\n`).exec(stderr)?.[1]);

/** A helper's line, the lines that call Node and a package, and a step of a compiled loop. */
const HOT = expect.arrayContaining([10, 17, 18, 23]);

test.each(["local", "inline"])("on %s, --profile names the hottest lines and writes one profile", async (cluster) => {
  const { run, json } = withJob();
  const { code, stdout, stderr } = await run("--profile", "job.ts", "--cluster", cluster, "--executors", "2");
  expect([code, stdout, linesIn(stderr)]).toEqual([0, "", HOT]);
  expect(stderr).toContain("on 2 executors");
  expect(stderr).toMatch(/job\.ts:10 +for \(let i = 0; i < 2e6/);
  expect(secondsOf(stderr, "waiting")).toBeGreaterThan(0);
  const { nodes, samples, timeDeltas, startTime, endTime } = json("job.cpuprofile");
  const children = nodes.flatMap(({ children }) => children);
  expect([nodes[0].callFrame.functionName, nodes[0].id, ...children.toSorted((a, b) => a - b)]).toEqual([
    "(root)",
    ...nodes.map(({ id }) => id),
  ]);
  expect([timeDeltas.length, nodes.reduce((sum, { hitCount }) => sum + hitCount, 0)]).toEqual([
    samples.length,
    samples.length,
  ]);
  expect(startTime + timeDeltas.reduce((sum, delta) => sum + delta)).toBeLessThanOrEqual(endTime);
  const spin = nodes.find(({ callFrame, hitCount }) => callFrame.functionName === "spin" && hitCount > 0);
  expect(spin.callFrame).toMatchObject({ url: expect.stringMatching(/^file:.*\/job\.ts$/), lineNumber: 6 });
  expect(spin.positionTicks).toContainEqual({ line: 10, ticks: expect.any(Number) });
});

test("a job that fails on a manager's executors has a profile too, under the name that it is given", async () => {
  const cluster = await startCluster();
  try {
    const { run, json } = withJob(JOB, { HEDDLE_STATE: cluster.env.HEDDLE_STATE, HEDDLE_CLUSTER: cluster.url });
    const { code, stderr } = await run("job.ts", "--profile-file", "out/slow.cpuprofile", "--", "fail");
    expect([code, linesIn(stderr)]).toEqual([1, HOT]);
    expect(json("out/slow.cpuprofile").samples.length).toBeGreaterThan(100);
  } finally {
    await cluster.stop();
  }
});

test("what an executor did is kept when it is killed, and when the job is interrupted", async () => {
  const { start, json } = withJob(`import { connect } from "heddle";
const ctx = await connect({ executors: 1 });
await ctx.range(0, 1).foreach(() => { for (const end = Date.now() + 200; Date.now() < end; ); });
await ctx.range(0, 1).foreach(() => process.kill(process.pid, "SIGKILL")).catch(() => console.log("killed"));
await ctx.range(0, 1).foreach(() => new Promise(() => console.log("waiting")));`);
  const { child, output, ended } = start(["run", "job.ts", "--profile"]);
  await until(() => output.stdout.includes("waiting"));
  child.kill("SIGINT");
  const { signal, stderr } = await ended;
  expect([signal, linesIn(stderr)]).toEqual(["SIGINT", [3]]);
  expect(json("job.cpuprofile").samples.length).toBeGreaterThan(100);
});

test("a profile that cannot be written is refused before the job runs", async () => {
  const { run } = withJob('console.log("ran")');
  const refused = await run("job.ts", "--profile-file", "job.ts/profile");
  expect(refused).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("Give --profile-file another"),
  });
  expect(await run("job.ts", "--profile", "--detach")).toMatchObject({ code: 2, stdout: "" });
});

test.each([true, false])("a report has each step's line and records, once, with optimize: %s", async (optimize) => {
  const { run, json } = withJob(`import { existsSync, writeFileSync } from "node:fs";
import { connect } from "heddle";
writeFileSync("in.csv", "n,words\\n" + Array.from({ length: 9000 }, (_, n) => n + ",a b c\\n").join(""));
const ctx = await connect({ cluster: "inline", optimize: ${optimize} });
await ctx.csv("in.csv", { splitSize: "32Ki" })
  .filter((row) => Number(row.n) % 3 === 0)
  .flatMap((row) => row.words.split(" "))
  .filter((word) => word !== "a")
  .map((word) => (existsSync("once") ? [word, 1] : writeFileSync("once", "").fails))
  .groupByKey()
  .map(([word, ones]) => ({ word, n: ones.length }))
  .saveAsCsv("out");`);
  expect((await run("job.ts", "--report", "report.json")).code).toBe(0);
  const { stages, totals } = json("report.json");
  const stepsOf = ({ steps }) =>
    steps.map(
      (step) => `${/job\.ts:(\d+):\d+$/.exec(step.position)[1]} ${step.name} ${step.recordsIn} ${step.recordsOut}`,
    );
  expect(totals.retries).toBe(1);
  expect(stepsOf(stages[0])).toEqual([
    "5 csv(in.csv) 9000 9000",
    "6 filter 9000 3000",
    "7 flatMap 3000 9000",
    "8 filter 9000 6000",
    "9 map 6000 6000",
    "10 groupByKey 6000 6000",
  ]);
  expect(stepsOf(stages[1]).slice(0, 2)).toEqual(["10 groupByKey 6000 2", "11 map 2 2"]);
  expect(stages.flatMap(stepsOf)).toContain("12 saveAsCsv 2 2");
});
