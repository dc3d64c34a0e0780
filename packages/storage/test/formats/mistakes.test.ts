import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { read, write } from "../../dist/index.js";
import { failure } from "../memory-files.js";
import { folder } from "../workspace.js";

test.each([
  [() => read("orc", "a"), /'orc' is none.* It takes text, .*sequenceFile/],
  [() => read("a.csv"), /must name a format/],
  [() => read("csv"), /read needs a path/],
  [() => read("csv", "a.csv", { delimiter: ";" }), /read\(\) has no option 'delimiter'.* separator/],
  [() => read("text", "a", { badRecords: { max: 1 } }), /no option 'badRecords'/],
  [() => write("binary", join(folder(), "a"), []), /It takes text, csv, jsonLines, parquet, sequenceFile\./],
  [() => write("text", join(folder(), "a"), "letters"), /iterable of records, not 'letters'/],
  [() => write("text", join(folder(), "a"), Promise.resolve([])), /iterable of records, not Promise/],
])("%s is refused", async (call, message) => {
  await expect(async () => call()).rejects.toMatchObject(failure("INVALID_ARGUMENT", message));
});

test("a file that is not text is named for what it is, and is not set aside line by line", async () => {
  const root = folder();
  const path = (name) => join(root, name);
  writeFileSync(path("gzip"), gzipSync("id\n1\n"));
  writeFileSync(path("workbook"), "PK\x03\x04\x14\0");
  await write("parquet", path("Parquet"), [{ id: 1 }], { singleFile: true });
  await write("sequenceFile", path("SequenceFile"), [[1, 2]], { singleFile: true });
  for (const kind of ["gzip", "workbook", "Parquet", "SequenceFile"]) {
    for (const records of [
      read("text", path(kind)),
      read("wholeText", path(kind)),
      read("csv", path(kind), { encoding: "windows-1252" }),
      read("jsonLines", path(kind), { badRecords: { max: 1000 } }),
    ])
      await expect(records.toArray()).rejects.toMatchObject(failure("INVALID_ENCODING", RegExp(`not text, .*${kind}`)));
  }
  writeFileSync(path("words"), "PAR1,SEQ\n");
  expect(await read("text", path("words")).toArray()).toEqual(["PAR1,SEQ"]);
});
