import * as ops from "@heddle/group-ops";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";

const { runGroupInMemory, sum } = ops;
const upTo = (count) => [...Array(count).keys()];
const concat = (a, b) => a + b;

/** Mostly no delay, so that the few there are reorder much. */
function delays(seed) {
  const draws = fc.sample(fc.constantFrom(0, 0, 0, 0, 0, 0, 1, 2), { seed, numRuns: 997 });
  let next = 0;
  return () => draws[next++ % draws.length];
}

/** Quicker than toEqual on large arrays. */
const digest = (value) => {
  if (ArrayBuffer.isView(value))
    return `${value.constructor.name} ${Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("base64")}`;
  return Array.isArray(value) ? value.map(digest) : value;
};

function stretches(list, shares) {
  const edge = (share) => share * Math.floor(list.length / shares) + Math.min(share, list.length % shares);
  return upTo(shares).map((share) => list.slice(edge(share), edge(share + 1)));
}

const add = (a, b) => a.map((x, i) => x + b[i]);
const array = (length) => (rank) => new Float64Array(length).map((_, i) => (i % 251) * (rank + 1));
const KINDS = {
  "short strings": { make: (rank) => `<${rank}>`, reducer: concat, model: concat },
  "long and short strings": {
    make: (rank) => `<${rank}>`.repeat(rank % 2 ? 2 : 12_000),
    reducer: concat,
    model: concat,
  },
  "empty arrays": { make: array(0), reducer: sum, model: add },
  "short arrays": { make: array(5), reducer: sum, model: add },
  "long arrays": { make: array(5003), reducer: sum, model: add },
  "arrays with a function that changes its operands": {
    make: array(5003),
    reducer: (a, b) => {
      a.set(add(a, b));
      b.fill(-1);
      return a;
    },
    model: add,
  },
};

describe.each(upTo(9).map((n) => n + 1))("%i members under seeded delays", (size) => {
  test.concurrent.for(Object.keys(KINDS))(
    "every direct call matches a sequential model: %s",
    async (kind, { expect }) => {
      const { make, reducer, model } = KINDS[kind];
      const seed = size * 100 + kind.length;
      const root = seed % size;
      const values = upTo(size).map(make);
      const listOf = (rank) => (ArrayBuffer.isView(values[0]) ? make(rank) : upTo(size).map((to) => make(rank + to)));
      const piece = (from, to) => (ArrayBuffer.isView(values[0]) ? stretches(listOf(from), size) : listOf(from))[to];
      const results = await runGroupInMemory({ size, delay: delays(seed) }, async (group) => {
        const [value, list] = [make(group.rank), listOf(group.rank)];
        await group.send(value, { to: (group.rank + 1) % size });
        const made = [
          await group.broadcast(value, { root }),
          await group.reduce(value, reducer, { root }),
          await group.scatter(list, { root }),
          await group.gather(value, { root }),
          ...(await Promise.all([group.allReduce(value, reducer), group.allGather(value), group.barrier()])),
          await group.reduceScatter(list, reducer),
          await group.allToAll(list),
          await group.scan(value, reducer),
          await group.receive({ from: (group.rank + size - 1) % size }),
        ];
        return digest([...made, value, list]);
      });
      const expected = upTo(size).map((rank) => [
        values[root],
        rank === root ? values.reduce(model) : undefined,
        piece(root, rank),
        rank === root ? values : undefined,
        values.reduce(model),
        values,
        undefined,
        upTo(size)
          .map((from) => piece(from, rank))
          .reduce(model),
        upTo(size).map((from) => piece(from, rank)),
        values.slice(0, rank + 1).reduce(model),
        values[(rank + size - 1) % size],
        values[rank],
        listOf(rank),
      ]);
      expect(results).toEqual(digest(expected));
    },
  );

  test("a barrier lets nobody through before the last has come", async () => {
    let arrived = 0;
    const seen = await runGroupInMemory({ size, delay: delays(size) }, async (group) => {
      await new Promise((resolve) => setTimeout(resolve, (group.rank * 7) % 10));
      arrived++;
      await group.barrier();
      return arrived;
    });
    expect(seen).toEqual(Array(size).fill(size));
  });
});

test("declared operators match the model for any size, root, topology and order", async () => {
  const cases = fc.integer({ min: 1, max: 9 }).chain((size) =>
    fc.record({
      size: fc.constant(size),
      root: fc.nat(size - 1),
      fanOut: fc.nat(4),
      includeRoot: size === 1 ? fc.constant(true) : fc.boolean(),
      shuffled: fc.shuffledSubarray(upTo(size), { minLength: size }),
      repeat: fc.constantFrom(1, 7000),
      seed: fc.nat(),
    }),
  );
  const property = fc.asyncProperty(cases, async ({ size, root, fanOut, includeRoot, shuffled, repeat, seed }) => {
    const takesPart = (rank) => includeRoot || rank !== root;
    const [order, ranks] = [shuffled.filter(takesPart), upTo(size).filter(takesPart)];
    const text = (rank) => `<${rank}>`.repeat(repeat);
    const spec = ops.groupSpec({
      name: "all",
      topology: fanOut ? ops.treeTopology(fanOut) : ops.flatTopology(),
      operators: {
        down: ops.broadcastSpec({ root }),
        text: ops.reduceSpec({ root, includeRoot, codec: ops.jsonCodec(), reduce: concat }),
        count: ops.reduceSpec({ root, includeRoot, reduce: ops.commutative(concat) }),
        vector: ops.reduceSpec({ root, includeRoot, codec: ops.typedArrayCodec(Float64Array), reduce: sum }),
        deal: ops.scatterSpec({ root, includeRoot, order }),
        collect: ops.gatherSpec({ root, includeRoot, order }),
      },
    });
    const results = await runGroupInMemory({ size, delay: delays(seed) }, async (group) => {
      const { rank } = group;
      const operators = group.open(spec);
      return digest([
        await operators.down(text(rank)),
        await operators.text(text(rank)),
        await operators.count(rank),
        await operators.vector(array(repeat)(rank)),
        await operators.deal(upTo(10)),
        await operators.collect(text(rank)),
      ]);
    });
    const onRoot = (rank, value) => (rank === root ? value : undefined);
    const expected = upTo(size).map((rank) => [
      text(root),
      onRoot(rank, ranks.map(text).join("")),
      onRoot(rank, ranks.reduce(concat)),
      onRoot(rank, ranks.map(array(repeat)).reduce(add)),
      stretches(upTo(10), order.length)[order.indexOf(rank)] ?? [],
      onRoot(rank, order.map(text)),
    ]);
    expect(results).toEqual(digest(expected));
  });
  await fc.assert(property, { seed: 6, numRuns: casesOf(80) });
});

test.each([2, 3, 5])("arrays of many segments, among %i members", async (size) => {
  const make = array(400_003);
  const values = upTo(size).map(make);
  const results = await runGroupInMemory({ size, delay: delays(size) }, async (group) => {
    const [value, into] = [make(group.rank), new Float64Array(400_003)];
    expect((await group.allReduce(value, sum, { into })) === into).toBe(true);
    return digest([into, await group.reduce(value, sum), await group.scan(value, sum), await group.broadcast(value)]);
  });
  const total = values.reduce(add);
  const expected = upTo(size).map((rank) => [
    total,
    rank ? undefined : total,
    values.slice(0, rank + 1).reduce(add),
    values[0],
  ]);
  expect(JSON.stringify(results) === JSON.stringify(digest(expected))).toBe(true);
});

test.each([3, 9000, 2 ** 22])(
  "a result of %i elements is its holder's alone, whatever calls follow",
  async (length) => {
    const ends = await runGroupInMemory({ size: 2 }, async (group) => {
      const value = new Float64Array(length);
      const totals = [];
      for (const factor of [1, 2, 3]) totals.push(await group.allReduce(value.fill(factor * (group.rank + 1)), sum));
      totals.push(sum(totals[0], totals[1]));
      return totals.map((total) => [total[0], total.at(-1), total.buffer.byteLength]);
    });
    expect(ends).toEqual(Array(2).fill([3, 6, 9, 9].map((total) => [total, total, 8 * length])));
  },
);

test.each([3, 9000])("sums of %i floats have the same bits on every member and in every run", async (length) => {
  const run = (seed) =>
    runGroupInMemory({ size: 7, delay: delays(seed) }, async (group) => {
      const own = new Float64Array(length).map((_, i) => Math.sin(i + group.rank) * 10 ** ((group.rank * 5) % 13));
      const custom = await group.allReduce(own, ops.commutative(add));
      return digest([
        await group.allReduce(own, sum),
        custom,
        await group.broadcast(await group.reduce(own, sum)),
      ]).join();
    });
  expect(new Set((await Promise.all([1, 2, 3, 4].map(run))).flat()).size).toBe(1);
});

describe("built-in reducers", () => {
  const builtIns = { ...ops };
  const models = {
    sum: (a, b) => a + b,
    product: (a, b) => a * b,
    min: (a, b) => [a, b][Number(b < a)],
    max: (a, b) => [a, b][Number(b > a)],
    bitAnd: (a, b) => a & b,
    bitOr: (a, b) => a | b,
    bitXor: (a, b) => a ^ b,
  };
  const types = [
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    BigInt64Array,
    BigUint64Array,
  ];

  test.each(Object.keys(models))("%s works on numbers, bigints, arrays and every typed array", async (name) => {
    for (const Type of types.filter((type) => !(name.startsWith("bit") && type.name.startsWith("Float")))) {
      for (const length of [7, 12_001]) {
        const element = Type.name.startsWith("Big") ? BigInt : Number;
        const make = (rank) => new Type(length).map((_, i) => element(((i + 3) * (rank + 5)) % 23));
        const expected = upTo(3)
          .map(make)
          .reduce((a, b) => a.map((x, i) => models[name](x, b[i])));
        const results = await runGroupInMemory({ size: 3 }, (group) =>
          group.allReduce(make(group.rank), builtIns[name]),
        );
        expect(digest(results)).toEqual(digest([expected, expected, expected]));
      }
    }
    const [mixed] = await runGroupInMemory({ size: 2 }, (group) =>
      Promise.all(
        [6 + group.rank, BigInt(6 + group.rank), [6 + group.rank]].map((value) =>
          group.allReduce(value, builtIns[name]),
        ),
      ),
    );
    expect(mixed).toEqual([models[name](6, 7), models[name](6n, 7n), [models[name](6, 7)]]);
  });

  test("integer products wrap exactly, and NaN is not lost", () => {
    expect(ops.product(Int32Array.of(2 ** 31 - 1), Int32Array.of(2 ** 31 - 1))).toEqual(Int32Array.of(1));
    expect([ops.min(Number.NaN, 1), ops.max(1, Number.NaN)]).toEqual([Number.NaN, Number.NaN]);
    expect(() => ops.bitOr(0.5, 1)).toThrow(/32-bit integers/);
  });
});
