import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll, expect, test } from "vitest";
import { connect, Decimal, Timestamp } from "../packages/datasets/dist/index.js";
import { folder, upTo } from "../packages/datasets/test/workspace.js";
import { tool } from "./tools.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const ctx = await connect({ cluster: "local", executors: 2 });
const database = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
const duckdb = await database.connect();
const query = async (sql) => (await duckdb.runAndReadAll(sql)).getRowObjectsJS();
afterAll(async () => {
  duckdb.closeSync();
  database.closeSync();
  await ctx.close();
});

const SCHEMA = {
  id: "int32",
  big: "int64",
  flag: "boolean",
  half: "float",
  ratio: "double",
  name: "string",
  small: "decimal(4,2)",
  price: "decimal(18,2)",
  exact: "decimal(38,9)",
  moment: "timestamp",
  day: "date",
  bytes: "bytes",
  doc: "json",
  list: [["int32"]],
  struct: { a: "string", b: [{ c: "int32" }] },
  map: new Map([["int32", ["string"]]]),
} as const;
const NULLS = Object.fromEntries(Object.keys(SCHEMA).map((name) => [name, null]));
const ROWS = [
  {
    id: 1,
    big: 2n ** 53n + 1n,
    flag: true,
    half: 0.5,
    ratio: 0.1,
    name: "Zoë 😀",
    small: -0.05,
    price: new Decimal("12.30"),
    exact: new Decimal("-12345678901234567890.123456789"),
    moment: new Date(-500),
    day: new Date("2024-02-29"),
    bytes: Uint8Array.of(255, 0),
    doc: { a: [1] },
    list: [[1, null], [], null],
    struct: { a: "x", b: [{ c: 1 }, { c: null }, null] },
    map: new Map([
      [1, ["one"]],
      [2, null],
    ]),
  },
  { ...NULLS, id: 2, name: "", list: [], struct: { a: null, b: null }, map: new Map() },
  { ...NULLS, id: 3 },
];
/** The same rows in DuckDB's SQL. */
await duckdb.run(`
  CREATE TABLE expected (id INT, big BIGINT, flag BOOLEAN, half FLOAT, ratio DOUBLE, name VARCHAR, small DECIMAL(4,2),
    price DECIMAL(18,2), exact DECIMAL(38,9), moment TIMESTAMPTZ, day DATE, bytes BLOB, doc JSON, list INT[][],
    struct STRUCT(a VARCHAR, b STRUCT(c INT)[]), map MAP(INT, VARCHAR[]));
  INSERT INTO expected VALUES (1, 9007199254740993, true, 0.5, 0.1, 'Zoë 😀', -0.05, 12.30, '-12345678901234567890.123456789',
    '1969-12-31 23:59:59.5+00', '2024-02-29', '\\xFF\\x00', '{"a":[1]}', [[1, NULL], [], NULL],
    {a: 'x', b: [{c: 1}, {c: NULL}, NULL]}, MAP {1: ['one'], 2: NULL});
  INSERT INTO expected (id, name, list, struct, map) VALUES (2, '', [], {a: NULL, b: NULL}, MAP {});
  INSERT INTO expected (id) VALUES (3)`);

test.each(["snappy", "gzip", "zstd", "none"] as const)(
  "DuckDB reads ours, with every type (%s)",
  async (compression) => {
    const path = join(folder(), "out");
    await ctx.parallelize(ROWS, { partitions: 4 }).saveAsParquet(path, { schema: SCHEMA, compression });
    const ours = `'${path}/*.parquet'`;
    expect(await query(`SELECT COLUMNS(*)::VARCHAR FROM ${ours} ORDER BY id`)).toEqual(
      await query("SELECT COLUMNS(*)::VARCHAR FROM expected ORDER BY id"),
    );
    expect(await query(`DESCRIBE FROM ${ours}`)).toEqual(await query("DESCRIBE FROM expected"));
    expect(await ctx.parquet(path).collect()).toEqual(ROWS);
  },
);

test("DuckDB filters many row groups of ours by their statistics, under an inferred schema", async () => {
  const path = join(folder(), "out");
  const rows = ctx
    .range(0, 300_000)
    .map((n) => ({ n, user: `u${n % 1000}`, late: n < 299_999 ? null : new Date(n), tags: [n, -n] }));
  await rows.saveAsParquet(path);
  const totals = `count(*) AS rows, sum(tags[1]) AS sum, max(late) AS late FROM '${path}/*.parquet'`;
  expect(await query(`SELECT ${totals} WHERE n > 298000 AND "user" = 'u999'`)).toEqual([
    { rows: 2n, sum: 598_998, late: new Date(299_999) },
  ]);
});

test("the bounds of text that seldom repeats are in the order of its bytes", async () => {
  const path = join(folder(), "out.parquet");
  const rows = ["b", "\uffff", "😀", "a", null].map((text) => ({ text }));
  await ctx.parallelize(rows).saveAsParquet(path, { singleFile: true });
  expect(await query(`SELECT stats_min_value AS min, stats_max_value AS max FROM parquet_metadata('${path}')`)).toEqual(
    [{ min: "a", max: "😀" }],
  );
});

test.each([
  "",
  ", COMPRESSION zstd",
  ", COMPRESSION gzip",
  ", COMPRESSION brotli",
  ", COMPRESSION lz4",
  ", PARQUET_VERSION v2",
])("we read DuckDB's (FORMAT parquet%s)", async (options) => {
  const path = join(folder(), "out.parquet");
  await duckdb.run(`COPY expected TO '${path}' (FORMAT parquet${options})`);
  expect(await ctx.parquet(path).collect()).toEqual(ROWS);
});

test("we read the types that only DuckDB writes", async () => {
  const path = join(folder(), "out.parquet");
  const id = "123e4567-e89b-12d3-a456-426614174000";
  await duckdb.run(`COPY (SELECT '${id}'::UUID AS id, 'b'::ENUM('a', 'b') AS kind, 18446744073709551615::UBIGINT AS most,
    4294967295::UINTEGER AS wide, INTERVAL '1 month 2 days 3 seconds' AS span, TIMESTAMP_NS '2024-05-01 10:00:00.123456789' AS nanos,
    TIMESTAMP '2024-05-01 10:00' AS naive, TIME '00:00:01' AS clock, NULL AS nothing, 1 AS __proto__) TO '${path}'`);
  expect(Object.entries(await ctx.parquet(path).first())).toEqual([
    ["id", id],
    ["kind", "b"],
    ["most", 2n ** 64n - 1n],
    ["wide", 2 ** 32 - 1],
    ["span", { months: 1, days: 2, milliseconds: 3000 }],
    ["nanos", Timestamp.fromEpochNanoseconds(1_714_557_600_123_456_789n)],
    ["naive", new Date("2024-05-01T10:00Z")],
    ["clock", 1_000_000n],
    ["nothing", null],
    ["__proto__", 1],
  ]);
});

test.each([50_000, 2_000_000])("we read each of DuckDB's rows once and in order, in row groups of %i", async (size) => {
  const path = join(folder(), "out.parquet");
  await duckdb.run(`COPY (SELECT n::INT AS n, if(n % 3 = 0, NULL, 'row ' || n) AS text, [n::INT, 1] AS list
    FROM range(800000) AS t(n)) TO '${path}' (ROW_GROUP_SIZE ${size})`);
  const right = ctx
    .parquet(path, { splitSize: 2 ** 20 })
    .zipWithIndex()
    .filter(
      ([{ n, text, list }, at]) => n === at && text === (at % 3 === 0 ? null : `row ${at}`) && `${list}` === `${at},1`,
    );
  expect(await right.count()).toBe(800_000);
});

test("DuckDB reads our CSV and JSON Lines", async () => {
  const home = folder();
  const rows = [
    { id: 2n ** 53n + 1n, text: 'a,"b"\nc' },
    { id: 2n, text: null },
  ];
  await ctx.parallelize(rows).saveAsCsv(join(home, "csv"));
  await ctx.parallelize(rows).saveAsJsonLines(join(home, "json"));
  expect(await query(`FROM '${home}/csv/*.csv'`)).toEqual(rows);
  expect(await query(`FROM '${home}/json/*.jsonl'`)).toEqual(rows);
});

test("we read Spark's, and Spark reads our Parquet and SequenceFiles", { timeout: 300_000 }, async () => {
  const home = folder();
  const pairs = upTo(5000).map((n) => [n - 200, `é${n}`.repeat(n % 100)]);
  for (const compressionType of ["none", "record", "block"] as const) {
    await ctx
      .parallelize(pairs, { partitions: 1 })
      .saveAsSequenceFile(join(home, `seq-${compressionType}`), { compressionType, keyClass: "IntWritable" });
  }
  await ctx.parallelize(ROWS, { partitions: 1 }).saveAsParquet(join(home, "ours"), { schema: SCHEMA });
  const { stdout } = await promisify(execFile)(tool("spark", "bin/python"), [here("spark/parquet_peer.py"), home], {
    cwd: home,
    env: {
      ...process.env,
      PYSPARK_PYTHON: tool("spark", "bin/python"),
      SPARK_SUBMIT_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
      SPARK_LOCAL_IP: "127.0.0.1",
      SPARK_LOCAL_DIRS: home,
    },
    maxBuffer: 2 ** 26,
    timeout: 280_000,
  });
  const read = JSON.parse(stdout);
  expect(read.pairs).toEqual({ none: pairs, record: pairs, block: pairs });
  expect(read.rows).toMatchObject([
    {
      name: "Zoë 😀",
      small: -0.05,
      price: 12.3,
      moment: "1969-12-31T23:59:59.500Z",
      day: "2024-02-29",
      bytes: "/wA=",
      doc: '{"a":[1]}',
      list: [[1, null], [], null],
      map: { 1: ["one"], 2: null },
    },
    { id: 2, list: [], struct: {}, map: {} },
    { id: 3 },
  ]);

  const full = {
    id: 1,
    big: 2n ** 53n + 1n,
    name: "Zoë",
    price: 12.3,
    exact: new Decimal("-12345678901234567890.123456789"),
    at: Timestamp.fromEpochNanoseconds(-499_999_000n),
    day: new Date("2024-02-29"),
    bytes: Uint8Array.of(255, 0),
    list: [1.5, null],
    struct: { a: 1, b: ["x"] },
    map: new Map([[1, "one"]]),
    region: "a/b",
  };
  const empty = { ...Object.fromEntries(Object.keys(full).map((name) => [name, null])), id: 2 };
  expect(
    await ctx
      .parquet(join(home, "spark"), { recursive: true })
      .sortBy((row) => row.id)
      .collect(),
  ).toStrictEqual([full, empty]);

  const old = ctx.parquet(join(home, "old"), { recursive: true });
  const [rows, bound] = [await old.collect(), Date.parse("1000-01-01")];
  const meant = ({ text }) => ({ text, day: new Date(text.slice(0, 10)), at: new Date(text), clock: new Date(bound) });
  expect(rows).toHaveLength(8 * 714);
  expect(rows).toStrictEqual(rows.map(meant));
  const early = old.filter((row) => row.day.getTime() < bound).map((row) => row.at.getTime());
  expect(await early.collect()).toEqual(rows.map(({ text }) => Date.parse(text)).filter((time) => time < bound));
});
