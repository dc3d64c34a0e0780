import { Decimal } from "@heddle/storage";
import { recordsOf } from "@heddle/storage/internal";
import Exact from "decimal.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Summary } from "../../src/summaries/summary.js";

const Wide = Exact.clone({ precision: 700 });

/** Adds the values in parts of `size`, whose states are then merged. */
function total(values, size = values.length, measure = { kind: "sum" }) {
  const measures = [{ name: "it", ...measure }];
  const merged = new Summary({ measures, merges: true });
  for (let at = 0; at < values.length; at += size) {
    const part = new Summary({ measures, merges: false });
    for (const value of values.slice(at, at + size)) part.addOne([value]);
    merged.add({ vector: part.vector }, new Int32Array(1), 1);
  }
  return recordsOf({ length: 1, vector: merged.results([{ ...measures[0], from: 0 }]) })[0].it;
}

const exactly = (values) => Wide.sum(0, ...values.map(String)).toNumber() + 0;
const sizes = fc.integer({ min: 1, max: 40 });
const options = { seed: 20, numRuns: 1500 };

const decimal = fc
  .tuple(fc.bigInt(1n - 10n ** 15n, 10n ** 15n - 1n), fc.nat(14), fc.nat(15))
  .map(([digits, dropped, scale]) => Number(`${digits / 10n ** BigInt(dropped)}e-${scale}`));

test("decimals of up to 15 digits give the nearest number to their exact total, however they are cut", () => {
  const property = (values, size) => void expect(total(values, size)).toBe(exactly(values));
  fc.assert(fc.property(fc.array(decimal, { minLength: 1, maxLength: 60 }), sizes, property), options);
});

test("totals that outgrow 53 bits stay exact, and so do those that cancel", () => {
  expect(total(Array(200_000).fill(499_999_999.99))).toBe(99_999_999_998_000);
  expect(total(Array(100).fill(999_999_999_999_999))).toBe(Number(99_999_999_999_999_900n));
  expect(total([0.1, 0.2, -0.3])).toBe(0);
  expect(total([1e300, 0.01, -1e300])).toBe(0.01);
  expect(total(Array(1_000_000).fill(0.1), 9973)).toBe(100_000);
});

test("wide decimals and those of decimal.js are added by their digits", () => {
  const values = [new Decimal("10000000000000000000.01"), new Exact("-10000000000000000000"), 0.02, 1n];
  expect(total(values, 2)).toBe(1.03);
});

test("any other numbers are added to within a rounding of each", () => {
  const double = fc.double({ noNaN: true, min: -1e18, max: 1e18 });
  const property = (values, size) => {
    const bound = values.reduce((sum, value) => sum + Math.abs(value), 0) * 2 ** -50 + 1e-320;
    expect(Math.abs(total(values, size) - exactly(values))).toBeLessThanOrEqual(bound);
  };
  fc.assert(fc.property(fc.array(double, { minLength: 1 }), sizes, property), options);
  const alone = (value) => void expect(total([value])).toBe(value);
  fc.assert(fc.property(fc.double({ noNaN: true, min: 1e-12, max: 1e300 }), alone), options);
});

test("infinities and NaN act as they do in +", () => {
  expect(total([1, Infinity], 1)).toBe(Infinity);
  expect(total([-Infinity, 2, Infinity], 2)).toBeNaN();
  expect(total([Number.NaN, 2])).toBeNaN();
  expect(total([Number.MAX_VALUE, Number.MAX_VALUE])).toBe(Infinity);
});

test("bigints give their exact bigint", () => {
  const integer = fc.oneof(fc.bigInt(-(2n ** 53n) + 1n, 2n ** 53n - 1n), fc.bigInt(-9n, 9n), fc.bigInt());
  const property = (values, size) => void expect(total(values, size)).toBe(values.reduce((a, b) => a + b));
  fc.assert(fc.property(fc.array(integer, { minLength: 1 }), sizes, property), options);
});

test("a standard deviation stays accurate far from zero", () => {
  const values = [4, 7, 13, 16].map((value) => 1e12 + value);
  expect(total(values, 3, { kind: "stddev", population: false })).toBeCloseTo(Math.sqrt(30), 3);
  expect(total(values, 1, { kind: "stddev", population: true })).toBeCloseTo(Math.sqrt(22.5), 3);
});

test.each([
  ["rising", (at) => at],
  ["falling", (at) => 199_999 - at],
  ["scattered", (at) => (at * 7919) % 200_000],
])("quantiles of %s values are within their stated error", (_, valueAt) => {
  const values = Array.from({ length: 200_000 }, (_, at) => valueAt(at));
  const at = [0, 0.01, 0.25, 0.5, 0.99, 1];
  for (const size of [values.length, 777]) {
    const found = total(values, size, { kind: "quantile", at, error: 0.05 });
    for (const [index, value] of found.entries())
      expect(Math.abs(value / values.length - at[index])).toBeLessThanOrEqual(0.05);
  }
});

test("an approximate distinct count is exact for few values, and within four standard errors for many", () => {
  const count = (length, valueAt) => {
    const values = Array.from({ length: 2 * length }, (_, at) => valueAt(at % length));
    return total(values, 1500, { kind: "approxCountDistinct" });
  };
  for (const valueAt of [(at) => at, (at) => `user-${at}`, (at) => [at % 7, at / 100]]) {
    expect(count(2048, valueAt)).toBe(2048);
    for (const length of [2500, 40_000, 150_000])
      expect(Math.abs(count(length, valueAt) / length - 1)).toBeLessThan(0.033);
  }
});
