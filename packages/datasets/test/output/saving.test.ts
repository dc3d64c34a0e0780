import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { connect } from "@heddle/datasets";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { LocalFileSystem } from "../../../storage/dist/index.js";
import { folderColumns, partitionFolder } from "../../../storage/dist/stores/partition-folders.js";
import { failure } from "../formats/memory-files.js";
import { contentsOf, context, folder, upTo } from "../workspace.js";
import { storeContract } from "./store-contract.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());

const tree = async (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [relative(root, join(parentPath, name)), readFileSync(join(parentPath, name))]),
  );

storeContract(ctx, {
  place: async () => folder(),
  tree,
  async put(path, content) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  },
});

test("any column and value make one visible folder, which gives them back", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(..."%2F=/_. ") }));
  const property = fc.property(text.filter(Boolean), fc.option(text), (column, value) => {
    const name = partitionFolder(column, value);
    expect(name).toMatch(/^[^./=][^/=]*=[^/=]*$/);
    expect([...folderColumns(`/out/${name}/part-00000`)]).toEqual([[column, value]]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("folders are named after numbers, dates and nulls, and their columns are not in the files", async () => {
  const root = folder();
  const keys = [1.5, 2n, true, new Date("2024-05-01"), new Date("2024-05-01T10:00Z"), undefined];
  const rows = keys.map((key, id) => ({ id, key }));
  await ctx.parallelize(rows, { partitions: 1 }).saveAsCsv(root, { partitionBy: "key", mode: "overwrite" });
  expect(
    Object.entries(await tree(root))
      .map(([name, bytes]) => `${dirname(name)} ${bytes}`)
      .sort(),
  ).toEqual([
    ". ",
    "key=1.5 id\n0\n",
    "key=2 id\n1\n",
    "key=2024-05-01 id\n3\n",
    "key=2024-05-01T10%3A00%3A00.000Z id\n4\n",
    "key=__HIVE_DEFAULT_PARTITION__ id\n5\n",
    "key=true id\n2\n",
  ]);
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
    upTo(200).map((n) => ({ id: 1000 * n + 7, key: "7" })),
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
  ["saveAsParquet", "parquet", { a: 1 }, { compression: "gzip" }],
  ["saveAsSequenceFile", "sequenceFile", ["a", 1], { compressionType: "block" }],
  ["saveAsTextFile", "textFile", "a", {}],
])("%s writes a single file", async (save, read, record, options) => {
  const root = folder();
  await ctx.parallelize([record, record])[save](join(root, "one"), { singleFile: true, ...options });
  expect([Object.keys(await tree(root)), await ctx[read](root).collect()]).toEqual([["one"], [record, record]]);
});

const ROW = [{ id: 1, day: "a" }];

test.each([
  ["saveAsCsv", ROW, { mode: "append" }, "INVALID_ARGUMENT", /error, overwrite/],
  ["saveAsCsv", ROW, { mode: "overwritePartitions" }, "INVALID_ARGUMENT", /needs partitionBy/],
  ["saveAsCsv", ROW, { overwrite: true }, "INVALID_ARGUMENT", /no option .*overwrite.* mode/],
  ["saveAsCsv", ROW, "overwrite", "INVALID_ARGUMENT", /an object such as/],
  ["saveAsCsv", ROW, { compression: "xz" }, "INVALID_ARGUMENT", /gzip, zstd, none/],
  ["saveAsCsv", ROW, { singleFile: true, compression: "gzip" }, "INVALID_PATH", /with \.gz/],
  ["saveAsTextFile", ROW, { partitionBy: "day" }, "INVALID_ARGUMENT", /no option .*partitionBy/],
  ["saveAsSequenceFile", [[1, 2]], { compression: "gzip" }, "INVALID_ARGUMENT", /compressionType/],
  ["saveAsCsv", ROW, { partitionBy: ["day", "day"] }, "INVALID_ARGUMENT", /different ones/],
  ["saveAsParquet", ROW, { partitionBy: ["id", "day"] }, "INVALID_ARGUMENT", /every column/],
  ["saveAsJsonLines", ROW, { partitionBy: "dya" }, "COLUMN_NOT_FOUND", /dya/],
  ["saveAsJsonLines", [1], { partitionBy: "day" }, "UNWRITABLE_VALUE", /needs objects/],
  ["saveAsJsonLines", [{ day: [1] }], { partitionBy: "day" }, "UNWRITABLE_VALUE", /cannot name a folder/],
  ["saveAsJsonLines", [{ day: "é".repeat(130) }], { partitionBy: "day" }, "UNWRITABLE_VALUE", /255 bytes/],
  ["saveAsJsonLines", upTo(30_000).map((id) => ({ id })), { partitionBy: "id" }, "UNWRITABLE_VALUE", /over 10000/],
  ["saveAsJsonLines", [Number.NaN], { compression: "gzip" }, "UNWRITABLE_VALUE", /NaN/],
])("refusal %#, by %s, leaves nothing", async (save, records, options, code, message) => {
  const root = folder();
  await expect(ctx.parallelize(records)[save](join(root, "out"), options)).rejects.toMatchObject(
    failure(code, message),
  );
  expect(readdirSync(root)).toEqual([]);
});

test("overwrite follows a link, sees the input through one, and leaves a pipe alone", async () => {
  const root = folder();
  const [real, link, pipe] = ["real", "link", "pipe"].map((name) => join(root, name));
  await ctx.range(0, 1).saveAsTextFile(real);
  symlinkSync(real, link);
  await ctx.range(1, 2, { partitions: 1 }).saveAsTextFile(link, { mode: "overwrite" });
  expect([lstatSync(link).isSymbolicLink(), contentsOf(real)]).toEqual([true, { _SUCCESS: "", "part-00000": "1\n" }]);
  const refused = { code: "OVERWRITE_REFUSED" };
  await expect(ctx.textFile(link).saveAsTextFile(real, { mode: "overwrite" })).rejects.toMatchObject(refused);
  execFileSync("mkfifo", [pipe]);
  await expect(ctx.range(0, 1).saveAsTextFile(pipe, { mode: "overwrite", singleFile: true })).rejects.toMatchObject(
    refused,
  );
});

test("if the new output cannot be moved into place, the old is put back", async () => {
  const out = join(folder(), "out");
  await ctx.range(0, 2).saveAsTextFile(out);
  const old = await tree(dirname(out));
  class Stubborn extends LocalFileSystem {
    rename(from, to) {
      return from.endsWith("/ready") ? Promise.reject(new Error("busy")) : super.rename(from, to);
    }
  }
  await expect(
    ctx.range(5, 9).saveAsTextFile(out, { mode: "overwrite", fileSystem: new Stubborn() }),
  ).rejects.toMatchObject(failure("WRITE_FAILED", /out \(busy\)/));
  expect(await tree(dirname(out))).toEqual(old);
});
