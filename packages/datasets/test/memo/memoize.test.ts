import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { connect, Decimal } from "@heddle/datasets";
import { LocalFileSystem } from "@heddle/storage";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { context, failure, shared, until, upTo } from "../workspace.js";
import { filesIn, linesOf, site } from "./runs.js";

const cluster = shared();
const days = (count, lines = 2) =>
  Object.fromEntries(upTo(count).map((day) => [`${`${day}`.padStart(3, "0")}.log`, linesOf(`d${day}-`, lines)]));

describe("files", () => {
  test("a second run calls nothing, and a changed, new or removed file costs only its share", async () => {
    const [ctx, { home, directory, note, calls, said, write }] = [await cluster(), site(days(100))];
    const plain = () => ctx.textFile(`${home}/*.log`).map((line) => note(line).toUpperCase());
    const memoized = plain().memoize({ directory });
    expect(existsSync(directory)).toBe(false);
    const first = await memoized.collect();
    expect([calls().length, said()]).toEqual([200, "memoize(kept): 0 of 100 reused; no earlier run is known."]);
    expect(await plain().memoize({ directory }).collect()).toEqual(first);
    expect([calls(), said()]).toEqual([[], "memoize(kept): 100 of 100 reused."]);
    write("005.log", "d5-0\nd5-x\n");
    write("0500.log", "new\n");
    rmSync(join(home, "007.log"));
    const third = await plain().memoize({ directory }).glom().collect();
    expect(calls()).toEqual(["d5-0", "d5-x", "new"]);
    expect(said()).toBe("memoize(kept): 98 of 100 reused; 005.log changed; 0500.log is new; 007.log is gone.");
    expect(third).toEqual(await plain().glom().collect());
  });

  test("the new file's task starts first, and a count of partitions holds for every save", async () => {
    const [ctx, { home, directory, note, write }] = [await context({ executors: 1 }), site(days(3, 1))];
    const lines = () => ctx.textFile(`${home}/*.log`).map(note);
    await lines().memoize({ directory }).count();
    write("009.log", "new");
    await lines()
      .memoize({ directory })
      .foreach((line) => appendFileSync(`${home}/order`, `${line} `));
    expect(readFileSync(`${home}/order`, "utf8")).toBe("new d0-0 d1-0 d2-0 ");
    const pair = lines().coalesce(2).memoize({ directory });
    for (const name of "ab") expect((await pair.saveAsTextFile(`${home}/${name}`)).files).toHaveLength(2);
  });

  test("a file that is rewritten with the same size and time is not taken for the old one", async () => {
    const [ctx, { home, directory, write }] = [await cluster(), site()];
    for (const content of ["old", "new"]) {
      write("a.log", content);
      utimesSync(join(home, "a.log"), 1e9, 1e9);
      expect(await ctx.textFile(`${home}/a.log`).memoize({ directory }).collect()).toEqual([content]);
    }
  });

  test.each(["textFile", "csv"])("one more file does not move the cuts of the others, in %s", async (reader) => {
    const large = (name) => `id\n${linesOf(name.repeat(200), 6000)}`;
    const [ctx, { home, directory, write }] = [await cluster(), site({ "a.in": large("a"), "b.in": large("b") })];
    const run = async () => {
      const calls = ctx.accumulator();
      const plain = ctx[reader](`${home}/*.in`).map((row) => (row.id ?? row).slice(199));
      const records = await plain
        .filter(() => !calls.add(1))
        .memoize({ directory })
        .collect();
      expect(records).toEqual(await plain.collect());
      return calls.value;
    };
    const each = (await run()) / 2;
    for (const name of "cd") {
      write(`${name}.in`, large(name));
      expect(await run()).toBe(each);
    }
  });

  test("a list of paths may grow, each side of a union has its shares, and coalesce keeps them", async () => {
    const [ctx, { home, directory, note, calls }] = [await cluster(), site(days(4, 1))];
    const run = (names) =>
      ctx
        .textFile(names.map((name) => `${home}/${name}.log`))
        .coalesce(1)
        .union(ctx.wholeTextFiles(`${home}/003.log`).map(([, text]) => text.trim()))
        .map(note)
        .memoize({ directory })
        .collect();
    await run(["000", "001"]).then(calls);
    expect([await run(["000", "002", "001"]), calls()]).toEqual([["d0-0", "d2-0", "d1-0", "d3-0"], ["d2-0"]]);
  });

  test("a Parquet file's rows change when another file widens the schema", async () => {
    const [ctx, { home, directory }] = [await cluster(), site()];
    await ctx.parallelize([{ a: 1 }]).saveAsParquet(`${home}/t/x`);
    const run = () => ctx.parquet(`${home}/t/*`).memoize({ directory }).collect();
    expect(await run()).toEqual([{ a: 1 }]);
    await ctx.parallelize([{ a: 2, b: "b" }]).saveAsParquet(`${home}/t/y`);
    expect(await run()).toEqual([
      { a: 1, b: null },
      { a: 2, b: "b" },
    ]);
  });

  test("the files of a store without versions are known by their content", async () => {
    const [ctx, { home, directory, note, calls, write }] = [await cluster(), site({ "a.log": "one" })];
    const local = new LocalFileSystem();
    const fileSystem = {
      status: async (path) => local.status(path).then((found) => found && { path, type: found.type, size: found.size }),
      list: async () => [],
      read: (path, start) => local.read(path, start),
    };
    const run = () => ctx.textFile(`${home}/a.log`, { fileSystem }).map(note).memoize({ directory }).collect();
    expect([await run(), await run(), calls()]).toEqual([["one"], ["one"], ["one"]]);
    write("a.log", "two");
    expect(await run()).toEqual(["two"]);
  });

  test("an input format of one's own is reused only if something tells its version", async () => {
    const [ctx, { home, directory, note, calls, said, write }] = [await cluster(), site({ table: "1" })];
    const current = () => readFileSync(join(home, "table"), "utf8");
    const format = { name: "table", splits: () => [0], read: () => [[note(current())]] };
    const twice = async (given, version) => {
      for (const _ of [1, 2])
        expect(await ctx.read(given).memoize({ directory, version }).collect()).toEqual([current()]);
      return calls().length;
    };
    expect(await twice(format)).toBe(2);
    expect(said()).toMatch("nothing reused; there is no telling when the records of table change");
    expect(await twice(format, 1)).toBe(1);
    expect(await twice({ ...format, versionOf: current })).toBe(1);
    write("table", "2");
    expect(await twice({ ...format, versionOf: current })).toBe(1);
  });
});

describe("keys", () => {
  test("each change is a miss, and is named", async () => {
    const [ctx, { home, directory, said }] = [await cluster(), site({ "a.csv": "a;b,c\n1;2,3\n" })];
    const run = async ({ rate = 1, separator = ",", version, table = 1, more = (rows) => rows } = {}) => {
      const [lookup, rows] = [ctx.broadcast({ table }), ctx.csv(`${home}/a.csv`, { separator })];
      const records = await more(rows.map((row) => [Object.keys(row)[0], rate, lookup.value.table]))
        .memoize({ directory, version })
        .collect();
      return [
        records[0],
        said()
          .replace(/^.*0 of 1 reused; /, "")
          .replace(/\S*memoize.test.ts:\d+/, "HERE"),
      ];
    };
    const after = async (change) => run().then(() => run(change));
    expect(await after({ rate: 2 })).toEqual([["a;b", 2, 1], "the value `rate`, captured at HERE, changed."]);
    expect(await after({ table: 2 })).toEqual([
      ["a;b", 1, 2],
      expect.stringMatching(/^the value `lookup`.* changed.$/),
    ]);
    expect(await after({ separator: ";" })).toEqual([["a", 1, 1], "the options of csv() changed."]);
    expect((await after({ version: 2 }))[1]).toBe("the option version changed.");
    expect(await after({ more: (rows) => rows.map(([name]) => name) })).toEqual([
      "a;b",
      "a step was added, removed or replaced.",
    ]);
  });

  test("the time zone counts, also when it changes between two actions", async () => {
    const { directory, said } = site();
    const hours = (ctx) =>
      ctx
        .range(0, 1)
        .map((time) => new Date(time).getHours())
        .memoize({ directory });
    await using ctx = await connect({ cluster: "local", executors: 1 });
    try {
      vi.stubEnv("TZ", "UTC");
      const early = hours(ctx);
      expect(await early.collect()).toEqual([0]);
      vi.stubEnv("TZ", "Asia/Tokyo");
      expect([await early.collect(), await hours(ctx).collect()]).toEqual([[9], [9]]);
      expect(said()).toMatch("the time zone changed");
      vi.stubEnv("TZ", "UTC");
      expect(await hours(ctx).collect()).toEqual([0]);
    } finally {
      vi.unstubAllEnvs();
    }
  });

  test("how calls are made is no part of the key, and neither is what follows", async () => {
    const [ctx, { directory, note, calls }] = [await cluster(), site()];
    const run = (options) => ctx.range(0, 20).mapAsync(note, options).memoize({ directory });
    await run({ concurrency: 1 }).count().then(calls);
    const other = run({ concurrency: 3, retries: 9, timeout: 5000, rate: { perSecond: 1 } });
    expect([await other.map((n) => -n).top(1), calls()]).toEqual([[-0], []]);
  });

  test("more executors miss nothing, and change no record", async () => {
    const { home, directory, note, calls } = site(days(70));
    const run = async (executors) => {
      await using ctx = await connect({ cluster: "inline", executors });
      const sources = [ctx.textFile(`${home}/*.log`), ctx.range(0, 50), ctx.parallelize(upTo(50))];
      const results: unknown[] = [];
      for (const source of sources) {
        const sampled = source
          .map(note)
          .sample(0.5, { seed: 1 })
          .groupBy((record) => `${record}`.length)
          .map(note);
        const memoized = sampled.memoize({ directory });
        const partitions = await memoized.getNumPartitions();
        results.push(await source.map(note).memoize({ directory }).collect(), await memoized.collect());
        expect(await memoized.glom().count()).toBe(partitions);
      }
      return results;
    };
    const first = await run(2);
    calls();
    expect([await run(12), calls()]).toEqual([first, []]);
  });

  test("records keep their classes and exact values", async () => {
    const [ctx, { directory, note, calls }] = [await cluster(), site()];
    const run = async () => {
      class Money {
        constructor(readonly amount) {}
        twice() {
          return 2n * this.amount;
        }
      }
      const rest = [new Decimal("1.10"), new Date(5), new Map([[1, -0]]), Float32Array.of(0.5), undefined, "\ud800"];
      const made = ctx.range(0, 1).map((n) => [new Money(BigInt(note(n)) + 2n ** 70n), ...rest]);
      const [[money, ...others]] = await made.repartition(2).memoize({ directory }).collect();
      expect([money instanceof Money && money.twice(), others]).toEqual([2n ** 71n, rest]);
      return calls();
    };
    expect([await run(), await run()]).toEqual([["0"], []]);
  });
});

describe("stages", () => {
  test("a change costs only the stages that it reaches", async () => {
    const [ctx, { home, directory, note, calls, said, write }] = [
      await cluster(),
      site({ ...days(3, 1), names: "d one" }),
    ];
    const run = (suffix) => {
      const counts = ctx
        .textFile(`${home}/*.log`)
        .map((line) => [note(line)[0], 1])
        .reduceByKey((a, b) => a + b);
      const names = ctx.textFile(`${home}/names`).map((line) => note(line).split(" "));
      const counted = counts.mapValues((count) => note(`count ${count}`));
      return counted
        .join(names)
        .map(([, both]) => note(`${both}${suffix}`))
        .memoize({ directory })
        .collect();
    };
    await run("").then(calls);
    said();
    expect([await run(""), calls(), said()]).toEqual([["count 3,one"], [], "memoize(kept): 8 of 8 reused."]);
    expect([await run("!"), calls()]).toEqual([["count 3,one!"], ["count 3,one!"]]);
    write("names", "d two");
    expect([await run("!"), calls()]).toEqual([["count 3,two!"], ["count 3,two!", "d two"]]);
    write("003.log", "d3");
    said();
    expect([await run("!"), calls()]).toEqual([["count 4,two!"], ["count 4", "count 4,two!", "d3"]]);
    expect(said()).toBe(
      "memoize(kept): 3 of 4 reused before reduceByKey, 1 of 9 reused before join, 0 of 8 reused at the end; 003.log is new.",
    );
  });

  test("a function of whole partitions is not called again for a file that has only moved along", async () => {
    const [ctx, { home, directory, note, calls, write }] = [await cluster(), site(days(3, 1))];
    const run = (fn) => ctx.textFile(`${home}/*.log`).mapPartitions(fn).memoize({ directory }).collect();
    const [blind, seeing] = [(lines) => lines.map(note), (lines, index) => lines.map((line) => `${index}${line}`)];
    await Promise.all([run(blind), run(seeing)]).then(calls);
    write("0.log", "first");
    expect([await run(blind), calls()]).toEqual([["first", "d0-0", "d1-0", "d2-0"], ["first"]]);
    expect(await run(seeing)).toEqual(["0first", "1d0-0", "2d1-0", "3d2-0"]);
  });

  test("one memoize after another keeps the shares, and a cache that is filled is used", async () => {
    const [ctx, { home, directory, note, calls, write }] = [await cluster(), site(days(90, 1))];
    const inner = () => ctx.textFile(`${home}/*.log`).map(note).memoize({ directory });
    const run = () =>
      inner()
        .map((line) => note(`${line}!`))
        .memoize({ directory: `${directory}2` })
        .count();
    await run().then(calls);
    write("0.log", "first");
    expect([await run(), calls()]).toEqual([91, ["first", "first!"]]);
    const cached = ctx.range(0, 3).map(note).cache();
    await cached.count();
    expect([
      await cached
        .map((n) => n + 1)
        .memoize({ directory })
        .collect(),
      calls(),
    ]).toEqual([
      [1, 2, 3],
      ["0", "1", "2"],
    ]);
  });

  test.each([{}, { broadcast: true }])("a join whose keys cannot match fails every time, with %j", async (options) => {
    const [ctx, { directory }] = [await cluster(), site()];
    for (const _ of [1, 2]) {
      const joined = ctx
        .range(0, 9)
        .keyBy((n) => n)
        .join(ctx.parallelize([["1", 1]]), options);
      expect((await failure(joined.distinct().memoize({ directory }).collect())).code).toBe("KEY_KINDS_DIFFER");
    }
  });

  test("two datasets that are written alike draw their own numbers, and a lineage that forks stays small", async () => {
    const [ctx, { directory }] = [await cluster(), site()];
    const draw = () => ctx.range(0, 8).map(() => Math.random());
    const run = () => ctx.union([draw(), draw(), draw()]).memoize({ directory }).collect();
    const first = await run();
    expect([new Set(first).size, await run()]).toEqual([24, first]);
    const mark = Symbol();
    let counts = ctx.parallelize([[0, 1]]);
    for (const _ of upTo(30))
      counts = counts
        .mapValues((n) => (mark ? n : 0))
        .union(counts)
        .reduceByKey((a, b) => a + b, { partitions: 1 });
    expect(await counts.memoize({ directory }).collect()).toEqual([[0, 2 ** 30]]);
  });

  test("a sort's partitions fit together, whichever of them are computed again", async () => {
    const { directory, entries } = site();
    const run = async (executorMemory) => {
      await using ctx = await connect({ cluster: "local", executors: 1, executorMemory });
      const keys = ctx.range(0, 300_000, { partitions: 1 }).map((n) => [(n * 7919) % 300_000, `${n}`.repeat(30)]);
      return await keys
        .sortByKey({ partitions: 4 })
        .map(([key, text]) => (text ? key : -1))
        .memoize({ directory })
        .collect();
    };
    await run("1Gi");
    for (const path of entries().slice(0, 2)) rmSync(path);
    expect((await run("128Mi")).join()).toBe(upTo(300_000).join());
  });
});

describe("progress", () => {
  const failingAt = (home, n) => {
    if (existsSync(join(home, `fail-${n}`))) throw Object.assign(new Error("Refused."), { status: 400 });
    return n;
  };

  test.each([
    ["map", (dataset, fn) => dataset.map(fn), 256],
    [
      "map, before totals",
      (dataset, fn) =>
        dataset
          .map(fn)
          .keyBy((n) => n)
          .reduceByKey((a) => a, { partitions: 1 })
          .keys(),
      256,
    ],
    ["mapAsync", (dataset, fn) => dataset.mapAsync(fn), 8],
    ["batches", (dataset, fn) => dataset.mapAsync((all) => all.map(fn), { batch: 10, concurrency: 1 }), 10],
  ])("a job that has failed inside a partition goes on from there: %s", async (_, call, lost) => {
    const [ctx, { home, directory, note, calls, said }] = [await cluster(), site({ "fail-1505": "" })];
    const run = () =>
      call(ctx.range(0, 2000, { partitions: 1 }), (n) => note(failingAt(home, n)))
        .memoize({ directory })
        .collect();
    await failure(run()).then(calls);
    rmSync(join(home, "fail-1505"));
    expect(await run()).toEqual(upTo(2000));
    expect(calls().length).toBeLessThanOrEqual(495 + lost);
    expect(said()).toMatch("the rest had not been finished; 1 will go on from where it stopped.");
    expect(filesIn(directory).filter((path) => path.endsWith("~"))).toEqual([]);
  });

  test("answers that wait behind a slow call are kept while they wait", async () => {
    const [ctx, { home, directory, note, calls, entries }] = [await cluster(), site({ slow: "" })];
    const call = async (n, { signal }) =>
      n === 0 && existsSync(join(home, "slow")) ? setTimeout(60_000, n, { signal }) : note(n);
    const run = (signal) =>
      ctx.range(0, 50, { partitions: 1 }).mapAsync(call).memoize({ directory }).collect({ signal });
    const stop = new AbortController();
    const stuck = failure(run(stop.signal));
    await until(() => existsSync(directory) && entries().filter((path) => !path.includes("unfinished")).length === 49);
    stop.abort();
    await stuck.then(calls);
    rmSync(join(home, "slow"));
    expect([await run(), calls()]).toEqual([upTo(50), ["0"]]);
  });

  test("calls overlap from one small file to the next, and take() computes little", async () => {
    const [ctx, { home, directory, note, calls }] = [await cluster(), site(days(40, 1))];
    const lines = ctx.textFile(`${home}/*.log`, { splitSize: "1Mi" });
    const sizes = await lines
      .mapAsync((all) => all.map(() => all.length), { batch: 20 })
      .memoize({ directory })
      .collect();
    expect(Math.max(...sizes)).toBeGreaterThan(1);
    expect(await ctx.range(0, 1e9).map(note).memoize({ directory }).take(2)).toEqual([0, 1]);
    expect(calls().length).toBeLessThan(10);
  });

  test.each([
    ["records", (dataset, text) => dataset.flatMap((n) => upTo(100).map((at) => text(100 * n + at)))],
    ["one partition", (dataset, text) => dataset.mapPartitions(() => upTo(10_000).map(text))],
  ])("an entry of many blocks survives the loss of any one: %s", async (_, make) => {
    const [ctx, { directory, entries }] = [await cluster(), site()];
    const text = (n) => `${n} `.padEnd(2000, String(Math.random() >= 0));
    const run = () =>
      make(ctx.range(0, 100, { partitions: 1 }), text)
        .memoize({ directory })
        .map(Number.parseFloat)
        .collect();
    expect(await run()).toEqual(upTo(10_000));
    const names = entries();
    expect(names.length).toBeGreaterThan(2);
    for (const path of names) {
      rmSync(path, { force: true });
      expect(await run()).toEqual(upTo(10_000));
    }
  });

  test("records that are alike each keep their own answer", async () => {
    const [ctx, { home, directory }] = [await cluster(), site({ "fail-0": "" })];
    const run = () =>
      ctx
        .parallelize(upTo(40).map((n) => Math.min(n, 1)))
        .mapAsync((n) => failingAt(home, n) + Math.random(), { badRecords: { max: 1 } })
        .memoize({ directory })
        .collect();
    const first = await run();
    rmSync(join(home, "fail-0"));
    expect([new Set(first).size, (await run()).slice(1)]).toEqual([39, first]);
  });

  test("bad records count in every run, once", async () => {
    const bad = '{"n":1}\n{oops\n{"n":"x"}\n{"n":"x"}\n';
    const [ctx, { home, directory, note, calls }] = [await cluster(), site({ "a.in": bad, "b.in": bad })];
    const run = async (max, saveTo) => {
      const lines = ctx.jsonLines(`${home}/*.in`, { splitSize: "1Mi", badRecords: { max: 9, saveTo } });
      const numbers = lines.map(({ n }) => BigInt(note(n)), { badRecords: { max, saveTo } });
      const memoized = numbers.distinct().memoize({ directory });
      return [
        await memoized.collect(),
        await memoized.count(),
        memoized.badRecordCount,
        filesIn(saveTo).flatMap((path) => readFileSync(path, "utf8").trim().split("\n")).length,
      ];
    };
    expect(await run(4, `${home}/first`)).toEqual([[1n], 1, 6, 6]);
    calls();
    expect([await run(4, `${home}/second`), calls()]).toEqual([[[1n], 1, 6, 6], []]);
    expect((await failure(run(3, `${home}/third`))).code).toBe("TOO_MANY_BAD_RECORDS");
  });

  test.each([
    ["alone", (dataset) => dataset],
    ["before a shuffle", (dataset) => dataset.sortBy((n) => n)],
    ["before zipWithIndex", (dataset) => dataset.zipWithIndex().values()],
  ])("a call that was set aside is the only one that the next run makes: %s", async (_, more) => {
    const [ctx, { home, directory, note, calls }] = [await cluster(), site({ "fail-3": "" })];
    const call = (n) => failingAt(home, note(n));
    const run = () =>
      more(ctx.range(0, 20, { partitions: 2 }).mapAsync(call, { badRecords: { max: 1 } }))
        .memoize({ directory })
        .collect();
    expect(await run()).toHaveLength(19);
    calls();
    rmSync(join(home, "fail-3"));
    expect([await run(), calls()]).toEqual([upTo(20), ["3"]]);
  });
});

describe("answers by key", () => {
  test("are reused whatever file they come from, until the function changes", async () => {
    const [ctx, { home, directory, note, calls, said, write }] = [
      await cluster(),
      site({ "a.csv": "id,at\n1,a\n2,a\n1,b\n" }),
    ];
    const run = (rate, more = {}) =>
      ctx
        .csv(`${home}/*.csv`)
        .mapAsync(async ({ id }) => ({ price: rate * note(id) }), {
          memoize: { directory, key: ({ id }) => id },
          ...more,
        })
        .map((answer) => answer.price++)
        .collect();
    expect([await run(2), calls()]).toEqual([
      [2, 4, 2],
      ["1", "2"],
    ]);
    said();
    rmSync(join(home, "a.csv"));
    write("b.csv", "at,id\nc,3\nc,2\n");
    expect([await run(2, { concurrency: 1 }), calls()]).toEqual([[6, 4], ["3"]]);
    expect(said()).toBe("mapAsync's memoize(kept): 1 of 2 reused; the other keys had no answer yet.");
    expect([await run(5), calls()]).toEqual([
      [15, 10],
      ["2", "3"],
    ]);
    expect(said()).toMatch(/0 of 2 reused; the value `rate`, captured at \S+, changed/);
  });

  test("a batch has only the records without an answer, and a failure is not kept", async () => {
    const [ctx, { directory, note, calls }] = [await cluster(), site()];
    const call = (all) => all.map((n) => (n === 5 ? JSON.parse(`{${note(n)}`) : n % 2 ? note(n) : void note(n)));
    const options = { batch: 3, retries: 0, badRecords: { max: 1 }, memoize: { directory } };
    const run = (values) => ctx.parallelize(values, { partitions: 1 }).mapAsync(call, options).collect();
    await run([1, 2, 5]).then(calls);
    expect(await run(upTo(6))).toEqual([undefined, 1, undefined, 3, undefined]);
    expect([...new Set(calls())]).toEqual(["0", "3", "4", "5"]);
  });

  test("each key is asked for once, whatever the repeats, batches and earlier answers", async () => {
    const [ctx, { directory, note, calls }] = [await cluster(), site()];
    const [keys, few] = [fc.array(fc.nat(5), { maxLength: 25, size: "max" }), fc.integer({ min: 1, max: 4 })];
    let version = 0;
    const property = fc.asyncProperty(keys, keys, few, few, async (first, second, batch, concurrency) => {
      const options = { batch, concurrency, memoize: { directory, version: version++ } };
      for (const values of [first, second]) {
        const answers = ctx
          .parallelize(values, { partitions: 1 })
          .mapAsync((all) => all.map((n) => [note(n)]), options);
        expect(await answers.collect()).toEqual(values.map((n) => [n]));
      }
      expect(calls()).toEqual([...new Set([...first, ...second])].map(String).sort());
    });
    await fc.assert(property, { seed: 19, numRuns: 30 });
    const same = ctx
      .range(0, 10_000, { partitions: 1 })
      .mapAsync((all) => all, { batch: 2, memoize: { directory, key: () => 0 } });
    expect(await same.distinct().collect()).toEqual([0]);
  });

  test("a missing key is refused, since all records would share one answer", async () => {
    const [ctx, { directory }] = [await cluster(), site()];
    const asked = ctx.parallelize([{ id: 1 }]).mapAsync((row) => row, { memoize: { directory, key: (row) => row.Id } });
    expect(await failure(asked.collect())).toMatchObject({
      code: "INVALID_KEY",
      message: expect.stringMatching("is undefined for the record"),
    });
  });
});

describe("the directory", () => {
  const job = (ctx, directory, note) =>
    ctx
      .range(0, 30, { partitions: 2 })
      .mapAsync(note, { memoize: { directory } })
      .keyBy((n) => n % 3)
      .reduceByKey((a, b) => a + b, { partitions: 2 })
      .sortByKey({ partitions: 2 })
      .memoize({ directory })
      .collect();
  const SUMS = [
    [0, 135],
    [1, 145],
    [2, 155],
  ];

  test.each([
    ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ["empty", () => ""],
    ["changed in one bit", (bytes) => bytes.with(-3, bytes.at(-3) ^ 1)],
    ["of a later format", (bytes) => bytes.with(11, 2)],
    ["another entry", (_, other) => other],
  ])("files that are %s are computed again", async (_, damage) => {
    const [ctx, { directory, note, calls, said }] = [await cluster(), site()];
    await job(ctx, directory, note).then(calls);
    const contents = filesIn(directory).map((path) => [path, readFileSync(path)]);
    for (const [at, [path, bytes]] of contents.entries()) writeFileSync(path, damage(bytes, contents.at(at - 1)[1]));
    expect([await job(ctx, directory, note), calls().length]).toEqual([SUMS, 30]);
    expect(said()).toMatch("A damaged entry in kept was not reused");
    expect([await job(ctx, directory, note), calls()]).toEqual([SUMS, []]);
  });

  test("two runs at once agree, and leave whole entries", async () => {
    const [both, { directory, note, calls }] = [[await cluster(), await context()], site()];
    expect(await Promise.all(both.map((ctx) => job(ctx, directory, note)))).toEqual([SUMS, SUMS]);
    calls();
    expect([await job(both[0], directory, note), calls()]).toEqual([SUMS, []]);
  });

  test("holds no captured value", async () => {
    const [ctx, { directory }] = [await cluster(), site()];
    const secret = "sk-0123456789abcdef";
    await job(ctx, directory, (n) => (secret ? n : 0));
    for (const path of filesIn(directory))
      for (const encoding of ["utf8", "utf16le"]) expect(readFileSync(path).includes(secret, 0, encoding)).toBe(false);
  });

  test("loses what has not been used for 30 days, and nothing else", async () => {
    const { directory, note, calls, entries } = site();
    const run = async (...names) => {
      await using ctx = await connect({ cluster: "inline" });
      for (const name of names) await ctx.parallelize([name]).map(note).memoize({ directory }).collect();
      return calls();
    };
    const pass = (days) => {
      for (const path of filesIn(directory)) utimesSync(path, 0, statSync(path).mtimeMs / 1000 - days * 86_400);
    };
    await run("used", "unused");
    mkdirSync(join(directory, "memo-notes"));
    for (const name of ["mine", "memo-notes/00"]) writeFileSync(join(directory, name), "");
    pass(29);
    await run("used");
    expect(entries()).toHaveLength(4);
    pass(2);
    await run("other");
    expect([await run("used", "unused"), entries().length]).toEqual([["unused"], 5]);
  });

  test("one that cannot be written to is refused, and so are wrong options", async () => {
    const [ctx, { home }] = [await cluster(), site({ file: "" })];
    expect(
      (
        await failure(
          ctx
            .range(0, 1)
            .memoize({ directory: `${home}/file` })
            .count(),
        )
      ).code,
    ).toBe("WRITE_FAILED");
    expect(() => ctx.range(0, 1).memoize()).toThrow("memoize needs a directory");
    expect(() => ctx.range(0, 1).memoize({ dir: "x" })).toThrow("has no option 'dir'");
    expect(() => ctx.range(0, 1).memoize({ directory: home, version: {} })).toThrow("a string or a number");
  });

  test("a record that cannot be stored costs the next run, and not this one", async () => {
    const [ctx, { directory, said }] = [await cluster(), site()];
    const made = ctx.range(0, 2).map((n) => ({ get: () => n + Math.floor(Math.random()) }));
    expect(
      await made
        .memoize({ directory })
        .map(({ get }) => get())
        .collect(),
    ).toEqual([0, 1]);
    expect(said()).toMatch(/Some work could not be kept in kept.*a function cannot be part of a record/);
  });
});
