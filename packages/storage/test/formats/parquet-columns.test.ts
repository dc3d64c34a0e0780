import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { Decimal, read, Timestamp } from "../../dist/index.js";
import { fileTypeOf, inputFormat, recordsOf, savingOf } from "../../dist/internal.js";
import { expectEqual } from "../memory-files.js";
import { folder, upTo } from "../workspace.js";
import { query, table } from "./duckdb.js";

/** Surveys and encodes the batches that `pass` gives, and tells where the file is, or else the error. */
async function saved(pass, options = {}) {
  const path = join(folder(), "a.parquet");
  const { survey, encoder } = fileTypeOf(savingOf("parquet", path, options));
  try {
    let found = structuredClone(survey?.zero);
    for await (const batch of survey ? pass() : [])
      for (const record of Array.isArray(batch) ? batch : survey.specimens(batch, survey.zero))
        found = survey.add(found, record);
    const { encode, settings } = encoder(found);
    const chunks = [];
    for await (const chunk of encode(pass(), settings)) chunks.push(chunk);
    writeFileSync(path, Buffer.concat(chunks));
    return { path, schema: JSON.stringify(settings.schema) };
  } catch (error) {
    if (!error.code) throw error;
    return { error: `${error.code} ${error.message}` };
  }
}

async function* scanned(path) {
  const format = inputFormat("parquet", path);
  for (const split of await format.splits({ parallelism: 1 })) yield* format.scan(split, { need: "all" });
}

async function scannedRecords(path) {
  const batches = [];
  for await (const batch of scanned(path)) batches.push(recordsOf(batch));
  return batches.flat();
}

const ROWS = 40;
const some = (value) =>
  fc.array(value, { minLength: 1, maxLength: 6 }).map((few) => upTo(ROWS).map((row) => few[row % few.length]));
const numbers = (kind, value) => some(value).map((values) => ({ kind, values: Float64Array.from(values) }));
const values = (value) => some(value).map((values) => ({ kind: "values", values, isPlain: true }));
const texts = some(fc.string({ unit: "grapheme" })).map((strings) => {
  let end = 0;
  const ends = Int32Array.from(strings, (string) => (end += Buffer.byteLength(string)));
  const starts = ends.map((_, at) => ends[at - 1] ?? 0);
  return { kind: "text", bytes: Buffer.from(strings.join("")), starts, ends };
});
const picked = (source, ...absents) =>
  fc
    .tuple(source, fc.constantFrom(...absents), some(fc.integer({ min: -8, max: ROWS - 1 })))
    .map(([source, absent, rows]) => {
      const least = absent ? -1 : 0;
      return { kind: "picked", source, absent, rows: Int32Array.from(rows, (row) => Math.max(row, least)) };
    });
const orPicked = (vector, ...absents) => fc.oneof(vector, picked(vector, ...absents));

const integers = fc.oneof(fc.integer(), fc.constantFrom(-0, -(2 ** 31), 2 ** 31, 2 ** 53 - 1));
const hundredths = fc.integer().map((units) => units / 100);
const odd = fc.constantFrom(null, 1, 2n, new Decimal("1.50"), new Decimal("100.5"), "x", new Date(1));
/** Vectors, each with the types that may hold its values. */
const FIELDS = [
  [numbers("number", fc.double()), "double", "float", "decimal(18,2)"],
  [numbers("number", integers), "int32", "int64", "double", "decimal(18,2)"],
  [numbers("number", hundredths), "decimal(9,2)", "decimal(12,3)", "decimal(30,2)", "int64"],
  [numbers("bigint", fc.oneof(fc.integer(), fc.maxSafeInteger())), "int64", "int32", "decimal(18,0)"],
  [numbers("boolean", fc.nat(1)), "boolean", "json"],
  [numbers("date", fc.oneof(fc.integer(), fc.constant(8.64e15))), "timestamp", "timestamp(3)", "timestamp(9)", "date"],
  [numbers("date", fc.constantFrom(-864e5, 0, 8.64e15)), "date", "timestamp"],
  [texts, "string", "json"],
  [texts.map((text) => ({ kind: "object", names: ["s"], fields: [text] })), { s: "string" }],
  [texts.map((text) => ({ kind: "array", names: ["0"], fields: [text] })), ["string"]],
  [values(fc.uint8Array()), "bytes"],
  [values(fc.constantFrom(null, new Date(1), Timestamp.fromEpochNanoseconds(1n))), "timestamp(9)"],
  [values(odd), "decimal(40,2)"],
  [fc.constantFrom("x", null).map((value) => ({ kind: "constant", value })), "string"],
];

test("columns are saved as their records are, with the same schema and the same errors", async () => {
  const field = fc.oneof(
    ...FIELDS.map(([vector, ...types]) =>
      fc.tuple(orPicked(orPicked(vector, undefined, "missing"), "null", "undefined"), fc.constantFrom(...types)),
    ),
  );
  const cases = fc.array(field, { minLength: 1, maxLength: 3 }).chain((fields) => {
    const names = fields.map((_, at) => `c${at}`);
    const object = fc.constant({ kind: "object", names, fields: fields.map(([vector]) => vector) });
    const schema = Object.fromEntries(fields.map(([, type], at) => [names[at], type]));
    const schemas = fc.constantFrom(undefined, schema, { ...schema, more: "int32" }, { c0: schema.c0 });
    return fc.tuple(orPicked(object, undefined, undefined, undefined, "null"), schemas);
  });
  const property = fc.asyncProperty(cases, async ([vector, schema]) => {
    const batch = { length: ROWS, vector };
    const { path, ...outcome } = await saved(() => [batch], { schema });
    const { path: other, ...expected } = await saved(() => [recordsOf(batch)], { schema });
    expectEqual(outcome, expected);
    if (path) expectEqual(await scannedRecords(path), await read("parquet", other).toArray());
  });
  await fc.assert(property, { seed: 16, numRuns: casesOf(200), endOnFailure: true });
});

async function expectCopied(rows, compression) {
  const select = `i, i / 7 - 9 AS ratio, if(i % 5 = 0, 'nan'::DOUBLE, i % 3) odd, nullif(i // 50 % 4, 2) AS runs, hash(i) % 3 = 0 flag,
    make_timestamp(i * 1000 - 5000) since, (i - 99)::DECIMAL(30,2) wide, nullif(repeat('é', i % 90), 'éé') repeating,
    if(i < ${rows / 2}, repeat('w', 40), repeat(md5(i::VARCHAR), 2)) changing, [i] list FROM range(${rows}) t(i)`;
  const source = join(await table({ a: select }), "a");
  const { path } = await saved(() => scanned(source), { compression });
  const lost = `FROM read_parquet('${source}') EXCEPT ALL FROM '${path}'`;
  expect(await query(`SELECT count(*) FROM (${lost}) UNION ALL SELECT count(*) FROM '${path}'`)).toEqual([
    [0n],
    [BigInt(rows)],
  ]);
  for (const [name, type] of Object.entries({ i: "BIGINT", ratio: "DOUBLE", runs: "BIGINT", wide: "DOUBLE" })) {
    const stated = `min(stats_min_value::${type}), max(stats_max_value::${type}), sum(stats_null_count)`;
    expect(await query(`SELECT ${stated} FROM parquet_metadata('${path}') WHERE path_in_schema = '${name}'`)).toEqual(
      await query(`SELECT min(${name})::${type}, max(${name})::${type}, count(*) - count(${name}) FROM '${path}'`),
    );
  }
  expectEqual(await scannedRecords(path), await read("parquet", path).toArray());
}

test.each(["snappy", "gzip", "zstd", "none"])("DuckDB reads a copy compressed by %s", (codec) =>
  expectCopied(300, codec),
);

test("a copy has many pages, and gives up a dictionary that stops paying", { tags: "slow" }, () =>
  expectCopied(70_000, "snappy"),
);

test("a file whose pages cannot all be kept is scanned", { tags: "slow" }, async () => {
  const columns = upTo(64).map((at) => `repeat('x', 400) || (i + ${at}) c${at}`);
  const path = await table({ a: `${columns} FROM range(4200) t(i)` }, ", DICTIONARY_SIZE_LIMIT 1");
  let row = 0;
  for await (const batch of scanned(path))
    for (const record of recordsOf(batch)) {
      expectEqual(
        Object.values(record),
        upTo(64).map((at) => "x".repeat(400) + (row + at)),
      );
      row++;
    }
  expect(row).toBe(4200);
});
