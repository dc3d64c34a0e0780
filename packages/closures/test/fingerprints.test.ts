import { isDeepStrictEqual } from "node:util";
import { runInThisContext } from "node:vm";
import fc from "fast-check";
import { chunk } from "lodash-es";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { casesOf } from "../../../test/effort.js";
import {
  argumentsSeenBy,
  capture,
  decodeValue,
  digestOf,
  encodeValue,
  fingerprintOf,
  HANDLE,
  prepare,
  sharingAmong,
  withIdentities,
} from "../dist/index.js";

beforeAll(prepare);

const print = (value, ofHandle = () => undefined) => fingerprintOf(capture(value), ofHandle, []);
/** No compiler has tidied these. */
const written = (source) => runInThisContext(`(${source})`);

const changed = (before, after) =>
  after.ingredients.flatMap(({ name, digest }, at) => (before.ingredients[at]?.digest === digest ? [] : [name]));

describe("a function's text", () => {
  test.for([
    ["x => x + 1", "( y ) /* one */ => ((y) + 0x1)"],
    ["x => ({ a: x, 1: 'b' })", 'a => ({ a, "1": `b`, })'],
    ["x => { return new Set(x) }", "x => { ; return new Set(x,); }"],
    ["function f(n) { return n && f(n - 1) }", "function g(m) { return m && g(m - 1) }"],
    [
      "x => { const f = y => y; function h() {} return f(h()) }",
      "x => { const g = y => y; function i() {} return g(i()) }",
    ],
    ["({ a, b: [c] = [] }) => a + c", "({ a: d, b: [e] = [] }) => d + e"],
    ["() => '\\x41' + `\\x41`", "() => 'A' + `A`"],
  ])("%s is %s", ([a, b]) => {
    expect(print(written(a)).digest).toBe(print(written(b)).digest);
  });

  test.for([
    ["(a, b) => a - b", "(b, a) => a - b"],
    ["a => ({ a })", "b => ({ b })"],
    ["({ a }) => a", "({ b }) => b"],
    ["() => { const f = () => {}; return f.name }", "() => { const g = () => {}; return g.name }"],
    ["() => { function f() {} return [f] }", "() => { function g() {} return [g] }"],
    ["() => { const h = function f() {}; return h }", "() => { const h = function g() {}; return h }"],
    ["() => { let f; return f = () => {} }", "() => { let g; return g = () => {} }"],
    ["(f = () => {}) => f", "(g = () => {}) => g"],
    ["() => { class A {} return new A }", "() => { class B {} return new B }"],
    ["function f() { return f.name }", "function g() { return g.name }"],
    ["function f() { return arguments.callee.name }", "function g() { return arguments.callee.name }"],
    ["a => eval('a')", "b => eval('a')"],
    ["(a, o) => { with (o) return a }", "(b, o) => { with (o) return b }"],
    ["() => { { function f() {} } return typeof f }", "() => { { function g() {} } return typeof f }"],
    ["__proto__ => ({ __proto__ })", "__proto__ => ({ __proto__: __proto__ })"],
    ["() => String.raw`\\x41`", "() => String.raw`A`"],
    ["() => 1", "() => 1n"],
    ["() => 1", "() => '1'"],
    ["() => null", "() => 'null'"],
    ["() => /a/", "() => /a/g"],
    ["() => [, 1]", "() => [1]"],
    ["a => a?.b.c", "a => (a?.b).c"],
    ["a => a.b", "(a, b) => a[b]"],
    ["function () { return this }", "function () { 'use strict'; return this }"],
    ["() => Math", "() => JSON"],
    ["(f => () => f.name)(function a() {})", "(f => () => f.name)(function b() {})"],
  ])("%s is not %s", ([a, b]) => {
    expect(print(written(a)).digest).not.toBe(print(written(b)).digest);
  });

  test.for([
    ["() => 1", 0],
    ["(a, { b }, c = 1) => a", 3],
    ["{ method(a) {} }.method", 1],
    ["a => function () { return arguments }", 1],
    ["(a, ...rest) => a", Infinity],
    ["function (a) { return () => arguments[1] }", Infinity],
    ["function (a) { return eval('arguments') }", Infinity],
    ["(a => a).bind(null)", Infinity],
    ["parseInt", Infinity],
  ])("%s sees %d arguments", ([source, count]) => {
    expect(argumentsSeenBy(capture(written(source)))).toBe(count);
  });

  test("a package's function may see any argument", () => {
    expect(argumentsSeenBy(capture(chunk))).toBe(Infinity);
  });
});

describe("values", () => {
  const holding = (value) => () => value;
  const anything = fc.anything({
    maxDepth: 2,
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
  });

  test("have the same digests as their copies, and others than any value that differs", () => {
    const property = fc.property(anything, anything, (a, b) => {
      for (const digest of [digestOf, (value) => print(value).digest]) {
        expect(digest(decodeValue(encodeValue(a)))).toBe(digest(a));
        if (digest(a) === digest(b)) expect(isDeepStrictEqual(a, b) || String(a) === "Invalid Date").toBe(true);
      }
    });
    fc.assert(property, { seed: 19, numRuns: casesOf(600) });
  });

  test("that are nearly alike are told apart", () => {
    class Table extends Map {}
    const [leaf, key, buffer] = [{}, {}, new ArrayBuffer(2)];
    const data = [
      ...[0, -0, NaN, "0", 0n, null, undefined, Object(0), new Date(0), "\ud800", "\ud801"],
      ...[[], [undefined], Array(1), [[]], ["a", "b"], ["ab"], Object.assign([], { a: 1 })],
      ...[{}, Object.create(null), { a: undefined }, { a: 1, b: 1 }, { b: 1, a: 1 }, [leaf, leaf], [leaf, {}]],
      ...[new Set([1, 2]), new Set([2, 1]), new Map([[1, 2]]), Symbol.for("a"), Symbol.iterator],
      ...[Uint8Array.of(0, 0), Int8Array.of(0, 0), Buffer.of(0, 0), Uint16Array.of(0), buffer, new DataView(buffer)],
      ...[
        [new Uint8Array(buffer), new Uint8Array(buffer)],
        [new Uint8Array(2), new Uint8Array(2)],
      ],
      ...[/a/, /a/g, Object.assign(/a/g, { lastIndex: 1 }), new URL("a:b"), new URL("a:c")],
    ];
    expect(new Set(data.map((value) => digestOf(value))).size).toBe(data.length);
    const captured = [
      ...data,
      ...[Object.freeze({}), Object.defineProperty({}, "a", { value: 1 }), { a: 1 }, Symbol("a"), Symbol("b")],
      ...[new Table([[1, 2]]), new Table([[1, 3]]), Math.min, Math.max, holding.bind(null, 1), holding.bind(null, 2)],
      ...[1, 2].map((entry) => [key, new WeakMap([[key, entry]])]),
    ];
    expect(new Set(captured.map((value) => print(holding(value)).digest)).size).toBe(captured.length);
  });

  test("count as they were at the capture", () => {
    const list = [1];
    const captured = capture(holding(list));
    list.push(2);
    expect(fingerprintOf(captured, () => undefined, []).digest).toBe(print(holding([1])).digest);
  });

  test("that variables share change an ingredient when they stop being shared", () => {
    const pair = (a, b) => () => [a, b];
    const leaf = {};
    expect(changed(print(pair([leaf], [leaf])), print(pair([{}], [{}])))).toEqual(["the value `b`"]);
    expect(sharingAmong([leaf, leaf].map(holding).map((fn) => capture(fn)))).not.toBe(
      sharingAmong([leaf, {}].map(holding).map((fn) => capture(fn))),
    );
  });

  test("of great size and depth differ by their last element", () => {
    const of = (last) => {
      let chain = { last };
      for (let i = 0; i < 30_000; i++) chain = { chain };
      return print([chain, Array.from({ length: 200_000 }, String), new Float64Array(2 ** 20)]).digest;
    };
    expect(of(1)).not.toBe(of(2));
  });
});

test("a handle counts as what it stands for, under its variable's name", () => {
  let ids = 0;
  const job = (table, step) => {
    const handle = (value) => ({
      value,
      id: ids++,
      [HANDLE]() {
        return this.id;
      },
    });
    const [lookup, model, counter] = [handle(table), handle({ create: () => step }), handle()];
    return print(
      () => [lookup, model, counter],
      ({ value }) => value && print(value),
    );
  };
  expect(job([1], 1).digest).toBe(job([1], 1).digest);
  expect(changed(job([1], 1), job([2], 1))).toEqual(["the value `lookup`"]);
  expect(changed(job([1], 1), job([1], 2))).toEqual(["the value `step`"]);
  expect(job([1], 1).digest).not.toBe(job([1], 2).digest);
  expect(job([1], 1).ingredients.map(({ name }) => name)).toContain("a function in the value `model`");
});

test("a class whose method is called on records counts as it was for the caller, if records can be of it", () => {
  class Price {
    static tax = 1;
    gross() {
      return Price.tax;
    }
  }
  const maker = capture(() => new Price());
  const callerAt = (tax, upstream) => {
    Price.tax = tax;
    return fingerprintOf(
      capture((price) => price.gross()),
      () => undefined,
      upstream,
    );
  };
  expect(changed(callerAt(2, [maker]), callerAt(3, [maker]))).toEqual(["the class `Price`"]);
  expect(callerAt(2).digest).not.toBe(callerAt(3).digest);
  expect(callerAt(2, []).digest).toBe(callerAt(3, []).digest);
  const { identities } = callerAt(2);
  expect(withIdentities(identities, () => decodeValue(encodeValue(new Price())))).toBeInstanceOf(Price);
});

test("an environment variable counts though executors read it for themselves", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const under = (value) => {
    vi.stubEnv("REGION", value);
    return print(() => globalThis.process?.env.REGION);
  };
  expect(changed(under("north"), under("south"))).toEqual(["the environment variable REGION"]);
  expect(under("north").digest).not.toBe(under(undefined).digest);
});

test("what a later run could not know is refused", () => {
  const known = Symbol("known");
  const { identities } = print(() => known);
  const refusal = expect.objectContaining({ name: "ClosureError", code: "UNKNOWN_CLASS" });
  for (const stranger of [Symbol("known"), new (class Stranger {})(), chunk]) {
    expect(() => withIdentities(identities, () => encodeValue({ stranger }))).toThrow(refusal);
  }
  expect(() => digestOf(known)).toThrow(refusal);
  const bytes = withIdentities(identities, () => encodeValue(known));
  const damage = expect.objectContaining({ code: "BAD_PAYLOAD" });
  expect(() => decodeValue(bytes)).toThrow(damage);
  expect(() => withIdentities([], () => decodeValue(bytes))).toThrow(damage);
});
