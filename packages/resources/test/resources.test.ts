import {
  addResources,
  amountOf,
  defaultCalculator,
  dominantCalculator,
  fitsIn,
  formatResource,
  mapResource,
  NO_RESOURCE,
  parseMemory,
  parseResource,
  subtractResources,
} from "@heddle/resources";
import fc from "fast-check";
import { expect, it } from "vitest";

const of = (memory, vcores, more = {}) => ({ "memory-mb": memory, vcores, ...more });

it.each([
  ["512", 512],
  ["4Gi", 4096],
  ["1.5 gib", 1536],
  ["4GB", 3814],
])("reads %s of memory", (text, mebibytes) => {
  expect(parseMemory(text)).toBe(mebibytes);
});

it.each([
  ["memory=4g,vcores=1", "4Gi (binary) or 4GB (decimal)"],
  ["memory=1,vcores=1.5", "whole number"],
  ["memory=1,Memory-MB=2", "twice"],
  ["vcores=1", "memory is missing"],
])("refuses %s", (text, cause) => {
  expect(() => parseResource(text)).toThrow(cause);
});

it("reads back what it writes", () => {
  const resource = fc.record({ "memory-mb": fc.nat(), vcores: fc.nat(), "yarn.io/gpu": fc.nat() });
  fc.assert(
    fc.property(resource, (each) => void expect(parseResource(formatResource(each))).toEqual(each)),
    { seed: 1 },
  );
});

it("counts a kind that is left out as 0, whatever it is called", () => {
  expect(addResources(of(1, 1), of(1, 0, { constructor: 2 }))).toEqual(of(2, 1, { constructor: 2 }));
  expect(subtractResources(of(1, 1), of(1, 1))).toEqual(NO_RESOURCE);
  expect([amountOf(of(1, 1), "toString"), fitsIn(of(1, 1, { gpu: 1 }), of(2, 2))]).toEqual([0, false]);
  expect(mapResource(of(2, 4, { gpu: 6 }), (amount) => amount / 2)).toEqual(of(1, 2, { gpu: 3 }));
});

it("compares by memory alone, or by the largest share and then the next", () => {
  const total = of(100, 10, { gpu: 0 });
  expect(defaultCalculator.compare(total, of(20, 9), of(30, 1))).toBe(-1);
  expect(dominantCalculator.compare(total, of(20, 9), of(30, 1))).toBe(1);
  expect(dominantCalculator.compare(total, of(50, 1), of(20, 5))).toBe(-1);
  expect(dominantCalculator.compare(total, of(50, 2), of(20, 5))).toBe(0);
});

it("ranks in an empty cluster only what is behind in no kind", () => {
  expect(dominantCalculator.compare(NO_RESOURCE, of(2, 1), of(1, 1))).toBe(1);
  expect(dominantCalculator.compare(NO_RESOURCE, of(2, 1), of(1, 2))).toBe(0);
});

it("gives ratios, and 0 for a ratio to nothing", () => {
  const total = of(100, 10);
  const ratios = (b) =>
    [defaultCalculator, dominantCalculator].map((calculator) => calculator.ratio(total, of(25, 5), b));
  expect([ratios(total), ratios(NO_RESOURCE)]).toEqual([
    [0.25, 0.5],
    [0, 0],
  ]);
});
