import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import {
  context,
  failure,
  folder,
  isFirst,
  shared,
  until,
  upTo,
  whenWritten,
} from "../packages/datasets/test/workspace.js";
import { write } from "../packages/storage/dist/index.js";
import { runTask, TABLES } from "../packages/storage/dist/internal.js";
import { sharedPostgres, tcpRelay } from "./postgres-workspace.js";

const common = shared();
const server = await sharedPostgres();
const { url, sql, column, count, staging } = server;
afterEach(async () => expect(await staging()).toEqual([]));

const ROWS = 40_000;
const save = (table, records, options) => write("postgres", url, records, { table, ...options });
const rowsIn = (table) => column(`SELECT r::text AS text FROM ${table} r ORDER BY r`);
const idsIn = (table) => column(`SELECT id::int FROM ${table} ORDER BY 1`);
/** A table that the save creates, and one that is there. */
async function tables(name) {
  await sql(`CREATE TABLE ${name}_old (id float8)`);
  return [`${name}_new`, `${name}_old`];
}

/** A save's protocol, step by step. */
async function begun(table, options) {
  const format = await TABLES.postgres.output(
    url,
    { table, mode: "append", schema: { id: "double", tags: ["string"] }, ...options },
    "test",
  );
  const job = { id: crypto.randomUUID().replaceAll("-", ""), survey: async ({ zero }) => zero };
  const writer = await format.begin(job);
  const attempt = (ids, end = Promise.resolve()) =>
    runTask(
      writer,
      (async function* () {
        yield ids.map((id) => (table === "busy" ? { id, tags: [] } : { id }));
        await end;
      })(),
      { partition: 0, attempt: 0 },
    );
  return {
    attempt,
    commit: (written) => format.commit(written, job).finally(() => format.abort().then(() => format.cleanUp())),
  };
}

test("the modes, under any name", async () => {
  const [ctx, table, quoted] = [await common(), `Odd "name"; --`, `"Odd ""name""; --"`];
  const rows = (count) => ctx.range(0, count, { partitions: 3 }).map((id) => ({ id, 'a"; b': `${id}` }));
  expect(await rows(ROWS).saveToPostgres(url, { table })).toEqual({ rows: ROWS });
  expect(await failure(rows(1).saveToPostgres(url, { table }))).toMatchObject({ code: "OUTPUT_EXISTS" });
  await rows(2).saveToPostgres(url, { table, mode: "append" });
  expect(await idsIn(quoted)).toEqual([0, 0, 1, ...upTo(ROWS).slice(1)]);
  await rows(2).saveToPostgres(url, { table, mode: "overwrite" });
  expect(await rowsIn(quoted)).toEqual(["(0,0)", "(1,1)"]);
  await rows(0).saveToPostgres(url, { table, mode: "overwriteAll" });
  expect(
    await sql(
      `SELECT relpersistence, reloptions, (SELECT count(*)::int FROM ${quoted}) FROM pg_class WHERE relname = $1`,
      [table],
    ),
  ).toEqual([{ relpersistence: "p", reloptions: null, count: 0 }]);
  expect(await failure(save("long", [{ ["x".repeat(64)]: 1 }]))).toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("an overwrite keeps all that hangs on the table, and what its readers see", async () => {
  await sql(`CREATE TABLE shops (id int PRIMARY KEY CHECK (id > 0)); INSERT INTO shops VALUES (1), (2); CREATE VIEW seen AS TABLE shops;
    GRANT SELECT ON shops TO PUBLIC; CREATE TABLE sales (shop int REFERENCES shops); INSERT INTO sales VALUES (1)`);
  const reader = await server.connect();
  await reader.query("BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE shops");
  const overwrite = (...ids) =>
    save(
      "shops",
      ids.map((id) => ({ id })),
      { mode: "overwrite" },
    );
  await overwrite(1, 3);
  expect((await reader.query("TABLE shops").finally(() => reader.end())).rows).toEqual([{ id: 1 }, { id: 2 }]);
  for (const ids of [[1, 1], [1, -1], [3]])
    expect(await failure(overwrite(...ids))).toMatchObject({ code: "UNWRITABLE_VALUE" });
  await sql("CREATE TABLE staff (shop int REFERENCES shops ON DELETE CASCADE)");
  expect(await failure(overwrite(1))).toMatchObject({ code: "OVERWRITE_REFUSED" });
  expect([await idsIn("seen"), await column("SELECT has_table_privilege('public', 'shops', 'SELECT')")]).toEqual([
    [1, 3],
    [true],
  ]);
});

test("a missing field takes its default, a null stays null, and the server computes what it computes", async () => {
  await sql(`CREATE TABLE people (id int GENERATED ALWAYS AS IDENTITY, name text, role varchar(9) DEFAULT 'guest',
    twice int GENERATED ALWAYS AS (id * 2) STORED)`);
  const append = (records) => save("people", records, { mode: "append" });
  await append([{ name: "a" }, { name: "b", role: null }, { role: "boss", name: undefined, stray: undefined }]);
  await append([{ id: 10, twice: 0 }, {}]);
  await (await common())
    .postgres(url, { query: "SELECT 'c' AS name" })
    .saveToPostgres(url, { table: "people", mode: "append" });
  expect(await rowsIn("people")).toEqual([
    "(1,a,guest,2)",
    "(2,b,,4)",
    "(3,,boss,6)",
    "(10,,guest,20)",
    "(11,,guest,22)",
    "(12,c,guest,24)",
  ]);
  expect(await failure(append([{ nam: "d" }]))).toMatchObject({
    code: "COLUMN_NOT_FOUND",
    message: expect.stringContaining('Did you mean "name"?'),
  });
});

test("an upsert updates the fields that a record has, and refuses a key that is null or repeated", async () => {
  const upsert = (...records) => save("stock", records, { upsertOn: ["shop", "item"] });
  const twins = [
    { shop: 1, item: "a", count: 1, note: "" },
    { shop: 1, item: "a" },
  ];
  const repeated = { code: "DUPLICATE_KEY", message: expect.stringContaining("shop = '1', item = 'a'") };
  expect(await failure(upsert(...twins))).toMatchObject(repeated);
  await upsert({ shop: 1, item: "a", count: 1, note: "x" }, { shop: 1, item: "b", count: 2, note: "y" });
  expect(await column("SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conname = 'stock_pkey'")).toEqual([
    "PRIMARY KEY (shop, item)",
  ]);
  await sql("ALTER TABLE stock ALTER count SET NOT NULL");
  expect(
    await upsert(
      { shop: 1, item: "a", note: null },
      { shop: 1, item: "b", count: 3 },
      { shop: 2, item: "a", count: 4 },
    ),
  ).toEqual({ rows: 3 });
  expect(await failure(upsert(...twins))).toMatchObject(repeated);
  expect(await failure(upsert({ shop: 1 }))).toMatchObject({ code: "UNWRITABLE_VALUE" });
  await upsert();
  expect(await rowsIn("stock")).toEqual(["(1,a,1,)", "(1,b,3,y)", "(2,a,4,)"]);
});

test("an upsert into a table that is known to be empty does not scan it for each row", async () => {
  await sql("CREATE TABLE bare (id int PRIMARY KEY); ANALYZE bare");
  await sql(`CREATE FUNCTION few_scans() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      ASSERT pg_stat_get_xact_numscans(TG_RELID) < 10; RETURN NULL; END $$;
    CREATE TRIGGER few_scans AFTER INSERT ON bare EXECUTE FUNCTION few_scans()`);
  await save(
    "bare",
    upTo(2000).map((id) => ({ id })),
    { upsertOn: "id" },
  );
  expect(await count("bare")).toBe(2000);
});

test("a user who may only insert can append, given a schema to stage in", async () => {
  const own = await server.user("clerk");
  await sql(
    "CREATE TABLE ledger (id serial, n int); GRANT INSERT ON ledger TO clerk; GRANT USAGE ON ledger_id_seq TO clerk",
  );
  const append = () => write("postgres", own, [{ n: 1 }, { id: 7 }], { table: "ledger", mode: "append" });
  expect(await failure(append())).toMatchObject({ message: expect.stringContaining("Grant it CREATE on a schema") });
  await sql("CREATE SCHEMA desk AUTHORIZATION clerk");
  await append();
  expect(await rowsIn("ledger")).toEqual(["(1,1)", "(7,)"]);
});

test("only the attempts that count are published, and one that hangs in its COPY holds nothing up", async () => {
  // A published table without a key refuses deletions.
  await sql("CREATE PUBLICATION everything FOR ALL TABLES");
  onTestFinished(() => sql("DROP PUBLICATION everything"));
  for (const table of await tables("raced")) {
    const { attempt, commit } = await begun(table);
    let wake = () => {};
    const zombie = failure(attempt(upTo(ROWS), new Promise((resolve) => (wake = resolve))));
    await until(() => count("pg_stat_progress_copy"));
    const [, ...counted] = [await attempt([1, 2]), await attempt([1, 2]), await attempt([]), await attempt([3])];
    expect(await commit(counted)).toEqual({ rows: 3 });
    wake();
    expect([(await zombie).code, (await failure(attempt([4]))).code]).toEqual(["DATABASE_FAILED", "STAGING_LOST"]);
    expect(await idsIn(table)).toEqual([1, 2, 3]);
  }
});

test("jobs that run at once leave each other's staging alone, and one of them creates the table", async () => {
  const [first, second, strict] = [await begun("busy"), await begun("busy"), await begun("busy", { mode: "error" })];
  const written = [await first.attempt([1]), await second.attempt([2]), await strict.attempt([3])];
  await Promise.all([first.commit([written[0]]), second.commit([written[1]])]);
  expect(await failure(strict.commit([written[2]]))).toMatchObject({ code: "OUTPUT_EXISTS" });
  const late = await begun("busy");
  const fraction = await late.attempt([0.5]);
  await sql("ALTER TABLE busy ALTER id TYPE int");
  expect(await failure(late.commit([fraction]))).toMatchObject({ code: "SCHEMA_CONFLICT" });
  expect(await idsIn("busy")).toEqual([1, 2]);
});

test("killed executors and speculative copies repeat no row, and a job that fails shows none", async () => {
  const ctx = await context({ speculation: true });
  const schema = { id: "double" };
  for (const table of await tables("shaken")) {
    const [killed, stalled, release] = ["killed", "stalled", "release"].map((name) => join(folder(), name));
    const rows = ctx.range(0, ROWS, { partitions: 2 }).map((id) => {
      if (id === 19_000 && isFirst(killed)) process.kill(process.pid, "SIGKILL");
      if (id === 39_000 && isFirst(stalled))
        while (!existsSync(release)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      return { id };
    });
    await rows.saveToPostgres(url, { table, mode: "append", schema });
    writeFileSync(release, "");
    const bad = ctx.range(0, ROWS).map((id) => ({ id: id === ROWS - 1 ? "last" : id }));
    expect(await failure(bad.saveToPostgres(url, { table, mode: "overwrite" }))).toMatchObject({
      code: "UNWRITABLE_VALUE",
      record: { id: "last" },
    });
    expect(await idsIn(table)).toEqual(upTo(ROWS));
  }
});

test.each([
  ["SIGINT", 0],
  ["SIGKILL", 1],
])("a driver that gets %s shows no row, and its staging is gone by the next run", async (signal, left) => {
  const { root, start } = project({
    "job.ts": `import { writeFileSync } from "node:fs"; import { connect } from "heddle";
      const ctx = await connect({ executors: 1 });
      await ctx.range(0, 4, { partitions: 2 }).map(async (id) => {
        if (id === 3) await new Promise(() => (writeFileSync(process.argv[3], "there"), setTimeout(() => {}, 60_000)));
        return { id };
      }).saveToPostgres(process.argv[2], { table: "orphan", mode: "append" });`,
  });
  await sql("CREATE TABLE IF NOT EXISTS orphan (id int)");
  const { child, ended } = start(["run", "job.ts", "--", url, join(root, "marker")]);
  await whenWritten(join(root, "marker"));
  child.kill(signal);
  await ended;
  expect([await count("orphan"), (await staging()).length]).toEqual([0, left]);
  await save(`after ${signal}`, [{ id: 1 }]);
});

test.each(["lose", "drop"])("a COMMIT that the network is to %s is settled by asking the server", async (action) => {
  for (const table of await tables(action)) {
    let phase = "loading";
    const relayed = await tcpRelay(server, (sent) => {
      if (phase === "loading" && sent.includes("LOCK TABLE")) phase = "publishing";
      if (phase !== "publishing" || !sent.includes("COMMIT\0")) return undefined;
      phase = "cut";
      return action;
    });
    await write("postgres", relayed, [{ id: 1 }], { table, mode: "append" });
    expect([phase, await idsIn(table)]).toEqual(["cut", [1]]);
  }
});

test("a signal stops a save that waits for the table", async () => {
  const [stop, locker] = [new AbortController(), await server.connect()];
  onTestFinished(() => locker.end());
  await sql("CREATE TABLE locked (id int)");
  await locker.query("BEGIN; LOCK locked IN SHARE MODE");
  const outcome = failure(save("locked", [{ id: 1 }], { mode: "append", signal: stop.signal }));
  await until(() => count("pg_locks WHERE NOT granted"));
  stop.abort("enough");
  expect([await outcome, await count("locked")]).toEqual(["enough", 0]);
});

test("a job outlives its connection, but fails if a crash has emptied its staging", async () => {
  await sql("CREATE TABLE crashed (id float8)");
  const cut = await begun("crashed");
  const first = await cut.attempt([1]);
  await sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'heddle'");
  await cut.commit([first]);
  const { attempt, commit } = await begun("crashed");
  const early = await attempt([2]);
  await server.crash();
  expect(await failure(commit([early, await attempt([3])]))).toMatchObject({ code: "STAGING_LOST" });
  expect(await idsIn("crashed")).toEqual([1]);
});
