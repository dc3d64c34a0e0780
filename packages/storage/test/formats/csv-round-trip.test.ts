import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { CsvFormat } from "../../dist/formats/csv/reader.js";
import { csvBytes } from "../../dist/formats/csv/writer.js";
import { expectEqual, MemoryFiles, readAll } from "../memory-files.js";

const read = (content, options = {}, path = "f.csv") =>
  readAll(new CsvFormat(path, { ...options, fileSystem: new MemoryFiles({ [path]: content }) }));

async function written(rows, settings) {
  const batches = (async function* () {
    yield rows;
  })();
  const chunks = [];
  for await (const chunk of csvBytes(batches, settings, { guarded: 0 })) chunks.push(chunk);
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
    expectEqual(
      found,
      rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]]))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: casesOf(2000) });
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
  await fc.assert(property, { seed: 2, numRuns: casesOf(300) });
});

test("the apostrophes of other programs' files, and of those that 0.1.0 saved, stay", async () => {
  const values = ["'=1+1", "'+44 20", "'tis", "''", "''a", "'''=1", "''-5"];
  const all = (cell) => values.map((value) => `${cell(value)}\n`).join("");
  const rows = await read(`note\n${all(String)}${all((value) => `"${value}"`)}''=1\n"'=SUM(1,2)"\n""\n`);
  expect(rows.map(({ note }) => note)).toEqual([...values, ...values, "''=1", "'=SUM(1,2)", ""]);
});
