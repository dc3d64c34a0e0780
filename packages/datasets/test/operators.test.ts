import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Context, connect } from "@heddle/datasets";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { ascending, contentsOf, folder, upTo } from "./workspace.js";

const add = (a, b) => a + b;
const inAnyOrder = (records) => records.map((record) => JSON.stringify(record)).sort();
async function expectRecords(dataset, expected) {
  expect(inAnyOrder(await dataset.collect())).toEqual(inAnyOrder(expected));
}

describe.each(["inline", "local"])("on the %s cluster", (cluster) => {
  let ctx: Context;
  const of = (values, partitions = 3) => ctx.parallelize(values, { partitions });
  beforeAll(async () => {
    ctx = await connect({ cluster, executors: 2 });
  });
  afterAll(() => ctx.close());

  test("parallelize and range slice as Spark does", async () => {
    expect(await of(upTo(10)).glom().collect()).toEqual([
      [0, 1, 2],
      [3, 4, 5],
      [6, 7, 8, 9],
    ]);
    expect(await of(new Set("ab"), 3).glom().collect()).toEqual([[], ["a"], ["b"]]);
    expect(await ctx.range(10, 0, { step: -3, partitions: 2 }).glom().collect()).toEqual([
      [10, 7],
      [4, 1],
    ]);
    expect(await ctx.range(5, 5).collect()).toEqual([]);
    expect(await ctx.range(0, 2 ** 52, { partitions: 3 }).take(2)).toEqual([0, 1]);
  });

  test("a function and its data mean what they meant at their line", async () => {
    const values = [1, 2];
    let factor = 10;
    const scaled = of(values).map((n) => n * factor);
    factor = 0;
    values.push(3);
    expect(await scaled.collect()).toEqual([10, 20]);
  });

  test("record-by-record operators", async () => {
    const pairs = of(["a b", "", "cc"])
      .flatMap((line) => line.split(" "))
      .filter(Boolean)
      .keyBy((word) => word.length);
    expect(await pairs.mapValues((word) => word.toUpperCase()).collect()).toEqual([
      [1, "A"],
      [1, "B"],
      [2, "CC"],
    ]);
    expect(
      await pairs
        .flatMapValues((word) => new Set([word, "x"]))
        .values()
        .collect(),
    ).toEqual(["a", "x", "b", "x", "cc", "x"]);
    expect(await pairs.keys().collect()).toEqual([1, 1, 2]);
  });

  test("promises are awaited, and generators are read lazily", async () => {
    const slow = of(upTo(6))
      .map((n) => setTimeout(1, n * 2))
      .filter(async (n) => n % 4 === 0);
    expect(
      await slow
        .flatMap(async function* (n) {
          yield* [n, -n - 1];
        })
        .collect(),
    ).toEqual([0, -1, 4, -5, 8, -9]);
    const endless = of([7], 1).flatMap(function* (n) {
      for (let i = n; ; i++) yield i;
    });
    expect(await endless.filter((n) => n % 1000 === 0).take(2)).toEqual([1000, 2000]);
  });

  test("whole-partition operators", async () => {
    const numbers = of(upTo(6));
    expect(await numbers.mapPartitions((records, index) => [[index, records.length]]).collect()).toEqual([
      [0, 2],
      [1, 2],
      [2, 2],
    ]);
    expect(
      await numbers.mapPartitionsWithIndex(async (index, records) => records.map((n) => n * index)).collect(),
    ).toEqual([0, 0, 2, 3, 8, 10]);
    const running = numbers.streamPartitions(async function* (records) {
      let total = 0;
      for await (const n of records) {
        total += n;
        yield total;
      }
    });
    expect(await running.collect()).toEqual([0, 1, 2, 5, 4, 9]);
    expect(
      await numbers
        .filter((n) => n !== 1)
        .zipWithIndex()
        .collect(),
    ).toEqual([
      [0, 0],
      [2, 1],
      [3, 2],
      [4, 3],
      [5, 4],
    ]);
  });

  test("union, coalesce, cartesian and repartition", async () => {
    const both = of([1, 2], 2).union(of([2, 3], 2).map((n) => n * 10));
    expect(await both.glom().collect()).toEqual([[1], [2], [20], [30]]);
    expect(await both.coalesce(2).glom().collect()).toEqual([
      [1, 2],
      [20, 30],
    ]);
    expect(await both.coalesce(9).getNumPartitions()).toBe(4);
    expect(await ctx.union([]).count()).toBe(0);
    await expectRecords(of([1, 2]).cartesian(of(["a", "b"], 2)), [
      [1, "a"],
      [1, "b"],
      [2, "a"],
      [2, "b"],
    ]);
    expect(
      await ctx
        .range(0, 100, { partitions: 1 })
        .repartition(4)
        .mapPartitions((records) => [records.length])
        .collect(),
    ).toEqual([25, 25, 25, 25]);
  });

  test("a sample is repeatable, and of about the size asked for", async () => {
    const numbers = ctx.range(0, 20_000, { partitions: 2 });
    const picked = await numbers.sample(0.1, { seed: 1 }).collect();
    expect(await numbers.sample(0.1, { seed: 1 }).collect()).toEqual(picked);
    expect(await numbers.sample(0.1, { seed: 2 }).collect()).not.toEqual(picked);
    expect(Math.abs(picked.length - 2000)).toBeLessThan(200);
    expect(Math.abs((await numbers.sample(3, { seed: 1, withReplacement: true }).count()) - 60_000)).toBeLessThan(1000);
    expect([await numbers.sample(0).count(), await numbers.sample(1).count()]).toEqual([0, 20_000]);
  });

  test("a zero is used once for each partition, and by fold once more", async () => {
    expect(await of([1, 2, 3]).fold(10, add)).toBe(46);
    expect(
      await of([1, 2, 3])
        .keyBy(() => "k")
        .foldByKey(10, add)
        .collect(),
    ).toEqual([["k", 36]]);
  });

  test("a mutable zero is copied for each key, partition and merge", async () => {
    const zero = { seen: [] };
    const push = (total, n) => (total.seen.push(n) ? total : total);
    const merge = (a, b) => (a.seen.push(...b.seen) ? a : a);
    const numbers = of(upTo(6));
    expect(await numbers.aggregate(zero, push, merge)).toEqual({ seen: upTo(6) });
    await expectRecords(numbers.keyBy((n) => n % 2).aggregateByKey(zero, push, merge), [
      [0, { seen: [0, 2, 4] }],
      [1, { seen: [1, 3, 5] }],
    ]);
    const list = [];
    const extend = (a, b) => (a.push(...b) >= 0 ? a : a);
    await expectRecords(numbers.map((n) => [n % 2, [n]]).foldByKey(list, extend), [
      [0, [0, 2, 4]],
      [1, [1, 3, 5]],
    ]);
    expect([zero, list]).toEqual([{ seen: [] }, []]);
  });

  test("equal keys meet, whichever executor made them", async () => {
    const keys = ["even", ["a", 1], ["a", "1"], 1, "1", null, { x: 1, y: [2] }, new Date(0), 2n, true];
    const counts = await ctx
      .range(0, 400, { partitions: 8 })
      .map((n) => [structuredClone(keys[n % 10]), 1])
      .reduceByKey(add)
      .collect();
    expect(counts).toHaveLength(10);
    expect(counts).toEqual(expect.arrayContaining(keys.map((key) => [key, 40])));
  });

  test("joins emit every pairing, and null keys match", async () => {
    const left = of([
      ["a", 1],
      ["a", 2],
      [null, 3],
      ["l", 4],
    ]);
    const right = of(
      [
        ["a", "x"],
        ["a", "y"],
        [null, "z"],
        ["r", "w"],
      ],
      2,
    );
    const inner = [
      ["a", [1, "x"]],
      ["a", [1, "y"]],
      ["a", [2, "x"]],
      ["a", [2, "y"]],
      [null, [3, "z"]],
    ];
    const [onlyLeft, onlyRight] = [
      ["l", [4, undefined]],
      ["r", [undefined, "w"]],
    ];
    await expectRecords(left.join(right), inner);
    await expectRecords(left.leftOuterJoin(right), [...inner, onlyLeft]);
    await expectRecords(left.rightOuterJoin(right), [...inner, onlyRight]);
    await expectRecords(left.fullOuterJoin(right), [...inner, onlyLeft, onlyRight]);
    await expectRecords(left.subtractByKey(right), [["l", 4]]);
    expect(await left.cogroup(right).lookup("a")).toEqual([
      [
        [1, 2],
        ["x", "y"],
      ],
    ]);
    expect(await left.leftOuterJoin(right).lookup("l")).toStrictEqual([[4, undefined]]);
    const hot = ctx.range(0, 300).keyBy(() => 0);
    expect(await hot.join(hot).count()).toBe(90_000);
  });

  test("set operators compare by value", async () => {
    const [left, right] = [of([[1], [1], [2], [2], [3]]), of([[2], [2], [4]])];
    await expectRecords(left.distinct(), [[1], [2], [3]]);
    await expectRecords(left.intersection(right), [[2]]);
    await expectRecords(left.subtract(right), [[1], [1], [3]]);
  });

  test("sorting is stable, numeric for numbers, and by several fields for arrays", async () => {
    const rows = [
      [10, "b"],
      [9, "b"],
      [10, "a"],
      [-1, "c"],
      [9, "a"],
    ];
    expect(await of(rows).sortByKey().collect()).toEqual([
      [-1, "c"],
      [9, "b"],
      [9, "a"],
      [10, "b"],
      [10, "a"],
    ]);
    expect(
      await of(rows)
        .sortBy(([n, s]) => [s, -n], { partitions: 5 })
        .keys()
        .collect(),
    ).toEqual([10, 9, 10, 9, -1]);
    expect(await of(rows).sortByKey({ ascending: false }).values().collect()).toEqual(["b", "a", "b", "a", "c"]);
    expect(
      await of([])
        .sortBy((n) => n)
        .collect(),
    ).toEqual([]);
  });

  test("actions", async () => {
    const numbers = of([5, 30, 4, 30, 100], 4);
    expect([
      await numbers.count(),
      await numbers.first(),
      await numbers.take(3),
      await numbers.take(9),
      await numbers.take(0),
    ]).toEqual([5, 5, [5, 30, 4], [5, 30, 4, 30, 100], []]);
    expect([await numbers.top(2), await numbers.takeOrdered(2), await numbers.top(1, String)]).toEqual([
      [100, 30],
      [4, 5],
      [5],
    ]);
    expect(await numbers.map(String).reduce(add)).toBe("530430100");
    expect(await ctx.range(0, 1000, { partitions: 30 }).treeAggregate(0, add, add, { depth: 3 })).toBe(499_500);
    expect(await numbers.countByValue()).toEqual(
      new Map([
        [5, 1],
        [30, 2],
        [4, 1],
        [100, 1],
      ]),
    );
    expect(await numbers.keyBy((n) => n > 9).countByKey()).toEqual(
      new Map([
        [true, 3],
        [false, 2],
      ]),
    );
    expect(await numbers.keyBy((n) => [n > 9]).lookup([false])).toEqual([5, 4]);
    expect([await numbers.isEmpty(), await of([]).isEmpty(), await of([undefined]).first()]).toEqual([
      false,
      true,
      undefined,
    ]);
    await expect(of([]).reduce(add)).rejects.toMatchObject({ code: "EMPTY_DATASET" });
    await expect(of([]).first()).rejects.toMatchObject({ code: "EMPTY_DATASET" });
  });

  test("take and lookup read only the partitions that they need", async () => {
    const read = ctx.accumulator();
    const counted = (dataset) => dataset.mapValues((value) => read.add(1) ?? value);
    expect(await counted(ctx.range(0, 1000, { partitions: 10 }).keyBy((n) => n)).take(2)).toHaveLength(2);
    expect(read.value).toBe(2);
    expect(
      await counted(
        ctx
          .range(0, 1000)
          .keyBy((n) => n)
          .partitionBy(10),
      ).lookup(7),
    ).toEqual([7]);
    expect(read.value).toBeLessThan(200);
  });

  test("a cached dataset is computed once, and hands out fresh records", async () => {
    const computed = ctx.accumulator();
    const rows = of(upTo(6))
      .map((n) => computed.add(1) ?? { n })
      .cache();
    await rows.foreach((row) => row.n++);
    expect(await rows.map((row) => row.n).collect()).toEqual(upTo(6));
    expect([await rows.groupBy((row) => row.n % 2).count(), computed.value]).toEqual([2, 6]);
    await rows.unpersist().count();
    expect(computed.value).toBe(12);
  });

  test("broadcasts and accumulators", async () => {
    const names = ctx.broadcast(new Map([[1, "one"]]));
    const missing = ctx.accumulator([], (all, more) => [...all, ...more]);
    const total = ctx.accumulator(100);
    const named = of([1, 2, 3]).map((n) => names.value.get(n) ?? missing.add([n]));
    expect(await named.collect()).toEqual(["one", undefined, undefined]);
    await of([1, 2, 3]).foreachPartition(async (records) => total.add(await setTimeout(1, records[0])));
    expect([ascending(missing.value), total.value]).toEqual([[2, 3], 106]);
    await expect(
      of([1])
        .map(() => total.value)
        .collect(),
    ).rejects.toMatchObject({ code: "ACCUMULATOR_READ_IN_TASK" });
    names.destroy();
    await expect(named.collect()).rejects.toMatchObject({ code: "BROADCAST_DESTROYED" });
  });

  test("records keep their classes through shuffles, checkpoints and results", async () => {
    class Money {
      constructor(cents) {
        this.cents = cents;
      }
      plus(other) {
        return new Money(this.cents + other.cents);
      }
    }
    const directory = folder();
    const stored = await ctx
      .range(0, 10)
      .map((n) => [n % 2, new Money(n)])
      .repartition(3)
      .checkpoint({ directory });
    const totals = await stored
      .reduceByKey((a, b) => a.plus(b))
      .sortByKey()
      .values()
      .collect();
    expect(totals).toStrictEqual([new Money(20), new Money(25)]);
    expect(await stored.explain()).toBe("Stage 1: 3 tasks\n  checkpoint");
    expect(
      await of([new Money(1), new Money(2)])
        .repartition(2)
        .reduce((a, b) => a.plus(b)),
    ).toStrictEqual(new Money(3));
  });

  test("explain shows the stages, and a shuffle that partitioning has saved", async () => {
    const totals = ctx
      .range(0, 9, { partitions: 3 })
      .map((n) => [n % 2, n])
      .reduceByKey(add)
      .cache();
    const joined = totals.mapValues(String).join(of([[1, "odd"]], 1));
    expect((await joined.explain()).split("\n")).toEqual([
      "Stage 1: 3 tasks",
      "  range",
      "  map",
      "  reduceByKey: combine, then shuffle by hash of key into 8 partitions",
      "Stage 2: 1 task",
      "  parallelize",
      "  join: shuffle by hash of key into 8 partitions",
      "Stage 3: 8 tasks",
      "  reduceByKey: merge from stage 1; cached",
      "  mapValues",
      "  join: merge in place and from stage 2",
    ]);
    expect(await joined.collect()).toEqual([[1, ["16", "odd"]]]);
  });

  test("a consumer can run jobs of its own while it iterates, and can stop early", async () => {
    const seen = [];
    for await (const n of ctx.range(0, 1e12, { partitions: 4 })) {
      if (seen.push(await ctx.range(0, n).count()) === 3) break;
    }
    expect(seen).toEqual([0, 1, 2]);
    const all = [];
    for await (const n of ctx.range(0, 30_000, { partitions: 7 })) all.push(n);
    expect(all).toEqual(upTo(30_000));
  });

  test("jobs run side by side", async () => {
    const groups = ctx.range(0, 1000, { partitions: 5 }).groupBy((n) => n % 10);
    expect(await Promise.all(upTo(20).map((n) => groups.filter(([key]) => key < n).count()))).toEqual(
      upTo(20).map((n) => Math.min(n, 10)),
    );
  });

  test("saveAsTextFile writes a part for each partition and _SUCCESS, and never into what exists", async () => {
    const parent = folder();
    const out = join(parent, "out");
    const records = of(["é", ["k", 1], { a: [1n] }, new Date(0)], 5);
    await records.saveAsTextFile(out, { fileSize: 0 });
    expect(contentsOf(out)).toEqual({
      _SUCCESS: "",
      "part-00000": "",
      "part-00001": "é\n",
      "part-00002": "k\t1\n",
      "part-00003": '{"a":["1"]}\n',
      "part-00004": "1970-01-01T00:00:00.000Z\n",
    });
    await expect(records.saveAsTextFile(out)).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
    expect(await ctx.textFile(out).count()).toBe(4);
    await expect(
      of(upTo(3))
        .map((n) => (n === 2 ? n.a.b : n))
        .saveAsTextFile(join(parent, "failed")),
    ).rejects.toThrow();
    expect(readdirSync(parent)).toEqual(["out"]);
  });

  test("files, and formats and file systems of the user's own", async () => {
    const path = join(folder(), "notes.csv");
    writeFileSync(path, 'id,note\n1,"a\n2,b\nc"\n3,d\n');
    for (let splitSize = 1; splitSize < 26; splitSize++) {
      expect(await ctx.csv(path, { splitSize }).collect()).toEqual([
        { id: "1", note: "a\n2,b\nc" },
        { id: "3", note: "d" },
      ]);
    }
    const format = { splits: () => ["ab", "c"], read: (split) => [[...split]] };
    expect(await ctx.read(format).glom().collect()).toEqual([["a", "b"], ["c"]]);
    const bytes = Buffer.from("k\tv\nalone\n");
    const fileSystem = {
      status: async (path) => ({ path, type: "file", size: bytes.length }),
      list: async () => [],
      async *read(_, start) {
        yield bytes.subarray(start);
      },
    };
    expect(await ctx.keyValueTextFile("memory://x", { fileSystem, splitSize: 3 }).collect()).toEqual([
      ["k", "v"],
      ["alone", ""],
    ]);
  });

  test("long lineages work, and one that is too deep is refused with the remedy", { tags: "slow" }, async () => {
    let numbers = of([0], 1);
    let all = of([], 1);
    for (let i = 0; i < 1000; i++) numbers = numbers.map((n) => n + 1);
    for (let i = 0; i < 1100; i++) all = all.union(of([i], 1));
    expect([await numbers.collect(), await all.count()]).toEqual([[1000], 1100]);
    let deep = of([0], 1);
    for (let i = 0; i < 990; i++) deep = deep.coalesce(1);
    expect(await deep.collect()).toEqual([0]);
    expect(() => upTo(20).reduce((dataset) => dataset.coalesce(1), deep)).toThrow(/checkpoint\(\)/);
  });

  test("mistakes are named", async () => {
    const numbers = of([1]);
    expect(() => numbers.map()).toThrow("map() needs a function");
    expect(() => numbers.sortBy(String, false)).toThrow("{ ascending: false }");
    expect(() => numbers.distinct(4)).toThrow("{ partitions: 4 }");
    expect(() => numbers.sortBy((a, b) => b - a)).toThrow("not one that compares");
    expect(() => numbers.keyBy(String).reduceByKey(async (a) => a)).toThrow("cannot be async");
    expect(() => numbers.repartition(0)).toThrow("partitions must be");
    expect(() => ctx.range(0, Infinity)).toThrow("has no end");
    expect(() => numbers.map(() => numbers.count())).toThrow(/"numbers".*cannot use a dataset/s);
    expect(() => numbers.map(() => ctx.range(0, 1))).toThrow(/"ctx".*cannot use the context/s);
    await expect(numbers.reduceByKey(add).collect()).rejects.toMatchObject({ code: "NOT_A_PAIR" });
    await expect(numbers.flatMap(() => undefined).collect()).rejects.toMatchObject({ code: "NOT_ITERABLE" });
    await expect(numbers.groupBy((n) => n.missing).collect()).rejects.toMatchObject({ code: "INVALID_KEY" });
    await expect(numbers.map(() => () => 1).collect()).rejects.toThrow(/function/);
    await expect(ctx.textFile("/no/such/file").count()).rejects.toMatchObject({ code: "INPUT_NOT_FOUND" });
  });

  test("any chain of operators gives what the same chain gives on an array", async () => {
    const sums = (numbers) => [...numbers.reduce((map, n) => map.set(n % 5, (map.get(n % 5) ?? 0) + n), new Map())];
    const operators = [
      [(d) => d.map((n) => (n * 7) % 50), (a) => a.map((n) => (n * 7) % 50)],
      [(d) => d.filter((n) => n % 3), (a) => a.filter((n) => n % 3)],
      [(d) => d.flatMap((n) => (n % 2 ? [n, n + 1] : [])), (a) => a.flatMap((n) => (n % 2 ? [n, n + 1] : []))],
      [(d) => d.union(d.map((n) => n + 1)), (a) => [...a, ...a.map((n) => n + 1)]],
      [(d) => d.cache(), (a) => a],
      [(d, p) => d.coalesce(p), (a) => a],
      [(d, p) => d.repartition(p), (a) => a],
      [(d) => d.glom().flatMap((all) => all.values()), (a) => a],
      [(d, partitions) => d.sortBy((n) => -n, { partitions }), (a) => a],
      [(d, partitions) => d.distinct({ partitions }), (a) => [...new Set(a)]],
      [(d) => d.subtract(d.map((n) => n * 2)), (a) => a.filter((n) => !a.includes(n / 2))],
      [
        (d, p) => {
          const pairs = d.keyBy((n) => n % 5).partitionBy(p);
          return pairs
            .join(pairs.reduceByKey(add))
            .values()
            .map(([n, total]) => (n + total) % 50);
        },
        (a) => a.map((n) => (n + new Map(sums(a)).get(n % 5)) % 50),
      ],
    ];
    const partitions = fc.integer({ min: 1, max: 4 });
    const chain = fc.array(fc.tuple(fc.constantFrom(...operators), partitions), { maxLength: 6, size: "max" });
    const property = async (numbers, count, steps) => {
      const dataset = steps.reduce((d, [[apply], p]) => apply(d, p), of(numbers, count));
      expect(ascending(await dataset.collect())).toEqual(
        ascending(steps.reduce((a, [[, model]]) => model(a), numbers)),
      );
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.nat(50), { maxLength: 30 }), partitions, chain, property), {
      seed: 2,
      numRuns: casesOf(60),
    });
  });
});
