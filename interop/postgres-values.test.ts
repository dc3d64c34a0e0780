import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Decimal, Timestamp } from "../packages/datasets/dist/index.js";
import { failure, folder, shared } from "../packages/datasets/test/workspace.js";
import { read, write } from "../packages/storage/dist/index.js";
import { sharedPostgres } from "./postgres-workspace.js";

const context = shared();
const { url, sql, column } = await sharedPostgres();
await sql(`ALTER DATABASE postgres SET TimeZone = 'Asia/Kathmandu'; ALTER DATABASE postgres SET DateStyle = 'SQL, DMY';
  CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN cents AS numeric(6,2) CHECK (VALUE >= 0); CREATE TYPE pair AS (a int, b int)`);

const micros = (count) => Timestamp.fromEpochNanoseconds(BigInt(count) * 1000n);
const rowsOf = (options) => read("postgres", url, options).toArray();
const typesOf = (table) =>
  column(
    "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 ORDER BY attnum",
    [table],
  );

/** A type, a value as SQL writes it, and as a record has it. */
const VALUES = [
  ["boolean", "true", true],
  ["smallint", "-32768", -32768],
  ["integer", "2147483647", 2 ** 31 - 1],
  ["bigint", "-5", -5n],
  ["bigint", "9223372036854775807", 2n ** 63n - 1n],
  ["real", "0.1", Math.fround(0.1)],
  ["double precision", "NaN", Number.NaN],
  ["double precision", "-0", -0],
  ["numeric(10,2)", "-12.30", -12.3],
  ["numeric(10,2)", "NaN", Number.NaN],
  ["numeric(30,10)", "12345678901234567890.0000000001", new Decimal("12345678901234567890.0000000001")],
  ["numeric", "0.00001230", new Decimal("0.00001230")],
  ["numeric", "-Infinity", -Infinity],
  ["numeric(3,-2)", "12300", new Decimal("12300")],
  ["text", "ä\t\\N\n😀", "ä\t\\N\n😀"],
  ["varchar(2)", "😀😀", "😀😀"],
  ["char(3)", "a", "a  "],
  ["bytea", "\\x00ff", new Uint8Array([0, 255])],
  ["uuid", "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"],
  ["json", '{"a":[9007199254740993]}', { a: [9007199254740993n] }],
  ["jsonb", '"text"', "text"],
  ["date", "2024-02-29", new Date("2024-02-29")],
  ["date", "0044-03-15 BC", new Date("-000043-03-15")],
  ["timestamp", "1969-12-31 23:59:59.999999", micros(-1)],
  ["timestamp(3)", "2024-03-04 15:30:00.123", new Date("2024-03-04T15:30:00.123Z")],
  ["timestamptz", "9999-12-31 23:59:59.000001+01", micros(253402297199000001n)],
  ["time", "24:00:00", 86_400_000_000n],
  ["interval", "1 year 2 days -0.000001 s", { months: 12, days: 2, milliseconds: -0.001 }],
  ["bigint[]", "{1,NULL}", [1n, null]],
  [
    "text[]",
    "{{a,b},{c,d}}",
    [
      ["a", "b"],
      ["c", "d"],
    ],
  ],
  ["date[]", "{}", []],
  ["mood", "glad", "glad"],
  ["mood[]", "{sad}", ["sad"]],
  ["cents", "1.5", 1.5],
  ["cents[]", "{1.5}", [1.5]],
  ["pair", "(,)", "(,)"],
  ["inet", "10.0.0.1", "10.0.0.1"],
  ["bit(3)", "101", "101"],
  ["daterange", "[2024-03-04,2024-04-03)", "[2024-03-04,2024-04-03)"],
];

test("each type is read as Parquet's would be, whatever the server's zone and style, and is saved back unchanged", async () => {
  await sql(`CREATE TABLE kinds (${VALUES.map(([type], at) => `c${at} ${type}`)}); CREATE TABLE twin (LIKE kinds)`);
  await sql(
    `INSERT INTO kinds VALUES (${VALUES.map((_, at) => `$${at + 1}`)}), (${VALUES.map(() => "NULL")})`,
    VALUES.map(([, text]) => text),
  );
  const records = [(value) => value, () => null].map((pick) =>
    Object.fromEntries(VALUES.map(([, , value], at) => [`c${at}`, pick(value)])),
  );
  const kinds = (await context()).postgres(url, { table: "kinds" });
  expect(await kinds.collect()).toStrictEqual(records);
  const texts = (table) => column(`SELECT t::text FROM ${table} t`);
  await kinds.saveToPostgres(url, { table: "twin", mode: "append" });
  expect(await texts("twin")).toEqual(await texts("kinds"));
  await write("postgres", url, records, { table: "twin", mode: "overwrite" });
  expect(await texts("twin")).toEqual(await texts("kinds"));
});

test("a copy keeps its types, in a new table and through Parquet", async () => {
  const types = [
    "boolean",
    "smallint",
    "integer",
    "bigint",
    "real",
    "double precision",
    "numeric(10,2)",
    "numeric(30,4)",
    "text",
    "bytea",
  ].concat(
    "uuid",
    "jsonb",
    "date",
    "timestamp without time zone",
    "timestamp(3) with time zone",
    "time without time zone",
    "integer[]",
  );
  await sql(`CREATE TABLE typed (${types.map((type, at) => `c${at} ${type}`)}, wide numeric, span interval);
    INSERT INTO typed (c6, c12, wide, span) VALUES (1.5, '2024-03-04', 1.25, '-1 day')`);
  const [ctx, path] = [await context(), join(folder(), "typed")];
  const typed = ctx.postgres(url, { table: "typed" });
  await typed.saveToPostgres(url, { table: "direct" });
  await typed.saveAsParquet(path);
  await ctx.parquet(path).saveToPostgres(url, { table: "roundabout" });
  expect(await typesOf("direct")).toEqual([...types, "numeric", "interval"]);
  expect((await typesOf("roundabout")).slice(0, -2)).toEqual(types);
  expect([await ctx.parquet(path).collect(), await rowsOf({ table: "direct" })]).toEqual(
    Array(2).fill(await typed.collect()),
  );
});

test("a new table's other types come from the schema, or from the records", async () => {
  const record = { id: 1, n: 1.5, big: 2n, at: new Date(0), tags: ["a"], deep: { a: [1] }, lap: 1500, none: null };
  await write("postgres", url, [record], { table: "inferred", schema: { id: "int32!", lap: "time(3)" } });
  expect(String(await typesOf("inferred"))).toBe(
    "integer,double precision,bigint,timestamp with time zone,text[],jsonb,time(3) without time zone,text",
  );
  expect(await rowsOf({ table: "inferred" })).toEqual([{ ...record, lap: 1_500_000n }]);
  expect(await failure(sql("INSERT INTO inferred (n) VALUES (1)"))).toMatchObject({ code: "23502" });
  expect(await failure(write("postgres", url, [], { table: "shapeless" }))).toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("numbers and times are what the server says they are, in both directions", async () => {
  const digits = (count, scale) =>
    fc
      .bigInt(1n - 10n ** BigInt(count), 10n ** BigInt(count) - 1n)
      .map((unscaled) => new Decimal(`${unscaled}e-${scale}`));
  const row = fc.record({
    a: digits(15, 0),
    b: digits(15, 3),
    c: digits(15, 12),
    d: digits(15, 15),
    e: digits(40, 17),
    f: fc.nat(30).chain((scale) => digits(25, scale)),
    whole: fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.maxSafeInteger().map(BigInt)),
    at: fc.oneof(fc.bigInt(-(2n ** 57n), 2n ** 62n), fc.bigInt(0n, 2n ** 53n)),
  });
  const rows = fc.sample(row, { numRuns: 2000, seed: 21 });
  await sql(`CREATE TABLE exact (a numeric(15), b numeric(15,3), c numeric(15,12), d numeric(15,15), e numeric(40,17), f numeric,
    whole bigint, at timestamptz)`);
  const records = rows.map(({ a, b, c, d, at, ...rest }) => ({ a: +a, b: +b, c: +c, d: +d, ...rest, at: micros(at) }));
  await write("postgres", url, records, { table: "exact", mode: "append" });
  const texts = rows.map((each) => Object.values(each).join(" "));
  const printed =
    "SELECT concat_ws(' ', a, b, c, d, e, f, whole, (extract(epoch FROM at) * 1000000)::int8) FROM exact ORDER BY ctid";
  expect((await column(printed)).sort()).toEqual(texts.sort());
  const byKey = (list) =>
    list
      .map((each) => [`${each.e} ${each.whole} ${each.at.toJSON()} ${each.f}`, each])
      .sort(([a], [b]) => (a < b ? -1 : 1));
  expect(byKey(await rowsOf({ table: "exact" }))).toEqual(byKey(records));
});

test("a value that its column would round, cut or misread is refused, and its field is named", async () => {
  const misfits = [
    ["integer", 1.5],
    ["integer", "1"],
    ["smallint", 32768n],
    ["bigint", 2 ** 60],
    ["real", 0.123456789012],
    ["double precision", 2n ** 53n + 1n],
    ["numeric(4,2)", 1.005],
    ["numeric(4,2)", 100],
    ["numeric(3,-2)", 150],
    ["cents[]", [0.001]],
    ["varchar(2)", "a  "],
    ["text", "\ud800"],
    ["text", "a\0"],
    ["date", new Date(1)],
    ["timestamp(0)", new Date(1)],
    ["timestamptz", Timestamp.fromEpochNanoseconds(1n)],
    ["timestamptz", new Date(Number.NaN)],
    ["time(0)", 1n],
    ["interval minute", { months: 0, days: 0, milliseconds: 1000 }],
    ["interval year", { months: 1, days: 0, milliseconds: 0 }],
    ["integer[]", [[1], [2, 3]]],
    ["json", '{"a":1}'],
    ["jsonb[]", ["[1]"]],
    ["jsonb", { a: Number.NaN }],
  ];
  await sql(
    `CREATE TABLE strict (${misfits.map(([type], at) => `c${at} ${type}`)}, bits bit(3), mood mood, cents cents)`,
  );
  const save = (record) => failure(write("postgres", url, [record], { table: "strict", mode: "append" }));
  for (const [at, [type, value]] of misfits.entries()) {
    const message = expect.stringContaining(`The field ${type === "jsonb" ? "a" : `c${at}`} is`);
    expect(await save({ [`c${at}`]: value }), type).toMatchObject({ code: "UNWRITABLE_VALUE", message });
  }
  for (const record of [{ bits: "1010" }, { mood: "mad" }, { cents: -1 }])
    expect(await save(record)).toMatchObject({ code: "UNWRITABLE_VALUE" });
  expect(await rowsOf({ table: "strict" })).toEqual([]);
});

test("a string is saved as JSON's string if it holds no JSON, or is known to be one", async () => {
  await sql(`CREATE TABLE quoted AS SELECT to_jsonb('[1]'::text) AS doc`);
  const options = { table: "quoted", mode: "append" };
  await (await context()).postgres(url, { table: "quoted" }).saveToPostgres(url, options);
  await write("postgres", url, [{ doc: "[2]" }], { ...options, schema: { doc: "json" } });
  await write("postgres", url, [{ doc: "[sic]" }], options);
  expect(await column("TABLE quoted")).toEqual(["[1]", "[1]", "[2]", "[sic]"]);
});

test("an interval may be counted in bigints, as Delta Lake gives it back", async () => {
  await sql("CREATE TABLE spans (span interval)");
  await write("postgres", url, [{ span: { months: 1n, days: 2n, milliseconds: 3000n } }], {
    table: "spans",
    mode: "append",
  });
  expect(await column("SELECT span::text FROM spans")).toEqual(["1 mon 2 days 00:00:03"]);
});

test("a query may end with semicolons and comments, unless they are part of a text", async () => {
  for (const query of ["SELECT ';--' AS a", "SELECT ';--' AS a; -- one; two\n;\n", "SELECT $$;--$$ AS a /* ; -- */"])
    expect(await rowsOf({ query })).toEqual([{ a: ";--" }]);
});

test("an infinite date is an error or what dateOverflow says, and decimals can be strings", async () => {
  const query = "SELECT 'infinity'::date AS day, '-infinity'::timestamptz AS at, 1.5::numeric(4,2) AS price";
  expect(await failure(rowsOf({ query }))).toMatchObject({ code: "DATE_OUT_OF_RANGE" });
  expect(await rowsOf({ query, dateOverflow: "nearest", decimals: "string" })).toEqual([
    { day: new Date(8.64e15), at: new Date(-8.64e15), price: "1.50" },
  ]);
});

test("a query's values reach the server as they are, and never as SQL", async () => {
  const values = [
    "'); DROP TABLE kinds; --",
    2n ** 62n,
    micros(1),
    new Date("-000043-03-15"),
    ['a"\\', "NULL", null],
    { a: 1 },
    new Uint8Array([1]),
    null,
  ];
  const types = ["text", "int8", "timestamp", "date", "text[]", "jsonb", "bytea", "int"];
  const [row] = await rowsOf({ query: `SELECT ${types.map((type, at) => `$${at + 1}::${type} AS c${at}`)};`, values });
  expect(Object.values(row)).toEqual(values);
});
