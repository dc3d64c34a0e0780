import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { KeyIndex } from "../dist/records/keys/key-index.js";
import { KeyList } from "../dist/records/keys/key-list.js";
import { KeyReader } from "../dist/records/keys/key-reader.js";
import { compareKeys, partitionOfKey } from "../dist/records/keys/order.js";
import { RadixSorter } from "../dist/records/keys/radix-sort.js";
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

test("strings and numbers are rebuilt from their encoding", () => {
  const property = (keys) => {
    const { words, offsets } = listOf(keys);
    const reader = new KeyReader();
    for (const i of keys.keys()) reader.add(words, offsets[i], offsets[i + 1], undefined);
    expect(reader.take()).toEqual(keys.map((key) => (key === 0 ? 0 : key)));
  };
  fc.assert(fc.property(fc.array(fc.oneof(anyText, fc.double(), fc.integer())), property), RUNS);
  property(["x".repeat(100_000), "short", "é".repeat(20_000)]);
});

const manyKeys = fc.array(
  fc.oneof(
    anyKey,
    anyText.map((text) => `a long shared prefix/${text}`),
  ),
  { maxLength: 400, size: "max" },
);

test("the radix sort is a stable sort", () => {
  const property = (keys) => {
    const order = Int32Array.from(keys.keys());
    new RadixSorter(listOf(keys), order).sort(0, keys.length);
    expect([...order]).toEqual([...keys.keys()].sort((a, b) => compareByRule(keys[a], keys[b])));
  };
  fc.assert(fc.property(manyKeys, property), { ...RUNS, numRuns: casesOf(60) });
});

test("the index gives equal keys, and only those, one position, also as it grows", () => {
  const distinct = new KeyList();
  const index = new KeyIndex(distinct);
  const expected = new Map();
  for (let round = 0; round < 200; round++) {
    const keys = Array.from({ length: 100 }, (_, i) =>
      ((round * 7919 + i * 104_729) % 9000).toString(36).repeat(1 + (i % 6)),
    );
    const batch = listOf(keys);
    index.prepare(batch);
    for (const [i, key] of keys.entries()) {
      if (!expected.has(key)) expected.set(key, expected.size);
      const position = index.place(batch, i);
      expect(position).toBe(expected.get(key));
      if (position < distinct.count) continue;
      distinct.append(key);
      distinct.commit();
    }
  }
  expect(distinct.count).toBeGreaterThan(5000);
});
