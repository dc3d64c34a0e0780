// Joins that broadcast a side, or only its keys, without being asked.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ascending, context, failure, folder, isFirst, shared, upTo } from "./workspace.js";

const optimized = shared({ cluster: "inline", executors: 2 });
const asWritten = shared({ cluster: "inline", executors: 2, optimize: false });
const both = async (job) => {
  const [ours, judge] = [await job(await optimized()), await job(await asWritten())];
  expect(ours).toEqual(judge);
  return ours;
};

const LARGE = 40_000;
const largeOf = (ctx, partitions = 4) => ctx.range(0, LARGE, { partitions }).keyBy((n) => n % 100);
const smallOf = (ctx) => ctx.parallelize([1, 2, 2, 500].map((key, at) => [key, { at }]));

test.each([
  ["join", (large, small) => large.join(small)],
  ["join, from the small side", (large, small) => small.join(large)],
  ["leftOuterJoin", (large, small) => large.leftOuterJoin(small)],
  ["rightOuterJoin", (large, small) => small.rightOuterJoin(large)],
  ["subtractByKey", (large, small) => large.subtractByKey(small)],
])("%s broadcasts a side that turns out small, and gives what a shuffle does", async (_, joining) => {
  const [found, shuffled] = await both(async (ctx) => {
    const joined = joining(largeOf(ctx), smallOf(ctx));
    expect(await joined.explain()).toMatch(/turn out few, broadcast them instead/);
    const records = await joined.collect();
    expect(await joined.explain()).toMatch(/send to every executor.*look up the keys from stage/s);
    // One that is where it belongs is not worth a broadcast.
    const placed = joining(largeOf(ctx).partitionBy(4), smallOf(ctx));
    expect(await placed.explain()).not.toMatch(/broadcast/);
    return [records, await placed.collect()];
  });
  expect(found.map((pair) => JSON.stringify(pair)).sort()).toEqual(shuffled.map((pair) => JSON.stringify(pair)).sort());
});

test("a side that turns out large is shuffled after all, and is computed once", async () => {
  const ctx = await optimized();
  const calls = ctx.accumulator();
  const grown = ctx.range(0, 300).flatMap((n) => calls.add(1) ?? upTo(1000).map((at) => [1000 * n + at, 0]));
  const joined = largeOf(ctx).join(grown);
  expect([await joined.count(), calls.value]).toEqual([LARGE, 300]);
  expect(await joined.explain()).not.toMatch(/broadcast/);
});

test("what is said of a join's partitions before it runs stays true", async () => {
  const ctx = await optimized();
  const joined = largeOf(ctx, 300).join(smallOf(ctx));
  const later = joined.cogroup(largeOf(ctx, 5));
  const counts = [await joined.getNumPartitions(), await later.getNumPartitions()];
  expect(ascending((await joined.lookup(1)).map(([n]) => n))).toEqual(upTo(400).map((n) => 100 * n + 1));
  expect(await joined.explain()).toMatch(/look up the keys/);
  expect([await joined.glom().count(), await later.glom().count()]).toEqual(counts);
});

test("a joined record has the key of its first side", async () => {
  const keys = await both((ctx) =>
    ctx
      .parallelize([[1n, "one"]])
      .join(largeOf(ctx))
      .keys()
      .take(1),
  );
  expect(keys).toEqual([1n]);
});

test("each pairing has its own copy of a broadcast value, which it may change", async () => {
  const lengths = await both((ctx) => {
    const lists = ctx.parallelize([
      [1, { seen: [] }],
      [2, new Map([["seen", []]])],
    ]);
    const joined = largeOf(ctx).join(lists);
    return joined.map(([, [n, list]]) => (list.seen ?? list.get("seen")).push(n)).countByValue();
  });
  expect([...lengths]).toEqual([[1, 800]]);
});

test("keys that can never match are refused, and again by a later action", async () => {
  const ctx = await optimized();
  const joined = ctx
    .parallelize([["1", "one"]])
    .rightOuterJoin(largeOf(ctx))
    .cache();
  const refusal = { code: "KEY_KINDS_DIFFER", message: expect.stringMatching(/this dataset's are of the kind string/) };
  expect(await failure(joined.take(1))).toMatchObject(refusal);
  expect(await failure(joined.count())).toMatchObject(refusal);
});

test("a shuffle drops the records whose keys the other side lacks", async () => {
  const shuffledBy = async (optimize) => {
    const ctx = await context({ cluster: "inline", optimize });
    const joined = largeOf(ctx).join(smallOf(ctx), { partitions: 3 });
    const emit = vi.spyOn(joined.session.progress, "emit");
    expect(await joined.count()).toBe(1200);
    return emit.mock.calls.reduce((records, [event]) => records + (event.success?.shuffledRecords ?? 0), 0);
  };
  expect([await shuffledBy(true), await shuffledBy(false)]).toEqual([804, LARGE + 4]);
});

test("few records that are too large for memory are looked up on disk", { tags: "slow" }, async () => {
  const ctx = await context({ executorMemory: "128Mi" });
  const texts = ctx.range(0, 2000).map((n) => [n, `${n}`.padEnd(100_000, "x")]);
  const joined = ctx
    .range(0, 50_000)
    .keyBy((n) => n)
    .join(texts);
  const found = await joined.map(([key, [, text]]) => [key, Number.parseInt(text, 10), text.length]).collect();
  expect(found).toEqual(upTo(2000).map((n) => [n, n, 100_000]));
});

test("a small side that is lost with its executor is computed again", async () => {
  const [ctx, marker] = [await context(), join(folder(), "marker")];
  const joined = largeOf(ctx, 8).join(ctx.range(0, 100, { partitions: 4 }).keyBy((n) => n));
  const sum = joined.map(([, [n, key]]) => (n === 20_000 && isFirst(marker) ? process.exit(1) : key));
  expect(await sum.reduce((a, b) => a + b)).toBe(400 * 4950);
});
