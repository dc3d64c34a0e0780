// What jobs add to reading and writing files. Stores, formats and commits themselves are tested in packages/storage.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect, Decimal, Timestamp } from "@heddle/datasets";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  AFTER,
  BEFORE,
  interrupt,
  isAlone,
  MODES,
  outcomesOf,
  tablesFor,
} from "../../../storage/test/commit/interruptions.js";
import { BAD, LINES, savedIn, workspace } from "../../../storage/test/formats/bad-lines.js";
import { failure } from "../../../storage/test/memory-files.js";
import { disk } from "../../../storage/test/stores/witness.js";
import { contentsOf, context, folder, isFirst, until, upTo } from "../workspace.js";
import { jobContract } from "./job-contract.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());
const { tree } = disk;

test.each([
  [() => ctx.csv("a.csv", { delimiter: ";" }), /csv\(\) has no option 'delimiter'.* separator/],
  [() => ctx.jsonLines("a.jsonl", { validate: {} }), /no option 'validate'.* parse/],
  [() => ctx.parquet("a.parquet", { encoding: "utf-8" }), /no option 'encoding'/],
  [() => ctx.textFile("a.txt", 8), /an object such as \{ splitSize/],
  [() => ctx.range(0, 1).mapAsync(async (n) => n, { concurency: 2 }), /no option 'concurency'.* concurrency/],
])("an option that does not exist is refused (%#)", (call, message) => {
  expect(call).toThrow(expect.objectContaining(failure("INVALID_ARGUMENT", message)));
});

test("every format travels to executors, and parts agree on what they hold", async () => {
  const root = folder();
  const [parquet, pairs, text] = ["parquet", "pairs", "text"].map((name) => join(root, name));
  const [price, at] = [new Decimal("1.50"), Timestamp.fromEpochNanoseconds(1n)];
  await ctx
    .parallelize([
      { id: 1, price },
      { id: 2n ** 60n, at },
    ])
    .saveAsParquet(parquet);
  expect(await ctx.parquet(parquet).collect()).toStrictEqual([
    { id: 1n, price, at: null },
    { id: 2n ** 60n, price: null, at },
  ]);
  await ctx
    .parallelize([
      ["a", 1],
      ["b", 2n],
    ])
    .saveAsSequenceFile(pairs, { singleFile: true });
  await ctx.sequenceFile(pairs).saveAsTextFile(text, { singleFile: true });
  expect(await ctx.keyValueTextFile(text).collect()).toEqual([
    ["a", "1"],
    ["b", "2"],
  ]);
  expect(await ctx.wholeTextFiles(text).collect()).toEqual([[text, "a\t1\nb\t2\n"]]);
  expect(await ctx.binaryFiles(text).collect()).toEqual([[text, new TextEncoder().encode("a\t1\nb\t2\n")]]);
});

describe("saving", () => {
  jobContract(ctx, disk);

  test("every part has every column, and the dataset is computed once", async () => {
    const path = join(folder(), "out");
    const calls = ctx.accumulator();
    const rows = ctx.parallelize([{ a: 1 }, { b: new Date(0), a: null }], { partitions: 2 }).map((row) => {
      calls.add(1);
      return row;
    });
    await rows.saveAsCsv(path, { fileSize: 0 });
    expect(contentsOf(path)).toEqual({
      _SUCCESS: "",
      "part-00000.csv": "a,b\n1,\n",
      "part-00001.csv": "a,b\n,1970-01-01T00:00:00.000Z\n",
    });
    expect(calls.value).toBe(2);
  });

  test("a save says once how many values it guarded, though a task wrote some twice", async () => {
    let report: { toJSON(): { counters: object } } | undefined;
    const listen = (published) => (report = published);
    subscribe("heddle:report", listen);
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => {
      unsubscribe("heddle:report", listen);
      write.mockRestore();
    });
    const ctx = await context({ cluster: "inline" });
    const root = folder();
    const marker = join(root, "failed");
    const rows = Array.from({ length: 6000 }, (_, at) => ({ day: `d${at % 2}`, note: ["@a", "'=b", "note"][at % 3] }));
    const flaky = ctx.parallelize(rows, { partitions: 2 }).mapPartitions(function* (part) {
      yield* part;
      if (isFirst(marker)) throw new Error("Once");
    });
    const saves = [
      { columns: ["day", "note"] },
      { partitionBy: "day" },
      { singleFile: true },
      { escapeFormulas: false },
    ];
    const sorted = (all) => all.map(({ day, note }) => day + note).sort();
    for (const [at, options] of saves.entries()) {
      await flaky.saveAsCsv(join(root, `out${at}`), options);
      expect(sorted(await ctx.csv(join(root, `out${at}`)).collect())).toEqual(sorted(rows));
    }
    expect(write.mock.calls.flat().filter((line) => /guard/.test(String(line)))).toEqual(
      [0, 1, 2].map((at) => expect.stringMatching(`^heddle: 2000 values in .*out${at} `)),
    );
    expect(report?.toJSON().counters).toMatchObject({ guardedValues: 6000 });
  });

  test("a partition larger than memory goes to a thousand folders, each in order", {
    tags: "slow",
    timeout: 180_000,
  }, async () => {
    const [small, out] = [await context({ executors: 1, executorMemory: "128Mi" }), join(folder(), "out")];
    const rows = small
      .range(0, 200_000, { partitions: 1 })
      .map((id) => ({ id, key: id % 1000, text: `${id}`.padEnd(800) }));
    const schema = { id: "int32", key: "int32", text: "string" };
    await rows.saveAsParquet(out, { partitionBy: "key", schema });
    expect(Object.keys(await tree(out))).toHaveLength(1001);
    expect(await ctx.parquet(`${out}/key=7`, { columns: ["id", "key"] }).collect()).toEqual(
      upTo(200).map((n) => ({ id: 1000 * n + 7, key: 7 })),
    );
  });

  test("an empty dataset is a single file with a header, or folders with nothing but _SUCCESS", async () => {
    const root = folder();
    await ctx.union([]).saveAsCsv(join(root, "one.csv"), { singleFile: true, columns: ["id"] });
    await ctx.parallelize([]).saveAsParquet(join(root, "many"), { partitionBy: "day" });
    await ctx.parallelize([{ id: 1, day: null }]).saveAsJsonLines(join(root, "nulls"), { partitionBy: "day" });
    expect(await tree(root)).toEqual({
      "one.csv": Buffer.from("id\n"),
      "many/_SUCCESS": Buffer.from(""),
      "nulls/_SUCCESS": Buffer.from(""),
      "nulls/day=__HIVE_DEFAULT_PARTITION__/part-00000.jsonl": Buffer.from('{"id":1}\n'),
    });
  });

  test.each([
    ["saveAsJsonLines", [{ day: "a" }], { partitionBy: "dya" }, "COLUMN_NOT_FOUND", /dya/],
    ["saveAsJsonLines", [1], { partitionBy: "day" }, "UNWRITABLE_VALUE", /needs objects/],
    ["saveAsParquet", [{ a: 1 }, { a: "1" }], {}, "MIXED_TYPES", /1 and '1'|'1' and 1/],
    ["saveAsCsv", [], { overwrite: true }, "INVALID_ARGUMENT", /saveAsCsv\(\) has no option/],
  ])("refusal %#, by %s, leaves nothing", async (save, records, options, code, message) => {
    const root = folder();
    await expect(ctx.parallelize(records)[save](join(root, "out"), options)).rejects.toMatchObject(
      failure(code, message),
    );
    expect(readdirSync(root)).toEqual([]);
  });

  const driverOf = (
    options,
  ) => `import { connect } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
    const ctx = await connect(${JSON.stringify(options)});
    const save = (path, rows, options) => ctx.parallelize(rows).saveAsJsonLines(path, options);`;

  test("Ctrl-C at each step of a commit waits for it, and leaves no hidden copy", async () => {
    const tables = await tablesFor(MODES);
    expect(await interrupt(tables, "SIGINT", driverOf({ cluster: "local", executors: 1 }))).toContain("SIGINT");
    expect(tables.every(isAlone)).toBe(true);
    expect(await outcomesOf(tables)).toEqual(Object.fromEntries(MODES.map((mode) => [mode, [AFTER[mode]]])));
  });

  test("exiting at each step leaves one whole output, and no hidden copy", async () => {
    const tables = await tablesFor(["overwriteAll"]);
    expect(await interrupt(tables, "exit", driverOf({ cluster: "inline" }))).toContain(3);
    await until(() => tables.every(isAlone));
    expect(await outcomesOf(tables)).toEqual({ overwriteAll: [BEFORE, AFTER.overwriteAll] });
  });
});

describe("bad records", () => {
  test("the limit holds over all splits, and nothing is published past it", async () => {
    const { home, path } = workspace("in.jsonl", LINES.join("\n"));
    const read = (max, splitSize) => ctx.jsonLines(path, { splitSize, badRecords: { max } });
    expect(await read(10, 30).count()).toBe(90);
    const tooMany = failure("TOO_MANY_BAD_RECORDS", /in\.jsonl.*`\{oops/);
    await expect(read(9, 30).saveAsTextFile(join(home, "out"))).rejects.toMatchObject(tooMany);
    await expect(read(9, 30).repartition(2).count()).rejects.toMatchObject(tooMany);
    await expect(read(9, 10_000).count()).rejects.toMatchObject(tooMany);
    const iterate = async () => {
      for await (const _ of read(9, 30));
    };
    await expect(iterate()).rejects.toMatchObject(tooMany);
    expect(readdirSync(home)).toEqual(["in.jsonl"]);
  });

  test.each(["throws", "throws after caching", "dies"])("each is set aside once when a task %s", async (fault) => {
    const { home, path, saveTo } = workspace("in.jsonl", LINES.join("\n"));
    const own = fault === "dies" ? ctx : await context({ cluster: "inline", executors: 1 });
    const values = own.jsonLines(path, { splitSize: 120, badRecords: { max: 10, saveTo } });
    if (fault === "throws after caching") values.cache();
    const flaky = values.map((n) => {
      if (n === 58 && !existsSync(join(home, "failed"))) {
        writeFileSync(join(home, "failed"), "");
        if (fault === "dies") process.exit(1);
        throw new Error("flaky");
      }
      return n;
    });
    expect(await flaky.repartition(3).count()).toBe(90);
    expect(values.badRecordCount).toBe(10);
    expect(savedIn(saveTo).map(({ text }) => text)).toEqual(BAD);
  });

  test("further actions add nothing, and a second run adds its own file", async () => {
    const { path, saveTo } = workspace("in.jsonl", LINES.join("\n"));
    const read = () => ctx.jsonLines(path, { splitSize: 120, badRecords: { max: 10, saveTo } });
    const values = read();
    await values.first();
    expect(await values.union(values).count()).toBe(180);
    await values.sortBy((n) => n).collect();
    expect(values.badRecordCount).toBe(10);
    expect(savedIn(saveTo).map(({ text }) => text)).toEqual(BAD);
    await read().count();
    expect(await ctx.jsonLines(saveTo).count()).toBe(20);
  });

  test("a job fails if its bad records cannot be saved", async () => {
    const { path } = workspace("in.jsonl", "{");
    await expect(ctx.jsonLines(path, { badRecords: { max: 1, saveTo: path } }).count()).rejects.toMatchObject(
      failure("WRITE_FAILED", /badRecords\.saveTo/),
    );
    expect(() => ctx.jsonLines(path, { badRecords: { saveTo: path } })).toThrow(/badRecords\.max must be/);
  });
});

test("a function that throws on one of many packed files is placed in that file", async () => {
  const root = folder();
  for (const n of upTo(60)) writeFileSync(join(root, `${n}.jsonl`), n === 23 ? "null" : '{"a":1}');
  const rows = ctx.jsonLines<{ a: number }>(root);
  expect(await rows.getNumPartitions()).toBe(30);
  await expect(rows.map((row) => row.a).collect()).rejects.toThrow(/23\.jsonl, bytes 0 to 4/);
});
