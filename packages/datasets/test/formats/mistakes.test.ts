import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { connect } from "@heddle/datasets";
import { afterAll, expect, test } from "vitest";
import { folder } from "../workspace.js";
import { failure } from "./memory-files.js";

const ctx = await connect({ cluster: "inline", executors: 1 });
afterAll(() => ctx.close());

test.each([
  [() => ctx.csv("a.csv", { delimiter: ";" }), /csv\(\) has no option 'delimiter'.* separator/],
  [() => ctx.jsonLines("a.jsonl", { schema: {} }), /no option 'schema'.* parse/],
  [() => ctx.parquet("a.parquet", { encoding: "utf-8" }), /no option 'encoding'/],
  [() => ctx.textFile("a.txt", 8), /an object such as \{ splitSize/],
  [() => ctx.range(0, 1).mapAsync(async (n) => n, { concurency: 2 }), /no option 'concurency'.* concurrency/],
])("an option that does not exist is refused (%#)", (call, message) => {
  expect(call).toThrow(expect.objectContaining(failure("INVALID_ARGUMENT", message)));
});

test("a file that is not text is named for what it is, and is not set aside line by line", async () => {
  const root = folder();
  const path = (name) => join(root, name);
  writeFileSync(path("gzip"), gzipSync("id\n1\n"));
  writeFileSync(path("workbook"), "PK\x03\x04\x14\0");
  await ctx.parallelize([{ id: 1 }]).saveAsParquet(path("Parquet"), { singleFile: true });
  await ctx.parallelize([[1, 2]]).saveAsSequenceFile(path("SequenceFile"), { singleFile: true });
  for (const kind of ["gzip", "workbook", "Parquet", "SequenceFile"]) {
    for (const records of [
      ctx.textFile(path(kind)),
      ctx.wholeTextFiles(path(kind)),
      ctx.csv(path(kind), { encoding: "windows-1252" }),
      ctx.jsonLines(path(kind), { badRecords: { max: 1000 } }),
    ])
      await expect(records.count()).rejects.toMatchObject(failure("INVALID_ENCODING", RegExp(`not text, .*${kind}`)));
  }
  writeFileSync(path("words"), "PAR1,SEQ\n");
  expect(await ctx.textFile(path("words")).collect()).toEqual(["PAR1,SEQ"]);
});
