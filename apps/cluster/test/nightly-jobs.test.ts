import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { CLI } from "./cluster-process.js";
import { project, until } from "./job-process.js";

const job = (body, executors = 1) => ({
  "job.ts": `import fs from "node:fs";
    import { connect } from "heddle";
    const ctx = await connect({ executors: ${executors}, executorMemory: "128Mi" });\n${body}`,
});
const reportIn = (root) => JSON.parse(readFileSync(join(root, "logs/report.json"), "utf8"));
const REPORT = ["--report", "logs/report.json"];

test("--report gives stages, shuffle, spill and retries", async () => {
  const { run, root } = project(
    job(
      `await ctx.range(0, 100_000, { partitions: 2 }).map((n) => {
      if (n === 0 && !fs.existsSync("failed")) throw fs.writeFileSync("failed", "");
      return [n, "x".repeat(1000)];
    }).groupByKey().count();`,
      2,
    ),
  );
  expect(await run("job.ts", ...REPORT)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^heddle: Retrying partition 0 .*\n$/),
  });
  const report = reportIn(root);
  expect(report).toMatchObject({
    version: 1,
    status: "succeeded",
    totals: { shuffledRecords: 100_000, retries: 1, skippedRecords: 0, speculativeCopies: 0 },
    stages: [
      { name: "range → map → groupByKey", partitions: 2, finishedTasks: 2 },
      { name: "groupByKey → count", shuffledBytes: 0 },
    ],
  });
  expect(report.totals.shuffledBytes).toBeGreaterThan(1e8);
  expect(report.totals.spilledBytes).toBeGreaterThan(1e7);
  expect(report.durationMs).toBeGreaterThanOrEqual(report.stages[0].durationMs);
});

test("--report is written when the job fails, cannot start or is stopped, and a bad path stops it first", async () => {
  const { run, start, root } = project({
    ...job(`await ctx.range(0, 1).map(() => process.env.MISSING.length).collect();`),
    "broken.ts": "const = 1;",
    "endless.ts": job(
      `await ctx.range(0, 1, { partitions: 2 }).foreach(() => new Promise(() => fs.writeFileSync("started", "")));`,
    )["job.ts"],
  });
  expect((await run("job.ts", ...REPORT)).code).toBe(1);
  expect(reportIn(root)).toMatchObject({ status: "failed", error: { code: "TASK_FAILED" }, totals: { retries: 3 } });
  await run("broken.ts", ...REPORT);
  expect(reportIn(root)).toMatchObject({ status: "failed", stages: [] });

  const { child, ended } = start(["run", "endless.ts", ...REPORT]);
  await until(() => existsSync(join(root, "started")));
  child.kill("SIGTERM");
  await ended;
  expect(reportIn(root)).toMatchObject({ status: "unfinished", stages: [{ partitions: 2 }] });
  expect((await run("job.ts", "--report", "logs")).stderr).toMatch(/^heddle: Cannot write the report.*FAILED\]\n$/);
});

test("a script's natural end closes its per-executor values", async () => {
  const { run } = project(
    job(`const timer = ctx.perExecutor(() => setInterval(() => {}, 1000), async () => console.log("closed"));
      await ctx.range(0, 1).foreach(() => timer.get());`),
  );
  expect(await run("job.ts")).toMatchObject({ code: 0, stdout: "closed\n", stderr: "" });
});

test("one large gzip file is warned of, once", async () => {
  const { run, root } = project(
    job(`const lines = ctx.textFile("big.gz"); await lines.first(); await lines.first();`, 2),
  );
  writeFileSync(join(root, "big.gz"), gzipSync(Buffer.alloc(33 * 2 ** 20, "line\n"), { level: 0 }));
  expect((await run("job.ts")).stderr).toMatch(/^heddle: .*big\.gz \(33 MiB\) is compressed.*\n$/);
});

test("a scratch disk that takes no more is named, and nothing is published or left", async () => {
  const { start, root, tmp } = project(job(`await ctx.range(0, 2e6).repartition(2).saveAsTextFile("out");`));
  const limited = ["sh", "-c", 'ulimit -f 2048; exec "$0" "$@"', process.execPath, CLI];
  const { code, stderr } = await start(["run", "job.ts"], limited).ended;
  expect(stderr).toContain(`Cannot write ${tmp}`);
  expect(stderr).toContain("[SCRATCH_WRITE_FAILED]");
  expect([code, existsSync(join(root, "out")), readdirSync(tmp)]).toEqual([1, false, []]);
});

test("an output disk that takes no more is named, and the old output stays", async () => {
  const { start, run, root } = project(
    job(
      `await ctx.range(0, Number(process.argv[2]), { partitions: 2 }).saveAsTextFile("data/out", { mode: "overwrite", fileSize: 0 });`,
    ),
  );
  await run("job.ts", "--", "2");
  const limited = ["sh", "-c", 'ulimit -f 2048; exec "$0" "$@"', process.execPath, CLI];
  const { code, stderr } = await start(["run", "job.ts", "--", "2e6"], limited).ended;
  expect(stderr).toMatch(/Cannot write \S+\/data\/out \(EFBIG.*Free some space.*\[WRITE_FAILED\]/s);
  expect([code, readdirSync(join(root, "data")), readFileSync(join(root, "data/out/part-00001"), "utf8")]).toEqual([
    1,
    ["out"],
    "1\n",
  ]);
});

test("--report counts the records skipped by every input once, on a join's small side too", async () => {
  const { run, root } = project({
    ...job(`const badRecords = { max: 5 };
      const shops = ctx.csv("shops.csv", { badRecords }).keyBy((shop) => Number(shop.id));
      const joined = ctx.jsonLines("orders.jsonl", { badRecords }).keyBy(Number).join(shops, { broadcast: true });
      console.log(await joined.count(), await joined.count(), joined.badRecordCount);`),
    "orders.jsonl": "1\n{\n1\n}\n",
    "shops.csv": "id,name\n1,a\n2,b,c\n",
  });
  expect(await run("job.ts", ...REPORT)).toMatchObject({ code: 0, stdout: "2 2 3\n" });
  expect(reportIn(root).totals.skippedRecords).toBe(3);
});

test("text that is not UTF-8 is read as Hadoop reads it, with one warning from the executor", async () => {
  const latin = Buffer.from("Zoë\n", "latin1");
  const { run } = project({
    ...job(`console.log(...(await ctx.textFile("*.txt").coalesce(1).collect()));`),
    "a.txt": latin,
    "b.txt": latin,
  });
  expect(await run("job.ts")).toMatchObject({
    code: 0,
    stdout: "Zo\ufffd Zo\ufffd\n",
    stderr: expect.stringMatching(/^heddle: \S+\.txt has bytes that are not UTF-8.*windows-1252.*\n$/),
  });
});
