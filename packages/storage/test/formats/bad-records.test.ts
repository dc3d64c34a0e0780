import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CsvFormat } from "../../dist/formats/csv/reader.js";
import { read, write } from "../../dist/index.js";
import { failure, MemoryFiles, readAll } from "../memory-files.js";
import { BAD, LINES, savedIn, workspace } from "./bad-lines.js";

test("bad lines are saved with their place and cause, and bytes that are not text are kept", async () => {
  const { path, saveTo } = workspace("in.jsonl.gz", gzipSync(Buffer.from('1\r\n{"a":\r\n"é"\r\n2', "latin1")));
  const values = read("jsonLines", path, { badRecords: { max: 2, saveTo } });
  expect(await values.toArray()).toEqual([1, 2]);
  expect(values.badRecordCount).toBe(2);
  expect(savedIn(saveTo)).toMatchObject([
    { version: 1, path, offset: 3, code: "MALFORMED_JSON", text: '{"a":' },
    { offset: 10, code: "INVALID_ENCODING", base64: Buffer.from('"é"', "latin1").toString("base64") },
  ]);
});

test("a second pass counts and saves none again, and one that stops early saves what it met", async () => {
  const { path, saveTo } = workspace("in.jsonl", LINES.join("\n"));
  const values = read("jsonLines", path, { splitSize: 120, badRecords: { max: 10, saveTo } });
  for await (const _ of values) break;
  expect(savedIn(saveTo).map(({ text }) => text)).toEqual(BAD.slice(0, 4));
  expect(await values.toArray()).toHaveLength(90);
  expect([values.badRecordCount, savedIn(saveTo).map(({ text }) => text)]).toEqual([10, BAD]);
});

test("too many over all splits, or one that cannot be saved, fail a read, and a write from it publishes nothing", async () => {
  const { home, path, saveTo } = workspace("in.jsonl", LINES.join("\n"));
  const copy = (badRecords, to = join(home, "out")) =>
    write("text", to, read("jsonLines", path, { splitSize: 30, badRecords }));
  await expect(copy({ max: 9 })).rejects.toMatchObject(failure("TOO_MANY_BAD_RECORDS", /at least 10/));
  await expect(copy({ max: 10, saveTo: path })).rejects.toMatchObject(failure("WRITE_FAILED", /badRecords\.saveTo/));
  await expect(copy({ max: 10, saveTo }, saveTo)).rejects.toMatchObject(failure("INVALID_PATH", /inside the output/));
  expect(readdirSync(home)).toEqual(["in.jsonl"]);
});

test("a quote that swallows lines is never set aside as one row", async () => {
  const { path } = workspace("in.csv", 'a,b\n1,2,3\n4,"open\n5,x\n6,"y"\n');
  await expect(read("csv", path, { badRecords: { max: 9 } }).toArray()).rejects.toMatchObject(
    failure("MALFORMED_CSV", /line 3/),
  );
});

test("CSV rows are sorted into good and bad alike at any split size", async () => {
  const good = { "1,x": "x", '2,"p\n3,q"': "p\n3,q", '4,""""': '"', '5,","': "," };
  const bad = ["1,2,3", '6,"a"b', '"a" ,"b"', '7,"x\ny",z', "8,\xe9"];
  const rows = fc.array(fc.constantFrom(...Object.keys(good), ...bad), { maxLength: 12 });
  const property = fc.asyncProperty(rows, fc.integer({ min: 1, max: 40 }), async (lines, splitSize) => {
    const fileSystem = new MemoryFiles({ f: Buffer.from(["a,b", ...lines].join("\r\n"), "latin1") }, 7);
    const findings = [];
    const tolerance = { max: 99, saves: true, ledger: { add: (found) => findings.push(...found) } };
    const found = await readAll(
      new CsvFormat("f", { splitSize, fileSystem, separator: ",", skipLines: 0 }, { tolerance }),
    );
    expect(found.map(({ b }) => b)).toEqual(lines.flatMap((line) => good[line] ?? []));
    expect(findings.flatMap((found) => found.lines).map((line) => JSON.parse(line).text)).toEqual(
      lines.filter((line) => bad.includes(line)).map((line) => line.replace("\xe9", "\ufffd")),
    );
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
