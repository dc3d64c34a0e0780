import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@heddle/datasets";
import { expect, test, vi } from "vitest";
import { elastic } from "./elastic-context.js";

const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 10 });

async function awaitFile(path) {
  while (!existsSync(path)) await sleep(10);
}

test("executors are asked for as tasks are ready, up to the most", async () => {
  const { ctx, running, uses } = await elastic({ room: 9, executors: 3 });
  await sleep(100);
  expect(running.size).toBe(0);
  await ctx.range(0, 10, { partitions: 1 }).count();
  expect([...uses.values()]).toEqual([{ use: "idle", isFragile: false, holdsData: false }]);
  await ctx.range(0, 10, { partitions: 10 }).count();
  expect(running.size).toBe(3);
});

test("a leaver's shuffle files and cached partitions are handed over, and then recomputed if there is no heir", async () => {
  const { ctx, running, log, lines, recall, grow } = await elastic({ executorMemory: "128Mi" });
  const noted = (mark) =>
    function* (rows) {
      appendFileSync(log, `${mark}\n`);
      yield* rows;
    };
  const sums = ctx
    .range(0, 1000, { partitions: 4 })
    .mapPartitions(noted("shuffle"))
    .map((n) => [n % 3, n])
    .reduceByKey((a, b) => a + b);
  // More than an executor keeps in memory.
  const drawn = ctx
    .range(0, 800, { partitions: 4 })
    .mapPartitions(noted("cache"))
    .map(() => ({ value: Math.random(), text: "x".repeat(1e5) }))
    .cache();
  const both = async () => [await sums.collect(), await drawn.map(({ value, text }) => value + text.length).collect()];
  const before = await both();
  expect([running.size, lines().length]).toEqual([2, 8]);

  await recall("1");
  expect([await both(), lines().length]).toEqual([before, 8]);
  await recall("2");
  grow();
  expect([await sums.collect(), await drawn.count(), lines().length]).toEqual([before[0], 800, 16]);
});

test("an executor that joins takes its share of a cache, as it is", async () => {
  const { ctx, grow } = await elastic({ room: 1 });
  const drawn = ctx
    .range(0, 40, { partitions: 4 })
    .map(() => Math.random())
    .cache();
  const before = await drawn.collect();
  grow();
  const read = () => drawn.map((value) => [value, process.pid]).collect();
  await until(async () => new Set((await read()).map(([, pid]) => pid)).size === 2);
  const after = await read();
  expect(after.map(([value]) => value)).toEqual(before);
  expect(after.filter(([, pid]) => pid === after[0][1])).toHaveLength(20);
});

test("a task that cannot be repeated reads on from the heir of an executor that leaves", async () => {
  const { ctx, uses, log, gate, lines, recall } = await elastic();
  const rows = ctx
    .range(0, 4000, { partitions: 4 })
    .map((n) => `${n} ${"x".repeat(5000)}`)
    .repartition(1);
  const job = rows.foreach(async (row) => {
    appendFileSync(log, `${Number.parseInt(row, 10)}\n`);
    await awaitFile(gate);
  });
  await until(() => lines().length === 1);
  expect([...uses.values()].map(({ isFragile }) => isFragile)).toEqual([true, true]);
  await recall("1", "2");
  writeFileSync(gate, "");
  await job;
  expect(
    lines()
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual([...Array(4000).keys()]);
});

test("a busy executor leaves when its task ends, after closing its values, and nothing runs twice", async () => {
  const { ctx, log, lines, recall } = await elastic();
  const value = ctx.perExecutor(
    () => 1,
    () => appendFileSync(log, "closed\n"),
  );
  const job = ctx.range(0, 12, { partitions: 12 }).foreach(async (n) => {
    appendFileSync(log, `${n * (await value.get())}\n`);
    await sleep(100);
  });
  await until(() => lines().length >= 2);
  await recall("1", "2");
  await job;
  expect(lines().sort()).toEqual([...Array(12).keys(), "closed"].map(String).sort());
});

test("a group takes the executors that are there, borrows the rest, and leaves them to the next job", async () => {
  const { ctx, running, uses } = await elastic({ room: 3 });
  await ctx.range(0, 1).count();
  const sizes = await ctx.range(0, 30).runGroup({ size: 3 }, (group) => group.size);
  expect([sizes, running.size, running.has("1")]).toEqual([[3, 3, 3], 2, true]);
  expect([...running].map((id) => uses.get(id).use)).toEqual(["idle", "idle"]);
});

test("splits, partitions and results are the same on any number of executors", async () => {
  const { log } = await elastic();
  writeFileSync(log, Array.from({ length: 300_000 }, (_, n) => `${n / 7}\n`).join(""));
  async function layout(options) {
    const ctx = await connect({ cluster: "inline", ...options });
    const sources = [ctx.range(0, 1000), ctx.parallelize([1, 2, 3]), ctx.textFile(log).map(Number)];
    const found = [];
    for (const numbers of sources) {
      const keyed = numbers.map((n) => [Math.floor(n) % 11, n / 3]).reduceByKey((a, b) => a + b);
      const parts = await numbers.mapPartitions((rows) => [[...rows].length]).collect();
      found.push({ parts, sums: await keyed.collect(), sample: await numbers.sample(0.01, { seed: 1 }).collect() });
    }
    await ctx.close();
    return found;
  }
  const alone = await layout({ executors: 1 });
  expect(alone.map(({ parts }) => parts.length)).toEqual([8, 3, 8]);
  expect(await layout({ executors: 3 })).toEqual(alone);
  expect((await layout({ parallelism: 2 })).map(({ parts }) => parts.length)).toEqual([2, 2, 2]);
});
