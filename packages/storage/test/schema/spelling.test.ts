import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Decimal, Timestamp } from "../../dist/index.js";
import { Misfit, parseType, readTexts } from "../../dist/internal.js";
import { expectEqual, failure } from "../memory-files.js";
import { column, csv, day, outcomeOf, quoted } from "./reading.js";

const at = (text) => new Date(`2024-03-04T${text}Z`);

test.each([
  ["decimal(10,2)", 1234.5, ["1234.5", " 1234.500 ", "+1,234.50", "1 234.5", "1'234.50", "$1,234.50", "1.2345e3"]],
  ["decimal(10,2)", 1234.5, ["1234,5", "1.234,50 €", "1\u00a0234,5"]],
  ...["1\u202f234,50\u00a0zł", "EUR 1234,5", "R$ 1.234,5", "Fr. 1'234.50"].map((cell) => ["double", 1234.5, [cell]]),
  ["decimal(10,2)", -12.3, ["-12.30", "−12.3", "(12.30)", "($12.30)", "-$12.30", "$-12.3", "12.30-"]],
  ["int32", 1234567, ["1234567.0", "12,34,567", "1,234,567", "001234567", "１２３４５６７", "1.234567E+06"]],
  ["int64", 9007199254740993n, ["9007199254740993", "9.007.199.254.740.993"]],
  ["int32", 100000, ["1e+05", "100,000"]],
  ["int32", 0, ["-0", "0.0", "0.00E+00"]],
  ["decimal(30,3)", new Decimal("12345678901234567.100"), ["12345678901234567.1"]],
  ["float", Math.fround(0.1), ["0.1", "0.10000000149011612", ".1"]],
  ["double", -Infinity, ["-Infinity", "-inf"]],
  ["boolean", true, ["true", "TRUE", " Yes ", "y", "T", "1", "WAHR", "VRAI", "VERDADERO", "ИСТИНА", "DOĞRU"]],
  ["boolean", false, ["false", "False", "no", "N", "f", "0", "FALSCH", "FAUX", "FALSO", "YANLIŞ"]],
  ["date", day("2024-03-04"), ["2024-03-04", "2024/3/4", "20240304", "4 Mar 2024", "March 4, 2024", "04-MAR-2024"]],
  ["date", day("2024-03-04"), ["Monday, March 4th, 2024", "4. März 2024", "4 de marzo de 2024", "2024年3月4日"]],
  ["date", day("2024-03-04"), ["2024-03-04 00:00:00", "2024-03-04T00:00:00+09:00", "2024-03-04 12:00 AM"]],
  [
    "timestamp",
    at("15:30:00"),
    ["2024-03-04 15:30", "4 Mar 2024 3:30 PM", "2024-03-04T16:30:00+01", "20240304T153000Z"],
  ],
  [
    "timestamp",
    at("15:30:00"),
    ["Mon, 04 Mar 2024 15:30:00 GMT", "2024-03-04 10:30:00 -0500", "2024-03-04 15:30:00 UTC"],
  ],
  ["timestamp", Timestamp.fromEpochNanoseconds(1_000_001_000n), ["1970-01-01 00:00:01.000001"]],
  ["time(3)", 55_800_250, ["15:30:00.25", "55800250"]],
  ["int32", null, ["", "  ", "NULL", "null", "\\N"]],
  ["bytes", Uint8Array.of(1, 2), ["AQI="]],
  [["int64"], [1n, null], ["[1, null]"]],
])("%s is %o in each of %j", async (type, value, cells) => {
  expect(await column(type, cells)).toStrictEqual(cells.map(() => value));
});

test.each([
  ["int32", "2147483648", /out of the range of int32/],
  ["uint8", "-1", /out of the range of uint8/],
  ["int32", "1.5", /not a whole number/],
  ["int64", "1.23457E+15", /lost its last digits/],
  ["int64", "1E+15", /lost its last digits/],
  ["decimal(4,2)", "100", /out of the range/],
  ["decimal(10,2)", "0.125", /more than 2 decimal places/],
  ["double", "9007199254740993", /more digits than double keeps/],
  ["double", "1e999", /out of the range/],
  ["float", "16777217", /more digits than float keeps/],
  ["double", "12%", /percent/],
  ["double", "NA", /not a number.* nulls option/],
  ["double", "1,23,4", /not a number/],
  ["double", "12 34", /not a number/],
  ["double", "5 M€", /not a number/],
  ["double", "10²", /not a number/],
  ["double", "5¢", /not a number/],
  ["double", "10 KGS kg", /not a number/],
  ["double", "(-5)", /not a number/],
  ["int32!", "", /no value, which its type forbids/],
  ["boolean", "2", /not true or false/],
  ["date", "2023-02-29", /not a day of the calendar/],
  ["date", "31/02/2024", /not a day of the calendar/],
  ["date", "45355", /a number, and not a date/],
  ["date", "2024-03-04 10:00", /time of day/],
  ["date", "March 2024", /not a date/],
  ["timestamp(3)", "2024-03-04 10:00:00.0001", /more digits than timestamp\(3\)/],
  ["timestamp", "2024-03-04 24:00:00", /not a date/],
  ["timestamp", "2024-03-04 10:00 CST", /not a date/],
  ["uuid", "abc", /not a UUID/],
])("%s refuses %j", async (type, cell, reason) => {
  const message = new RegExp(`^in.csv, line 2 .*the column x has .*${reason.source}`);
  await expect(column(type, [cell])).rejects.toMatchObject(failure("INVALID_VALUE", message));
});

test("strings are kept exactly, and nulls adds to the texts that are null", async () => {
  const cells = [" a ", "", " ", "NULL", "NA", "N"];
  expect(await column("string", cells)).toEqual([" a ", null, " ", "NULL", "NA", "N"]);
  expect(await column("string", cells, { nulls: ["NA"] })).toEqual([" a ", null, " ", "NULL", null, "N"]);
  expect(await column("string!", cells, { nulls: ["NA"] })).toEqual(cells);
  expect(await column("int32", ["-999", " NA", "9"], { nulls: { x: ["NA", "-999"] } })).toEqual([null, null, 9]);
});

test("timeZone is that of the timestamps which name none, and does not guess when clocks change", async () => {
  const berlin = (...cells) => column("timestamp", cells, { timeZone: "Europe/Berlin" });
  expect(await berlin("2024-03-04 10:00:00", "2024-03-04T10:00:00Z", "2024-03-31 03:00")).toEqual([
    at("09:00:00"),
    at("10:00:00"),
    new Date("2024-03-31T01:00:00Z"),
  ]);
  await expect(berlin("2024-03-31 02:30")).rejects.toThrow(/skip/);
  await expect(berlin("2024-10-27 02:30")).rejects.toThrow(/show twice/);
});

describe("a value that can be read in two ways", () => {
  const doubt = (option) => failure("AMBIGUOUS_VALUE", new RegExp(`line \\d+ .*the column x has.*${option}`));
  const lenient = { badRecords: { max: Infinity } };

  test.each([
    ["date", ["03/04/2024"], {}, "dateOrder"],
    ["date", ["03.04.2024", "05.05.2024"], {}, "dateOrder"],
    ["date", ["25/04/2024", "04/25/2024"], {}, "dateOrder"],
    ["date", ["4-Mar-24"], {}, "twoDigitYearsFrom"],
    ["date", ["25/04/24"], { twoDigitYearsFrom: 1950 }, "dateOrder"],
    ["double", ["1,234"], {}, "decimalMark"],
    ["double", ["1.234"], { separator: ";" }, "decimalMark"],
    ["int32", ["1.000"], {}, "decimalMark"],
    ["double", ["1.5", "1.234", "1,5"], {}, "decimalMark"],
  ])("is an error even with badRecords: %s %j %j", async (type, cells, options, option) => {
    await expect(column(type, cells, { ...options, ...lenient })).rejects.toMatchObject(doubt(option));
  });

  test("is settled by an option, which makes bad records of what contradicts it", async () => {
    const dates = ["03/04/2024", "25/04/2024", "2024-01-02"];
    expect(await column("date", dates, { dateOrder: "mdy", ...lenient })).toEqual([
      day("2024-03-04"),
      day("2024-01-02"),
    ]);
    expect(await column("double", ["1.234", "1.5"], { decimalMark: { x: "," }, ...lenient })).toEqual([1234]);
    const short = { dateOrder: "ymd", twoDigitYearsFrom: 1950 };
    expect(await column("date", ["49/03/04", "50-Mar-04"], short)).toEqual([day("2049-03-04"), day("1950-03-04")]);
  });

  test("is settled by its column, however far down and at any split size", async () => {
    const rows = `${"03/04/2024;1.234\n".repeat(20_000)}25/04/2024;0,5\n`;
    for (const splitSize of [undefined, 100_000]) {
      const records = await csv(`d;x\n${rows}`, { schema: { d: "date", x: "double" }, splitSize });
      expect(new Set(records.map(({ d, x }) => `${d.toJSON().slice(0, 10)} ${x}`))).toEqual(
        new Set(["2024-04-03 1234", "2024-04-25 0.5"]),
      );
    }
  });

  test("is read as its file suggests only where its type agrees", async () => {
    const schema = { x: "double" };
    expect(await column("double", ["1.234"])).toEqual([1.234]);
    expect(await column("int32", ["1,234", "1,000"])).toEqual([1234, 1000]);
    await expect(csv('x,price\n1.234,7\n2.345,"12,50"\n', { schema })).rejects.toMatchObject(doubt("decimalMark"));
    await expect(csv("x;version\n1.234;1.2\n", { schema })).rejects.toMatchObject(doubt("decimalMark"));
    const dotted = csv("x\td\n1.234\t25.04.2024\n", { schema: { ...schema, d: "date" } });
    await expect(dotted).rejects.toMatchObject(doubt("decimalMark"));
    const three = { schema: { x: "double", n: "int32", price: "double" } };
    expect(await csv("x;n;price\n1,234;1.234;12,50\n", three)).toEqual([{ x: 1.234, n: 1234, price: 12.5 }]);
    await expect(csv("x;n;price\n1.234;1;12,50\n", three)).rejects.toMatchObject(doubt("decimalMark"));
  });

  test("that was presumed for a long way is an error once its column shows otherwise", async () => {
    const text = `x,y\n${"1.234,a\n".repeat(100_001)}"1.234,5",b\n`;
    const error = failure("AMBIGUOUS_VALUE", /line 100003 .*decimalMark/);
    await expect(csv(text, { schema: { x: "double" }, splitSize: 300_000 })).rejects.toMatchObject(error);
  });
});

test("the short cuts from bytes give what reading the text does", async () => {
  const pieces = (...some) => fc.array(fc.constantFrom(...some), { maxLength: 7 }).map((all) => all.join(""));
  const parts = (...choices) => fc.tuple(...choices.map((each) => fc.constantFrom(...each))).map((all) => all.join(""));
  const numbers = pieces("-", ".", ",", "0", "1", "9", "127", "128", "000", "99999", "2147483647", "3", "5");
  const dates = parts(
    [
      "2024-02-29",
      "1900-02-29",
      "0000-12-31",
      "2o24-01-01",
      "2024-13-01",
      "2024-1-011",
      "3/4/2024",
      "31.04.2024",
    ].concat(["12-25-2024", "1/12.2024", "x/1/2024", "01/02/20", "1/2/20245"]),
    ["", "", "T00:00:00", " 23:59:59", "T24:00:00", " 10:60:00", "T1:00:000", " 00:00", " 10:30:"],
    ["", "", ".", ".5", ".120", ".000000", ".0001"],
    ["", "Z", "+00", "+00:00", "+01:00", "-00"],
  );
  const cases = fc.oneof(
    fc.tuple(
      fc.constantFrom(
        "int8",
        "int32",
        "uint32",
        "int64",
        "float",
        "double",
        "decimal(5,2)",
        "decimal(15,15)",
        "decimal(18,0)",
        "decimal(20,12)",
      ),
      fc.constant(numbers),
    ),
    fc.tuple(fc.constantFrom("date", "timestamp", "timestamp(3)"), fc.constant(dates)),
    fc.constant(["boolean", pieces("true", "FALSE", "fals", "0", "1", "2")]),
  );
  const tables = cases.chain(([type, cells]) =>
    fc.tuple(fc.constant(type), fc.array(cells, { minLength: 30, maxLength: 40 })),
  );
  const spellings = fc.record({
    decimalMark: fc.constantFrom(".", ","),
    dateOrder: fc.constantFrom("dmy", "mdy"),
    timeZone: fc.constantFrom(undefined, "Asia/Tokyo"),
  });
  const property = fc.asyncProperty(tables, spellings, async ([type, cells], spelling) => {
    const options = { ...spelling, twoDigitYearsFrom: 1950 };
    const text = `id,x\n${cells.map((cell) => `0,${quoted(cell)}\n`).join("")}`;
    const { records } = await outcomeOf("csv", { f: text }, { schema: { x: type }, ...options });
    const expected = readTexts(parseType(type), cells, options).filter((value) => !(value instanceof Misfit));
    expectEqual(
      records,
      expected.map((x) => ({ x })),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a table that is saved in any conventions gives its values, or an error that names the option", async () => {
  const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const dateStyles = {
    iso: (y, m, d) => `${y}-${m}-${d}`,
    dmy: (y, m, d) => `${d}/${m}/${y}`,
    dots: (y, m, d) => `${+d}.${+m}.${y}`,
    mdy: (y, m, d) => `${+m}/${+d}/${y} 12:00 AM`,
    words: (y, m, d) => `${MONTHS[m - 1]} ${+d}, ${y}`,
  };
  const locales = [
    ...["en-US", "en-IN", "de-CH"].flatMap((name) => [",", "\t", ";"].map((separator) => [name, separator, "."])),
    ...["de-DE", "fr-FR", "sv-SE", "pt-BR"].flatMap((name) =>
      [",", "\t", ";"].map((separator) => [name, separator, ","]),
    ),
  ];
  const units = fc.oneof(fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: -2e9, max: 2e9 }), fc.constant(1000));
  const row = fc.tuple(units, units, units, fc.integer({ min: 19_000, max: 20_000 }));
  const style = fc.record({
    locale: fc.constantFrom(...locales),
    useGrouping: fc.boolean(),
    money: fc.constantFrom({}, { style: "currency", currency: "EUR", currencySign: "accounting" }),
    dates: fc.constantFrom(...Object.keys(dateStyles)),
    splitSize: fc.constantFrom(undefined, 30, 70),
  });
  const schema = { n: "int32!", price: "decimal(12,2)!", weight: "double!", day: "date!" };
  let read = 0;
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 5 }), style, async (rows, how) => {
    const [locale, separator, decimalMark] = how.locale;
    const spelt = (value, more) => quoted(value.toLocaleString(locale, { useGrouping: how.useGrouping, ...more }));
    const records = rows.map(([n, a, b, d]) => ({
      n,
      price: a / 100,
      weight: b / 1000,
      day: new Date(d * 86_400_000),
    }));
    const lines = records.map(({ n, price, weight, day }) => {
      const date = dateStyles[how.dates](...day.toJSON().slice(0, 10).split("-"));
      return [spelt(n), spelt(price, how.money), spelt(weight), quoted(date)].join(separator);
    });
    const text = [["N", " Price", "WEIGHT ", "Day"].join(separator), ...lines].join("\r\n");
    const outcome = await outcomeOf("csv", { f: text }, { schema, separator, splitSize: how.splitSize });
    if (outcome.error)
      expect(outcome.error).toMatchObject(failure("AMBIGUOUS_VALUE", /Pass (decimalMark|dateOrder): /));
    else expectEqual(outcome, { records, bad: [] });
    read += outcome.error ? 0 : 1;
    expectEqual(await outcomeOf("csv", { f: text }, { schema, separator }), outcome);
    const dateOrder = how.dates === "mdy" ? "mdy" : "dmy";
    expectEqual(await csv(text, { schema, separator, decimalMark, dateOrder }), records);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
  expect(read).toBeGreaterThan(350);
});

test("a column of amounts in two currencies is refused at every split size, and one currency is read", async () => {
  const fileOf = (last) => ({ "in.csv": `id,x\n${"1,5\n".repeat(40)}2,$1.50\n${"3,7\n".repeat(40)}4,${last}\n` });
  for (const splitSize of [32, 4096]) {
    const options = { schema: { x: "decimal(8,2)" }, splitSize };
    expect((await outcomeOf("csv", fileOf("$2.25"), options)).records.at(-1)).toEqual({ x: 2.25 });
    expect((await outcomeOf("csv", fileOf("€2.25"), options)).error).toEqual({
      code: "AMBIGUOUS_VALUE",
      message: expect.stringMatching(/line 83.*is in €, though an amount above it is in \$/),
    });
  }
});
