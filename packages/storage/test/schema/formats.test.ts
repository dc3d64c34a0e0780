import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Decimal, read, Timestamp, write } from "../../dist/index.js";
import { inputFormat } from "../../dist/internal.js";
import { table } from "../formats/duckdb.js";
import { expectScanAsRead, needOf, shapesOf } from "../formats/scanning.js";
import { expectEqual, failure } from "../memory-files.js";
import { folder } from "../workspace.js";
import { csv, day, outcomeOf, recordsIn } from "./reading.js";

test.each([
  [{ schema: { a: "integer" } }, /a is 'integer'. Did you mean "int32"/],
  [{ schema: { a: { b: ["decimal(2,3)"] } } }, /a.b.element is 'decimal\(2,3\)'/],
  [{ schema: z.object({}) }, /goes in the parse option/],
  [{ dateOrder: "dmy" }, /needs the schema option/],
  [{ schema: { day: "date" }, dateOrder: { dya: "dmy" } }, /Did you mean day/],
  [{ schema: { day: "date" }, timeZone: "Mars/Olympus" }, /timeZone must be/],
])("wrong options are refused at once: %#", (options, message) => {
  expect(() => read("csv", "in.csv", options)).toThrow(message);
});

test.each(["csv", "jsonLines", "parquet"])("what Heddle saves as %s comes back with its schema", async (format) => {
  const schema = {
    ...{ id: "int64", n: "int32", x: "double", f: "float", price: "decimal(10,2)", wide: "decimal(30,4)" },
    ...{ ok: "boolean", day: "date", at: "timestamp(9)", name: "string", data: "bytes", doc: "json" },
    ...{ tags: ["string"], place: { zip: "int64", since: "date" }, counts: new Map([["int32", "double"]]) },
  };
  const full = {
    ...{
      id: 2n ** 62n,
      n: -7,
      x: 1.234,
      f: Math.fround(0.1),
      price: 12.3,
      wide: new Decimal("12345678901234567.8900"),
    },
    ...{ ok: true, day: day("2024-03-04"), at: Timestamp.fromEpochNanoseconds(1_000_000_001n), name: "=é, \n" },
    ...{ data: Uint8Array.of(255), doc: { a: [1] }, tags: ["", null], place: { zip: 1n, since: day("2020-01-02") } },
    counts: new Map([[1, 1e-7]]),
  };
  const records = [full, { ...Object.fromEntries(Object.keys(schema).map((name) => [name, null])), id: 1n }];
  const path = join(folder(), "out");
  await write(format, path, records, { partitionBy: ["day", "n"], ...(format === "parquet" && { schema }) });
  const found = await read(format, path, { schema }).toArray();
  expect(found).toStrictEqual(records);
  expect(Object.keys(found[0])).toEqual(Object.keys(schema));
});

describe.each([
  ["csv", (...objects) => [Object.keys(objects[0]), ...objects.map(Object.values)].join("\n")],
  ["jsonLines", (...objects) => objects.map((each) => JSON.stringify(each)).join("\n")],
])("in %s", (format, fileOf) => {
  const schema = { id: "int32!", price: "double" };

  test("a column that no file has is an error, and one that some lack is null", async () => {
    const files = Object.fromEntries(Array.from({ length: 40 }, (_, id) => [`f${id}`, fileOf({ id, prize: 1 })]));
    const typo = failure("COLUMN_NOT_FOUND", /f0, like the other files, has no column "price". Did you mean "prize"/);
    await expect(recordsIn(format, files, { schema })).rejects.toMatchObject(typo);
    const records = await recordsIn(format, { ...files, f38: fileOf({ price: 2.5, id: 38 }) }, { schema });
    expect(records.filter(({ price }) => price !== null)).toEqual([{ id: 38, price: 2.5 }]);
  });

  test("a bad value is set aside with its line and column, in order with other bad records", async () => {
    const rows = [1, "x", 3, null, 5].map((id) => ({ id, price: 1 }));
    const lines = fileOf(...rows).split("\n");
    const top = lines.length - rows.length;
    const files = { f: lines.toSpliced(top + 2, 0, "{,,,}").join("\n") };
    const parse = ({ id }) => (id === 5 ? Promise.reject(new Error("five")) : id);
    for (const splitSize of [undefined, 9]) {
      const { records, bad } = await outcomeOf(format, files, { schema, parse, splitSize });
      expect(records).toEqual([1, 3]);
      expect(bad.map(({ line, column }) => [line - top, column])).toEqual([
        [2, "id"],
        [3, undefined],
        [5, "id"],
        [6, undefined],
      ]);
    }
  });

  test("a folder's value is not read by its file's conventions, and one that does not fit is bad", async () => {
    const files = { "x=1.5/f": fileOf({ id: 1, y: 1 }), "x=many/f": fileOf({ id: 2, y: 1 }) };
    const { records, bad } = await outcomeOf(format, files, { schema: { x: "double" }, decimalMark: "," });
    expect([records, bad.map(({ problem }) => problem)]).toEqual([
      [{ x: 1.5 }],
      ['the column x has "many", which is not a number'],
    ]);
  });

  test("a scan gives typed vectors of what is needed, and checks the rest", async () => {
    const schema = { id: "int64", day: "date", ok: "boolean", name: "string", x: "decimal(5,2)", other: "int32" };
    const row = { id: 1, day: "2024-03-04", ok: true, name: "a", x: 1.5, other: 1 };
    const need = needOf({ id: "all", day: "all", ok: "all", name: "all", x: "all" });
    expect(await shapesOf(format, { f: `${fileOf(row, { ...row, x: null })}\n` }, need, { schema })).toEqual([
      "{id: bigint,day: date,ok: boolean,name: text,x: number or null}",
    ]);
    const values = fc.constantFrom(1, 2.5, "7", "", null, true, "x", "2024-03-04", 2 ** 40);
    const rows = fc.array(fc.tuple(fc.constantFrom(...Object.keys(row)), values), { minLength: 1, maxLength: 20 });
    const property = fc.asyncProperty(rows, fc.constantFrom(undefined, 99), async (changes, max) => {
      const text = fileOf(...changes.map(([name, value]) => ({ ...row, [name]: value })));
      await expectScanAsRead(format, "f", text, need, { schema, max, splitSize: 150 });
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("a CSV header", () => {
  test("may be in another letter case in each file", async () => {
    const files = { a: " ID ,Name\n1,x\n", b: "name,Id\ny,2\n" };
    expect(await recordsIn("csv", files, { schema: { id: "int32", name: "string" } })).toEqual([
      { id: 1, name: "x" },
      { id: 2, name: "y" },
    ]);
  });

  test("with two names for one field is an error, unless the schema tells them apart", async () => {
    for (const header of ["id,ID", "id,id"])
      await expect(csv(`${header}\n1,2\n`, { schema: { id: "int32" } })).rejects.toMatchObject({
        code: "AMBIGUOUS_COLUMN",
      });
    expect(await csv("id,ID\n1,2\n", { schema: { ID: "int32", id: "int32" } })).toEqual([{ ID: 2, id: 1 }]);
  });

  test("must have the columns that forbid null", async () => {
    const reading = recordsIn("csv", { a: "id,n\n1,2\n", b: "n,m\n1,2\n" }, { schema: { id: "int32!" } });
    await expect(reading).rejects.toMatchObject(failure("COLUMN_NOT_FOUND", /^b has no column "id"/));
  });
});

test("parse takes the strings of a CSV file that has no schema", async () => {
  expect(await csv("a,b\n1,2\n", { parse: z.object({ b: z.coerce.number() }) })).toEqual([{ b: 2 }]);
});

test("JSON's numbers keep their digits, whether or not their block is scanned", async () => {
  const schema = { id: "int64", wide: "decimal(30,17)", price: "decimal(10,2)", in: { wide: "decimal(20,2)" } };
  const lines = [
    '{"id":9007199254740993,"wide":0.10000000000000001,"price":1.230e1,"in":{"wide":123456789012345678.91}}',
    '{"price":0.1000000000000000000001}',
  ];
  const expected = { id: 9007199254740993n, wide: new Decimal("0.10000000000000001"), price: 12.3 };
  for (const more of [[], ["[]"]]) {
    const { records, bad } = await outcomeOf("jsonLines", { f: `${[...lines, ...more].join("\n")}\n` }, { schema });
    expectEqual(records, [{ ...expected, in: { wide: new Decimal("123456789012345678.91") } }]);
    expect(bad.map(({ column }) => column)).toEqual(["price", ...more.map(() => undefined)]);
  }
});

test("a misspelt key inside an object is an error too", async () => {
  const reading = recordsIn("jsonLines", { f: '{"a":null}\n{"a":[{"zip":1}]}' }, { schema: { a: [{ zpi: "int32" }] } });
  await expect(reading).rejects.toMatchObject(failure("COLUMN_NOT_FOUND", /"a.zpi". Did you mean "a.zip"/));
});

describe("in Parquet", () => {
  test("each file is converted on its own", async () => {
    const root = await table({
      "a.parquet": "1::INT AS ID, 1.5::DECIMAL(4,1) price, DATE '2024-03-04' AS day, {a: 1, b: 2} s, 0 other",
      "b.parquet": "'2' AS id, 2.25::DOUBLE price, '25/04/2024' AS day",
    });
    const schema = { id: "int64!", price: "decimal(10,2)", day: "date", s: { a: "int64" } };
    expect(await read("parquet", root, { schema }).toArray()).toStrictEqual([
      { id: 1n, price: 1.5, day: day("2024-03-04"), s: { a: 1n } },
      { id: 2n, price: 2.25, day: day("2024-04-25"), s: null },
    ]);
    const some = { schema, columns: ["price"], parse: ({ price, ...rest }) => [price, rest] };
    expect(await read("parquet", root, some).toArray()).toEqual([
      [1.5, {}],
      [2.25, {}],
    ]);
    const only = await read("parquet", join(root, "a.parquet"), { schema: { s: { a: "int32" } } }).toArray();
    expect(only).toEqual([{ s: { a: 1 } }]);
    for (const typo of [{ prize: "double" }, { s: { c: "int32" } }])
      await expect(read("parquet", root, { schema: typo }).toArray()).rejects.toMatchObject({
        code: "COLUMN_NOT_FOUND",
      });
  });

  test.each([
    ["4000000000::UINTEGER", "int32"],
    ["0.1::DOUBLE + 0.2", "decimal(10,2)"],
    ["1.234::DECIMAL(5,3)", "decimal(10,2)"],
    ["9007199254740993", "double"],
    ["TIMESTAMP '2024-03-04 10:00:00'", "date"],
    ["TIMESTAMP '2024-03-04 10:00:00.000001'", "timestamp(3)"],
    ["NULL::INT", "int32!"],
    ["[1, NULL]", ["int32!"]],
    ["true", "int32"],
  ])("%s is no %j", async (value, type) => {
    const root = await table({ "a.parquet": `${value} x` });
    const message = /a.parquet, row 1: the column x(\[\])? has /;
    await expect(read("parquet", root, { schema: { x: type } }).toArray()).rejects.toMatchObject(
      failure("INVALID_VALUE", message),
    );
  });

  test("timeZone applies to timestamps without a zone, and a date that became null is no date!", async () => {
    const root = await table({
      "a.parquet": "TIMESTAMP '2024-03-04 10:00' a, TIMESTAMPTZ '2024-03-04 09:00+00' b, 'infinity'::DATE c",
    });
    const nine = new Date("2024-03-04T09:00Z");
    const zoned = { schema: { a: "timestamp", b: "timestamp" }, timeZone: "Europe/Berlin" };
    expect(await read("parquet", root, zoned).toArray()).toEqual([{ a: nine, b: nine }]);
    const strict = read("parquet", root, { schema: { c: "date!" }, dateOverflow: "null" });
    await expect(strict.toArray()).rejects.toMatchObject({ code: "INVALID_VALUE" });
  });

  const select = "i::INT AS i, CASE WHEN i <> 5000 THEN i END AS x, [i] AS list FROM range(8192) t(i)";
  const groups = () => table({ "n=9/a.parquet": select, "n=10/a.parquet": select }, ", ROW_GROUP_SIZE 2048");

  test("a bad row is found by its number at any split size, even if it is not needed", async () => {
    const path = join(await groups(), "n=9/a.parquet");
    const scan = { need: needOf({ i: "all" }), mayMatter: () => false };
    for (const splitSize of [undefined, 20_000]) {
      const { records, bad } = await outcomeOf(
        "parquet",
        path,
        { schema: { i: "int32", x: "int64!" }, splitSize },
        scan,
      );
      expect(records).toHaveLength(8191);
      expect(bad).toMatchObject([{ row: 5001, column: "x", text: '{"i":5000,"x":null}' }]);
    }
  });

  test("folders and row groups are skipped by the schema's types, and columns that fit are not read to be checked", async () => {
    const schema = { n: "int32", i: "int64!", x: "int64", list: ["decimal(30,0)"] };
    const format = inputFormat("parquet", await groups(), { schema });
    const mayMatter = (boundsOf) => boundsOf("n").max !== 9 && (boundsOf("i").min ?? 0n) === 0n;
    const forecast = await format.forecast(await format.splits({ parallelism: 1 }), { need: new Map(), mayMatter });
    expect(forecast).toEqual({ columns: [], files: [1, 2], rowGroups: [1, 8] });
  });
});
