import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { inputFormat, packed, recordsOf } from "../../dist/internal.js";
import { MemoryFiles } from "../memory-files.js";
import { table } from "./duckdb.js";

/** Locates every record, checks that it is the one which was read, and gives the places. */
async function placesOf(name, files, options = {}) {
  let told = 0;
  const tolerance = { max: 9, saves: false, ledger: { add: () => told++ } };
  const fileSystem = new MemoryFiles(files);
  const format = packed(inputFormat(name, Object.keys(files), { ...options, fileSystem }, { tolerance }), options);
  const places = [];
  for (const split of await format.splits({ parallelism: 1 })) {
    const records = [];
    for await (const batch of format.read(split)) records.push(...batch);
    told = 0;
    for (const [ordinal, record] of records.entries()) {
      const found = await format.locate(split, ordinal);
      expect(found.record).toEqual(record);
      places.push(`${found.path}${found.line ?? ""}`);
    }
    expect([await format.locate(split, records.length), told, fileSystem.open]).toEqual([undefined, 0, 0]);
  }
  return places.join(" ");
}

const CSV = { a: 'Title\n\nid,x\n1,"p\nq"\n\n2,3,4\nz,5\n', b: "id,x\r\n6,\"''=1\"\r\n7,8" };

test.each([
  ["text", { a: "x\r\n\ny", b: "z" }, {}, "a1 a2 a3 b1"],
  ["text", { a: "x\n|y|\nz|w" }, { delimiter: "|", withPath: true }, "a1 a2 a2 a3"],
  ["csv", CSV, {}, "a4 a8 b2 b3"],
  ["csv", CSV, { schema: { id: "int32" }, parse: z.object({ id: z.number().refine((id) => id !== 6) }) }, "a4 b3"],
  ["jsonLines", { a: '{"a":1}\n\n{\n2\n' }, {}, "a1 a4"],
  ["jsonLines", { a: '{"a":"x"}\n\n{"a":1}\n' }, { schema: { a: "int32" } }, "a3"],
  ["wholeText", { a: "x", b: "y" }, {}, "a b"],
])("each record of %s is found again with its line: %#", async (name, files, options, expected) => {
  for (const splitSize of [undefined, 5, 1000])
    expect(await placesOf(name, files, { ...options, splitSize })).toBe(expected);
});

test("a Parquet record is found whole, by its row, among those that a scan did not skip", async () => {
  const root = await table({ "a.parquet": "i::INT AS i, 'x' AS s FROM range(6144) t(i)" }, ", ROW_GROUP_SIZE 2048");
  const format = packed(inputFormat("parquet", root));
  const [split] = await format.splits({ parallelism: 1 });
  const scan = { need: new Map([["i", "all"]]), mayMatter: (boundsOf) => boundsOf("i").min !== 2048 };
  const scanned = [];
  for await (const batch of format.scan(split, scan)) scanned.push(...recordsOf(batch));
  const path = join(root, "a.parquet");
  expect(await format.locate(split, 2050, scan)).toEqual({ path, row: 4099, record: { ...scanned[2050], s: "x" } });
  expect(await format.locate(split, 2050)).toEqual({ path, row: 2051, record: { i: 2050, s: "x" } });
});
