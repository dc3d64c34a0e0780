import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agg, Decimal, Timestamp } from "@heddle/datasets";
import { describe, expect, test } from "vitest";
import { query, table } from "../../../storage/test/formats/duckdb.js";
import { failure, folder, shared } from "../workspace.js";

const inline = shared({ cluster: "inline" });
const asWritten = shared({ cluster: "inline", optimize: false });
const local = shared();

const from = (path) => `read_parquet('${path}/**/*.parquet', hive_partitioning = false)`;
const typesAt = async (path) =>
  Object.fromEntries((await query(`DESCRIBE SELECT * FROM ${from(path)}`)).map(([name, type]) => [name, type]));
const textsAt = (path, where = "true") => query(`SELECT COLUMNS(*)::VARCHAR FROM (FROM ${from(path)} WHERE ${where})`);

async function saved(dataset, options = {}) {
  const path = join(folder(), "out");
  await dataset.saveAsParquet(path, options);
  return path;
}

const EVERY_TYPE = Object.entries({
  flag: "i = 1",
  i8: "(i * 127 - 128)::TINYINT",
  i16: "(i * -300)::SMALLINT",
  i32: "i::INTEGER",
  i64: "i * 4000000000000000000",
  u8: "(i * 127)::UTINYINT",
  u16: "(i * 32000)::USMALLINT",
  u32: "(i * 2000000000)::UINTEGER",
  high: "(4000000000 + i)::UINTEGER",
  u64: "i::UBIGINT * 9000000000000000000::UBIGINT",
  single: "(i / 3)::FLOAT",
  price: "(i * 1.1)::DECIMAL(10,2)",
  tiny: "(i * 1.5)::DECIMAL(4,1)",
  wide: "(i * 12345678901234567.125)::DECIMAL(24,3)",
  day: "DATE '2024-03-04' + i::INTEGER",
  zoneless: "TIMESTAMP '2024-03-04 10:00:00.000123' + INTERVAL (i) HOUR",
  zoned: "TIMESTAMPTZ '2024-03-04 10:00:00+00'",
  nanos: "TIMESTAMP_NS '2024-03-04 10:00:00.123456789'",
  millis: "TIMESTAMP_MS '2024-03-04 10:00:00.123'",
  clock: "TIME '10:11:12.000013'",
  zoned_clock: "TIMETZ '10:11:12+00'",
  span: "INTERVAL (i) MONTH + INTERVAL 3 SECOND",
  uid: "(repeat((i * 4)::VARCHAR, 8) || '-0000-4000-8000-00000000abcd')::UUID",
  doc: `(['{"a":1}', '[1,"x"]', '"s"'][i + 1])::JSON`,
  blob: "'ab'::BLOB",
  nothing: "NULL::DECIMAL(7,3)",
  list: "[DATE '2024-01-01', NULL]",
  empty: "[]::SMALLINT[]",
  nested: `{'n': i::SMALLINT, 'u': (i * 2000000000)::UINTEGER, 'w': i::UBIGINT * 9000000000000000000::UBIGINT, 't': TIME '01:02:03',
    'id': '80000000-0000-4000-8000-00000000abcd'::UUID, 'at': TIMESTAMP '2020-01-01', 'for': INTERVAL 2 DAY, 'j': '[1]'::JSON}`,
  map: "MAP {'a': 1.5::DECIMAL(3,1)}",
}).map(([name, value]) => `${value} AS "${name}"`);

describe.each([
  ["compiled", local],
  ["as written", asWritten],
])("%s", (_, connected) => {
  test("DuckDB sees a copy as it saw the original", async () => {
    const source = await table({ "a.parquet": `${EVERY_TYPE} FROM range(3) t(i)` });
    const rows = (await connected()).parquet(source);
    const copy = await saved(rows);
    expect(await typesAt(copy)).toEqual(await typesAt(source));
    for (const where of [
      "true",
      "u32 > 3000000000",
      "high > 4000000000",
      "u64 = 0",
      "nested.u = 0",
      "uid > '7fffffff-0000-4000-8000-00000000abcd'",
    ])
      expect(await textsAt(copy, where), where).toEqual(await textsAt(source, where));
    expect(await typesAt(await saved(rows.filter(() => false)))).toEqual(await typesAt(source));
    expect(await typesAt(await saved(rows.filter((row) => Math.random() < 2 && row)))).toEqual(await typesAt(source));
  });
});

const ORDERS =
  "i::INTEGER AS id, (i + 0.25)::DECIMAL(10,2) AS price, DATE '2024-03-04' + i::INTEGER AS day FROM range(4) t(i)";
const KEPT = { id: "INTEGER", price: "DECIMAL(10,2)", day: "DATE" };
const ZONED = "TIMESTAMP WITH TIME ZONE";
const orders = async (connected = inline) => (await connected()).parquet(await table({ "a.parquet": ORDERS }));

const renamed = ({ price, ...rest }) => ({ ...rest, cost: price });

function looped(row) {
  let count = 0;
  for (const _ in row) count++;
  return count;
}

function doubled(row) {
  row.id *= 2;
  return row;
}

function raise(row) {
  for (const name of ["price"]) row[name] *= 1.1;
  return true;
}

test.each(
  Object.entries({
    "a helper that renames": [(d) => d.map(renamed), { id: "INTEGER", day: "DATE", cost: "DECIMAL(10,2)" }],
    "defaults and conditions": [
      (d) =>
        d.map((r) => ({ a: r.price ?? 0, b: r.id > 1 ? r.day : null, c: r.id ?? 0.5, d: r.id > 1 ? r.id : r.price })),
      { a: "DECIMAL(10,2)", b: "DATE", c: "DOUBLE", d: "DOUBLE" },
    ],
    arithmetic: [(d) => d.map((r) => ({ ...r, price: r.price * 1.1 })), { ...KEPT, price: "DOUBLE" }],
    "a function that is partly read": [(d) => d.map((r) => ({ ...r, n: looped(r) })), { ...KEPT, n: "DOUBLE" }],
    "an assignment": [(d) => d.map(doubled), { ...KEPT, id: "DOUBLE" }],
    "a change that cannot be read": [(d) => d.filter(raise), { ...KEPT, price: "DOUBLE" }],
    "a date that is changed in place": [(d) => d.filter((r) => r.day.setUTCHours(5)), { ...KEPT, day: ZONED }],
    "a return that cannot be read": [
      (d) =>
        d.map((r) => {
          try {
            return { id: "x", day: r.day };
          } catch {}
          return r;
        }),
      { id: "VARCHAR", day: "DATE" },
    ],
    "an async function": [(d) => d.mapAsync(async (r) => ({ ...r, s: await "x" })), { ...KEPT, s: "VARCHAR" }],
    "a generator": [
      (d) =>
        d.groupSorted(
          (r) => r.id,
          (r) => r.day,
          function* (_, rows) {
            for (const row of rows) yield { ...row, id: row.id + 1 };
          },
        ),
      { ...KEPT, id: "DOUBLE" },
    ],
    shuffles: [
      (d) =>
        d
          .union(d)
          .distinct()
          .sortBy((r) => r.day)
          .repartition(2)
          .cache(),
      KEPT,
    ],
    "a join": [
      (d) =>
        d
          .keyBy((r) => r.id)
          .leftOuterJoin(d.map((r) => [r.id, r.day]))
          .map(([key, [r, at]]) => ({ key, p: r.price, at })),
      { key: "INTEGER", p: "DECIMAL(10,2)", at: "DATE" },
    ],
    "a join by key functions": [
      (d) =>
        d
          .joinBy(
            d.map(renamed),
            (r) => r.id,
            (r) => r.id,
          )
          .map(([a, b]) => ({ ...a, ...b })),
      { ...KEPT, cost: "DECIMAL(10,2)" },
    ],
    groups: [
      (d) => d.groupBy((r) => r.day).map(([day, rows]) => ({ day, ids: rows.map((r) => r.id) })),
      { day: "DATE", ids: "INTEGER[]" },
    ],
    "a choice among records": [
      (d) =>
        d
          .keyBy((r) => r.id % 2)
          .reduceByKey((a, b) => (a.price > b.price ? a : b))
          .values(),
      KEPT,
    ],
    "a total": [
      (d) =>
        d
          .map((r) => [0, r.id + 2 ** 30])
          .reduceByKey((a, b) => a + b)
          .map(([, n]) => ({ n })),
      { n: "DOUBLE" },
    ],
    "a summary": [
      (d) =>
        d
          .summarizeBy((r) => [r.day], { most: agg.max((r) => r.price), ids: agg.countDistinct((r) => r.id) })
          .map(([[day], { most }]) => ({ day, most })),
      { day: "DATE", most: "DECIMAL(10,2)" },
    ],
    "a struct that is partly known": [
      (d) => d.map((r) => ({ s: { day: r.day, n: looped(r) } })),
      { s: 'STRUCT("day" DATE, n DOUBLE)' },
    ],
    "a variant that is filtered out": [
      (d) => d.map((r) => (r.id < 9 ? { id: r.id } : { error: "x" })),
      { id: "INTEGER" },
    ],
    "a checkpoint": [(d) => d.checkpoint(), KEPT],
    memoize: [
      (d) => d.map(renamed).memoize({ directory: folder() }),
      { id: "INTEGER", day: "DATE", cost: "DECIMAL(10,2)" },
    ],
  }),
)("after %s, what is unchanged keeps its type, and no value changes", async (_, [build, types]) => {
  for (const connected of [inline, asWritten]) {
    const dataset = await build(await orders(connected));
    const path = await saved(dataset);
    expect(await typesAt(path)).toEqual(types);
    expect(await (await connected()).parquet(path).collect()).toEqual(await dataset.collect());
  }
});

test("a change to cached records does not reach another dataset's save", async () => {
  const cached = (await orders()).cache();
  await cached.filter(raise).count();
  await cached.filter(raise).count();
  expect(await typesAt(await saved(cached))).toEqual(KEPT);
});

test("CSV with a schema keeps its types, in Parquet and as text, and with its path", async () => {
  const path = join(folder(), "a.csv");
  writeFileSync(path, "id,price,day\n1,12.30,2024-03-04\n");
  const schema = { id: "int32!", price: "decimal(10,2)", day: "date" };
  const ctx = await inline();
  expect(await typesAt(await saved(ctx.csv(path, { schema, withPath: true }).values()))).toEqual(KEPT);
  const { files } = await ctx.csv(path, { schema }).saveAsCsv(join(folder(), "out"));
  expect(readFileSync(files[0], "utf8")).toBe(readFileSync(path, "utf8"));
});

test("files of several widths are saved in the one that holds them all", async () => {
  const source = await table({
    "a.parquet": "1::TINYINT AS n, 1.5::DECIMAL(4,1) AS d, NULL::VARCHAR AS day",
    "b.parquet": "200::UTINYINT AS n, 7 AS d, DATE '2024-01-01' AS day",
  });
  expect(await typesAt(await saved((await inline()).parquet(source)))).toEqual({
    n: "SMALLINT",
    d: "DECIMAL(11,1)",
    day: "DATE",
  });
});

test("a schema may name some fields, and a slip in a name is refused", async () => {
  const ctx = await local();
  expect(await typesAt(await saved(await orders(), { schema: { id: "int64" } }))).toEqual({ ...KEPT, id: "BIGINT" });
  const late = ctx.range(0, 100).map((id) => JSON.parse(id < 99 ? `{"id":${id}}` : '{"id":99,"late":"x"}'));
  expect(await typesAt(await saved(late, { schema: { id: "int32" } }))).toEqual({ id: "INTEGER", late: "VARCHAR" });
  expect(await failure(saved(await orders(), { schema: { prise: "double" } }))).toMatchObject({
    code: "COLUMN_NOT_FOUND",
    message: expect.stringContaining('Did you mean "price"?'),
  });
  const dropped = (await orders()).map((r) => ({ ...r, day: undefined }));
  expect(await typesAt(await saved(dropped, { schema: { price: "double", more: "date", id: "int64" } }))).toEqual({
    price: "DOUBLE",
    more: "DATE",
    id: "BIGINT",
  });
});

test("a word with ! refuses null", async () => {
  const source = await table({ "a.parquet": "nullif(i, 2) AS n, nullif(i, 1) AS k, i FROM range(4) t(i)" });
  const rows = (await inline()).parquet(source);
  for (const options of [{ schema: { n: "int64!" } }, { schema: { k: "int64!" }, partitionBy: "k" }])
    expect(await failure(saved(rows, options))).toMatchObject({
      code: "UNWRITABLE_VALUE",
      message: expect.stringContaining("forbids"),
    });
  await saved(rows, { schema: { i: "int64!" } });
});

describe("folders by value", () => {
  const ROWS = [1, 2].map((n) => ({
    x: n,
    number: n + 0.125,
    big: BigInt(-n),
    flag: n > 1,
    text: `0${n}`,
    at: Timestamp.fromEpochNanoseconds(BigInt(n) * 1000n),
    exact: new Decimal(`${n}.50`),
    nothing: n > 1 ? n : null,
  }));

  test("come back with their types, and are skipped by them", async () => {
    const ctx = await local();
    const path = await saved(ctx.parallelize(ROWS), { partitionBy: Object.keys(ROWS[0]).slice(1) });
    for (const reader of [ctx, await asWritten()]) expect(await reader.parquet(path).collect()).toEqual(ROWS);
    const some = ctx.parquet(path).filter((row) => row.number === 2.125);
    expect(await some.collect()).toEqual([ROWS[1]]);
    expect(await some.explain()).toContain("1 of 2 files");
    expect(await ctx.parquet(`${path}/number=1.125`).collect()).toEqual([ROWS[0]]);
    expect(await query(`SELECT sum(x) FROM '${path}/**/*.parquet' WHERE flag = 'true'`)).toEqual([[2]]);
  });

  test("keep the types that they were read with, through merged parts and a second copy", async () => {
    const path = await saved(
      (await orders()).repartition(3).map((r) => r),
      { partitionBy: ["day", "price"], fileSize: "1Mi" },
    );
    expect(await typesAt(await saved((await inline()).parquet(path)))).toEqual(KEPT);
  });

  test.each(["append", "overwritePartitions"])(
    "%s onto a table of inferred types and plain folders follows it",
    async (mode) => {
      const ctx = await inline();
      const path = await table({
        "id=9/part-00000.parquet": "1.5::DOUBLE AS price, TIMESTAMPTZ '2024-01-01 00:00:00+00' AS day",
      });
      await (await orders()).saveAsParquet(path, { partitionBy: "id", mode });
      expect(
        await ctx
          .parquet(path)
          .map((r) => r.id)
          .collect(),
      ).toEqual(["0", "1", "2", "3", "9"]);
      expect((await ctx.parquet(`${path}/id=1`).first()).id).toBe("1");
      expect(await typesAt(`${path}/id=1`)).toEqual({ price: "DOUBLE", day: ZONED });
    },
  );

  test("are strings throughout once one does not fit", async () => {
    const path = await saved(await orders(), { partitionBy: "id" });
    mkdirSync(`${path}/id=old`);
    renameSync(`${path}/id=3`, `${path}/id=old`);
    expect(
      await (await inline())
        .parquet(path)
        .map((r) => r.id)
        .collect(),
    ).toEqual(["0", "1", "2", "old"]);
  });
});
