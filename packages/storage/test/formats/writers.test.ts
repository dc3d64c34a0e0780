import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { read, write } from "../../dist/index.js";
import { inputFormat } from "../../dist/internal.js";
import { expectEqual, failure, readAll, readSplit } from "../memory-files.js";
import { contentsOf, folder, upTo, writeInParts } from "../workspace.js";
import { query } from "./duckdb.js";

async function saved(format, records, options = {}, partitions = 1) {
  const path = join(folder(), "out");
  await (partitions > 1
    ? writeInParts(format, path, records, partitions, options)
    : write(format, path, records, options));
  return path;
}
const textOf = async (...given) => Object.values(contentsOf(await saved(...given))).join("");

describe("CSV", () => {
  test("text never becomes a formula, and numbers stay numbers", async () => {
    const rows = ["=1+1", " @SUM(A1)", "-2+3", "\tx", "a;=1", "-2.5", -3, "-"].map((value) => ({ "=x": value }));
    expect((await textOf("csv", rows)).split("\n")).toEqual([
      ...["=x", "=1+1", " @SUM(A1)", "-2+3", "\tx"].map((text) => `"''${text}"`),
      ...['"a;=1"', "-2.5", "-3", "-", ""],
    ]);
    expect(await textOf("csv", rows.slice(0, 1), { escapeFormulas: false })).toBe("=x\n=1+1\n");
  });

  test("columns pick from objects, and name the values of arrays", async () => {
    expect(await textOf("csv", [{ a: 1, b: [2n] }], { columns: ["b"] })).toBe("b\n[2]\n");
    expect(await textOf("csv", [["x", 1]], { columns: ["word", "n"] })).toBe("word,n\nx,1\n");
    expect(await textOf("csv", [["x", 1]])).toBe("x,1\n");
    expect(readdirSync(await saved("csv", [[1]], { separator: "\t" }))).toContain("part-00000.tsv");
    await expect(saved("csv", [[1, 2]], { columns: ["a"] })).rejects.toMatchObject(failure("UNWRITABLE_VALUE", /1, 2/));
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
    expect(await textOf("jsonLines", [record, "a\nb", null])).toBe(
      '{"id":9223372036854775808,"map":{"a":[1]},"bytes":"AQ==","at":"1970-01-01T00:00:00.000Z"}\n"a\\nb"\nnull\n',
    );
  });

  test.each([Number.NaN, new Date(Number.NaN), /x/])("refuses %s", async (value) => {
    await expect(saved("jsonLines", [{ a: { b: value } }])).rejects.toMatchObject(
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
    expect(await read("parquet", await saved("parquet", rows, {}, 4)).toArray()).toEqual([
      { id: 1, tags: [], at: null },
      { id: 2.5, tags: [{ a: 1n, b: null }, null], at: null },
      { id: null, tags: [{ a: null, b: new Map([[1, true]]) }], at: new Date(5) },
    ]);
    expect(await read("parquet", await saved("parquet", [])).toArray()).toEqual([]);
  });

  test("numbers among bigints are integers, as JSON gives them, and a fraction among them is refused", async () => {
    const path = await saved("parquet", [{ id: 1 }, { id: 2n ** 60n }, { id: 3 }], {}, 2);
    expect(await read("parquet", path).toArray()).toEqual([{ id: 1n }, { id: 2n ** 60n }, { id: 3n }]);
    await expect(saved("parquet", [{ id: 0.5 }, { id: 1n }])).rejects.toMatchObject({ code: "UNWRITABLE_VALUE" });
  });

  test.each([
    ["ASCII", "binary-ascii"],
    ["any", "grapheme"],
  ])("%s text that seldom repeats is read back, among nulls and empty strings", async (_, unit) => {
    const text = fc.option(fc.string({ unit, size: "medium" }), { freq: 20 });
    const rows = fc.sample(text, { seed: 2, numRuns: 3000 }).map((text) => ({ text }));
    expectEqual(await read("parquet", await saved("parquet", rows)).toArray(), rows);
  });

  test("two types in a column are an error, even in different parts", async () => {
    await expect(saved("parquet", [{ a: { b: 1 } }, { a: { b: "1" } }], {}, 2)).rejects.toMatchObject(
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
    await expect(saved("parquet", [{ a }], { schema: { a: type } })).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /field a/),
    );
  });

  test("a wrong schema is refused before anything runs", async () => {
    await expect(saved("parquet", [], { schema: { a: ["int"] } })).rejects.toMatchObject(
      failure("INVALID_ARGUMENT", /a\.element is 'int'/),
    );
  });

  test("a file is split by row group, and only the columns asked for are fetched", async () => {
    const path = join(folder(), "out");
    const rows = upTo(300_000).map((id) => ({ id, text: `row ${id}` }));
    await write("parquet", path, rows, { schema: { id: "int32", text: "string" }, compression: "none" });
    const file = join(path, "part-00000.parquet");
    const bytes = readFileSync(file);
    const at = bytes.indexOf("row 0");
    writeFileSync(file, bytes.fill(0xff, at - 4, at));
    const ids = inputFormat("parquet", path, { columns: ["id"], splitSize: 10_000 });
    expect(await ids.splits({ parallelism: 2 })).toHaveLength(5);
    expect((await readAll(ids)).filter((row, index) => JSON.stringify(row) === `{"id":${index}}`)).toHaveLength(
      300_000,
    );
    await expect(read("parquet", path).toArray()).rejects.toMatchObject(failure("CORRUPT_FILE", /part-00000/));
    await expect(read("parquet", path, { columns: ["ID"] }).toArray()).rejects.toMatchObject(
      failure("COLUMN_NOT_FOUND", /id, text/),
    );
    for (const length of [0, 1000]) {
      writeFileSync(file, bytes.subarray(0, length));
      await expect(read("parquet", path).toArray()).rejects.toMatchObject(
        failure("CORRUPT_FILE", /cannot be read as Parquet/),
      );
    }
  });
});

describe("SequenceFiles", () => {
  test.each(["none", "record", "block"])("compressed by %s are read back in many splits", async (compressionType) => {
    const pairs = upTo(6000).map((n) => [BigInt(n - 3000) ** 5n, `é${n}`.repeat(n % 150)]);
    const path = await saved("sequenceFile", pairs, { compressionType, keyClass: "VLongWritable" });
    const format = inputFormat("sequenceFile", path, { splitSize: 20_000 });
    const parts = await Promise.all((await format.splits({ parallelism: 2 })).map((split) => readSplit(format, split)));
    expectEqual(parts.flat(), pairs);
    expect(parts.filter((part) => part.length > 0).length).toBeGreaterThan(1);
  });

  test("classes are inferred, and never change a value", async () => {
    for (const pair of [
      [1.5, null],
      [true, Uint8Array.of(1)],
      ["a", -(2n ** 63n)],
    ]) {
      expect(await read("sequenceFile", await saved("sequenceFile", [pair], {}, 2)).toArray()).toEqual([pair]);
    }
    await expect(saved("sequenceFile", [["a", 1.5]], { valueClass: "IntWritable" })).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /1\.5, which IntWritable/),
    );
    await expect(
      saved("sequenceFile", [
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
  expectEqual(
    await read("binary", path).toArray(),
    Object.entries(files).map(([name, bytes]) => [join(path, name), bytes]),
  );
  await expect(read("binary", path, { maxRecordSize: 9 }).toArray()).rejects.toMatchObject(
    failure("RECORD_TOO_LARGE", /b\.zip/),
  );
});

test("with a whole schema, a generator's records are written as they come, and with part of one all are looked at", async () => {
  const path = join(folder(), "out");
  let stagedMidway: string[] = [];
  function* records() {
    for (let id = 0; id < 3000; id++) {
      if (id === 2000) stagedMidway = readdirSync(dirname(path), { recursive: true });
      yield { id, name: "x" };
    }
  }
  await write("parquet", path, records(), { schema: { id: "int32", name: "string" } });
  expect(stagedMidway.some((name) => name.includes("attempt"))).toBe(true);
  const { rows } = await write("parquet", path, records(), { schema: { id: "int32" }, mode: "overwrite" });
  expect([rows, (await read("parquet", path).toArray()).at(-1)]).toEqual([3000, { id: 2999, name: "x" }]);
});

test("a reader's records keep their types", async () => {
  const [source, copy] = [await saved("parquet", [{ n: 1 }], { schema: { n: "int16" } }), join(folder(), "copy")];
  const { files } = await write("parquet", copy, read("parquet", source));
  expect((await query(`DESCRIBE '${files[0]}'`))[0][1]).toBe("SMALLINT");
});
