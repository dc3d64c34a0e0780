import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { hashParts, sameRows, sameTopTen } from "./harness/answers.js";
import { disagreements } from "./harness/trials.js";

const ranking = (keys, values = [9, 8, 8, 7, 6, 5, 4, 3, 2, 2]) => [...keys].map((key, i) => [key, values[i]]);

describe("top tens", () => {
  it.each([
    ["the same list", "abcdefghij"],
    ["tied keys in another order", "acbdefghji"],
    ["other keys from a tie for last place", "abcdefghxy"],
  ])("agree for %s", (_, keys) => {
    expect(sameTopTen(ranking("abcdefghij"), ranking(keys))).toBe(true);
    expect(sameTopTen(ranking(keys), ranking("abcdefghij"))).toBe(true);
  });

  it.each([
    ["another key above last place", ranking("axcdefghij")],
    ["keys that swap values", ranking("abcdefgihj")],
    ["another value", ranking("abcdefghij", [10, 8, 8, 7, 6, 5, 4, 3, 2, 2])],
    ["a repeated key", ranking("abcdefghii")],
    ["a short list", ranking("abcdefghi")],
    ["no list", null],
  ])("differ for %s", (_, other) => {
    expect(sameTopTen(ranking("abcdefghij"), other)).toBe(false);
    expect(sameTopTen(other, ranking("abcdefghij"))).toBe(false);
  });
});

it.each([
  ["a sum's last digits", [["a", 3e9, 0.1 + 0.2]], true],
  ["a sum", [["a", 3e9, 0.300001]], false],
  ["a large key", [["a", 3e9 + 1, 0.3]], false],
  ["a string", [["b", 3e9, 0.3]], false],
  ["a missing cell", [["a", 3e9]], false],
  ["a missing row", [], false],
])("compares rows that differ in %s", (_, rows, same) => {
  expect(sameRows([["a", 3e9, 0.3]], rows)).toBe(same);
  expect(sameRows(rows, [["a", 3e9, 0.3]])).toBe(same);
});

it("hashes the bytes of part files in order, however they are cut", async () => {
  const hash = (files) => {
    const folder = mkdtempSync(join(tmpdir(), "bench-parts-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return hashParts(folder, new AbortController().signal);
  };
  const whole = await hash({ "part-00000": "a\nb\n" });
  expect(whole.bytes).toBe(4);
  expect(await hash({ "part-00001": "b\n", "part-00000": "a\n", ".part-00000.crc": "x", _SUCCESS: "" })).toEqual(whole);
  expect(await hash({ "part-00000": "b\n", "part-00001": "a\n" })).not.toEqual(whole);
});

it("names the engine that disagrees, even in a later repeat", () => {
  const trials = [
    { engine: "a", answers: [{ groups: 1, total: 2 }] },
    {
      engine: "b",
      answers: [
        { total: 2, groups: 1 },
        { groups: 1, total: 3 },
      ],
    },
  ];
  expect(disagreements({ workload: { title: "Sum" }, trials })).toEqual([
    'Sum: a gave {"groups":1,"total":2}, but b gave {"groups":1,"total":3}',
  ]);
});
