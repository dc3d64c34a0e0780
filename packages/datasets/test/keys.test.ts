import { allRows, arrayOf, valuesAt } from "@heddle/storage/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { vectorOf } from "../dist/records/columns/vector-builder.js";
import { isTyped, keyEncoder } from "../dist/records/keys/key-encoder.js";
import { KeyIndex } from "../dist/records/keys/key-index.js";
import { KeyList } from "../dist/records/keys/key-list.js";
import { compareKeys, partitionOfKey } from "../dist/records/keys/order.js";
import { Sieve } from "../dist/records/keys/sieve.js";
import { byKey, byPartition, textsOf } from "../dist/records/keys/sorting.js";
import { anyKey, anyNumeric, anyText, compareByRule } from "./key-model.js";

const RUNS = { seed: 7, numRuns: casesOf(300) };

function listOf(keys) {
  const list = new KeyList();
  for (const key of keys) {
    list.append(key);
    list.commit();
  }
  return list;
}

test("encoded keys compare as the documented rule says", () => {
  // Wrapped, so that the comparison cannot take its shortcut for plain strings and numbers.
  const property = (a, b) => void expect(Math.sign(compareKeys([a], [b])) + 0).toBe(compareByRule(a, b));
  fc.assert(fc.property(anyKey, anyKey, property), { ...RUNS, numRuns: casesOf(3000) });
  fc.assert(fc.property(anyNumeric, anyNumeric, property), { ...RUNS, numRuns: casesOf(10_000) });
  fc.assert(fc.property(anyText, anyText, property), RUNS);
  fc.assert(fc.property(fc.double(), fc.double(), property), RUNS);
  fc.assert(fc.property(fc.bigInt(), fc.bigInt(), property), RUNS);
});

test("keys are equal by value and by type", () => {
  for (const [a, b] of [
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    [0, -0],
    [{ id: [1] }, { id: [1n] }],
    [2 ** 60, 2n ** 60n],
    [NaN, NaN],
    [Buffer.from([1]), Uint8Array.of(1)],
    [new Date(5), new Date(5)],
  ]) {
    expect(compareKeys(a, b)).toBe(0);
    expect(partitionOfKey(a, 1000)).toBe(partitionOfKey(b, 1000));
  }
  for (const [a, b] of [
    [1, "1"],
    [2 ** 53, 2n ** 53n + 1n],
    [null, "null"],
    [["a", "b"], ["ab"]],
    [[], {}],
    [new Date(5), 5],
    ["a", "a\0"],
  ]) {
    expect(compareKeys(a, b)).not.toBe(0);
  }
});

test("what has no value to compare is refused as a key", () => {
  const cycle = [];
  cycle.push(cycle);
  for (const key of [undefined, new Map(), () => 1, Symbol("s"), [new (class Point {})()], cycle]) {
    expect(() => partitionOfKey(key, 2)).toThrow(expect.objectContaining({ code: "INVALID_KEY" }));
  }
});

test("similar keys spread evenly over partitions", () => {
  for (const keyOf of [(i) => i, (i) => i * 1024, (i) => `user${i}`, (i) => [i % 100, Math.floor(i / 100)]]) {
    const sizes = Array(8).fill(0);
    for (let i = 0; i < 16_000; i++) sizes[partitionOfKey(keyOf(i), 8)]++;
    expect(Math.max(...sizes)).toBeLessThan(2200);
  }
});

const wholeText = anyText.filter((text) => text.isWellFormed());

test("strings are rebuilt from their encoding", () => {
  const property = (keys) => void expect(valuesAt(textsOf(listOf(keys)), allRows(keys.length))).toEqual(keys);
  fc.assert(fc.property(fc.array(wholeText), property), RUNS);
  property(["x".repeat(100_000), "short", "é".repeat(20_000)]);
});

test("a column of keys is encoded as each of them is alone", () => {
  const encoded = ({ count, words, offsets }) => [
    ...offsets.subarray(0, count + 1),
    ...words.subarray(0, offsets[count]),
  ];
  const property = (rows) => {
    const [texts, numbers] = [0, 1].map((at) => vectorOf(rows.map((row) => row[at])));
    const present = Int32Array.from(rows, ([, , isNull], row) => (isNull ? -1 : row));
    const optional = { kind: "picked", rows: present, source: texts, absent: "null" };
    const object = { kind: "object", names: ["z", "a"], fields: [optional, numbers] };
    for (const vector of [texts, numbers, optional, arrayOf(object, { kind: "constant", value: "é" }, texts)]) {
      expect(isTyped(vector)).toBe(true);
      const expected = encoded(listOf(valuesAt(vector, allRows(rows.length))));
      expect(encoded(keyEncoder.encode(vector, rows.length))).toEqual(expected);
    }
  };
  fc.assert(fc.property(fc.array(fc.tuple(wholeText, fc.double(), fc.boolean()), { minLength: 1 }), property), RUNS);
});

const manyKeys = fc.array(
  fc.oneof(
    anyKey,
    anyText.map((text) => `a long shared prefix/${text}`),
  ),
  { maxLength: 400, size: "max" },
);

test("sorting is stable, and finds where each different key starts", () => {
  const property = (keys) => {
    const { order, starts } = byKey(listOf(keys));
    const sorted = [...keys.keys()].sort((a, b) => compareByRule(keys[a], keys[b]));
    expect([...order]).toEqual(sorted);
    const isNew = (at) => at === 0 || compareByRule(keys[sorted[at - 1]], keys[sorted[at]]) !== 0;
    expect([...starts]).toEqual([...[...sorted.keys()].filter(isNew), keys.length]);
  };
  fc.assert(fc.property(manyKeys, property), { ...RUNS, numRuns: casesOf(60) });
});

test("keys in bulk go to the partitions that they go to alone", () => {
  const property = (keys, partitions) => {
    const { order, starts } = byPartition(listOf(keys), partitions);
    const targets = [...order.keys()].map((at) => starts.findLastIndex((start) => start <= at));
    expect(targets).toEqual(Array.from(order, (at) => partitionOfKey(keys[at], partitions)));
  };
  fc.assert(fc.property(manyKeys, fc.integer({ min: 1, max: 40 }), property), { ...RUNS, numRuns: casesOf(30) });
});

test.each([0, 50])("the index numbers equal keys alike as it grows, after %i batches in order", (ordered) => {
  const index = new KeyIndex();
  const expected = new Map();
  for (let round = 0; round < 200; round++) {
    const keys = Array.from({ length: 100 }, (_, i) =>
      round < ordered
        ? Math.floor((100 * round + i) / 3)
        : i % 10 === 0
          ? i
          : ((round * 7919 + i * 104_729) % 9000).toString(36).repeat(1 + (i % 6)),
    );
    const fresh = [...keys.keys()].filter((i) => !expected.has(keys[i]) && expected.set(keys[i], expected.size));
    const { numbers, firsts } = index.place(listOf(keys));
    expect([[...numbers], [...firsts]]).toEqual([keys.map((key) => expected.get(key)), fresh]);
  }
  expect(index.count).toBeGreaterThan(5000);
  expect([...index.place(listOf(["never met", 10]), false).numbers]).toEqual([-1, expected.get(10)]);
});

test("a sieve passes all of its keys, and few others", () => {
  const keysFrom = (first) => listOf(Array.from({ length: 10_000 }, (_, i) => [first + i, `user${i % 7}`]));
  const sieve = new Sieve(10_000);
  sieve.add(keysFrom(0));
  expect(sieve.pass(keysFrom(0)).length).toBe(10_000);
  expect(sieve.pass(keysFrom(10_000)).length).toBeLessThan(200);
});
