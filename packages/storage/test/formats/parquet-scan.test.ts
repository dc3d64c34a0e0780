import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { inputFormat, recordsOf } from "../../dist/internal.js";
import { expectEqual, failure, MemoryFiles } from "../memory-files.js";
import { table } from "./duckdb.js";

/** The records that come before any error, and its code. Without `scan`, those of `read`. */
async function outcomeOf(format, scan?) {
  const records = [];
  try {
    for (const split of await format.splits({ parallelism: 1 }))
      for await (const batch of scan ? format.scan(split, scan) : format.read(split))
        for (const record of recordsOf(batch)) records.push(record);
    return { records, keys: Object.keys(records[0] ?? {}) };
  } catch (error) {
    return { records, code: error.code };
  }
}

function holds({ kind, min, max, mayBeNull, mayBeNaN }, value) {
  if (kind === "other") return true;
  if (value === null || Number.isNaN(value)) return value === null ? mayBeNull : mayBeNaN;
  return kind === (value instanceof Date ? "date" : typeof value) && !(value < min) && !(value > max);
}

async function expectSameAsRead(path, options = {}) {
  const format = inputFormat("parquet", path, options);
  const expected = await outcomeOf(format);
  expectEqual(await outcomeOf(format, { need: "all" }), expected);
  if (expected.code) return;
  let bounds = [];
  const mayMatter = (boundsOf) => {
    bounds = expected.keys.map((name) => [name, boundsOf(name)]);
    return true;
  };
  for (const split of await format.splits({ parallelism: 1 }))
    for await (const batch of format.scan(split, { need: "all", mayMatter }))
      for (const record of recordsOf(batch))
        for (const [name, own] of bounds) if (!holds(own, record[name])) expect([name, record[name]]).toBe(own);
}

const oneOf = (type, ...values) => `[${values.map((value) => `'${value}'`)}][1 + n % ${values.length}]::${type}`;
/** Each makes a value of `n`, a whole number that is not negative. */
const VALUES = [
  "n % 3 = 0",
  "(n % 200 - 100)::TINYINT",
  "(n - 50)::INT",
  "(4294967295 - n)::UINTEGER",
  "n * 1000003 - 99",
  "9007199254740000 + n",
  "18446744073709551615::UBIGINT - n::UBIGINT",
  "n::UBIGINT",
  "(n / 7)::FLOAT",
  "n / 7 - 3",
  oneOf("DOUBLE", "-0.0", "0", "nan", "inf", "-inf", "1e-320"),
  "(n / 100 - 3)::DECIMAL(9,2)",
  "(99999999999.9999 - n * 0.0007)::DECIMAL(15,4)",
  "(n / 100)::DECIMAL(30,2)",
  "DATE '1969-12-01' + n::INT",
  "if(n = 7, 'infinity'::DATE, DATE '2024-01-01')",
  "if(n = 5, '-infinity'::TIMESTAMP, make_timestamp(n * 1000))",
  "make_timestamp(n * 1000 - 5000)",
  "make_timestamp(n * 999 - 5000)",
  "make_timestamp_ns(n * 1000000)",
  "make_timestamp(n * 1000)::TIMESTAMP_MS",
  "TIME '00:00:00' + to_seconds(n)",
  "'text ' || n",
  "repeat('aé', n % 150)",
  oneOf("VARCHAR", "", "\uFEFFmark", "z\uFFFD", "z😀", "z\uE000"),
  "repeat('x', 300) || n",
  "('b' || n)::BLOB",
  "to_json({n: n})",
  "[n, NULL]",
  "{a: n, b: 'x'}",
];

describe("a scan gives what read gives, within its bounds,", () => {
  test("for what DuckDB writes", async () => {
    const column = fc.record({
      value: fc.constantFrom(...VALUES),
      distinct: fc.constantFrom(1, 2, 9, 300, 100_000),
      run: fc.constantFrom(1, 1, 37),
      nulls: fc.constantFrom("false", "false", "hash(i) % 3 = 0", "i % 900 > 20", "true"),
    });
    const cases = fc.record({
      columns: fc.array(column, { minLength: 3, maxLength: 6 }),
      rows: fc.constantFrom(1, 13, 100, 700, 2500, 9001),
      codec: fc.constantFrom("snappy", "snappy", "uncompressed", "gzip", "zstd", "lz4", "brotli"),
      version: fc.constantFrom("V1", "V1", "V2"),
      groupRows: fc.constantFrom(2048, 100_000),
      decimals: fc.constantFrom(undefined, "string"),
      dateOverflow: fc.constantFrom(undefined, "null", "nearest"),
    });
    const property = fc.asyncProperty(cases, async ({ columns, rows, codec, version, groupRows, ...options }) => {
      const list = columns.map(({ value, distinct, run, nulls }, at) => {
        const n = `(hash(i // ${run}) % ${distinct})::BIGINT`;
        return `if(${nulls}, NULL, ${value.replace(/\bn\b(?!:\s)/g, n)}) c${at}`;
      });
      const how = `, COMPRESSION ${codec}, PARQUET_VERSION ${version}, ROW_GROUP_SIZE ${groupRows}`;
      await expectSameAsRead(await table({ a: `${list} FROM range(${rows}) t(i)` }, how), options);
    });
    await fc.assert(property, { seed: 16, numRuns: casesOf(48), endOnFailure: true });
  });

  test("for files whose types and columns differ", async () => {
    const types = ["INT", "UINTEGER", "BIGINT", "DOUBLE", "DECIMAL(6,1)", "DECIMAL(14,3)", "DECIMAL(20,3)"];
    const pairs = types.flatMap((a) => types.map((b) => [a, b]));
    const list = (side) => pairs.map((pair, at) => `(i * 1.5)::${pair[side]} c${at}`);
    const path = await table({
      "day=x/a": `${list(0)}, NULL late FROM range(3) t(i)`,
      "day=y/b": `'own' AS day, 'x' late, ${list(1)} FROM range(3) t(i)`,
      c: "1 other",
    });
    for (const options of [{}, { decimals: "string" }, { columns: ["late", "day", "c2"] }])
      await expectSameAsRead(path, options);
  });

  const fixtures = fileURLToPath(new URL("../fixtures", import.meta.url));
  test.each(readdirSync(fixtures).filter((name) => name.endsWith(".parquet")))("for %s", (name) =>
    expectSameAsRead(join(fixtures, name)),
  );

  test("for text that is not UTF-8", async () => {
    const path = await table(
      { a: "'~~' || i plain, '~~' || i % 2 coded FROM range(99) t(i)" },
      ", COMPRESSION uncompressed",
    );
    const file = join(path, "a");
    writeFileSync(file, readFileSync(file, "latin1").replaceAll("~~", "\xF0\x9F"), "latin1");
    await expectSameAsRead(file);
  });
});

const shapeOf = (vector) =>
  vector.kind === "picked" ? `${vector.absent ?? "code"} ${shapeOf(vector.source)}` : vector.kind;

async function shapesOf(path, need = "all") {
  const format = inputFormat("parquet", path);
  const [split] = await format.splits({ parallelism: 1 });
  for await (const { vector } of format.scan(split, { need }))
    return Object.fromEntries(vector.names.map((name, at) => [name, shapeOf(vector.fields[at])]));
}

test("flat columns come as typed arrays, and only those that are needed", async () => {
  const path = await table({
    "day=1/a": `i, i::DECIMAL(12,2) price, DATE '2024-01-01' AS since, i > 5 big, 'a' || i AS plain, 'b' AS coded,
      nullif(i, 3)::INT gaps, nullif('c' || i % 2, 'c0') words, [i] list FROM range(99) t(i)`,
  });
  expect(await shapesOf(path)).toEqual({
    i: "bigint",
    price: "number",
    since: "date",
    big: "boolean",
    plain: "text",
    coded: "code text",
    gaps: "null number",
    words: "null text",
    list: "values",
    day: "constant",
  });
  const need = new Map(Object.entries({ list: "converted", price: "converted", i: "all", absent: "all" }));
  expect(Object.keys(await shapesOf(path, need))).toEqual(["i", "list"]);
});

test("a count reads no page, and scans at the same time keep apart", async () => {
  const bytes = readFileSync(join(await table({ a: "hash(i) % 999999 a, -i b FROM range(20000) t(i)" }), "a"));
  const fileSystem = new MemoryFiles({ a: bytes });
  const format = inputFormat("parquet", "a", { fileSystem });
  expect((await outcomeOf(format, { need: new Map() })).records).toHaveLength(20_000);
  expect(fileSystem.bytesRead).toBeLessThanOrEqual(2 ** 16);
  const scans = () => ["a", "b"].map((name) => outcomeOf(format, { need: new Map([[name, "all"]]) }));
  const { records } = await outcomeOf(format);
  for (const [a, b] of [await Promise.all(scans()), await Promise.all(scans())])
    expectEqual(
      a.records.map((record, at) => ({ ...record, ...b.records[at] })),
      records,
    );
});

test("files and row groups that cannot matter are skipped, as the forecast says", async () => {
  const select = "i FROM range(6144) t(i)";
  const path = await table({ "day=x/a": select, "day=y/a": select }, ", ROW_GROUP_SIZE 2048");
  const format = inputFormat("parquet", path);
  const splits = await format.splits({ parallelism: 1 });
  const mayMatter = (boundsOf) => boundsOf("day").min !== "y" && !(boundsOf("i").max < 4096);
  const scan = { need: new Map([["i", "all"]]), mayMatter };
  expect(await format.forecast(splits, scan)).toEqual({ columns: ["i"], files: [1, 2], rowGroups: [1, 6] });
  for (const file of ["day=y/a", "day=x/a"]) {
    const { records, code } = await outcomeOf({ splits: () => splits, scan: format.scan.bind(format) }, scan);
    expect([records.length, code]).toEqual([2048, undefined]);
    writeFileSync(join(path, file), "Whoever opens this fails.");
  }
  await expect(format.scan(splits[0], scan).next()).rejects.toMatchObject(failure("FILE_CHANGED", /day=x/));
});

test.each(["uncompressed", "snappy"])("a damaged %s page is an error, or is read as read does", async (codec) => {
  const select = "i, nullif(i % 7, 3) few, 'text' || i plain, 'w' || i % 5 coded, i % 3 = 0 flag FROM range(200) t(i)";
  const bytes = readFileSync(join(await table({ a: select }, `, COMPRESSION ${codec}`), "a"));
  const formatOf = (a) => inputFormat("parquet", "a", { fileSystem: new MemoryFiles({ a }) });
  const lastOfPages = bytes.length - 9 - bytes.readUInt32LE(bytes.length - 8);
  const damage = fc.tuple(fc.noBias(fc.integer({ min: 4, max: lastOfPages })), fc.nat(255));
  const property = fc.asyncProperty(damage, async ([at, byte]) => {
    const format = formatOf(Buffer.from(bytes).fill(byte, at, at + 1));
    const scanned = await outcomeOf(format, { need: "all" });
    if (!scanned.keys) return void expect(scanned.code).toBe("CORRUPT_FILE");
    // The library also stumbles over bytes that stand for no row.
    const expected = await outcomeOf(format);
    if (expected.keys) expectEqual(scanned, expected);
  });
  await fc.assert(property, { seed: 16, numRuns: casesOf(240), endOnFailure: true });
});
