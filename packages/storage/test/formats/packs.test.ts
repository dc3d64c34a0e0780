import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { write } from "../../dist/index.js";
import { inputFormat, packed, recordsOf } from "../../dist/internal.js";
import { failure, MemoryFiles, readAll, readSplit } from "../memory-files.js";
import { folder, upTo } from "../workspace.js";

const filesOf = (count, content, suffix = "") =>
  Object.fromEntries(upTo(count).map((n) => [`f${n}${suffix}`, content(n)]));

function open(name, files, options = {}, reading = {}) {
  const fileSystem = new MemoryFiles(files);
  return { fileSystem, format: packed(inputFormat(name, Object.keys(files), { ...options, fileSystem }, reading)) };
}

async function packSizes(sizes, options = {}) {
  const fileSystem = { status: async (path) => ({ path, type: "file", size: sizes[path] }) };
  const format = packed(inputFormat("text", Object.keys(sizes), { ...options, fileSystem }));
  return (await format.splits({ parallelism: 2 })).map((pack) => pack.length);
}

test("small files are shared out evenly, and a handful stay apart", async () => {
  expect(await packSizes(Array(400).fill(4096))).toEqual(Array(8).fill(50));
  expect(await packSizes([1, 2, 3, 0])).toEqual([1, 1, 1, 1]);
  expect(await packSizes([])).toEqual([]);
});

test("no pack is much larger than a block, or than splitSize at all, and none has a part of a file", async () => {
  expect(await packSizes(Array(20).fill(30 * 2 ** 20))).toEqual(Array(20).fill(1));
  expect(await packSizes([4, 4, 2, 1, 25, 1, 1], { splitSize: 10 })).toEqual([3, 1, 1, 1, 1, 2]);
});

test.each([
  ["text", (n) => "é\n".repeat(n % 3) + n],
  ["csv", (n) => (n % 2 ? `a,b\n${n},x\n` : `b;a\ny;${n}`)],
  ["jsonLines", (n) => (n % 5 ? `{"a":${n}}\n` : "")],
])("packs of %s give the same records in the same order, compressed or not", async (name, content) => {
  const plain = filesOf(40, content);
  const expected = await readAll(inputFormat(name, Object.keys(plain), { fileSystem: new MemoryFiles(plain) }));
  for (const files of [plain, filesOf(40, (n) => gzipSync(content(n)), ".gz")]) {
    const { format, fileSystem } = open(name, files, { splitSize: "1Ki" });
    const [packs, scanned] = [await format.splits({ parallelism: 2 }), []];
    const need = name === "jsonLines" ? new Map([["a", "all"]]) : "all";
    for (const pack of packs) for await (const batch of format.scan(pack, { need })) scanned.push(...recordsOf(batch));
    expect([await readAll(format), scanned]).toEqual([expected, expected]);
    expect([format.filesOf(packs), fileSystem.open]).toEqual([Object.keys(files), 0]);
  }
});

test.each([
  ["parquet", { a: "x" }],
  ["sequenceFile", ["k", "v"]],
])("so do packs of %s", async (name, record) => {
  const path = join(folder(), "one");
  const { files } = await write(name, path, [record], { singleFile: true });
  const { format } = open(
    name,
    filesOf(20, () => readFileSync(files[0])),
  );
  expect((await format.splits({ parallelism: 1 })).length).toBe(4);
  expect(await readAll(format)).toEqual(Array(20).fill(record));
});

test("a file that cannot be fetched fails in its turn, and the pack then goes by its name", async () => {
  const { format, fileSystem } = open("text", filesOf(5, String), { splitSize: 99 });
  const [pack] = await format.splits({ parallelism: 1 });
  expect(format.describe(pack)).toBe("5 files, f0 to f4");
  fileSystem.files.delete("f2");
  const lines = [];
  const reading = async () => {
    for await (const batch of format.read(pack)) lines.push(...batch);
  };
  await expect(reading()).rejects.toMatchObject(failure("FILE_CHANGED", /^f2 had/));
  expect([lines, format.describe(pack)]).toEqual([["0", "1"], "f2, bytes 0 to 1"]);
});

test("bad records are found file by file", async () => {
  const findings = [];
  const tolerance = { max: 9, ledger: { add: (found) => findings.push(...found) } };
  const { format } = open("jsonLines", { a: "{\n1", b: "2", c: "}\n]" }, { splitSize: 99 }, { tolerance });
  const [pack] = await format.splits({ parallelism: 1 });
  expect(await readSplit(format, pack)).toEqual([1, 2]);
  expect(findings.map(({ split, count }) => `${split}: ${count}`)).toEqual(["0 a: 1", "0 c: 2"]);
});
