import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { CsvFormat } from "../../../storage/dist/formats/csv/reader.js";
import { CsvOutput } from "../../../storage/dist/formats/csv/writer.js";
import { context, folder, isFirst } from "../workspace.js";
import { MemoryFiles, readAll } from "./memory-files.js";

const read = (content, options = {}, path = "f.csv") =>
  readAll(new CsvFormat(path, { ...options, fileSystem: new MemoryFiles({ [path]: content }) }));

async function written(rows, settings) {
  const batches = (async function* () {
    yield rows;
  })();
  const chunks = [];
  for await (const chunk of new CsvOutput(settings).encode(batches, { guarded: 0 })) chunks.push(chunk);
  return Buffer.concat(chunks);
}

// All that the reader tolerates, guesses at or refuses in other programs' files.
const PIECES = [..."a1é😀 ,;|\t\r\n\"'\\=+-@\0\ufeff", "''", "''=a", "sep=", "```", "PK\x03\x04", "BZh91AY&SY"];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 3 });
const table = fc.uniqueArray(text, { minLength: 1, maxLength: 4 }).chain((columns) => {
  const row = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(...columns.map(() => text)) },
    fc.constantFrom(columns, columns.toReversed(), Array(columns.length).fill("")),
  );
  return fc.record({
    columns: fc.constant(columns),
    rows: fc.array(row, { maxLength: 5 }),
    separator: fc.constantFrom(...",\t;|"),
    header: fc.boolean(),
    escapeFormulas: fc.boolean(),
    splitSize: fc.oneof(fc.integer({ min: 4, max: 20 }), fc.constant(1000)),
    path: fc.constantFrom("f.csv", "f.tsv"),
  });
});

test("any names and values are read back as they were, with no options", async () => {
  const property = fc.asyncProperty(table, async ({ rows, splitSize, path, ...settings }) => {
    const { columns, header } = settings;
    const found = await read(await written(rows, settings), { splitSize, header: header || columns }, path);
    expect(found).toEqual(rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]]))));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a program that knows nothing of the guard finds no formula, and no other value changed", async () => {
  const property = fc.asyncProperty(fc.array(text, { minLength: 1 }), async (values) => {
    const file = String(await written([["top"], values], { separator: ",", escapeFormulas: true })).slice(4);
    const cells = [...file.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))[,\n]/gy)].map(
      ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
    );
    for (const [at, value] of values.entries()) {
      expect(cells[at]).not.toMatch(/^(?:[\t\r]|[=@].|[-+]\D)/s);
      if (!/^(?:''|[\s=+@-])/.test(value)) expect(cells[at]).toBe(value);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test("the apostrophes of other programs' files, and of those that 0.1.0 saved, stay", async () => {
  const values = ["'=1+1", "'+44 20", "'tis", "''", "''a", "'''=1", "''-5"];
  const all = (cell) => values.map((value) => `${cell(value)}\n`).join("");
  const rows = await read(`note\n${all(String)}${all((value) => `"${value}"`)}''=1\n"'=SUM(1,2)"\n""\n`);
  expect(rows.map(({ note }) => note)).toEqual([...values, ...values, "''=1", "'=SUM(1,2)", ""]);
});

test("a save says once how many values it guarded, though a task wrote some twice", async () => {
  let report: { toJSON(): { counters: object } } | undefined;
  const listen = (published) => (report = published);
  subscribe("heddle:report", listen);
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    unsubscribe("heddle:report", listen);
    write.mockRestore();
  });
  const ctx = await context();
  const root = folder();
  const marker = join(root, "failed");
  const rows = Array.from({ length: 6000 }, (_, at) => ({ day: `d${at % 2}`, note: ["@a", "'=b", "note"][at % 3] }));
  const flaky = ctx.parallelize(rows, { partitions: 2 }).mapPartitions(function* (part) {
    yield* part;
    if (isFirst(marker)) throw new Error("Once");
  });
  const saves = [{ columns: ["day", "note"] }, { partitionBy: "day" }, { singleFile: true }, { escapeFormulas: false }];
  const sorted = (all) => all.map(({ day, note }) => day + note).sort();
  for (const [at, options] of saves.entries()) {
    await flaky.saveAsCsv(join(root, `out${at}`), options);
    expect(sorted(await ctx.csv(join(root, `out${at}`)).collect())).toEqual(sorted(rows));
  }
  expect(write.mock.calls.flat().filter((line) => /guard/.test(String(line)))).toEqual(
    [0, 1, 2].map((at) => expect.stringMatching(`^heddle: 2000 values in .*out${at} `)),
  );
  expect(report?.toJSON().counters).toMatchObject({ guardedValues: 6000 });
});
