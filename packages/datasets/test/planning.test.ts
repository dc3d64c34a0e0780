import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { separateHosts } from "./separate-hosts.js";
import { context, failure, folder, shared } from "./workspace.js";

const optimized = shared({ cluster: "inline" });
const asWritten = shared({ cluster: "inline", optimize: false });

test("a plan says what was asked, with each function's source and line, and holds no function or store", async () => {
  const fileSystem = { secret: "hidden", status() {}, list() {}, read() {} };
  const { plan } = (await optimized())
    .csv(["a.csv", "b.csv"], { separator: ";", fileSystem })
    .filter((row) => row.country === "SE")
    .sortBy(Number, { ascending: false });
  const [filter] = plan.inputs;
  const line =
    readFileSync(import.meta.filename, "utf8")
      .split("\n")
      .findIndex((text) => text.includes(".filter((row)")) + 1;
  expect(plan).toMatchObject({ name: "sortBy", operator: { kind: "sort", ascending: false } });
  expect(filter.operator.fn.source).toEqual({
    text: '(row) => row.country === "SE"',
    position: expect.stringContaining(`${import.meta.filename}:${line}:`),
  });
  expect(filter.inputs[0].operator.request).toEqual({
    format: "csv",
    paths: ["a.csv", "b.csv"],
    options: { separator: ";", fileSystem: { opaque: true } },
  });
  expect(structuredClone(plan).inputs[0].inputs[0].operator.kind).toBe("read");
});

test("optimize: false gives the same records in the same order, the same sums and the same failures", async () => {
  const add = (a, b) => a + b;
  const operators = [
    (pairs, partitions) => pairs.partitionBy(partitions),
    (pairs, partitions) => pairs.reduceByKey(add, { partitions }),
    (pairs) => pairs.foldByKey(0.1, add),
    (pairs) => pairs.groupByKey().mapValues((all) => all.reduce((a, b) => a / 3 + b)),
    (pairs) => pairs.filter(([key]) => key !== 2),
    (pairs) => pairs.map(([key, n]) => [(key * 3) % 7, n]),
    (pairs) => pairs.join(pairs.reduceByKey(add)).mapValues(([n, total]) => n / total),
    (pairs) => pairs.subtractByKey(pairs.filter(([key]) => key % 3 === 0)),
    (pairs) => pairs.join(pairs.map(([key, n]) => [`${key}`, n])),
    (pairs) => pairs.cache(),
  ];
  const count = fc.integer({ min: 1, max: 3 });
  const chain = fc.array(fc.tuple(fc.constantFrom(...operators), count), { minLength: 1, maxLength: 4 });
  const property = async (keys, steps) => {
    const [fast, slow] = await Promise.all(
      [optimized, asWritten].map(async (open) => {
        const ctx = await open();
        const seen = ctx.accumulator();
        const start = ctx.parallelize(keys.map((key, at) => [key, 1 / (at + 3)])).partitionBy(2);
        const pairs = steps.reduce((dataset, [apply, partitions]) => apply(dataset, partitions), start);
        const records = await pairs
          .map((pair) => seen.add(1) ?? pair)
          .glom()
          .collect()
          .catch(({ code }) => code);
        return [records, seen.value];
      }),
    );
    expect(fast).toEqual(slow);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(6), { maxLength: 30 }), chain, property), {
    seed: 5,
    numRuns: casesOf(30),
  });
});

test("foreach takes each record through the steps before it, before the next", async () => {
  const ctx = await optimized();
  const log = ctx.accumulator("", (a, b) => a + b);
  await ctx
    .parallelize([1, 2], { partitions: 1 })
    .map((n) => log.add(`m${n}`) ?? n)
    .foreach((n) => log.add(`f${n}`));
  expect(log.value).toBe("m1f1m2f2");
});

test("a shuffle that has run is not run again, even when a dataset before it is cached or released", async () => {
  const ctx = await optimized();
  const calls = ctx.accumulator();
  const pairs = ctx.range(0, 6).keyBy((n) => calls.add(1) ?? n % 2);
  const groups = pairs.mapValues(String).groupByKey();
  const first = await groups.collect();
  pairs.cache();
  expect([await groups.collect(), calls.value]).toEqual([first, 6]);
  pairs.unpersist();
  expect([await groups.collect(), calls.value]).toEqual([first, 6]);
});

test("the launcher hears where the input is, and its advice is given for a file that executors lack", async () => {
  const preferred = [];
  const cluster = { ...separateHosts(), prefer: (hosts) => preferred.push(hosts), filesAdvice: "Mount it." };
  const ctx = await context({ cluster, executors: 1 });
  const blocks = { a: [["small"], 1], b: [["large", "copy"], 6], c: [["small"], 2], d: [["large"], 1] };
  const fileSystem = {
    status: async (path) => ({ path, type: "file", size: blocks[path.at(-1)][1] }),
    list: async () => [],
    blockLocations: async (path) => [{ offset: 0, length: blocks[path.at(-1)][1], hosts: blocks[path.at(-1)][0] }],
    async *read(path) {
      yield Buffer.alloc(blocks[path.at(-1)][1], "x");
    },
  };
  const paths = Object.keys(blocks).map((name) => `memory://${name}`);
  expect(await ctx.textFile(paths, { fileSystem, splitSize: 6 }).count()).toBe(4);
  expect(preferred).toEqual([["large", "copy", "small"]]);

  const path = join(folder(), "rows.txt");
  writeFileSync(path, "a\n");
  const rows = ctx.textFile(path);
  await rows.getNumPartitions();
  rmSync(path);
  expect(await failure(rows.count())).toMatchObject({
    code: "FILE_CHANGED",
    message: expect.stringMatching(/\n {2}If it has not changed, executors lack it\. Mount it\.$/),
  });
  expect((await failure(ctx.range(0, 1).groupByKey().count())).message).not.toContain("Mount");
});
