import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../../../test/effort.js";
import { Decimal, read, Timestamp } from "../../../dist/index.js";
import { decodeBitmap } from "../../../dist/tables/delta/reading/deletion-vector.js";
import { query } from "../../formats/duckdb.js";
import { expectEqual } from "../../memory-files.js";
import { upTo } from "../../workspace.js";
import {
  add,
  addedAs,
  bitmapOf,
  commit,
  idsOf,
  mapped,
  metaData,
  newTable,
  protocol,
  refuses,
  rowsOf,
  struct,
  toZ85,
} from "./tables.js";

const BY_NAME = { "delta.columnMapping.mode": "name" };

describe("partition values", () => {
  const readAs = async (type, text, options = {}) => {
    const table = newTable(protocol(), metaData({ id: "long", p: type }, ["p"]));
    // Neither the folder nor the file's own column has a say.
    commit(table, 1, await add(table, "p=other/a.parquet", [{ id: 1n, p: "wrong" }], { partitionValues: { p: text } }));
    return (await rowsOf(table, options))[0].p;
  };

  test.each([
    ["string", "null", "null"],
    ["string", "a%20b", "a%20b"],
    ["string", "", null],
    ["integer", null, null],
    ["byte", "-128", -128],
    ["long", "9223372036854775807", 2n ** 63n - 1n],
    ["double", "1.0E10", 1e10],
    ["double", "NaN", Number.NaN],
    ["double", "-inf", Number.NEGATIVE_INFINITY],
    ["float", "1.1", Math.fround(1.1)],
    ["boolean", "TRUE", true],
    ["boolean", "false", false],
    ["decimal(5,2)", "-1.5", -1.5],
    ["decimal(38,8)", "0E-8", new Decimal("0.00000000")],
    ["date", "0001-01-01", new Date("0001-01-01")],
    ["timestamp", "1969-12-31 23:59:59.999999", Timestamp.fromEpochNanoseconds(-1000n)],
    ["timestamp", "2021-09-08T11:11:11.000000Z", new Date("2021-09-08T11:11:11Z")],
    ["timestamp_ntz", "2021-09-08 11:11:11", new Date("2021-09-08T11:11:11Z")],
    ["binary", "hé", Uint8Array.of(104, 195, 169)],
  ])("the %s %j", async (type, text, value) => expect(await readAs(type, text)).toStrictEqual(value));

  test.each([
    ["byte", "128"],
    ["integer", "1.5"],
    ["double", "0x10"],
    ["date", "2023-02-29"],
    ["boolean", "yes"],
  ])("no %s is %j", (type, text) => refuses(readAs(type, text), "CORRUPT_FILE", /its p is/));

  test("a decimal obeys the decimals option", async () =>
    expect(await readAs("decimal(5,2)", "1.5", { decimals: "string" })).toBe("1.50"));
});

describe("columns", () => {
  test("the table's schema decides: what a file lacks is null, and what the table lacks is left out", async () => {
    const inner = struct({ b: "long", a: "string" });
    const table = newTable(
      protocol(),
      metaData({ Id: "long", late: "date", s: inner, text: "string", raw: "binary", v: "void" }),
    );
    const row = { extra: 1, s: { a: "x", gone: 1 }, id: 1, text: Buffer.from("é"), raw: "é" };
    commit(table, 1, await add(table, "a.parquet", [row], { schema: { id: "int32" } }));
    const expected = { Id: 1n, late: null, s: { b: null, a: "x" }, text: "é", raw: Uint8Array.of(195, 169), v: null };
    expect(JSON.stringify(Object.keys((await rowsOf(table))[0]))).toBe(JSON.stringify(Object.keys(expected)));
    expect(await rowsOf(table)).toStrictEqual([expected]);
    expect(await rowsOf(table, { columns: ["text", "late"] })).toEqual([{ text: "é", late: null }]);
    await refuses(rowsOf(table, { columns: ["extra"] }), "COLUMN_NOT_FOUND", /no column "extra"/);
  });

  test("a file of another type is an error", async () => {
    const table = newTable(protocol(), metaData({ s: struct({ n: "integer" }) }));
    commit(table, 1, await add(table, "a.parquet", [{ s: { n: "7" } }]));
    await refuses(rowsOf(table), "SCHEMA_CONFLICT", /s\.n as string, and the table as int32/);
  });

  test("mapped by name, columns that have swapped names or were dropped and added again are not confused", async () => {
    const swapped = (first) => ({ a: mapped("long", first + 1, "b"), b: mapped("long", first, "a") });
    const element = struct(swapped(10));
    const fields = {
      ...swapped(1),
      again: mapped("long", 3, "col-new"),
      list: mapped({ type: "array", elementType: element, containsNull: true }, 4, "l"),
      map: mapped({ type: "map", keyType: "string", valueType: element, valueContainsNull: true }, 5, "m"),
      p: mapped("integer", 6, "col-p"),
    };
    const table = newTable(protocol(["columnMapping"]), metaData(fields, ["p"], BY_NAME));
    const [stored, seen] = [
      { a: 1n, b: 2n },
      { a: 2n, b: 1n },
    ];
    const row = { ...stored, again: 9n, l: [stored, null], m: new Map([["k", stored]]) };
    commit(table, 1, await add(table, "a.parquet", [row], { partitionValues: { "col-p": "4", p: "5" } }));
    expect(await rowsOf(table)).toEqual([
      { ...seen, again: null, list: [seen, null], map: new Map([["k", seen]]), p: 4 },
    ]);
  });

  test("a mapping counts only where the protocol has it", async () => {
    const table = newTable(protocol(), metaData({ id: mapped("long", 1, "other") }, [], BY_NAME));
    commit(table, 1, await add(table, "a.parquet", [{ id: 1n, other: 2n }]));
    expect(await idsOf(table)).toEqual([1]);
  });

  test("mapped by id, a file's names do not matter, and a file without ids is refused", async () => {
    const fields = { id: mapped("long", 1, "y"), s: mapped(struct({ t: mapped("string", 4, "col-t") }), 2, "x") };
    const table = newTable(protocol(["columnMapping"]), metaData(fields, [], { "delta.columnMapping.mode": "id" }));
    const ids = "{x: 1, y: {__duckdb_field_id: 2, u: 3, v: 4}}";
    await query(`COPY (SELECT 7::BIGINT x, {u: 'no', v: 'yes'} y) TO '${table}/a.parquet' (FIELD_IDS ${ids})`);
    commit(table, 1, addedAs(table, "a.parquet"));
    expect(await rowsOf(table)).toEqual([{ id: 7n, s: { t: "yes" } }]);
    commit(table, 2, await add(table, "b.parquet", [{ y: 1n }]));
    await refuses(rowsOf(table), "CORRUPT_FILE", /by their ids, and this file has none/);
  });

  test("a schema converts and checks stored columns, partitions and missing ones alike", async () => {
    const table = newTable(protocol(), metaData({ Amount: "string", n: "integer", p: "integer", late: "long" }, ["p"]));
    const rows = [
      { Amount: "1.50", n: 1 },
      { Amount: "oops", n: 2 },
    ];
    commit(table, 1, await add(table, "a.parquet", rows, { schema: { n: "int32" }, partitionValues: { p: "3" } }));
    const schema = { amount: "decimal(5,2)", n: "int64!", p: "string", late: "int64" };
    await refuses(rowsOf(table, { schema }), "INVALID_VALUE", /row 2.*"oops"/);
    const tolerant = read("delta", table, { schema, badRecords: { max: 1 }, parse: (row) => Object.values(row) });
    expect([await tolerant.toArray(), tolerant.badRecordCount]).toEqual([[[1.5, 1n, "3", null]], 1]);
    await refuses(rowsOf(table, { schema: { late: "int64!" } }), "INVALID_VALUE", /late has no value/);
    await refuses(rowsOf(table, { schema: { amont: "string" } }), "COLUMN_NOT_FOUND", /Did you mean "Amount"/);
  });
});

describe("deletion vectors", () => {
  const ROWS = 140_000;
  const listed = ({ bits }) => upTo(8 * bits.length).filter((row) => bits[row >> 3] & (1 << (row % 8)));

  test("the example in the guide to the format", () => {
    const bytes = Buffer.from("d1d339640100000000000000000000003a300000010000000000020010000000000007000e00", "hex");
    expect(bitmapOf([0, 7, 14], () => false)).toEqual(bytes);
    expect(listed(decodeBitmap(bytes, 15))).toEqual([0, 7, 14]);
    expect(() => decodeBitmap(bytes, 14)).toThrow("deletes row 14, and the file has 14");
  });

  test("any rows come back from any mix of containers, and a cut bitmap is never taken for a smaller one", () => {
    const range = fc.tuple(fc.nat(6 * 2 ** 16), fc.oneof(fc.nat(3), fc.nat(9000)), fc.integer({ min: 1, max: 3 }));
    const property = fc.property(fc.array(range, { maxLength: 8 }), fc.nat(127), fc.nat(), (ranges, runs, cut) => {
      const all = ranges.flatMap(([start, count, step]) => upTo(count).map((at) => start + at * step));
      const rows = [...new Set(all)].sort((a, b) => a - b);
      const bytes = bitmapOf(rows, (key) => (runs >> key) & 1);
      const decoded = decodeBitmap(bytes, 7 * 2 ** 16);
      expectEqual([listed(decoded), decoded.count], [rows, rows.length]);
      expect(() => decodeBitmap(bytes.subarray(0, cut % bytes.length), 7 * 2 ** 16)).toThrow();
    });
    fc.assert(property, { seed: 21, numRuns: casesOf(60) });
  });

  async function tableWith(vectorOf) {
    const table = newTable(protocol(["deletionVectors"]), metaData({ id: "long" }));
    const isDeleted = (row) => row % 3 === 0 || (row >= 65_000 && row < 135_000);
    const [deleted, rows] = [upTo(ROWS).filter(isDeleted), upTo(ROWS).map((id) => ({ id: BigInt(id) }))];
    const data = bitmapOf(deleted, (key) => key === 1);
    const [size, checksum] = [Buffer.alloc(4), Buffer.alloc(4)];
    size.writeUInt32BE(data.length);
    checksum.writeUInt32BE(crc32(data));
    const save = (name, padding = 0) =>
      writeFileSync(join(table, name), Buffer.concat([Buffer.alloc(1 + padding, 1), size, data, checksum]));
    await add(table, "ab/makes-the-folder.parquet", [{ id: 0n }]);
    const deletionVector = {
      sizeInBytes: data.length,
      cardinality: deleted.length,
      ...vectorOf({ table, data, save }),
    };
    commit(table, 1, await add(table, "a.parquet", rows, { deletionVector }));
    return { table, kept: upTo(ROWS).filter((row) => !isDeleted(row)) };
  }

  const inFolder = ({ save }) => {
    save("ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin", 40);
    return { storageType: "u", pathOrInlineDv: "ab^-aqEH.-t@S}K{vb[*k^", offset: 41 };
  };
  const absolute = ({ table, save }) => {
    save("a b.bin");
    return { storageType: "p", pathOrInlineDv: `file://${table}/a%20b.bin` };
  };
  const inline = ({ data }) => ({ storageType: "i", pathOrInlineDv: toZ85(data) });

  test.each([inFolder, absolute, inline])(
    "one that is $name counts rows across row groups and splits",
    async (vectorOf) => {
      const { table, kept } = await tableWith(vectorOf);
      expectEqual(await idsOf(table), kept);
      expectEqual(await idsOf(table, { splitSize: 100_000 }), kept);
    },
  );

  test.each([
    [{ cardinality: 5 }, "CORRUPT_FILE", /the log says 5/],
    [{ offset: 40 }, "CORRUPT_FILE", /size and checksum/],
    [{ storageType: "x" }, "CORRUPT_FILE", /storageType "x"/],
    [{ pathOrInlineDv: "^-aqEH.-t@S}K{vb[*k^" }, "READ_FAILED", /deletion_vector_d2c639aa/],
  ])("one with %j is an error", async (change, code, message) => {
    const { table } = await tableWith((tools) => ({ ...inFolder(tools), ...change }));
    await refuses(rowsOf(table), code, message);
  });
});
