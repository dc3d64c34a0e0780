import { Decimal, Timestamp } from "@heddle/datasets";
import { expect, test, vi } from "vitest";
import { shared } from "./workspace.js";

const inline = shared({ cluster: "inline" });

async function shown(records, ...args) {
  const ctx = await inline();
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await ctx.parallelize(records).show(...args);
  const [[text]] = log.mock.calls;
  log.mockRestore();
  return text.split("\n");
}

test("objects get a column for each field, aligned as a terminal shows them", async () => {
  expect(await shown([{ city: "東京", n: 5 }, { city: "e\u0301👍🏽", n: 120, tags: ["a"] }, {}], 2)).toEqual([
    "city    n  tags",
    "----  ---  -------",
    "東京    5",
    "e\u0301👍🏽   120  [ 'a' ]",
    "(only the first 2 records)",
  ]);
});

test("tuples, plain values and nothing", async () => {
  expect(await shown([["a", 1]])).toEqual(["0  1", "-  -", "a  1"]);
  expect(await shown(["a", null, { b: 1 }])).toEqual(["value", "--------", "a", "null", "{ b: 1 }"]);
  expect(await shown([])).toEqual(["(no records)"]);
});

test("control characters are escaped, and long cells are cut between characters", async () => {
  const [header, , cell] = await shown([{ "a\nb": "\x1b[2J\u202e\x9b" }]);
  expect([header, cell]).toEqual(["a\\nb", "\\u001b[2J\\u202e\\u009b"]);
  expect((await shown(["東".repeat(1e6), "abcdef"], 5, { width: 6 })).slice(2)).toEqual(["東東…", "abcdef"]);
});

test("dates, bigints and decimals are as people write them, at any depth", async () => {
  const [day, at] = [new Date("2024-03-04"), Timestamp.fromEpochNanoseconds(1_709_546_400_000_123_000n)];
  const records = [
    {
      day,
      at,
      n: 2n ** 60n,
      price: new Decimal("12.30"),
      inner: { days: [day], map: new Map([[1n, new Decimal("1.0")]]) },
    },
    { day, at: day, n: 7n, price: new Decimal("1.00"), inner: new Date(Number.NaN) },
  ];
  expect((await shown(records, 2, { width: 60 })).slice(2)).toEqual([
    "2024-03-04  2024-03-04 10:00:00.000123  1152921504606846976  12.30  { days: [ 2024-03-04 ], map: Map(1) { 1 => 1.0 } }",
    "2024-03-04  2024-03-04 00:00:00                           7   1.00  Invalid Date",
  ]);
});

test("wide characters, flags and joined emoji take the columns that a terminal gives them", async () => {
  const words = { 한국: 4, "👨‍👩‍👧": 2, "🇯🇵": 2, "❤️": 2, ｶﾅ: 2, ＡＢ: 4, abcde: 5 };
  const lines = await shown(Object.keys(words).map((word) => ({ 名: word, n: 1 })));
  expect(lines[0]).toBe("名     n");
  expect(lines.slice(2)).toEqual(Object.entries(words).map(([word, width]) => `${word}${" ".repeat(7 - width)}1`));
});
