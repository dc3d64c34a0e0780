import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import DecimalJs from "decimal.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Decimal, read, Timestamp } from "../../dist/index.js";
import { expectEqual, failure } from "../memory-files.js";
import { folder, writeInParts } from "../workspace.js";
import { query, table } from "./duckdb.js";

const rowsOf = async (files, options) => read("parquet", await table(files), options).toArray();
const rowOf = async (select, options) => (await rowsOf({ a: select }, options))[0];
async function saved(rows, options) {
  const path = join(folder(), "out");
  await writeInParts("parquet", path, rows, 2, options);
  return path;
}
const typesOf = async (path) => (await query(`DESCRIBE FROM '${path}/*.parquet'`)).map(([, type]) => type);

describe("decimals", () => {
  const SELECT =
    "-0.05::DECIMAL(4,2) a, 9999999999999.99::DECIMAL(15,2) b, 1.5::DECIMAL(16,2) c, ['-10.000000000000000001'::DECIMAL(38,18)] d";

  test("are numbers up to 15 digits, and exact beyond", async () => {
    expect(await rowOf(SELECT)).toStrictEqual({
      a: -0.05,
      b: 9999999999999.99,
      c: new Decimal("1.50"),
      d: [new Decimal("-10.000000000000000001")],
    });
    expect(await rowOf(SELECT, { decimals: "string" })).toEqual({
      a: "-0.05",
      b: "9999999999999.99",
      c: "1.50",
      d: ["-10.000000000000000001"],
    });
  });

  test("of 15 digits come back as the numbers that were saved", async () => {
    const units = fc.sample(fc.bigInt({ min: 1n - 10n ** 15n, max: 10n ** 15n - 1n }), { seed: 3, numRuns: 2000 });
    const rows = units.map((unit) => ({ a: Number(`${unit}e-2`), b: Number(`${unit}e-15`) }));
    const path = await saved(rows, { schema: { a: "decimal(15,2)", b: "decimal(15,15)" } });
    expectEqual(await read("parquet", path).toArray(), rows);
  });

  test("are saved from numbers, strings, Decimals and decimal.js", async () => {
    const values = [1.5, "2.25", 3n, new Decimal("4.000000000000000001"), new DecimalJs("5e-18")];
    const texts = [
      "1.500000000000000000",
      "2.250000000000000000",
      "3.000000000000000000",
      "4.000000000000000001",
      "0.000000000000000005",
    ];
    const path = await saved(
      values.map((a) => ({ a })),
      { schema: { a: "decimal(30,18)" } },
    );
    expect((await query(`SELECT a::VARCHAR FROM '${path}/*.parquet'`)).flat()).toEqual(texts);
    const inferred = await saved([
      { a: 1.5, b: new DecimalJs("0.1") },
      { a: new Decimal("7.10"), b: new DecimalJs("1e21").plus(0).neg() },
      { a: 2n, b: new DecimalJs("0.125") },
    ]);
    expect(await typesOf(inferred)).toEqual(["DECIMAL(38,2)", "DECIMAL(38,3)"]);
    expect((await read("parquet", inferred).toArray()).map(({ a, b }) => `${a} ${b}`)).toEqual([
      "1.50 0.100",
      "7.10 -1000000000000000000000.000",
      "2.00 0.125",
    ]);
    const huge = [{ a: new Decimal(`-${"9".repeat(38)}.${"1".repeat(38)}`) }];
    expect(await read("parquet", await saved(huge)).toArray()).toEqual(huge);
    await expect(saved([{ a: new DecimalJs(Number.NaN) }])).rejects.toMatchObject(
      failure("UNWRITABLE_VALUE", /field a/),
    );
  });
});

describe("timestamps", () => {
  test("keep every digit through a copy", async () => {
    const select =
      "TIMESTAMP '1969-12-31 23:59:59.999999' us, TIMESTAMP_NS '2024-05-01 10:00:00.123456789' ns, TIMESTAMP '9999-12-31 23:59:59.999999' far";
    const rows = await rowsOf({ a: select });
    expect(JSON.stringify(rows)).toBe(
      '[{"us":"1969-12-31T23:59:59.999999Z","ns":"2024-05-01T10:00:00.123456789Z","far":"9999-12-31T23:59:59.999999Z"}]',
    );
    const path = await saved([{ us: null, ns: new Date(0) }, ...rows]);
    expect(JSON.stringify((await read("parquet", path).toArray()).filter((row) => row.us))).toBe(JSON.stringify(rows));
    expect(await query(`SELECT epoch_us(us), epoch_us(far) FROM '${path}/*.parquet' WHERE us IS NOT NULL`)).toEqual([
      [-1n, 253402300799999999n],
    ]);
  });

  test.each([
    ["timestamp", Timestamp.fromEpochNanoseconds(1n)],
    ["timestamp(3)", Timestamp.fromEpochNanoseconds(1000n)],
    ["timestamp(9)", new Date("2300-01-01")],
    ["date", Timestamp.fromEpochNanoseconds(1000n)],
  ])("%s does not take %j", async (type, a) => {
    await expect(saved([{ a }], { schema: { a: type } })).rejects.toMatchObject(failure("UNWRITABLE_VALUE", /field a/));
  });

  test.each([
    ["'infinity'::TIMESTAMP", 1],
    ["'-infinity'::TIMESTAMP", -1],
    ["'infinity'::TIMESTAMP_NS", 1],
    ["'-infinity'::TIMESTAMP_NS", -1],
    ["'infinity'::DATE", 1],
    ["'290000-01-01'::TIMESTAMP", 1],
    ["'300000-01-01 (BC)'::DATE", -1],
  ])("%s is no date", async (value, sign) => {
    const path = await table({ "a.parquet": `${value} AS until` });
    await expect(read("parquet", path).toArray()).rejects.toMatchObject(
      failure("DATE_OUT_OF_RANGE", /a\.parquet .* until .*dateOverflow/),
    );
    expect(await read("parquet", path, { dateOverflow: "null" }).toArray()).toEqual([{ until: null }]);
    expect(await read("parquet", path, { dateOverflow: "nearest" }).toArray()).toEqual([
      { until: new Date(sign * 8.64e15) },
    ]);
  });

  test("rows do not share a Date, though the file holds it once", async () => {
    const path = await table({ a: "DATE '2024-05-01' AS day FROM range(1000)" });
    const next = (await read("parquet", path).toArray()).map(({ day }) => day.setUTCDate(day.getUTCDate() + 1));
    expect([...new Set(next)]).toEqual([Date.parse("2024-05-02")]);
  });
});

describe("a folder's one schema", () => {
  test.each([
    ["1::INT", "2::BIGINT", [1n, 2n]],
    ["1::UBIGINT", "2::TINYINT", [1n, 2n]],
    ["1::BIGINT", "2.5::DOUBLE", [1, 2.5]],
    ["0.5::FLOAT", "2::INT", [0.5, 2]],
    ["1::INT", "2.5::DECIMAL(4,2)", [1, 2.5]],
    ["1.5::DECIMAL(4,1)", "2::DECIMAL(20,3)", [new Decimal("1.500"), new Decimal("2.000")]],
    ["1::BIGINT", "2.5::DECIMAL(4,1)", [new Decimal("1.0"), new Decimal("2.5")]],
    ["0.1::DECIMAL(30,9)", "2::DOUBLE", [0.1, 2]],
    ["DATE '1970-01-02'", "TIMESTAMP '1970-01-01 00:00:01'", [new Date(86_400_000), new Date(1000)]],
    ["TIME '00:00:01'", "TIME_NS '00:00:02'", [1_000_000_000n, 2_000_000_000n]],
    ["NULL", "'x'", [null, "x"]],
    ["NULL::VARCHAR", "{n: 1}", [null, { n: 1 }]],
    ["[1::INT]", "[2::BIGINT, NULL]", [[1n], [2n, null]]],
    ["MAP {1: 1}", "MAP {2::BIGINT: 2.5::DOUBLE}", [new Map([[1n, 1]]), new Map([[2n, 2.5]])]],
    ["[{x: 1}]", "[{y: 'y', x: 2::BIGINT}]", [[{ x: 1n, y: null }], [{ x: 2n, y: "y" }]]],
  ])("holds %s and %s", async (a, b, values) => {
    expect(await rowsOf({ a: `${a} AS v`, b: `${b} AS v` })).toStrictEqual(values.map((v) => ({ v })));
  });

  test("has every file's and every folder's columns, in one order", async () => {
    const files = { a: "1 id", "day=x/b": "'e' extra, 2 id", c: "'unused' id WHERE false" };
    expect(JSON.stringify(await rowsOf(files))).toBe(
      '[{"id":1,"extra":null,"day":null},{"id":2,"extra":"e","day":"x"}]',
    );
    expect(JSON.stringify(await rowsOf(files, { columns: ["extra", "id"] }))).toBe(
      '[{"extra":null,"id":1},{"extra":"e","id":2}]',
    );
    await expect(rowsOf(files, { columns: ["other"] })).rejects.toMatchObject(
      failure("COLUMN_NOT_FOUND", /other.*extra/),
    );
  });

  test.each([
    ["1 v", "'1' v", /v is of the type int32 in .*second\.pq, but of the type string in .*third\.pq/],
    ["{x: [1]} v", "{x: 1} v", /v\.x is of the type list in .*second\.pq, but .* int32 in .*third\.pq/],
    ["1 v", '1 "V"', /spelt v in .*second\.pq, but spelt V in .*third\.pq/],
    ["0.5::DOUBLE v", "9007199254740993 v", /holds 9007199254740993 in .*third\.pq, but .* double in .*second\.pq/],
  ])("names both files where %s meets %s", async (a, b, pattern) => {
    const path = await table({ "first.pq": "1 id", "second.pq": `2 id, ${a}`, "third.pq": `3 id, ${b}` });
    await expect(read("parquet", path).toArray()).rejects.toMatchObject(failure("SCHEMA_CONFLICT", pattern));
    expect(await read("parquet", path, { columns: ["id"] }).toArray()).toHaveLength(3);
  });
});

describe("JSON and VARIANT", () => {
  test("JSON keeps its digits, also through a copy", async () => {
    const text =
      '{"id":1234567890123456789,"exact":[0.1234567890123456789012],"third":0.3333333333333333,"s":"1234567890123456789"}';
    const row = await rowOf(`'${text}'::JSON AS j`);
    expect(row.j).toStrictEqual({
      id: 1234567890123456789n,
      exact: [new Decimal("0.1234567890123456789012")],
      third: 1 / 3,
      s: "1234567890123456789",
    });
    expect(await query(`SELECT j::VARCHAR FROM '${await saved([row], { schema: { j: "json" } })}/*.parquet'`)).toEqual([
      [text],
    ]);
    expect(await rowOf("'[0.10000000000000001, 1.7976931348623157e308]'::JSON AS j")).toEqual({
      j: [0.1, Number.MAX_VALUE],
    });
  });

  const VALUE = `{wide: '10.000000000000000001'::DECIMAL(38,18), price: 12.30, id: 9007199254740993, value: 'text', "__proto__": false,
    "at": TIMESTAMP '2024-05-01 10:00:00.000001', "day": DATE '2024-05-01', list: [{n: 0}, NULL], bytes: '\\xFF'::BLOB, long: repeat('é', 70), half: 0.5::DOUBLE}`;

  test.each([
    ["as DuckDB shreds it", ""],
    ["in binary", ", SHREDDING {v: 'BOOLEAN'}"],
    ["partly shredded", ", SHREDDING {v: 'STRUCT(wide DECIMAL(38,18), price VARCHAR, absent INT)'}"],
  ])("VARIANT keeps its digits %s", async (_, options) => {
    const path = await table({ a: `unnest([${VALUE}::VARIANT, 0::VARIANT, NULL]) AS v` }, options);
    const [{ v }, ...others] = await read("parquet", path).toArray();
    expect(others).toEqual([{ v: 0 }, { v: null }]);
    expect(v).toEqual({
      wide: new Decimal("10.000000000000000001"),
      price: 12.3,
      id: 9007199254740993n,
      value: "text",
      ["__proto__"]: false,
      at: expect.objectContaining({ nanos: 1000 }),
      day: new Date("2024-05-01"),
      list: [{ n: 0 }, null],
      bytes: Uint8Array.of(255),
      long: "é".repeat(70),
      half: 0.5,
    });
  });
});

// Written by parquet-java, with a column for each of the specification's rules of backward compatibility.
test("older layouts of lists and maps are read as the specification says", async () => {
  const [full, empty] = await read(
    "parquet",
    new URL("../fixtures/older-layouts.parquet", import.meta.url).href,
  ).toArray();
  expect(full).toStrictEqual({
    primitive: [1, 2],
    pair: [{ a: 1, b: 2 }],
    nested: [[1, 2], []],
    repeating: [{ a: [1] }],
    avro: [{ a: 1 }],
    thrift: [{ a: 1 }],
    hive: [1, null],
    bare: [1, 2],
    oldMap: new Map([[1, 2]]),
    keys: new Map([[1, null]]),
  });
  expect(empty).toStrictEqual({ ...Object.fromEntries(Object.keys(full).map((name) => [name, null])), bare: [] });
});

test("a name with a dot is not a path, in reading or in writing", async () => {
  const row = await rowOf(`1 "s.a", {"a.b": 2, a: {b: 3}, "__proto__": 4} s`);
  expect(JSON.stringify(row)).toBe('{"s.a":1,"s":{"a.b":2,"a":{"b":3},"__proto__":4}}');
  expect(JSON.stringify((await read("parquet", await saved([row])).toArray())[0])).toBe(JSON.stringify(row));
});

// Written by pyarrow, uncompressed and with checksums: `plain` in a page of version 1 or 2, and `word` by a dictionary.
test.each(["checksums-v1", "checksums-v2"])("a damaged page of %s fails its checksum", async (name) => {
  const bytes = readFileSync(new URL(`../fixtures/${name}.parquet`, import.meta.url));
  const path = join(folder(), "a.parquet");
  writeFileSync(path, bytes);
  expect(await read("parquet", path).toArray()).toEqual([{ plain: "first", word: "second" }]);
  for (const text of ["first", "second"]) {
    writeFileSync(path, Buffer.from(bytes).fill("x", bytes.indexOf(text), bytes.indexOf(text) + 1));
    await expect(read("parquet", path).toArray()).rejects.toMatchObject(failure("CORRUPT_FILE", /page of .* checksum/));
  }
});

test.each([
  ["_delta_log", /Delta Lake table/],
  [".hoodie", /Hudi table/],
])("a table with %s is refused, by whatever path it is reached", async (log, pattern) => {
  const root = await table({ "sales/day=1/a.parquet": "1 id", "plain/a.parquet": "1 id" });
  mkdirSync(join(root, "sales", log));
  for (const path of ["sales", "sales/day=1", "sales/*/*.parquet", "."])
    await expect(read("parquet", join(root, path), { recursive: true }).toArray()).rejects.toMatchObject(
      failure("NOT_PLAIN_PARQUET", pattern),
    );
  expect(await read("parquet", [join(root, "plain"), join(root, "sales/day=1/a.parquet")]).toArray()).toHaveLength(2);
});
