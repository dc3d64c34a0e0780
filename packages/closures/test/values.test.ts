import { deepStrictEqual } from "node:assert";
import { Socket } from "node:net";
import { capture, decodeValue, encodeValue, restore } from "@heddle/closures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const roundTrip = (value) => decodeValue(encodeValue(value));
const codeUnits = fc.string({
  unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit)),
  maxLength: 40,
  size: "max",
});
const anything = fc.anything({
  key: fc.oneof(fc.string(), fc.constantFrom("a", "b", "0", "__proto__", "constructor", "toString")),
  withBigInt: true,
  withBoxedValues: true,
  withMap: true,
  withNullPrototype: true,
  withSet: true,
  withSparseArray: true,
  withTypedArray: true,
  values: [
    codeUnits,
    fc.string({ maxLength: 60, size: "max" }),
    fc.double(),
    fc.integer(),
    fc.maxSafeInteger(),
    fc.boolean(),
    fc.constantFrom(null, undefined),
    fc.date({ noInvalidDate: true }),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  ],
});
const options = { seed: 7, numRuns: 500 };

describe("properties", () => {
  test("any data comes back the same", () => {
    fc.assert(
      fc.property(anything, (value) => deepStrictEqual(roundTrip(value), value)),
      options,
    );
  });

  test("and so it does through capture", async () => {
    await fc.assert(
      fc.asyncProperty(anything, async (value) => deepStrictEqual((await restore(capture(value).bytes)).value, value)),
      options,
    );
  });

  test("any graph keeps its edges", () => {
    const graphs = fc.array(fc.array(fc.nat(), { maxLength: 4 }), { minLength: 1, maxLength: 30 });
    fc.assert(
      fc.property(graphs, (edges) => {
        const nodes = edges.map((_, i) => [[], {}, new Map()][i % 3]);
        const link = (node, key, target) =>
          node instanceof Map ? node.set(key, target) : Reflect.set(node, key, target);
        for (const [i, targets] of edges.entries())
          for (const [key, to] of targets.entries()) link(nodes[i], key, nodes[to % nodes.length]);
        const edgesOf = (all) =>
          all.map((node) =>
            [...(node instanceof Map ? node.values() : Object.values(node))].map((to) => all.indexOf(to)),
          );
        expect(edgesOf(roundTrip(nodes))).toEqual(edgesOf(nodes));
      }),
      options,
    );
  });

  test("bytes that are cut short are an error", () => {
    fc.assert(
      fc.property(anything, fc.nat(), (value, cut) => {
        const bytes = encodeValue(value);
        expect(() => decodeValue(bytes.subarray(0, cut % bytes.length))).toThrow(
          expect.objectContaining({ code: "BAD_PAYLOAD" }),
        );
      }),
      options,
    );
  });
});

test("decoded byte arrays do not alias the input", () => {
  const value = [Buffer.from("abc"), new Float64Array([1.5]), new Uint8Array([7]).buffer];
  const bytes = encodeValue(value);
  const decoded = decodeValue(bytes);
  bytes.fill(0);
  deepStrictEqual(decoded, value);
});

test("a view costs only its own bytes, unless another overlaps it", () => {
  const big = new Uint8Array(100_000);
  expect(encodeValue([big.subarray(50, 60), big.subarray(10, 20)]).length).toBeLessThan(100);
  const [a, b] = roundTrip([big.subarray(0, 10), big.subarray(5, 15)]);
  a[5] = 9;
  expect(b[0]).toBe(9);
});

test("a getter gives its value, as in structured clone", () => {
  const record = {
    get total() {
      return 3;
    },
  };
  expect(Object.getOwnPropertyDescriptor(roundTrip(record), "total").value).toBe(3);
});

test("a huge sparse array is quick and small", () => {
  const sparse = Object.assign([], { 4000000000: "last" });
  expect(Object.entries(roundTrip(sparse))).toEqual([["4000000000", "last"]]);
});

test.for([
  [[{ id: 1, run() {} }], "[0].run", /a function cannot be part of a record/],
  [new Map([["k", { peer: new Socket() }]]), "k.peer", /Socket holds state/],
  [{ "odd key": Promise.resolve() }, '["odd key"]', /Promise/],
  [[new WeakMap()], "[0]", /WeakMap/],
  [[new Proxy({}, {})], "[0]", /Proxy/],
  [[setTimeout(() => {})], "[0]", /Timeout/],
  [[new SharedArrayBuffer(1)], "[0]", /SharedArrayBuffer/],
  [[Object.create(Map.prototype)], "[0]", /Map/],
])("what cannot be kept is refused by its path (%#)", ([value, path, message]) => {
  expect(() => encodeValue(value)).toThrow(
    expect.objectContaining({ code: "CANNOT_SEND", path, message: expect.stringMatching(message) }),
  );
});

test("another format's version is refused", () => {
  expect(() => decodeValue(new Uint8Array([99, 0]))).toThrow(/format is 99/);
});
