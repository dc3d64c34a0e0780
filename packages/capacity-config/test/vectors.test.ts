import { CapacityConfigError, formatCapacity, parseCapacity } from "@heddle/capacity-config";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";

it("reads mixed kinds, units and custom resources", () => {
  expect(parseCapacity("[memory=4Gi, vcores=33.333%, yarn.io/gpu=2w]")).toEqual({
    "memory-mb": { value: 4096, type: "absolute" },
    vcores: { value: 33.333, type: "percentage" },
    "yarn.io/gpu": { value: 2, type: "weight" },
  });
});

it("applies a plain number to every kind that the cluster has", () => {
  expect(parseCapacity("3w", { resources: ["gpu"] }).gpu).toEqual({ value: 3, type: "weight" });
  expect(parseCapacity("[memory=1]", { resources: ["gpu"] }).gpu).toEqual({ value: 0, type: "absolute" });
});

it.each([
  ["50%", 'without "%"'],
  ["3W", "lower-case"],
  ["4Gi", "needs brackets"],
  ["1,5", "decimal mark"],
  ["-1", "no sign"],
  ["\t50", "tab"],
  ["[memory=1;vcores=1]", "semicolons"],
  ["[memory=1", '"]" is missing'],
  ["memory=1", "square brackets"],
  ["[memory=abc]", "not a number"],
  ["9".repeat(50), "not a number"],
  [undefined, "No capacity is set"],
])("names the cause for %j", (text, cause) => {
  expect(() => parseCapacity(text)).toThrow(cause);
});

it("gets through near misses of a million characters", () => {
  const pairs = "a=1,".repeat(250_000);
  expect(() => parseCapacity(`[${pairs}!]`)).toThrow('"!" may not appear');
  expect(() => parseCapacity(`${"1".repeat(1e6)}x`)).toThrow("may not follow");
  expect(parseCapacity(`[${pairs}memory=2]`)["memory-mb"].value).toBe(2);
});

it("keeps a kind called __proto__ as a kind", () => {
  expect(Object.keys(parseCapacity("[memory=1,__proto__=2]"))).toContain("__proto__");
});

it("prints the short form where there is one, and refuses what has no text", () => {
  const texts = ["12.5", "3w", "[memory=4096,vcores=50%]"];
  expect(texts.map((text) => formatCapacity(parseCapacity(text)))).toEqual(texts);
  expect(() => formatCapacity({ vcores: { value: -1, type: "weight" } })).toThrow("0 or more");
});

it("reads back every vector that it prints", () => {
  const entry = fc.record({
    value: fc.float({ min: 0, noNaN: true, noDefaultInfinity: true }),
    type: fc.constantFrom("percentage", "weight", "absolute"),
  });
  const vector = fc.oneof(
    fc.record({ "memory-mb": entry, vcores: entry, "yarn.io/gpu": entry }, { requiredKeys: ["memory-mb", "vcores"] }),
    entry.map((each) => ({ "memory-mb": each, vcores: each })),
  );
  const flat = (each) =>
    Object.entries(each)
      .map(([kind, { value, type }]) => [kind, Math.fround(value), type])
      .sort();
  fc.assert(
    fc.property(vector, (each) => void expect(flat(parseCapacity(formatCapacity(each)))).toEqual(flat(each))),
    { seed: 1, numRuns: casesOf(1000) },
  );
});

it("gives a printable vector or its own error for any text", () => {
  const piece = fc.constantFrom(
    "[",
    "]",
    "memory=",
    "vcores=",
    "=",
    ",",
    "1",
    "0.5",
    ".",
    "w",
    "%",
    "Gi",
    "m",
    " ",
    "\n",
    "-",
    "e",
  );
  const pieces = fc.array(piece).map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        pieces,
        pieces.map((text) => `[memory=${text}]`),
      ),
      (text) => {
        let vector: ReturnType<typeof parseCapacity>;
        try {
          vector = parseCapacity(text);
        } catch (error) {
          return error instanceof CapacityConfigError;
        }
        expect(parseCapacity(formatCapacity(vector))).toEqual(vector);
      },
    ),
    { seed: 2, numRuns: casesOf(3000) },
  );
});
