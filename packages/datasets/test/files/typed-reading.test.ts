// What jobs add to reading with a schema. The schemas themselves are tested in packages/storage.
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { query } from "../../../storage/test/formats/duckdb.js";
import { site } from "../memo/runs.js";
import { failure, shared, upTo } from "../workspace.js";

const [compiled, asWritten] = [shared(), shared({ cluster: "inline", optimize: false })];
const schema = { id: "int64!", city: "string", price: "decimal(10,2)", day: "date", paid: "boolean" };

test("a spreadsheet's CSV becomes Parquet in which DuckDB finds its values, compiled or not", async () => {
  const rows = upTo(3000).map((n) => {
    const price = n % 500 === 7 ? "n/a" : n % 9 === 0 ? "" : (n * 1.25).toLocaleString("de");
    return [n, n % 2 ? "Köln" : "", price, `${n < 2999 ? 3 : 13}.04.2024`, n % 3 ? "WAHR" : "FALSCH"].join(";");
  });
  const { home } = site({ "in.csv": ["ID;City;Price;Day;Paid", ...rows].join("\r\n") });
  const kept = upTo(3000).filter((n) => n % 500 !== 7);
  const total = kept.filter((n) => n % 9 && n % 3).reduce((sum, n) => sum + n * 1.25, 0);
  for (const [name, ctx] of Object.entries({ compiled, asWritten })) {
    const options = { schema, splitSize: 20_000, badRecords: { max: 6 } };
    const orders = (await ctx()).csv(join(home, "in.csv"), options);
    const paid = orders.filter((order) => order.paid && order.price !== null && order.day.getUTCMonth() === 3);
    expect([await paid.map((order) => order.price).reduce((a, b) => a + b), orders.badRecordCount]).toEqual([total, 6]);
    await orders.saveAsParquet(join(home, name));
    const from = `FROM '${home}/${name}/*.parquet'`;
    const sql = `SELECT count(*), count(city), (sum(price) FILTER (paid))::DOUBLE, epoch(max(day)) ${from}`;
    expect(await query(sql)).toEqual([[2994n, 1494n, total, Date.UTC(2024, 3, 13) / 1000]]);
  }
});

test("a filter on a typed folder skips files, and Parquet takes parse and badRecords", async () => {
  const { home } = site();
  const [ctx, path] = [await compiled(), join(home, "table")];
  const records = upTo(12).map((n) => ({ month: n + 1, n: n - 1 }));
  await ctx.parallelize(records).saveAsParquet(path, { partitionBy: "month" });
  const schema = { month: "int32!", n: "int32" };
  const late = ctx.parquet(path, { schema }).filter((row) => row.month > 9);
  expect(await late.collect()).toEqual(records.slice(9));
  expect(await late.explain()).toMatch(/skip 9 of 12 files/);
  const checked = ctx.parquet(path, { schema, parse: z.object({ n: z.number().min(0) }), badRecords: { max: 1 } });
  expect([await checked.count(), checked.badRecordCount]).toEqual([11, 1]);
  const { message } = await failure(ctx.parquet(path, { schema: { n: "uint8" } }).count());
  expect(message).toMatch(/month=1\/.*, row 1: the column n has -1/);
});

test("memoize tells schemas and their options apart", async () => {
  const { home, directory } = site({ "in.csv": "a,b\n03/04/2024,1\n" });
  const ctx = await compiled();
  const read = async (options) => {
    const texts = ctx.csv(join(home, "in.csv"), options).map((row) => JSON.stringify(row));
    return (await texts.memoize({ directory }).collect()).join();
  };
  expect(await read({ schema: { a: "date" }, dateOrder: "dmy" })).toContain("04-03");
  expect(await read({ schema: { a: "date" }, dateOrder: "mdy" })).toContain("03-04");
  expect(await read({ schema: { a: "string", b: "int32" } })).toBe('{"a":"03/04/2024","b":1}');
  expect(await read({ schema: { b: "int32", a: "string" } })).toBe('{"b":1,"a":"03/04/2024"}');
  expect(await read({ schema: { b: "string", a: "string" } })).toBe('{"b":"1","a":"03/04/2024"}');
});
