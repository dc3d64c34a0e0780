import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { query } from "../../../packages/storage/test/formats/duckdb.js";
import { typeErrors } from "../../../test/type-check.js";
import { project } from "./job-process.js";

const ORDERS = `Order No;shop;price;quantity;day;zip
1;1;1.234,50;2;13.04.2024;01067
2;2;0,10;1;01.05.2024;10115
3;1;0,20;;13.04.2024;80331
4;2;7,00;5;13.04.2024;80331
`;

function inspecting(files) {
  const home = project(files);
  return { ...home, inspect: (...args) => home.start(["inspect", ...args]).ended };
}

test("an unknown folder becomes a typed, summarized, partitioned table, on which DuckDB agrees", async () => {
  const { root, inspect, run } = inspecting({});
  mkdirSync(join(root, "data"));
  writeFileSync(join(root, "data/orders.csv"), ORDERS);
  writeFileSync(join(root, "data/README"), "Exported on Monday.\n");
  const shops =
    "SELECT i::INTEGER AS id, ['north', 'south'][i] AS region, DATE '2020-01-01' + i::INTEGER AS opened, MAP {'a': 1} AS m";
  await query(`COPY (${shops} FROM range(1, 3) t(i)) TO '${root}/data/shops.parquet'`);

  const types = await inspect("data", "--types");
  expect(types).toMatchObject({ code: 0, stderr: "Left out, as no table: data/README.\n" });
  const job = `import { agg, connect } from "heddle";
const ctx = await connect({ executors: 2 });
${types.stdout}
await orders
  .joinBy(shops, (order) => order.shop, (shop) => shop.id)
  .summarizeBy(([order, shop]) => [shop.region, order.day, shop.id, shop.opened], {
    total: agg.sum(([order]) => order.price),
    dearest: agg.max(([order]) => order.price),
    quantity: agg.sum(([order]) => order.quantity),
    zip: agg.min(([order]) => order.zip.trim()),
  })
  .map(([[region, day, shop, opened], summary]) => ({ region, day, shop, opened, ...summary }))
  .saveAsParquet("out", { partitionBy: ["region", "day"] });
`;
  writeFileSync(join(root, "job.ts"), job);
  expect(await run("job.ts")).toMatchObject({ code: 0 });
  expect(typeErrors(root, ["job.ts"])).toBe("");

  const saved = `SELECT region, day, shop, opened, total, dearest, quantity, zip FROM '${root}/out/**/*.parquet'`;
  const expected = `SELECT region, strptime(day, '%d.%m.%Y')::DATE, id, opened, sum(amount), max(amount), sum(quantity::BIGINT)::BIGINT, min(zip)
    FROM (SELECT *, replace(replace(price, '.', ''), ',', '.')::DECIMAL(15,2) AS amount FROM read_csv('${root}/data/orders.csv', all_varchar = true))
    JOIN '${root}/data/shops.parquet' ON shop::INTEGER = id GROUP BY 1, 2, 3, 4`;
  const typesOf = async (sql) => (await query(`DESCRIBE ${sql}`)).map(([, type]) => type);
  expect(await typesOf(saved)).toEqual(await typesOf(expected));
  expect(await query(`${saved} ORDER BY 1, 2`)).toEqual(await query(`${expected} ORDER BY 1, 2`));
  const { columns, rows } = JSON.parse((await inspect("out", "--json")).stdout);
  expect([rows, ...columns.slice(-2).map(({ name, type }) => `${name} ${type}`)]).toEqual([
    3,
    "region string",
    "day date",
  ]);
});

test("one table's schema is pasted as it is, whatever its names, and executors find the same one", async () => {
  const { root, inspect, run } = inspecting({
    "a.csv": '__proto__,"a ""b""\u202e",class,amount\n1,x,03/04/2024,2.50\n',
  });
  const { stdout } = await inspect("a.csv", "--types");
  expect((await inspect("a.csv", "--types", "--executors", "2")).stdout).toBe(stdout);
  expect(stdout).toContain("--date-order dmy");
  expect(stdout).not.toContain("\u202e");
  const job = `import { connect } from "heddle";
const ctx = await connect({ cluster: "inline" });
const schema = ${stdout};
const row = await ctx.csv("a.csv", { schema }).first();
console.log(Object.keys(row).length, row.amount * 2);`;
  writeFileSync(join(root, "job.ts"), job);
  expect((await run("job.ts")).stdout).toBe("4 5\n");
  expect(typeErrors(root, ["job.ts"])).toBe("");
  expect((await inspect("a.csv", "--types", "--date-order", "dmy")).stdout).toMatch(
    /^const a = ctx.csv\("a.csv", \{.*"date!".*dateOrder: "dmy"/s,
  );
});

test("it shows a table to people, and as data", async () => {
  const { inspect } = inspecting({ "orders.csv": ORDERS });
  const { stdout } = await inspect("orders.csv");
  expect(stdout).toMatch(/^orders.csv: CSV, 1 file, 4 rows, 6 columns\n/);
  expect(stdout).toMatch(/\nday +date +0 +2024-04-13 +2024-05-01 +2 /);
  const data = JSON.parse((await inspect("orders.csv", "--json")).stdout);
  expect(data).toMatchObject({ format: "csv", files: 1, rows: 4 });
  expect(data.columns[3]).toMatchObject({ name: "quantity", type: "int64", nulls: 1, min: 1, max: 5, distinct: 3 });
});

test("an error names the flag that mends it, and hides no other table", async () => {
  const { inspect } = inspecting({
    "old.csv": Buffer.from("name,n\nJos\xe9,1\n", "latin1"),
    "new.csv": "id\n1\n",
    "x.png": "\0",
  });
  const both = await inspect(".", "--json");
  expect(both).toMatchObject({ code: 1, stderr: expect.stringContaining("--encoding windows-1252") });
  expect(JSON.parse(both.stdout).tables).toMatchObject([{ path: "new.csv", rows: 1 }]);
  expect((await inspect("old.csv", "--encoding", "windows-1252")).stdout).toContain("José");
  expect(await inspect("x.png")).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("NO_TABLE") });
  expect(await inspect("new.csv", "--json", "--types")).toMatchObject({ code: 2 });
});
