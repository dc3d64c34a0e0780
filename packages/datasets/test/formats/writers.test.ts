import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@heddle/datasets";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { contentsOf, folder, upTo } from "../workspace.js";
import { failure } from "./memory-files.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());

async function saved(method, records, options = {}, partitions = 1) {
  const path = join(folder(), "out");
  await ctx.parallelize(records, { partitions })[method](path, options);
  return path;
}
const textOf = async (...given) => Object.values(contentsOf(await saved(...given))).join("");

describe("CSV", () => {
  test("every part has every column, and the dataset is computed once", async () => {
    const path = join(folder(), "out");
    const calls = ctx.accumulator();
    const rows = ctx.parallelize([{ a: 1 }, { b: new Date(0), a: null }], { partitions: 2 }).map((row) => {
      calls.add(1);
      return row;
    });
    await rows.saveAsCsv(path);
    expect(contentsOf(path)).toEqual({
      _SUCCESS: "",
      "part-00000.csv": "a,b\n1,\n",
      "part-00001.csv": "a,b\n,1970-01-01T00:00:00.000Z\n",
    });
    expect(calls.value).toBe(2);
  });

  test("text never becomes a formula, and numbers stay numbers", async () => {
    const rows = ["=1+1", " @SUM(A1)", "-2+3", "\tx", "a;=1", "-2.5", -3, "-"].map((value) => ({ "=x": value }));
    expect((await textOf("saveAsCsv", rows)).split("\n")).toEqual([
      ...["=x", "=1+1", " @SUM(A1)", "-2+3", "\tx"].map((text) => `"''${text}"`),
      ...['"a;=1"', "-2.5", "-3", "-", ""],
    ]);
    expect(await textOf("saveAsCsv", rows.slice(0, 1), { escapeFormulas: false })).toBe("=x\n=1+1\n");
  });

  test("columns pick from objects, and name the values of arrays", async () => {
    expect(await textOf("saveAsCsv", [{ a: 1, b: [2n] }], { columns: ["b"] })).toBe("b\n[2]\n");
    expect(await textOf("saveAsCsv", [["x", 1]], { columns: ["word", "n"] })).toBe("word,n\nx,1\n");
    expect(await textOf("saveAsCsv", [["x", 1]])).toBe("x,1\n");
    expect(readdirSync(await saved("saveAsCsv", [[1]], { separator: "\t" }))).toContain("part-00000.tsv");
    await expect(saved("saveAsCsv", [[1, 2]], { columns: ["a"] })).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /1, 2/),
    );
  });
});

describe("JSON Lines", () => {
  test("keeps what JSON.stringify would drop or refuse", async () => {
    const record = {
      id: 2n ** 63n,
      map: new Map([["a", new Set([1])]]),
      bytes: Uint8Array.of(1),
      at: new Date(0),
      no: undefined,
    };
    expect(await textOf("saveAsJsonLines", [record, "a\nb", null])).toBe(
      '{"id":9223372036854775808,"map":{"a":[1]},"bytes":"AQ==","at":"1970-01-01T00:00:00.000Z"}\n"a\\nb"\nnull\n',
    );
  });

  test.each([Number.NaN, new Date(Number.NaN), /x/])("refuses %s", async (value) => {
    await expect(saved("saveAsJsonLines", [{ a: { b: value } }])).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /field b/),
    );
  });
});

describe("Parquet", () => {
  test("all parts have one schema, though some never see a field", async () => {
    const rows = [
      { id: 1, tags: [] },
      { id: 2.5, tags: [{ a: 1n }, null] },
      { at: new Date(5), tags: [{ b: new Map([[1, true]]) }] },
    ];
    expect(await ctx.parquet(await saved("saveAsParquet", rows, {}, 4)).collect()).toEqual([
      { id: 1, tags: [], at: null },
      { id: 2.5, tags: [{ a: 1n, b: null }, null], at: null },
      { id: null, tags: [{ a: null, b: new Map([[1, true]]) }], at: new Date(5) },
    ]);
    expect(await ctx.parquet(await saved("saveAsParquet", [])).collect()).toEqual([]);
  });

  test("numbers among bigints are integers, as JSON gives them, and a fraction among them is refused", async () => {
    const path = await saved("saveAsParquet", [{ id: 1 }, { id: 2n ** 60n }, { id: 3 }], {}, 2);
    expect(await ctx.parquet(path).collect()).toEqual([{ id: 1n }, { id: 2n ** 60n }, { id: 3n }]);
    await expect(saved("saveAsParquet", [{ id: 0.5 }, { id: 1n }])).rejects.toMatchObject({ code: "UNWRITABLE_VALUE" });
  });

  test.each([
    ["ASCII", "binary-ascii"],
    ["any", "grapheme"],
  ])("%s text that seldom repeats is read back, among nulls and empty strings", async (_, unit) => {
    const text = fc.option(fc.string({ unit, size: "medium" }), { freq: 20 });
    const rows = fc.sample(text, { seed: 2, numRuns: 3000 }).map((text) => ({ text }));
    expect(await ctx.parquet(await saved("saveAsParquet", rows)).collect()).toEqual(rows);
  });

  test("two types in a column are an error, even in different parts", async () => {
    await expect(saved("saveAsParquet", [{ a: { b: 1 } }, { a: { b: "1" } }], {}, 2)).rejects.toMatchObject(
      failure("MIXED_TYPES", /a\.b .* 1 and '1'/),
    );
  });

  test.each([
    ["int32", 1.5],
    ["int32", 2 ** 31],
    ["int64", 2 ** 53],
    ["int64", 2n ** 63n],
    ["double", "1"],
    ["float", 0.1],
    ["string", 1],
    ["string", "\ud83d"],
    ["decimal(4,2)", 1.234],
    ["decimal(4,2)", "100"],
    ["date", new Date(1)],
    ["timestamp", new Date(Number.NaN)],
    [["string"], "a"],
    [{ b: "string" }, { c: "x" }],
  ])("%j does not take %s", async (type, a) => {
    await expect(saved("saveAsParquet", [{ a }], { schema: { a: type } })).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /field a/),
    );
  });

  test("a wrong schema is refused before anything runs", async () => {
    await expect(saved("saveAsParquet", [], { schema: { a: ["int"] } })).rejects.toMatchObject(
      failure("INVALID_ARGUMENT", /a\.element is 'int'/),
    );
  });

  test("a file is split by row group, and only the columns asked for are fetched", async () => {
    const path = join(folder(), "out");
    await ctx
      .range(0, 300_000, { partitions: 1 })
      .map((id) => ({ id, text: `row ${id}` }))
      .saveAsParquet(path, { schema: { id: "int32", text: "string" }, compression: "none" });
    const file = join(path, "part-00000.parquet");
    const bytes = readFileSync(file);
    const at = bytes.indexOf("row 0");
    writeFileSync(file, bytes.fill(0xff, at - 4, at));
    const ids = ctx.parquet(path, { columns: ["id"], splitSize: 10_000 });
    expect(await ids.getNumPartitions()).toBe(5);
    expect(
      await ids
        .zipWithIndex()
        .filter(([row, index]) => JSON.stringify(row) === `{"id":${index}}`)
        .count(),
    ).toBe(300_000);
    await expect(ctx.parquet(path).count()).rejects.toMatchObject(failure("CORRUPT_FILE", /part-00000/));
    await expect(ctx.parquet(path, { columns: ["ID"] }).count()).rejects.toMatchObject(
      failure("COLUMN_NOT_FOUND", /id, text/),
    );
    for (const length of [0, 1000]) {
      writeFileSync(file, bytes.subarray(0, length));
      await expect(ctx.parquet(path).count()).rejects.toMatchObject(
        failure("CORRUPT_FILE", /cannot be read as Parquet/),
      );
    }
  });
});

describe("SequenceFiles", () => {
  test.each(["none", "record", "block"])("compressed by %s are read back in many splits", async (compressionType) => {
    const pairs = upTo(6000).map((n) => [BigInt(n - 3000) ** 5n, `é${n}`.repeat(n % 150)]);
    const path = await saved("saveAsSequenceFile", pairs, { compressionType, keyClass: "VLongWritable" });
    const read = ctx.sequenceFile(path, { splitSize: 20_000 });
    expect(await read.collect()).toEqual(pairs);
    expect(
      (await read
        .glom()
        .filter((part) => part.length > 0)
        .count()) > 1,
    ).toBe(true);
  });

  test("classes are inferred, and never change a value", async () => {
    for (const pair of [
      [1.5, null],
      [true, Uint8Array.of(1)],
      ["a", -(2n ** 63n)],
    ]) {
      expect(await ctx.sequenceFile(await saved("saveAsSequenceFile", [pair], {}, 2)).collect()).toEqual([pair]);
    }
    await expect(saved("saveAsSequenceFile", [["a", 1.5]], { valueClass: "IntWritable" })).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /1\.5, which IntWritable/),
    );
    await expect(
      saved("saveAsSequenceFile", [
        ["a", 1],
        ["b", null],
      ]),
    ).rejects.toMatchObject(failure("UNWRITABLE_VALUE", /null/));
  });
});

test("binaryFiles gives each file's bytes as they are stored", async () => {
  const path = join(folder(), "in");
  mkdirSync(path);
  const files = {
    "a.gz": Uint8Array.of(0xef, 0xbb, 0xbf, 0xff),
    "b.zip": new Uint8Array(200_000).fill(7),
    c: new Uint8Array(),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(path, name), bytes);
  expect(await ctx.binaryFiles(path).collect()).toEqual(
    Object.entries(files).map(([name, bytes]) => [join(path, name), bytes]),
  );
  await expect(ctx.binaryFiles(path, { maxRecordSize: 9 }).count()).rejects.toMatchObject(
    failure("RECORD_TOO_LARGE", /b\.zip/),
  );
});
