import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { groupParts } from "../../dist/commit/merging.js";
import { Decimal, read } from "../../dist/index.js";
import { query } from "../formats/duckdb.js";
import { folder, upTo, writeInParts } from "../workspace.js";

test("groups keep each folder's order, stay within the size, and could not take their next part", () => {
  const part = fc.record({ folder: fc.constantFrom("a=1/", "a=2/"), size: fc.nat(12), records: fc.nat(3) });
  const property = fc.property(fc.array(part), fc.integer({ min: 1, max: 20 }), (parts, fileSize) => {
    const [files, small] = [parts.map((part, at) => ({ ...part, path: `${at}` })), Math.min(fileSize, 8)];
    const groups = groupParts(files, { small, fileSize, measure: "size" });
    const fits = (group) =>
      group.every(({ size }) => size <= small) && group.reduce((sum, { size }) => sum + size, 0) <= fileSize;
    fc.pre(files.some(({ records }) => records > 0));
    for (const folder of ["a=1/", "a=2/"]) {
      const own = groups.filter(([first]) => first.folder === folder);
      expect(own.flat()).toEqual(files.filter((file) => file.folder === folder && file.records > 0));
      expect(own.filter((group) => group.length > 1 && !fits(group))).toEqual([]);
      expect(own.slice(1).filter(([next], at) => fits([...own[at], next]))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const ROWS = upTo(3000).map((n) => ({ id: `${n}`, 'é,"\n': `note ${n % 7}` }));
const PAIRS = ROWS.map(({ id }) => [id, Number(id)]);
const BY_DEFAULT = { fileSize: undefined };

test.each([
  ...[undefined, "gzip", "zstd"].flatMap((compression) => [
    ["text", { compression }, ROWS.map(({ id }) => id)],
    ["jsonLines", { compression }, ROWS],
    ["csv", { compression }, ROWS],
  ]),
  ...["none", "record", "block"].map((compressionType) => ["sequenceFile", { compressionType }, PAIRS]),
  ["parquet", { compression: "zstd" }, ROWS],
])("parts of %s (%o) become one file, or some of the size asked for", async (format, options, records) => {
  const [one, some] = [join(folder(), "one"), join(folder(), "some")];
  const { files } = await writeInParts(format, one, records, 40, { ...options, ...BY_DEFAULT });
  expect(files).toHaveLength(1);
  expect(await read(format, one, { splitSize: 5000 }).toArray()).toEqual(records);
  const fileSize = statSync(files[0].path).size >> 1;
  const halves = await writeInParts(format, some, records, 40, { ...options, fileSize });
  expect(halves.files.length).toBeLessThan(20);
  expect(halves.files.filter(({ path }) => statSync(path).size > fileSize)).toEqual([]);
  expect(await read(format, some).toArray()).toEqual(records);
});

test("merged CSV has one header, even if no part has a row", async () => {
  for (const [rows, text] of [
    [[{ a: 1 }, { a: "a" }, { a: 3 }], 'a\n1\n"a"\n3\n'],
    [[], "a\n"],
  ]) {
    const { files } = await writeInParts("csv", join(folder(), "out"), rows, 5, { columns: ["a"], ...BY_DEFAULT });
    expect(files.map(({ path }) => readFileSync(path, "utf8"))).toEqual([text]);
  }
});

test("DuckDB reads merged Parquet as it does the parts, with the same statistics", async () => {
  const rows = upTo(400).map((n) => ({
    id: BigInt(n) << 50n,
    price: new Decimal(`${n}.000000000000000001`),
    at: n % 3 ? new Date(n) : null,
    tags: upTo(n % 3).map(String),
    inner: { isOdd: n % 2 === 1, counts: new Map([["n", n / 3]]) },
  }));
  const seenBy = async (fileSize) => {
    const path = join(folder(), "out");
    await writeInParts("parquet", path, rows, 20, { fileSize });
    const statistics = "path_in_schema, stats_min_value, stats_max_value, stats_null_count, num_values";
    return [
      await query(`SELECT t::VARCHAR FROM '${path}/*.parquet' t`),
      await query(`SELECT ${statistics} FROM parquet_metadata('${path}/*.parquet') ORDER BY ALL`),
      await read("parquet", path).toArray(),
    ];
  };
  const merged = await seenBy(undefined);
  expect(merged[0]).toHaveLength(400);
  expect(merged).toEqual(await seenBy(0));
});
