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
