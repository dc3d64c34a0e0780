import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  ascending,
  context,
  failure,
  folder,
  isFirst,
  shared,
  until,
  upTo,
} from "../packages/datasets/test/workspace.js";
import { collectGarbage } from "../packages/runtime/dist/index.js";
import { read } from "../packages/storage/dist/index.js";
import { sharedPostgres } from "./postgres-workspace.js";

const common = shared({ parallelism: 2 });
const server = await sharedPostgres();
const { url, sql, column, count } = server;

const ROWS = 20_000;
const fill = (table, rows = ROWS) =>
  sql(
    `CREATE TABLE ${table} (id int PRIMARY KEY, note text); INSERT INTO ${table} SELECT n, md5(n::text) FROM generate_series(0, ${rows - 1}) n`,
  );
await fill("orders");
const idsOf = (dataset) => dataset.map(({ id }) => id).collect();
const tasksOf = async (dataset) => (await dataset.glom().collect()).filter(({ length }) => length > 0).length;
const sessionsOf = (user) => count(`pg_stat_activity WHERE usename = '${user}'`);

test("tables of every kind and name are read whole, in parallel", async () => {
  await sql(`CREATE SCHEMA "v1.0"; CREATE TABLE "v1.0"."It's ""odd""; --" AS SELECT id, note AS "a ""b""" FROM orders;
    CREATE TABLE "Mixed" AS TABLE orders; CREATE MATERIALIZED VIEW kept AS TABLE orders; CREATE TABLE empty (id int);
    CREATE TABLE parted (LIKE orders) PARTITION BY RANGE (id); CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (500);
    CREATE TABLE high PARTITION OF parted DEFAULT; INSERT INTO parted TABLE orders;
    CREATE TABLE parent AS SELECT * FROM orders WHERE id < 9; CREATE TABLE child (more int) INHERITS (parent);
    INSERT INTO child SELECT * FROM orders WHERE id >= 9`);
  const ctx = await common();
  for (const table of ["orders", "public.Mixed", `"v1.0".It's "odd"; --`, "kept", "parted", "parent"]) {
    const rows = ctx.postgres(url, { table });
    expect([ascending(await idsOf(rows)), await rows.count(), await tasksOf(rows)], table).toEqual([
      upTo(ROWS),
      ROWS,
      2,
    ]);
  }
  expect(await ctx.postgres(url, { table: "empty" }).collect()).toEqual([]);
  expect(await failure(ctx.postgres(url, { table: "mixed" }).count())).toMatchObject({ code: "TABLE_NOT_FOUND" });
});

test("a query is divided by a key or by partitionColumn, but never if its rows could differ between runs", async () => {
  await sql("ANALYZE orders; CREATE VIEW sparse AS SELECT id, CASE WHEN id % 3 > 0 THEN note END AS note FROM orders");
  const ctx = await common();
  const warnings = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => warnings.mockRestore());
  const partitionColumn = "id";
  for (const [options, tasks] of [
    [{ query: "SELECT * FROM orders WHERE id >= $1 -- all", values: [0] }, 2],
    [{ table: "sparse", partitionColumn: "note", partitions: 5 }, 5],
    [{ query: "SELECT id, count(*) FROM orders GROUP BY id", partitionColumn }, 2],
    [{ query: "SELECT * FROM orders WHERE random() < 2" }, 1],
    [{ query: "SELECT * FROM orders WHERE now() > '2000-01-01'", partitionColumn }, 1],
    [{ query: "SELECT * FROM orders LIMIT 99999", partitionColumn }, 1],
  ]) {
    const rows = ctx.postgres(url, options);
    expect([ascending(await idsOf(rows)), await tasksOf(rows)], options.query).toEqual([upTo(ROWS), tasks]);
  }
  expect(String(warnings.mock.calls)).toMatch(/it calls now\(\).*the step Limit/s);
  expect(await idsOf(ctx.postgres(url, { query: "SELECT * FROM orders ORDER BY id DESC" }))).toEqual(
    upTo(ROWS).reverse(),
  );
  const drawn = ctx.postgres(url, { query: "SELECT * FROM orders ORDER BY random() LIMIT 20" });
  expect(await idsOf(drawn)).toEqual((await drawn.collect()).map(({ id }) => id));
});

test("a query cannot write, and its mistakes are named", async () => {
  await sql("CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1'");
  const refusal = (query) => failure(read("postgres", url, { query }).toArray());
  for (const query of [
    "SELECT wipe()",
    "DELETE FROM orders RETURNING id",
    "SELECT 1) q; COMMIT; DELETE FROM orders; SELECT * FROM (SELECT 1",
  ])
    expect(await refusal(query)).toMatchObject({ code: "QUERY_REFUSED" });
  expect(await refusal("SELECT $1::int")).toMatchObject({ code: "QUERY_REFUSED" });
  expect(await refusal("SELECT id, id FROM orders")).toMatchObject({ code: "AMBIGUOUS_COLUMN" });
  expect(await refusal("SELECT 1 / (id - 15000) FROM orders")).toMatchObject({
    message: expect.stringContaining("division by zero"),
  });
  expect(await count("orders")).toBe(ROWS);
});

test("a user may read just the columns that it has been granted", async () => {
  const own = await server.user("narrow");
  await sql("GRANT SELECT (id) ON orders TO narrow");
  const rows = await read("postgres", own, { table: "orders", columns: ["id"], partitions: 2 }).toArray();
  expect(rows).toEqual(upTo(ROWS).map((id) => ({ id })));
});

test("a column that the job does not use is not fetched", async () => {
  await sql("CREATE VIEW mined AS SELECT id, 1 / (id - id) AS mine FROM orders");
  const mined = (await common()).postgres(url, { table: "mined" });
  expect([await idsOf(mined), await mined.count()]).toEqual([upTo(ROWS), ROWS]);
  expect(await failure(mined.first())).toMatchObject({ code: "QUERY_REFUSED" });
  expect(await mined.map(({ id }) => id).explain()).toContain("postgres(mined): read only id");
});

test("every action and retry sees one snapshot, even after the job has overwritten the table", async () => {
  await fill("moving");
  const [ctx, marker] = [await common(), join(folder(), "failed")];
  const moving = ctx.postgres(url, { table: "moving", partitions: 4 });
  const before = await moving.collect();
  await sql("UPDATE moving SET note = 'new' WHERE id % 2 = 0; DELETE FROM moving WHERE id % 7 = 0");
  await sql("VACUUM moving");
  const streamed = [];
  const shaky = moving.map((row) => (row.id === 14_000 && isFirst(marker) ? process.exit(1) : row));
  for await (const row of shaky) streamed.push(row);
  expect(streamed).toEqual(before);
  await moving.map(({ id }) => ({ id: -id })).saveToPostgres(url, { table: "moving", mode: "overwrite" });
  expect([await moving.collect(), await column("SELECT min(id) FROM moving")]).toEqual([before, [1 - ROWS]]);
});

test("an open dataset holds up no change to its table, and then fails rather than give other rows", async () => {
  const ctx = await common();
  await sql(
    `CREATE FUNCTION hidden() RETURNS SETOF int LANGUAGE plpgsql AS 'BEGIN RETURN QUERY SELECT id FROM doomed; END'`,
  );
  for (const [change, options = { table: "doomed" }] of [
    ["TRUNCATE doomed"],
    ["TRUNCATE doomed", { query: "SELECT hidden()" }],
    ["VACUUM FULL doomed"],
    ["DROP TABLE doomed CASCADE"],
    ["DROP TABLE doomed CASCADE; CREATE TABLE doomed AS TABLE orders"],
    ["ALTER TABLE doomed DROP note, ADD note text"],
    ["CREATE OR REPLACE VIEW seen AS SELECT id FROM doomed WHERE id > 3", { table: "seen" }],
  ]) {
    await sql("DROP TABLE IF EXISTS doomed CASCADE");
    await fill("doomed", 10);
    await sql("CREATE VIEW seen AS SELECT id FROM doomed");
    const doomed = ctx.postgres(url, options);
    expect(await doomed.count()).toBe(10);
    await sql(change);
    expect(await failure(doomed.collect()), change).toMatchObject({ code: "SNAPSHOT_LOST" });
  }
  const parted = ctx.postgres(url, { table: "parted" });
  await parted.count();
  await sql(
    "CREATE TABLE later PARTITION OF parted FOR VALUES FROM (-9) TO (0); INSERT INTO parted VALUES (-1); CREATE INDEX ON parted (id)",
  );
  expect(await parted.count()).toBe(ROWS);
});

test("a slow consumer holds the server back, and a row may be larger than any buffer", async () => {
  const rows = read("postgres", url, { query: "SELECT generate_series(1, 1000000000) AS n, repeat('x', 100) AS pad" });
  for await (const _ of rows.batches()) {
    await until(async () => (await count("pg_stat_activity WHERE wait_event = 'ClientWrite'")) === 1);
    break;
  }
  await until(async () => (await count("pg_stat_activity WHERE wait_event = 'ClientWrite'")) === 0);
  const long = await read("postgres", url, {
    query: "SELECT repeat('é', n) AS text FROM unnest(ARRAY[1, 3000000, 2]) n",
  }).toArray();
  expect(long.map(({ text }) => text.length)).toEqual([1, 3_000_000, 2]);
});

test("connections are bounded for many executors, datasets and streams, and none outlives its context", async () => {
  const own = await server.user("frugal");
  await sql(`GRANT ALL ON SCHEMA public TO frugal; GRANT SELECT ON orders TO frugal;
    CREATE TABLE crowd (reads int8); GRANT ALL ON crowd TO frugal;
    CREATE FUNCTION note_crowd() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN IF session_user = 'frugal' THEN
      INSERT INTO crowd SELECT count(*) + 1 FROM pg_stat_activity WHERE usename = 'frugal' AND pid <> pg_backend_pid(); END IF; END $$;
    CREATE EVENT TRIGGER crowd ON login EXECUTE FUNCTION note_crowd()`);
  onTestFinished(() => sql("DROP EVENT TRIGGER crowd"));
  const peak = async () =>
    Number(await column("WITH gone AS (DELETE FROM crowd RETURNING reads) SELECT max(reads) FROM gone"));
  const ctx = await context({ cluster: "inline", executors: 6, speculation: true });
  const orders = () => ctx.postgres(own, { table: "orders", partitions: 8, maxConnections: 3 });
  expect(await ctx.union(upTo(6).map(orders)).count()).toBe(6 * ROWS);
  expect(await peak()).toBe(3);
  await orders().saveToPostgres(own, { table: "frugal", maxConnections: 2 });
  expect([await peak(), await count("frugal")]).toEqual([expect.toSatisfy((most) => most <= 4), ROWS]);
  for await (const { id } of orders()) if (id === 0) expect(await orders().count()).toBe(ROWS);
  expect(await peak()).toBeLessThanOrEqual(5);
  await ctx.close();
  expect(await sessionsOf("frugal")).toBe(0);
});

test("a dataset that has become garbage lets its snapshot go", async () => {
  const own = await server.user("forgetful");
  await (await common()).postgres(own, { query: "SELECT 1" }).count();
  await until(async () => {
    collectGarbage();
    return (await sessionsOf("forgetful")) === 0;
  });
});

test("memoize reuses no rows of an earlier dataset", async () => {
  await fill("remembered", 10);
  const [ctx, directory] = [await common(), join(folder(), "memo")];
  const notes = () =>
    ctx
      .postgres(url, { table: "remembered" })
      .mapAsync(async ({ note }) => note)
      .memoize({ directory, version: "1" });
  await notes().collect();
  await sql("UPDATE remembered SET note = 'new'");
  expect(await notes().collect()).toEqual(Array(10).fill("new"));
});

test("a signal stops a read that waits for a lock or for its query, on the server too", async () => {
  const [ctx, locker] = [await common(), await server.connect()];
  onTestFinished(() => locker.end());
  await locker.query("BEGIN; LOCK orders");
  const waiting = () => count("pg_stat_activity WHERE wait_event IN ('relation', 'PgSleep')");
  for (const options of [{ table: "orders" }, { query: "SELECT pg_sleep(600)::text" }]) {
    const stop = new AbortController();
    const outcome = failure(ctx.postgres(url, options).collect({ signal: stop.signal }));
    await until(waiting);
    stop.abort("enough");
    expect(await outcome).toBe("enough");
    await until(async () => (await waiting()) === 0);
  }
});

test("after a restart a dataset's snapshot is lost, and a new dataset has its own", async () => {
  const ctx = await common();
  const orders = ctx.postgres(url, { table: "orders" });
  await orders.count();
  await server.crash();
  expect(await ctx.postgres(url, { table: "orders" }).count()).toBe(ROWS);
  expect(await failure(orders.count())).toMatchObject({ code: "SNAPSHOT_LOST" });
});
