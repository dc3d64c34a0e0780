import { join } from "node:path";
import { expect, test } from "vitest";
import { Decimal, read, write } from "../../dist/index.js";
import { folder } from "../workspace.js";
import { query } from "./duckdb.js";

const DAYS = [new Date("1969-12-30"), new Date("2024-02-29")];

test.each([
  ...["int8", "int16", "int32", "int64", "decimal(3,0)"].map((type) => [type, [-7, 100]]),
  ...["uint8", "uint16", "uint32", "uint64"].map((type) => [type, [7, 200]]),
  ...["float", "double", "decimal(4,2)", "decimal(9,3)", "decimal(18,4)"].map((type) => [type, [-0.25, 1.5]]),
  ["decimal(38,2)", [new Decimal("-0.01"), new Decimal("123456789012345678901234.50")]],
  ...["date", "timestamp(3)", "timestamp", "timestamp_ntz", "timestamp_ntz(9)"].map((type) => [type, DAYS]),
  ["string", ["a", "é"]],
  ["boolean", [false, true]],
])("the bounds that are written for a %s are its least and greatest value, in a struct too", async (type, values) => {
  const path = join(folder(), "out.parquet");
  const rows = [...values, null].map((v) => ({ v, inner: { v } }));
  await write("parquet", path, rows, { singleFile: true, schema: { v: type, inner: { v: type } } });
  const [[, own]] = await query(`DESCRIBE SELECT v FROM '${path}'`);
  const bounds = await query(
    `SELECT stats_min_value::${own}::VARCHAR, stats_max_value::${own}::VARCHAR FROM parquet_metadata('${path}')`,
  );
  // Of every row, since DuckDB would answer min() and max() from the bounds.
  const stored = (await query(`SELECT v::VARCHAR FROM '${path}' WHERE v IS NOT NULL`)).flat();
  // Inside a struct, an unsigned integer has none.
  expect(bounds).toEqual([stored, type.startsWith("u") ? [null, null] : stored]);
});

test("a chunk that holds NaN has no bounds, and zeros keep their signs at any depth", async () => {
  const path = join(folder(), "out.parquet");
  const rows = [Number.NaN, 0, -0, 0, -0, 0].map((v) => ({ v, list: Array(9).fill(v) }));
  await write("parquet", path, rows, { singleFile: true });
  expect(await read("parquet", path).toArray()).toEqual(rows);
  const bounds = await query(`SELECT stats_min_value, stats_max_value FROM parquet_metadata('${path}')`);
  expect(bounds).toEqual([
    [null, null],
    [null, null],
  ]);
});
