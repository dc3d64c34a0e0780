import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test, vi } from "vitest";
import { separateHosts } from "./separate-hosts.js";
import {
  ascending,
  contentsOf,
  context,
  folder,
  isFirst,
  shared,
  until,
  upTo,
  virtualTime,
  whenWritten,
} from "./workspace.js";

// A pool replaces the executors that a test kills.
const scratch = mkdtempSync(join(tmpdir(), "heddle-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const local = shared({ scratch });
const apart = shared({ cluster: separateHosts() });
const single = shared({ executors: 1, executorMemory: "128Mi" });

function dieOnce(marker) {
  if (isFirst(marker)) process.kill(process.pid, "SIGKILL");
}

test("a task's error names the user's file and line, after exactly four attempts", async () => {
  const [ctx, log] = [await local(), join(folder(), "attempts")];
  const job = ctx.range(0, 1, { partitions: 1 }).map(() => {
    appendFileSync(log, "x");
    throw Object.assign(new RangeError("bad row"), { row: 7 });
  });
  const line =
    readFileSync(import.meta.filename, "utf8")
      .split("\n")
      .findIndex((text) => text.includes("throw Object.assign")) + 1;
  const error = await job.collect().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "TASK_FAILED", cause: { name: "RangeError", row: 7 } });
  expect(error.message).toMatch(new RegExp(`RangeError: bad row\\n.*faults.test.ts:${line}:.*failed 4 times`, "s"));
  expect(readFileSync(log, "utf8")).toBe("xxxx");
  expect(await ctx.range(0, 3).count()).toBe(3);
});

test("a task that fails and then succeeds counts once in results and accumulators", async () => {
  const [ctx, marker] = [await local(), join(folder(), "failed")];
  const seen = ctx.accumulator();
  const job = ctx.range(0, 20_000).map((n) => {
    seen.add(1);
    if (n === 9000 && isFirst(marker)) throw new Error("once");
    return n;
  });
  expect([await job.collect(), seen.value]).toEqual([upTo(20_000), 20_000]);
});

test.each([
  ["through the disk", local],
  ["through sockets", apart],
])("an executor lost halfway through a repartition loses and repeats nothing (%s)", async (_, open) => {
  const [ctx, marker] = [await open(), join(folder(), "died")];
  const mapped = ctx.accumulator();
  const numbers = ctx
    .range(0, 100_000, { partitions: 6 })
    .map((n) => mapped.add(1) ?? [(n * 7919) % 100_000, n])
    .groupByKey()
    .keys()
    .repartition(8)
    .mapPartitions((records, index) => (index === 4 ? (dieOnce(marker) ?? records) : records));
  expect(ascending(await numbers.collect())).toEqual(upTo(100_000));
  expect([existsSync(marker), mapped.value]).toEqual([true, 100_000]);
});

test("a sorted stream that loses its executor goes on where it was", async () => {
  const [ctx, marker] = [await apart(), join(folder(), "died")];
  const sorted = ctx
    .range(0, 60_000, { partitions: 4 })
    .map((n) => (n * 7919) % 60_000)
    .sortBy((n) => n)
    .map((n) => (n === 25_000 ? (dieOnce(marker) ?? n) : n));
  const seen = [];
  for await (const n of sorted) seen.push(n);
  expect([existsSync(marker), seen]).toEqual([true, upTo(60_000)]);
});

test("lost cache and deleted shuffle files are computed again from lineage", async () => {
  const ctx = await local();
  const cached = ctx
    .range(0, 100, { partitions: 4 })
    .map((n) => [n % 10, process.pid])
    .cache();
  const groups = cached.groupByKey();
  const [[, [pid]]] = await groups.collect();
  process.kill(pid, "SIGKILL");
  expect([await cached.count(), await groups.count()]).toEqual([100, 10]);
  for (const file of readdirSync(scratch, { recursive: true }))
    if (file.includes("shuffle-")) rmSync(join(scratch, file), { force: true });
  expect(
    await groups
      .values()
      .flatMap((pids) => pids.values())
      .count(),
  ).toBe(100);
});

test("a task that always brings its executor down fails the job with the cause", { tags: "slow" }, async () => {
  const ctx = await single();
  const one = ctx.range(0, 1, { partitions: 1 });
  await expect(one.foreach(() => process.exit(3))).rejects.toMatchObject({
    code: "EXECUTOR_LOST",
    message: expect.stringContaining("code 3"),
  });
  const hog = one.foreach(() => {
    for (const kept = []; ; ) kept.push(Array(100_000).fill(1.5));
  });
  await expect(hog).rejects.toMatchObject({
    code: "OUT_OF_MEMORY",
    message: expect.stringContaining("executorMemory"),
  });
  expect(await one.count()).toBe(1);
});

test("an executor given up for dead cannot change the output when it wakes", { tags: "slow" }, async () => {
  const launcher = separateHosts({ spares: true });
  virtualTime("setInterval", "clearInterval");
  const [ctx, root] = [await context({ cluster: launcher, executors: 1 }), folder()];
  const [out, marker] = [join(root, "out"), join(root, "frozen")];
  const lines = ctx.range(0, 40_000, { partitions: 2 }).map((n) => {
    if (n === 15_000 && isFirst(marker)) process.kill(process.pid, "SIGSTOP");
    return `${n} ${process.pid}`.padEnd(200);
  });
  const saving = lines.saveAsTextFile(out, { fileSize: 0 });
  const pid = Number(await whenWritten(marker));
  await until(() => launcher.launched() > 1 || void vi.advanceTimersByTime(1000));
  await saving;
  const committed = contentsOf(out);
  expect(committed["part-00000"]).not.toContain(` ${pid} `);
  await launcher.wake(pid);
  expect(contentsOf(out)).toEqual(committed);
  expect(
    await ctx
      .textFile(out)
      .map((line) => Number.parseInt(line, 10))
      .collect(),
  ).toEqual(upTo(40_000));
});

test("cancelling rejects at once, stops the tasks and publishes nothing", async () => {
  const [ctx, root] = [await single(), folder()];
  const controller = new AbortController();
  const stuck = ctx.range(0, 2).map((n) => {
    writeFileSync(join(root, `started-${n}`), "yes");
    for (;;);
  });
  const saving = stuck.saveAsTextFile(join(root, "out"), { signal: controller.signal });
  await whenWritten(join(root, "started-0"));
  virtualTime("setTimeout", "clearTimeout");
  controller.abort(new Error("enough"));
  await expect(saving).rejects.toThrow("enough");
  expect(existsSync(join(root, "out"))).toBe(false);
  await setImmediate();
  vi.advanceTimersByTime(5000);
  expect(await ctx.range(0, 10).count()).toBe(10);
});

test("a cancelled task that can pause keeps its executor", async () => {
  const ctx = await single();
  const pid = () =>
    ctx
      .range(0, 1)
      .map(() => process.pid)
      .first();
  const before = await pid();
  await expect(ctx.range(0, 1e15).count({ signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect(await pid()).toBe(before);
});

test("closing fails running and later jobs, and leaves no process or file", async () => {
  const [own, directory] = [folder(), folder()];
  const ctx = await context({ scratch: own });
  const pids = await (
    await ctx
      .range(0, 2)
      .map(() => process.pid)
      .checkpoint({ directory })
  )
    .distinct()
    .collect();
  const running = ctx
    .range(0, 2)
    .foreach(() => setTimeout(1e6))
    .catch((error) => error);
  await ctx.close();
  expect(await running).toMatchObject({ code: "CLOSED" });
  await expect(ctx.range(0, 1).count()).rejects.toMatchObject({ code: "CLOSED" });
  expect([readdirSync(own), readdirSync(directory)]).toEqual([[], []]);
  for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a truncated file is an error that names it", async () => {
  const [ctx, path] = [await local(), join(folder(), "cut.txt.gz")];
  writeFileSync(path, gzipSync(upTo(50_000).join("\n")));
  truncateSync(path, 20_000);
  await expect(ctx.textFile(path).count()).rejects.toMatchObject({
    code: "CORRUPT_FILE",
    message: expect.stringContaining(path),
  });
});

test("a generator that is left unfinished is closed", async () => {
  const [ctx, marker] = [await local(), join(folder(), "closed")];
  const endless = ctx.range(0, 1, { partitions: 1 }).flatMap(function* () {
    try {
      for (;;) yield 1;
    } finally {
      writeFileSync(marker, "yes");
    }
  });
  for await (const _ of endless) break;
  expect(await until(() => existsSync(marker))).toBe(true);
});
