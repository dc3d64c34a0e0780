import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { read } from "../dist/index.js";
import { columnsOf, findTables, seeLine, seeRow } from "../dist/inspecting.js";
import { folder } from "./workspace.js";

function filled(files, root = folder()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

/** What is inferred for the column `a`, once the reader has been seen to take every row with it. */
async function inferredAt(root, spelling = {}) {
  const [table] = (await findTables(root, {})).tables;
  const [format, see] = table.format === "csv" ? ["csv", seeRow] : ["text", seeLine];
  const records = await read(format, table.path, { withPath: true }).toArray();
  const column = (await columnsOf(table, spelling, async (zero) => records.reduce(see, zero))).get("a");
  const setting = column.setting && { [column.setting.option]: column.setting.way };
  const rows = await read(table.format, table.path, { schema: { a: column.type }, ...spelling, ...setting }).toArray();
  expect(rows).toHaveLength(records.length);
  return column;
}

const csvOf = (texts, separator = ",") => `a${separator}b\n${texts.map((text) => `"${text}"${separator}x\n`).join("")}`;

test.each([
  ["int64", "1", "-20", "", " 3 "],
  ["int64", "1,234", "1,234,567"],
  ["string", "007", "12"],
  ["string", "+4930123456"],
  ["decimal(15,2)", "12.30", "5", "0.5"],
  ["decimal(15,2)", "1.234,50", "1.234"],
  ["decimal(15,6)", "52.520008", "13.404954"],
  ["decimal(15,2)", "$1.50", "($2.25)"],
  ["string", "$1.50", "€2.25"],
  ["decimal(38,0)", "9223372036854775808"],
  ["decimal(38,2)", "12345678901234.50"],
  ["double", "0.1", "0.30000000000000004"],
  ["double", "1e-7", "NaN"],
  ["string", "Nan", "Inf"],
  ["string", "1.5", "2,5"],
  ["date", "2024-03-04", "5 March 2024"],
  ["date", "03/04/2024", "13/04/2024"],
  ["string", "04/13/2024", "13/04/2024"],
  ["string", "2024-02-30"],
  ["timestamp", "2024-03-04", "2024-03-04 10:00:00.000001+01:00"],
  ["timestamp(9)", "2024-03-04T10:00:00.000000001Z"],
  ["boolean", "Yes", "no"],
  ["boolean", "TRUE"],
  ["string", "F"],
  ["string", ""],
])("%s is inferred for %j, %j", async (type, ...texts) => {
  expect((await inferredAt(filled({ "a.csv": csvOf(texts) }))).type).toBe(type);
});

test.each([
  [["03/04/2024"], ",", 'dateOrder: "dmy"', { dateOrder: "dmy" }, "date"],
  [["1.234"], ";", 'decimalMark: ","', { decimalMark: "," }, "int64"],
  [["4 Mar 24"], ",", "twoDigitYearsFrom", { twoDigitYearsFrom: 1950 }, "date"],
  [["1", "N/A"], ",", "N/A", { nulls: ["N/A"] }, "int64"],
])("%j stays text, with a note of what settles it", async (texts, separator, advice, spelling, type) => {
  const root = filled({ "a.csv": csvOf(texts, separator) });
  expect(await inferredAt(root)).toEqual({ type: "string", note: expect.stringContaining(advice) });
  expect(await inferredAt(root, spelling)).toEqual({ type });
});

test("a file that does not show its way gets that of the others, as an option", async () => {
  const root = filled({ "1.csv": csvOf(["03/04/2024"]), "2.csv": csvOf(["04/13/2024"]) });
  expect(await inferredAt(root)).toMatchObject({ type: "date", setting: { option: "dateOrder", way: "mdy" } });
});

const digits = fc.stringMatching(/^\d{1,20}$/);
const TEXTS = [
  fc
    .tuple(fc.constantFrom("", "-", "+", "$"), digits, fc.constantFrom(".", ",", "e", ""), digits)
    .map((parts) => parts.join("")),
  fc.stringMatching(/^[1-9]\d{0,2}[.,]\d{1,3}$/),
  fc.double().map(String),
  fc.stringMatching(/^[01]?\d[/.][01]?\d[/.]20\d\d( \d\d:00(:00\.\d{1,11})?)?$/),
  fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
  fc.constantFrom("", "null", "NA", "y", "n", "0", "1", "inf", "1e400", "1e-400"),
];

test("the reader takes every row of CSV with the type that is inferred", async () => {
  const root = folder();
  const column = fc
    .subarray(TEXTS, { minLength: 1, maxLength: 2 })
    .chain((some) => fc.array(fc.oneof(...some), { minLength: 1, maxLength: 3 }));
  const property = fc.asyncProperty(column, fc.constantFrom(",", ";"), async (texts, separator) => {
    await inferredAt(filled({ "a.csv": csvOf(texts, separator) }, root));
  });
  await fc.assert(property, { numRuns: casesOf(400), seed: 1 });
});

test("the reader takes every line of JSON with the type that is inferred", async () => {
  const root = folder();
  const value = fc.oneof(
    fc.json({ maxDepth: 2 }),
    fc.oneof(...TEXTS).map(JSON.stringify),
    fc.stringMatching(/^[1-9]\d{0,20}(\.\d{1,20})?$/),
  );
  const property = fc.asyncProperty(fc.array(value, { minLength: 1, maxLength: 3 }), async (values) => {
    await inferredAt(filled({ "a.jsonl": values.map((each) => `{"a":${each}}\n`).join("") }, root));
  });
  await fc.assert(property, { numRuns: casesOf(400), seed: 2 });
});

test("a folder's tables are told apart, each with a path that reads just its files", async () => {
  const root = filled({
    "orders-1.csv": "id,price\n1,2\n",
    "orders-2.csv": "ID,price,tax\n1,2,3\n",
    "shops [old].tsv.gz": gzipSync("id\tname\n1\ta\n"),
    "logs/2023/a.jsonl": '{"at":1}\n',
    "logs/2024/b.jsonl": '{"at":1}\n',
    "sales/day=1/000000_0": "a|b\n1|2\n",
    "sales/day=2/000000_0": "a|b\n1|2\n",
    "sales/_SUCCESS": "",
    README: "Orders, shops\nand logs, too\n",
    "about.txt": "Well, these are\nour files.\n",
    "manifest.json": '{\n  "version": 1\n}\n',
    "logo.png": Buffer.of(0x89, 0, 0),
  });
  const { tables, others } = await findTables(root, {});
  expect(
    tables.map(({ name, format, path, files }) => [name, format, path.slice(root.length), files.length]).sort(),
  ).toEqual([
    ["logs", "jsonLines", "/logs/**/*.jsonl", 2],
    ["orders-", "csv", "/*.csv", 2],
    ["sales", "csv", "/sales", 2],
    ["shops [old]", "csv", "/shops \\[old\\].tsv.gz", 1],
  ]);
  expect(others.map((path) => path.slice(root.length + 1))).toEqual([
    "README",
    "about.txt",
    "logo.png",
    "manifest.json",
  ]);
});
