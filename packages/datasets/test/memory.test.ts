import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { separateHosts } from "./separate-hosts.js";
import { context, filesUnder, folder, shared, until } from "./workspace.js";

// Every job here handles about twice its executor's memory, in each single partition.
const SMALL = { executors: 1, executorMemory: "128Mi" };
const small = shared(SMALL);
const ROWS = 250_000;
const ONE = { partitions: 1 };
const rowsOf = (ctx) =>
  ctx.range(0, ROWS, ONE).map((n) => [(n * 7919) % ROWS, { text: Buffer.alloc(1000, `${n} `).toString() }]);

test("sort spills, and fetches through sockets in bounded memory", { tags: "slow" }, async () => {
  const ctx = await context({ ...SMALL, executors: 2, cluster: separateHosts() });
  const keys = await rowsOf(ctx).sortByKey({ partitions: 2 }).keys().collect();
  expect([keys.length, keys.every((key, index) => key === index)]).toEqual([ROWS, true]);
});

test("group and join spill", { tags: "slow" }, async () => {
  const rows = rowsOf(await small());
  expect(
    await rows
      .map(([key, row]) => [key % 1000, row])
      .groupByKey(ONE)
      .filter(([, group]) => group.length === 250)
      .count(),
  ).toBe(1000);
  expect(
    await rows
      .join(
        rows.mapValues((row) => row.text.length),
        ONE,
      )
      .values()
      .values()
      .fold(0, (a, b) => a + b),
  ).toBe(ROWS * 1000);
});

test("combine spills, also when its totals grow far beyond their input", { tags: "slow" }, async () => {
  const ctx = await small();
  const grow = (texts, n) => [...texts, Buffer.alloc(1000, `${n} `).toString()];
  const totals = ctx
    .range(0, ROWS, ONE)
    .keyBy((n) => n % 5000)
    .aggregateByKey([], grow, (a, b) => [...a, ...b], ONE);
  expect(await totals.filter(([, texts]) => texts.length === 50).count()).toBe(5000);
});

test("a key whose values cannot fit is named", async () => {
  const hot = rowsOf(await small())
    .map(([, row]) => ["hot", row])
    .groupByKey();
  await expect(hot.count()).rejects.toMatchObject({ code: "KEY_TOO_LARGE", message: expect.stringContaining("'hot'") });
});

test("a cache overflows to disk, and unpersist frees it", { tags: "slow" }, async () => {
  const scratch = folder();
  const ctx = await context({ ...SMALL, scratch });
  const computed = ctx.accumulator();
  const rows = rowsOf(ctx)
    .map((row) => computed.add(1) ?? row)
    .cache();
  expect([await rows.count(), await rows.keys().reduce((a, b) => a + b), computed.value]).toEqual([
    ROWS,
    (ROWS * (ROWS - 1)) / 2,
    ROWS,
  ]);
  expect(filesUnder(scratch)).toEqual([expect.stringMatching(/^cache-/)]);
  rows.unpersist();
  await until(() => filesUnder(scratch).length === 0);
});

test("the shuffles of datasets that are garbage are deleted as the script goes on", { tags: "slow" }, async () => {
  const scratch = folder();
  const ctx = await context({ scratch, executors: 1 });
  for (let round = 0; round < 8; round++)
    await ctx
      .range(0, 100, ONE)
      .map(() => "x".repeat(2 ** 20))
      .repartition(1)
      .count();
  await until(() => filesUnder(scratch).length <= 4);
});

test("a result larger than the driver's heap streams to a slow consumer, and collect refuses it", {
  tags: "slow",
}, async () => {
  const script = `
    import { setTimeout } from "node:timers/promises";
    import { connect } from "@heddle/datasets";
    const ctx = await connect({ executors: 2, executorMemory: 128 });
    const rows = ctx.range(0, 10_000, { partitions: 4 }).map((n) => ({ n, text: Buffer.alloc(100_000, 97).toString() }));
    let count = 0;
    for await (const row of rows) {
      if (row.n === count && row.text.length === 100_000) count++;
      if (count % 2500 === 1) await setTimeout(500);
    }
    const { code, message } = await rows.collect().catch((error) => error);
    console.log(JSON.stringify({ count, peakMiB: process.resourceUsage().maxRSS / 1024, code, message }));`;
  const args = ["--max-old-space-size=64", "--input-type=module", "-e", script];
  const result = JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname })).stdout);
  expect(result).toMatchObject({
    count: 10_000,
    code: "RESULT_TOO_LARGE",
    message: expect.stringContaining("for await"),
  });
  expect(result.peakMiB).toBeLessThan(350);
});
