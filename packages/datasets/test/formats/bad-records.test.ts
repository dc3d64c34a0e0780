import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { connect } from "@heddle/datasets";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { CsvFormat } from "../../../storage/dist/formats/csv/reader.js";
import { contentsOf, context, folder, upTo } from "../workspace.js";
import { failure, MemoryFiles, readAll } from "./memory-files.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());

function workspace(name, content) {
  const home = folder();
  writeFileSync(join(home, name), content);
  return { home, path: join(home, name), saveTo: join(home, "bad") };
}

const savedIn = (directory) =>
  Object.values(contentsOf(directory))
    .flatMap((text) => text.trimEnd().split("\n"))
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.offset - b.offset);

/** A hundred lines, of which every tenth is bad. */
const LINES = upTo(100).map((n) => (n % 10 === 5 ? `{oops ${n}` : String(n)));
const BAD = LINES.filter((line) => line.startsWith("{"));

test("bad lines are saved with their place and cause, and bytes that are not text are kept", async () => {
  const { path, saveTo } = workspace("in.jsonl.gz", gzipSync(Buffer.from('1\r\n{"a":\r\n"é"\r\n2', "latin1")));
  const values = ctx.jsonLines(path, { badRecords: { max: 2, saveTo } }).map((n) => n * 2);
  expect(await values.collect()).toEqual([2, 4]);
  expect(values.badRecordCount).toBe(2);
  expect(savedIn(saveTo)).toMatchObject([
    { version: 1, path, offset: 3, code: "MALFORMED_JSON", text: '{"a":' },
    { offset: 10, code: "INVALID_ENCODING", base64: Buffer.from('"é"', "latin1").toString("base64") },
  ]);
});

test("the limit holds over all splits, and nothing is published past it", async () => {
  const { home, path } = workspace("in.jsonl", LINES.join("\n"));
  const read = (max, splitSize) => ctx.jsonLines(path, { splitSize, badRecords: { max } });
  expect(await read(10, 30).count()).toBe(90);
  const tooMany = failure("TOO_MANY_BAD_RECORDS", /in\.jsonl.*`\{oops/);
  await expect(read(9, 30).saveAsTextFile(join(home, "out"))).rejects.toMatchObject(tooMany);
  await expect(read(9, 30).repartition(2).count()).rejects.toMatchObject(tooMany);
  await expect(read(9, 10_000).count()).rejects.toMatchObject(tooMany);
  const iterate = async () => {
    for await (const _ of read(9, 30));
  };
  await expect(iterate()).rejects.toMatchObject(tooMany);
  expect(readdirSync(home)).toEqual(["in.jsonl"]);
});

test.each(["throws", "throws after caching", "dies"])("each is set aside once when a task %s", async (fault) => {
  const { home, path, saveTo } = workspace("in.jsonl", LINES.join("\n"));
  const own = fault === "dies" ? await context() : await context({ executors: 1 });
  const values = own.jsonLines(path, { splitSize: 120, badRecords: { max: 10, saveTo } });
  if (fault === "throws after caching") values.cache();
  const flaky = values.map((n) => {
    if (n === 58 && !existsSync(join(home, "failed"))) {
      writeFileSync(join(home, "failed"), "");
      if (fault === "dies") process.exit(1);
      throw new Error("flaky");
    }
    return n;
  });
  expect(await flaky.repartition(3).count()).toBe(90);
  expect(values.badRecordCount).toBe(10);
  expect(savedIn(saveTo).map(({ text }) => text)).toEqual(BAD);
});

test("further actions add nothing, and a second run adds its own file", async () => {
  const { path, saveTo } = workspace("in.jsonl", LINES.join("\n"));
  const read = () => ctx.jsonLines(path, { splitSize: 120, badRecords: { max: 10, saveTo } });
  const values = read();
  await values.first();
  expect(await values.union(values).count()).toBe(180);
  await values.sortBy((n) => n).collect();
  expect(values.badRecordCount).toBe(10);
  expect(savedIn(saveTo).map(({ text }) => text)).toEqual(BAD);
  await read().count();
  expect(await ctx.jsonLines(saveTo).count()).toBe(20);
});

test("a job fails if its bad records cannot be saved", async () => {
  const { path } = workspace("in.jsonl", "{");
  await expect(ctx.jsonLines(path, { badRecords: { max: 1, saveTo: path } }).count()).rejects.toMatchObject(
    failure("WRITE_FAILED", /badRecords\.saveTo/),
  );
  expect(() => ctx.jsonLines(path, { badRecords: { saveTo: path } })).toThrow(/badRecords\.max must be/);
});

test("a quote that swallows lines is never set aside as one row", async () => {
  const { path } = workspace("in.csv", 'a,b\n1,2,3\n4,"open\n5,x\n6,"y"\n');
  await expect(ctx.csv(path, { badRecords: { max: 9 } }).count()).rejects.toMatchObject(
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
    const read = await readAll(
      new CsvFormat("f", { splitSize, fileSystem, separator: ",", skipLines: 0 }, { tolerance }),
    );
    expect(read.map(({ b }) => b)).toEqual(lines.flatMap((line) => good[line] ?? []));
    expect(findings.flatMap((found) => found.lines).map((line) => JSON.parse(line).text)).toEqual(
      lines.filter((line) => bad.includes(line)).map((line) => line.replace("\xe9", "\ufffd")),
    );
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
