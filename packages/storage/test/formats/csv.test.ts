import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { CsvFormat } from "../../dist/formats/csv/reader.js";
import type { CsvOptions } from "../../dist/index.js";
import { expectEqual, failure, MemoryFiles, readAll, readSplit } from "../memory-files.js";

const read = (content: string | Uint8Array, options: CsvOptions = {}, chunkSize?: number) =>
  readAll(new CsvFormat("f.csv", { ...options, fileSystem: new MemoryFiles({ "f.csv": content }, chunkSize) }));

const everySize = (content: string | Uint8Array) => Array.from(Buffer.from(content), (_, at) => at + 1);

describe("as people save it", () => {
  const table = [
    { name: "Zoë", qty: "3" },
    { name: "Ann", qty: "4" },
  ];

  test.each([
    ["plain", "name,qty\nZoë,3\nAnn,4\n"],
    ["no last line end", "name,qty\nZoë,3\nAnn,4"],
    ["BOM, quotes and CRLF", '\ufeff"name",qty\r\n"Zoë",3\r\nAnn,"4"\r\n'],
    ["CR", "name,qty\rZoë,3\rAnn,4\r"],
    ["semicolons", '"name";"qty"\n"Zoë";3\n"Ann";4\n'],
    ["tabs", "name\tqty\nZoë\t3\nAnn\t4\n"],
    ["pipes", "name|qty\nZoë|3\nAnn|4\n"],
    ["a sep= line", "\ufeffsep=:\r\nname:qty\r\nZoë:3\r\nAnn:4\r\n"],
    ["empty rows", "\n,\nname,qty\n\nZoë,3\n,\n  \r\n\r\nAnn,4\n,\n\n"],
    ["a title", "Stock\nname,qty\nZoë,3\nAnn,4\n"],
    ["a title over tabs", "Stock\nname\tqty\nZoë\t3\nAnn\t4\n"],
    ["a padded title", "Stock,\nMay 2024,\n,\nname,qty\nZoë,3\nAnn,4\n"],
    ["a title with a comma", "Stock, May 2024\n\nname;qty\nZoë;3\nAnn;4\n"],
    ["padding on the right", "name,qty,,\nZoë,3,,\nAnn,4,,,\n"],
    ["a space after each separator", 'name, qty\nZoë, "3"\n"Ann", 4\n'],
    ["a Markdown fence", "```csv\nname,qty\nZoë,3\nAnn,4\n```\n"],
    ["spaces around names", "name , qty\nZoë,3\nAnn,4\n"],
  ])("%s", async (_, content) => {
    for (const splitSize of everySize(content)) expect(await read(content, { splitSize })).toStrictEqual(table);
  });

  test.each([
    [
      "a quoted line break",
      'id,note\n1,"a\n2,b\nc"\n3,d\n',
      [
        { id: "1", note: "a\n2,b\nc" },
        { id: "3", note: "d" },
      ],
    ],
    ["decimal commas", "a;b\n1,5;2,5\n", [{ a: "1,5", b: "2,5" }]],
    [
      "another separator in every value",
      "a,b\nx;y,z\nu;v,w\n",
      [
        { a: "x;y", b: "z" },
        { a: "u;v", b: "w" },
      ],
    ],
    [
      "short rows",
      "a,b,c\n1\n2,3\n",
      [
        { a: "1", b: "", c: "" },
        { a: "2", b: "3", c: "" },
      ],
    ],
    [
      "stray quotes",
      'a,b\n5" disk,x\n"y",7"\n',
      [
        { a: '5" disk', b: "x" },
        { a: "y", b: '7"' },
      ],
    ],
    ["one column", 'a\n1\n\n""\n x\n', [{ a: "1" }, { a: "" }, { a: " x" }]],
    [
      "repeated and empty names",
      "a,,a,a_2,column_2\n1,2,3,4,5\n",
      [{ a: "1", column_2_2: "2", a_3: "3", a_2: "4", column_2: "5" }],
    ],
    ["an unnamed index", ",a\nx,y\n", [{ column_1: "x", a: "y" }]],
    ["names that look like code", '"""}); throw 1; //",\\\n1,2\n', [{ '"}); throw 1; //': "1", "\\": "2" }]],
    ["a header alone", "a,b", []],
    ["nothing but empty rows", "\ufeff\r\n,\n", []],
  ])("%s", async (_, content, rows) => {
    for (const splitSize of everySize(content)) expect(await read(content, { splitSize })).toStrictEqual(rows);
  });

  test("__proto__ is a column like any other", async () => {
    const rows = await read("__proto__,constructor\n1,2\n3\n");
    expect(JSON.stringify(rows)).toBe('[{"__proto__":"1","constructor":"2"},{"__proto__":"3","constructor":""}]');
  });

  test("each file has its own header and separator", async () => {
    const fileSystem = new MemoryFiles({ x: "\ufeffname,qty\r\nZoë,3\r\n", y: "", z: "qty;name\n4;Ann\n" });
    for (const splitSize of [1, 5, 100])
      expect(await readAll(new CsvFormat("x,y,z", { fileSystem, splitSize }))).toEqual(table);
  });

  test("a row of merged headings over the header is not taken for it", async () => {
    const content = "Who,,Stock,\nid,name,qty,unit\n1,Ann,4,kg\n";
    await expect(read(content)).rejects.toMatchObject(failure("AMBIGUOUS_HEADER", /line 1 .*skipLines/));
    expect(await read(content, { skipLines: 1 })).toEqual([{ id: "1", name: "Ann", qty: "4", unit: "kg" }]);
  });

  test.each([
    ["last, first\tqty\nLee, Ann\t4\n", { "last, first": "Lee, Ann", qty: "4" }],
    ["name\nLee, Ann\n", { name: "Lee, Ann" }],
  ])("a .tsv file is separated by tabs, whatever commas it has (%j)", async (content, row) => {
    expect(await readAll(new CsvFormat("f.TSV", { fileSystem: new MemoryFiles({ "f.TSV": content }) }))).toEqual([row]);
  });

  test("without quoting, a quote is text", async () => {
    const content = 'id\ttitle\n1\t"Heroes" live\n"2\t"\n3\t"x"\n';
    await expect(read(content)).rejects.toMatchObject(failure("MALFORMED_CSV", /quoting: false/));
    for (const splitSize of everySize(content)) {
      const rows = await read(content, { splitSize, quoting: false });
      expect(rows.map(Object.values)).toEqual([
        ["1", '"Heroes" live'],
        ['"2', '"'],
        ["3", '"x"'],
      ]);
    }
  });

  test("options settle what the file does not", async () => {
    expect(await read("a;b,c\n1;2,5\n", { separator: ";" })).toEqual([{ a: "1", "b,c": "2,5" }]);
    expect(await read('"Sales" 1,,\r\nx,2023,2024\r\nn,1,2\r\n', { skipLines: 1 })).toEqual([
      { x: "n", 2023: "1", 2024: "2" },
    ]);
    expect(await read("a,\nx,y\nu,v\n", { skipLines: 0 })).toHaveLength(2);
    expect(await read("tags\na|b\nc|d\n", { skipLines: 0 })).toEqual([{ tags: "a|b" }, { tags: "c|d" }]);
    const utf16 = Buffer.from("\ufeffname\tqty\r\nZoë\t3\r\nAnn\t4\r\n", "utf16le");
    expect(await read(utf16, { encoding: "utf-16le", splitSize: 4 })).toEqual(table);
  });

  test("a table may be wide, with a header longer than a batch", async () => {
    const names = Array.from({ length: 9000 }, (_, at) => `column${at}`);
    const row = Object.fromEntries(names.map((name) => [name, name.toUpperCase()]));
    expectEqual(await read(`${names}\n${`${Object.values(row)}\n`.repeat(2)}`, { splitSize: 50_000 }), [row, row]);
  });
});

test.each([
  ['a,b\n1,2\n3,"x\n4,5\n', "MALFORMED_CSV", /f\.csv, line 3 \(byte 8\).*never closed: `3,"x`/],
  ['a,b\r\n1,"x"y\r\n2,"z"\r\n', "MALFORMED_CSV", /line 2 .*follows a closing quote/],
  ['"a,b\n1,2\n', "MALFORMED_CSV", /line 1 .*never closed/],
  ["a,b\n1,2\n3,4,5\n", "MALFORMED_CSV", /line 3 .*3 fields, but the header has 2: `3,4,5`/],
  ["a,b,c\n1,2,3\n4,5", "MALFORMED_CSV", /line 3 .*cut short/],
  ["price\n1,5\n2,5\n", "MALFORMED_CSV", /line 2 .*separator/],
  ["tags\na|b\nc|d\n", "AMBIGUOUS_HEADER", /line 1 .*`tags`.*skipLines/],
  ["a;b,c\n1;2,5\n", "AMBIGUOUS_SEPARATOR", /"," or by ";"/],
  ["Sales,,\nx,2023,2024\nn,1,2\n", "AMBIGUOUS_HEADER", /skipLines/],
  [Buffer.from("a,b\n1,2\nZoë,3\n", "latin1"), "INVALID_ENCODING", /line 3 .*windows-1252/],
  [Buffer.from("é,b\n1,2\n", "latin1"), "INVALID_ENCODING", /line 1 /],
  [Buffer.from("\ufeffa,b\n1,2\n", "utf16le"), "INVALID_ENCODING", /utf-16le/],
  [Buffer.from("a,b\n1,2\n", "utf16le"), "INVALID_ENCODING", /utf-16le/],
])("bad file %# is refused alike at every split size", async (content, code, message) => {
  for (const splitSize of everySize(content)) {
    await expect(read(content, { splitSize })).rejects.toMatchObject(failure(code, message));
  }
});

describe("files joined end to end", () => {
  function notes() {
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    return write.mock.calls;
  }

  test.each([
    ["plain", "a,b\n1,2\na,b\n3,4\na,b"],
    ["marked", '\ufeff"a"; b \r\n1;2\r\n\ufeff"a"; b \r\n3;4\r\n\ufeff\r\n'],
    ["quoted and not", 'a,b\n1,2\n"a","b"\r\n3,4\n'],
    ["padded", "a,b,,\n1,2,,\na,b\n3,4\na,b,\n"],
    ["spaced", "a, b\n1, 2\na, b\n3, 4\n"],
    ["declared", "\ufeffsep=;\r\na;b\r\n1;2\r\n\ufeffsep=;\r\na;b\r\n3;4\r\nsep=;\r\na;b\r\n"],
  ])("repeat a header that is skipped, with one note: %s", async (name, content) => {
    const said = notes();
    const fileSystem = new MemoryFiles({ [name]: content });
    for (const splitSize of everySize(content)) {
      expect(await readAll(new CsvFormat(name, { fileSystem, splitSize }))).toEqual([
        { a: "1", b: "2" },
        { a: "3", b: "4" },
      ]);
    }
    expect(said).toEqual([[expect.stringContaining(`${name} repeats its header`)]]);
  });

  test.each([
    ['\ufeff"a,é",b\n1,2\n\ufeff"a,é",b\n', {}, ["1|2"]],
    ["\ufeffa\n1\n\ufeffa\na\n2\n", {}, ["1", "2"]],
    ["a,b\n1,b\na,2\nb,a\n", {}, ["1|b", "a|2", "b|a"]],
    ["a,b\na,b\n", { header: ["a", "b"], skipLines: 1 }, ["a|b"]],
    ['\ufeff1,2\n\ufeff"1",2\n', { header: false }, ["1|2", "1|2"]],
  ])("%j has only its headers and marks left out", async (content, options, rows) => {
    notes();
    for (const splitSize of everySize(content)) {
      expect((await read(content, { ...options, splitSize })).map((row) => Object.values(row).join("|"))).toEqual(rows);
    }
  });

  test("are refused where a mark shows that the header changes", async () => {
    await expect(read("\ufeffid,n\n1,2\n\ufeffN,ID\n4,3\n")).rejects.toMatchObject(
      failure("MALFORMED_CSV", /line 3 .*different header/),
    );
  });
});

describe("the files of one dataset", () => {
  const readFiles = (contents: string[], options = {}) => {
    const files = Object.fromEntries(contents.map((content, at) => [`f${at}`, content]));
    return readAll(new CsvFormat(Object.keys(files), { ...options, fileSystem: new MemoryFiles(files) }));
  };

  test.each([
    [["a,b\n1,2\n", "", "c,d\n"], /f0 \(a, b\) and f2 \(c, d\) have no column in common/],
    [["a,b\n", "a\n", "b\n"], /f1 .* f2 .*no column in common/],
    [[",a\n0,1\n", ",b\n0,1\n"], /no column in common/],
    [["id,Name\n1,x\n", "id,name\n2,y\n"], /as "Name" and as "name"/],
    [[...Array(37).fill("a\n1\n"), "b\n2\n", "a\n"], /f0 .* f37 /],
    [Array.from({ length: 40 }, (_, at) => ({ 1: "a\n", 38: "b\n" })[at] ?? ""), /f1 .* f38 /],
  ])("are refused if they are not one table (%#)", async (contents, message) => {
    await expect(readFiles(contents)).rejects.toMatchObject(failure("HEADERS_DIFFER", message));
  });

  test("may order their columns freely, add some, or be given names", async () => {
    expect(await readFiles(["a,A\n1,2\n", "A,c,a\n3,4,5\n"])).toEqual([
      { a: "1", A: "2" },
      { a: "5", A: "3", c: "4" },
    ]);
    expect(await readFiles(["a\n1\n", "b\n2\n"], { header: ["n"], skipLines: 1 })).toEqual([{ n: "1" }, { n: "2" }]);
  });
});

describe("quotes that a backslash escapes", () => {
  const value = fc.string({ unit: fc.constantFrom("a", "é", ",", '"', "\\", "\n"), maxLength: 5 });
  const table = fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 5 });
  const bySpark = (text: string) => (/^$|[",\n]/.test(text) ? `"${text.replace(/["\\]/g, "\\$&")}"` : text);
  const byRfc = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const fileOf = (rows: string[][], cell) => `x,y\n${rows.map((row) => `${row.map(cell)}\n`).join("")}`;

  test("are read at any split size, and a backslash means nothing without the option", async () => {
    const property = fc.asyncProperty(table, fc.integer({ min: 1, max: 40 }), async (rows, chunk) => {
      for (const [content, options] of [
        [fileOf(rows, bySpark), { escape: "\\" }],
        [fileOf(rows, byRfc), {}],
      ]) {
        for (const splitSize of everySize(content))
          expectEqual((await read(content, { ...options, splitSize }, chunk)).map(Object.values), rows);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: casesOf(30) });
  });

  test("are followed between splits that are far apart", async () => {
    const property = fc.asyncProperty(table, fc.integer({ min: 4200, max: 9000 }), async (some, splitSize) => {
      const rows = Array(1000).fill(some).flat();
      const found = await read(fileOf(rows, bySpark), { escape: "\\", splitSize, maxRecordSize: 100 });
      expect(JSON.stringify(found.map(Object.values))).toBe(JSON.stringify(rows));
    });
    await fc.assert(property, { seed: 6, numRuns: casesOf(15) });
  });

  test("are an error that names the option", async () => {
    // A file whose values have a line break or a comma at each quote can be just as valid without the option.
    const isTelling = (text: string) => text.includes('"') && !/^[,\n]|"[,\n]/.test(text);
    const quoted = table.filter((rows) => rows.flat().some(isTelling));
    const property = fc.asyncProperty(quoted, async (rows) => {
      await expect(read(fileOf(rows, bySpark))).rejects.toMatchObject(failure("MALFORMED_CSV", /escape: "\\\\"/));
    });
    await fc.assert(property, { seed: 7, numRuns: casesOf(1500) });
  });

  test("are told from a value that ends in a backslash, alike at every split size", async () => {
    const content = 'x,y\n1,"a\\"\nb"\n';
    for (const splitSize of everySize(content)) {
      await expect(read(content, { splitSize }, 1)).rejects.toMatchObject(failure("MALFORMED_CSV", /line 2 .*escape/));
    }
  });

  test.each([{ escape: "/" }, { escape: "\\", quoting: false }])("%j is refused at once", (options) => {
    expect(() => new CsvFormat("f", options)).toThrow(/escape/);
  });
});

test("a quote that is never closed does not swallow a large file", async () => {
  await expect(read(`a,b\n1,"${"2,3\n".repeat(100_000)}`, { maxRecordSize: 1000 })).rejects.toMatchObject(
    failure("RECORD_TOO_LARGE", /line 2 .*never closed.*maxRecordSize/),
  );
});

test.each(["", ",,", '"', "\n", "§"])("the separator %j is refused at once", (separator) => {
  expect(() => new CsvFormat("f", { separator })).toThrow(/separator must be/);
});

describe("no row is invented or lost", () => {
  const value = fc.string({ unit: fc.constantFrom("a", "é", "😀", ",", '"', "\n", "\r", " "), maxLength: 5 });
  const cell = fc.record({ value, quoted: fc.boolean() });
  const row = fc.tuple(cell, cell, fc.constantFrom("\n", "\r\n", "\r", "\n\n"));
  const write = ({ value, quoted }: { value: string; quoted: boolean }) =>
    quoted || /^$|^"|[,\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
  const options = { separator: ",", skipLines: 0 };

  test("at any split size and chunk size", async () => {
    const property = fc.asyncProperty(
      fc.array(row, { maxLength: 6 }),
      fc.integer({ min: 1, max: 40 }),
      async (rows, chunk) => {
        const content = `a,b\n${rows.map(([a, b, end]) => `${write(a)},${write(b)}${end}`).join("")}`;
        const expected = rows.map(([a, b]) => ({ a: a.value, b: b.value }));
        for (const splitSize of everySize(content))
          expectEqual(await read(content, { ...options, splitSize }, chunk), expected);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: casesOf(60) });
  });

  test("when splits are far apart, and the file may be damaged", async () => {
    const run = fc.tuple(fc.array(row, { minLength: 1, maxLength: 3 }), fc.integer({ min: 1, max: 1500 }));
    const runs = fc.array(run, { minLength: 1, maxLength: 5 });
    const size = fc.integer({ min: 4200, max: 20_000 });
    const property = fc.asyncProperty(runs, size, fc.option(fc.nat(), { freq: 2 }), async (runs, splitSize, damage) => {
      const lines = runs.map(([rows, times]) =>
        rows
          .map(([a, b, end]) => `${write(a)},${write(b)}${end}`)
          .join("")
          .repeat(times),
      );
      const body = lines.join("");
      const at = damage === null ? -1 : damage % body.length;
      const content = `a,b\n${at < 0 ? body : `${body.slice(0, at)}"${body.slice(at)}`}`;
      const outcome = (splitSize: number) =>
        read(content, { ...options, splitSize, maxRecordSize: 5000 }).then(
          JSON.stringify,
          (error) => /line \d+/.exec(error.message)?.[0],
        );
      expect(await outcome(splitSize)).toBe(await outcome(10 ** 9));
    });
    await fc.assert(property, { seed: 3, numRuns: casesOf(80) });
  });

  test("when one value holds megabytes of what look like rows", async () => {
    const inner = "2,b\n".repeat(2_500_000);
    const rows = await read(`id,note\n1,"${inner}"\n3,d\n`, { splitSize: 4 * 2 ** 20 });
    expect(rows.map(({ id, note }) => [id, note?.length])).toEqual([
      ["1", inner.length],
      ["3", 1],
    ]);
  });

  test.each([`1,"${"x".repeat(97)}"\n`, `1,${"x".repeat(99)}\n`, `${"x".repeat(98)},""\n`])(
    "a split is placed without a pass over all before it (%#)",
    async (line) => {
      const fileSystem = new MemoryFiles({ f: `a,b\n${line.repeat(160_000)}` });
      const format = new CsvFormat("f", { fileSystem, splitSize: 4 * 2 ** 20, maxRecordSize: 100_000 });
      const splits = await format.splits({ parallelism: 2 });
      for (const split of splits.slice(-1)) {
        expect(await readSplit(format, split)).toHaveLength(160_000 - Math.ceil((split.start - 3) / line.length));
      }
      expect(fileSystem.bytesRead).toBeLessThan(5 * 2 ** 20);
    },
  );
});

describe("without a header", () => {
  test.each([
    ['1,"a\nb"\n2,\n', {}],
    ['\ufeff1;"a\nb"\r\n2;', {}],
    ['\r\n1\t"a\nb"\r\n2\r\n', {}],
    ['old,names\r\n1,"a\nb"\r\n2,', { skipLines: 1 }],
  ])("%j keeps its first row, at every split size", async (content, options) => {
    for (const splitSize of everySize(content)) {
      expect(await read(content, { ...options, splitSize, header: ["id", "note"] })).toStrictEqual([
        { id: "1", note: "a\nb" },
        { id: "2", note: "" },
      ]);
    }
  });

  test("columns are numbered if they are not named, and a short first row is no title", async () => {
    expect(await read("a\nb,c\nd,e\n", { header: false })).toStrictEqual([
      { column_1: "a", column_2: "" },
      { column_1: "b", column_2: "c" },
      { column_1: "d", column_2: "e" },
    ]);
  });

  test("too few names, and a name given twice, are errors", async () => {
    await expect(read("1,2\n", { header: ["id"] })).rejects.toMatchObject(failure("MALFORMED_CSV", /line 1/));
    expect(() => read("1,2\n", { header: ["id", "id"] })).toThrow(/different names/);
  });
});
