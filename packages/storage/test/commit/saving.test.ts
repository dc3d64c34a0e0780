import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LocalFileSystem, read, write } from "../../dist/index.js";
import { folderColumns, partitionFolder } from "../../dist/stores/partition-folders.js";
import { failure, MemoryFiles } from "../memory-files.js";
import { disk } from "../stores/witness.js";
import { contentsOf, folder, upTo } from "../workspace.js";
import { storeContract } from "./store-contract.js";

const { tree } = disk;

storeContract(disk);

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
  await write("csv", root, rows, { partitionBy: "key", mode: "overwrite" });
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

test.each([
  ["parquet", { a: 1 }, { compression: "gzip" }],
  ["sequenceFile", ["a", 1], { compressionType: "block" }],
  ["text", "a", {}],
])("%s writes a single file", async (format, record, options) => {
  const root = folder();
  await write(format, join(root, "one"), [record, record], { singleFile: true, ...options });
  expect([Object.keys(await tree(root)), await read(format, root).toArray()]).toEqual([["one"], [record, record]]);
});

test("no records make a single file with a header, or folders with nothing but _SUCCESS", async () => {
  const root = folder();
  await write("csv", join(root, "one.csv"), [], { singleFile: true, columns: ["id"] });
  await write("parquet", join(root, "many"), [], { partitionBy: "day" });
  await write("jsonLines", join(root, "nulls"), [{ id: 1, day: null }], { partitionBy: "day" });
  expect(await tree(root)).toEqual({
    "one.csv": Buffer.from("id\n"),
    "many/_SUCCESS": Buffer.from(""),
    "nulls/_SUCCESS": Buffer.from(""),
    "nulls/day=__HIVE_DEFAULT_PARTITION__/part-00000.jsonl": Buffer.from('{"id":1}\n'),
  });
});

test.each(
  Object.entries({
    "an array": (rows) => rows,
    "a generator": (rows) => rows.values(),
    "a stream": (rows) => Readable.from(rows),
    "a reader": (rows) =>
      read("jsonLines", "f", { fileSystem: new MemoryFiles({ f: rows.map((row) => JSON.stringify(row)).join("\n") }) }),
  }),
)("the columns of %s are found in all of its records", async (_, source) => {
  const path = join(folder(), "out.csv");
  const rows = [...upTo(2500).map((a) => ({ a })), { b: "late" }];
  expect(await write("csv", path, source(rows), { singleFile: true })).toEqual({ rows: 2501, files: [path] });
  expect(readFileSync(path, "utf8")).toBe(`a,b\n${upTo(2500).join(",\n")},\n,late\n`);
});

test.each([
  [{ fileSize: 0 }, 4],
  [{}, 2],
  [{ singleFile: true }, 2],
])("more records than are sorted at once keep their order (%o)", async (options, count) => {
  const [out, ids] = [join(folder(), "out"), upTo(2 ** 18 + 10)];
  const { files } = await write(
    "jsonLines",
    out,
    ids.map((id) => ({ id, odd: id % 2 })),
    { partitionBy: "odd", ...options },
  );
  expect(files).toHaveLength(count);
  const odd = await read("jsonLines", `${out}/odd=1`).toArray();
  expect([odd.length, odd.every(({ id }, at) => id === 2 * at + 1)]).toEqual([ids.length / 2, true]);
});

test("a signal stops a write of endless records, and the records' own error is not taken for the store's", async () => {
  const [root, controller, reason] = [folder(), new AbortController(), new Error("enough")];
  function* endless(at5000) {
    for (let n = 0; ; n++) yield n === 5000 ? at5000() : n;
  }
  const stopped = write(
    "text",
    join(root, "a"),
    endless(() => controller.abort(reason)),
    { signal: controller.signal },
  );
  await expect(stopped).rejects.toBe(reason);
  await expect(
    write(
      "text",
      join(root, "b"),
      endless(() => controller.signal.throwIfAborted()),
    ),
  ).rejects.toBe(reason);
  expect(readdirSync(root)).toEqual([]);
});

const ROW = [{ id: 1, day: "a" }];

test.each([
  ["csv", ROW, { mode: "add" }, "INVALID_ARGUMENT", /error, append, overwrite/],
  ["csv", ROW, { mode: "append", singleFile: true }, "INVALID_ARGUMENT", /Leave out singleFile/],
  ["csv", ROW, { fileSize: "1Mi", singleFile: true }, "INVALID_ARGUMENT", /Leave out fileSize/],
  ["csv", ROW, { fileSize: "big" }, "INVALID_ARGUMENT", /fileSize must be a size/],
  ["csv", ROW, { mode: "overwritePartitions" }, "INVALID_ARGUMENT", /needs partitionBy/],
  ["csv", ROW, { overwrite: true }, "INVALID_ARGUMENT", /no option .*overwrite.* mode/],
  ["csv", ROW, "overwrite", "INVALID_ARGUMENT", /an object such as/],
  ["csv", ROW, { compression: "xz" }, "INVALID_ARGUMENT", /gzip, zstd, none/],
  ["csv", ROW, { singleFile: true, compression: "gzip" }, "INVALID_PATH", /with \.gz/],
  ["text", ROW, { partitionBy: "day" }, "INVALID_ARGUMENT", /no option .*partitionBy/],
  ["sequenceFile", [[1, 2]], { compression: "gzip" }, "INVALID_ARGUMENT", /compressionType/],
  ["csv", ROW, { partitionBy: ["day", "day"] }, "INVALID_ARGUMENT", /different ones/],
  ["parquet", ROW, { partitionBy: ["id", "day"] }, "INVALID_ARGUMENT", /every column/],
  ["jsonLines", ROW, { partitionBy: "dya" }, "COLUMN_NOT_FOUND", /dya/],
  ["jsonLines", [1], { partitionBy: "day" }, "UNWRITABLE_VALUE", /needs objects/],
  ["jsonLines", [{ day: [1] }], { partitionBy: "day" }, "UNWRITABLE_VALUE", /cannot name a folder/],
  ["jsonLines", [{ day: "é".repeat(130) }], { partitionBy: "day" }, "UNWRITABLE_VALUE", /255 bytes/],
  ["jsonLines", upTo(30_000).map((id) => ({ id })), { partitionBy: "id" }, "UNWRITABLE_VALUE", /over 10000/],
  ["jsonLines", [Number.NaN], { compression: "gzip" }, "UNWRITABLE_VALUE", /NaN/],
])("refusal %#, by %s, leaves nothing", async (format, records, options, code, message) => {
  const root = folder();
  await expect(write(format, join(root, "out"), records, options)).rejects.toMatchObject(failure(code, message));
  expect(readdirSync(root)).toEqual([]);
});

test("overwrite follows a link, sees the input through one, and leaves a pipe alone", async () => {
  const root = folder();
  const [real, link, pipe] = ["real", "link", "pipe"].map((name) => join(root, name));
  await write("text", real, [0]);
  symlinkSync(real, link);
  await write("text", link, [1], { mode: "overwrite" });
  expect([lstatSync(link).isSymbolicLink(), contentsOf(real)]).toEqual([true, { _SUCCESS: "", "part-00000": "1\n" }]);
  const refused = { code: "OVERWRITE_REFUSED" };
  await expect(write("text", real, read("text", link), { mode: "overwrite" })).rejects.toMatchObject(refused);
  execFileSync("mkfifo", [pipe]);
  await expect(write("text", pipe, [0], { mode: "overwrite", singleFile: true })).rejects.toMatchObject(refused);
});

test("if the new output cannot be moved into place, the old is put back", async () => {
  const out = join(folder(), "out");
  await write("text", out, [0, 1]);
  const old = await tree(dirname(out));
  class Stubborn extends LocalFileSystem {
    rename(from, to) {
      return from.endsWith("/ready") ? Promise.reject(new Error("busy")) : super.rename(from, to);
    }
  }
  await expect(write("text", out, [5, 6], { mode: "overwrite", fileSystem: new Stubborn() })).rejects.toMatchObject(
    failure("WRITE_FAILED", /out \(busy\)/),
  );
  expect(await tree(dirname(out))).toEqual(old);
});
