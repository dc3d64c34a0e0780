import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { write } from "@heddle/storage";
import { expect, test } from "vitest";
import { typeErrors } from "../../../test/type-check.js";
import { project } from "./job-process.js";

const schema = { id: "int64!", price: "decimal(10,2)", at: "timestamp_ntz", tags: ["string"], shop: "string" };
const order = (id, shop) => ({ id, price: id / 4, at: null, tags: ["gift"], shop });

/** At version 2, it has two rows in two files. Its folder still holds the file of a third. */
async function withOrders(path = "orders") {
  const home = project();
  const save = (rows, mode) => write("delta", join(home.root, path), rows, { schema, mode, partitionBy: ["shop"] });
  await save([order(1, "north")], "error");
  await save([order(2, "south")], "append");
  await save([order(3, "north")], "overwritePartitions");
  return { ...home, inspect: (...args) => home.start(["inspect", ...args]).ended };
}

const commitAt = (table, version) => join(table, "_delta_log", `${String(version).padStart(20, "0")}.json`);

test("a Delta table is shown as its log has it, with its history", async () => {
  const { inspect } = await withOrders();
  const [text, json] = await Promise.all([inspect("orders", "--history", "2"), inspect("orders/", "--json")]);
  expect(text).toMatchObject({ code: 0, stderr: "" });
  const parts = text.stdout.replace(/\d{4}-\S+Z/g, "T".repeat(24)).split("\n\n");
  expect([parts[0], ...parts.slice(-2)].join("\n")).toBe(`orders: Delta Lake, version 2, 2 files, 2 rows, 5 columns
Partitioned by shop.
Protocol: reader 3, writer 7, with timestampNtz.
version  time                      operation          rows written  files added  files removed
-------  ------------------------  -----------------  ------------  -----------  -------------
      2  TTTTTTTTTTTTTTTTTTTTTTTT  WRITE (Overwrite)             1            1              1
      1  TTTTTTTTTTTTTTTTTTTTTTTT  WRITE (Append)                1            1              0
`);
  expect(JSON.parse(json.stdout)).toMatchObject({
    ...{ format: "delta", path: "orders", files: 2, rows: 2, version: 2, partitionBy: ["shop"], others: [] },
    columns: Object.entries({ ...schema, id: "int64" }).map(([name, type]) => ({ name, type })),
    protocol: { reader: 3, writer: 7, features: ["timestampNtz"] },
    history: [2, 1, 0].map((version) => ({ version, timestamp: expect.stringMatching(/Z$/), operation: "WRITE" })),
  });
});

test("--types gives a call of ctx.delta that runs and is typed", async () => {
  const { root, inspect, run } = await withOrders("orders [a,b]");
  const { stdout } = await inspect("orders [a,b]", "--types");
  expect(stdout).toContain('const ordersAB = ctx.delta("orders [a,b]", {');
  const job = `import { connect } from "heddle";
const ctx = await connect({ cluster: "inline" });
${stdout}
console.log(await ordersAB.map(({ id, shop }) => shop.toUpperCase() + (id + 1n)).collect().then((all) => all.sort().join()));
`;
  writeFileSync(join(root, "job.ts"), job);
  expect(await run("job.ts")).toMatchObject({ code: 0, stdout: "NORTH4,SOUTH3\n" });
  expect(typeErrors(root, ["job.ts"])).toBe("");
});

test("among other things, each Delta table is one table, even an empty one, and one that is refused hides none", async () => {
  const { root, inspect } = await withOrders("lake/sales/orders");
  await write("delta", join(root, "lake/empty"), [], { schema });
  await write("delta", join(root, "lake/future"), [{ id: 1 }]);
  const protocol = { minReaderVersion: 3, minWriterVersion: 7, readerFeatures: ["warp"], writerFeatures: ["warp"] };
  writeFileSync(commitAt(join(root, "lake/future"), 1), JSON.stringify({ protocol }));
  await write("parquet", join(root, "lake/plain"), [order(9, "west")], { schema });
  writeFileSync(join(root, "lake/shops.csv"), "shop,town\nnorth,Kiel\n");

  for (const { code, stdout, stderr } of await Promise.all(["lake", "lake/*"].map((path) => inspect(path, "--json")))) {
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^heddle: .*future.*"warp".*UNSUPPORTED_FEATURE.\n$/)]);
    expect(JSON.parse(stdout).tables.map(({ format, path, rows }) => `${format} ${path} ${rows}`)).toEqual([
      "delta lake/empty 0",
      "delta lake/sales/orders 2",
      "parquet lake/plain 1",
      "csv lake/shops.csv 1",
    ]);
  }
});

test("what a log says stays text in a terminal", async () => {
  const { root, start } = project();
  const [table, trick] = [join(root, "table"), "\u001b[2J\u009b\r\u202e"];
  await write("delta", table, [{ id: 1, shop: "north" }], { partitionBy: ["shop"], schema: { id: "int32" } });
  const inJson = (text) => JSON.stringify(text).slice(1, -1);
  const first = readFileSync(commitAt(table, 0), "utf8");
  const renamed = first
    .replaceAll('\\"shop\\"', `\\"${inJson(inJson(trick))}\\"`)
    .replaceAll('"shop"', `"${inJson(trick)}"`);
  writeFileSync(commitAt(table, 0), renamed);
  const protocol = { minReaderVersion: 1, minWriterVersion: 7, writerFeatures: [trick] };
  const commitInfo = { operation: trick, operationParameters: { mode: trick } };
  writeFileSync(commitAt(table, 1), `${JSON.stringify({ commitInfo })}\n${JSON.stringify({ protocol })}\n`);
  for (const { code, stdout } of await Promise.all(
    [[], ["--types"], ["--json"]].map((flags) => start(["inspect", "table", ...flags]).ended),
  )) {
    expect([code, stdout]).toEqual([0, expect.stringContaining("[2J")]);
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
});
