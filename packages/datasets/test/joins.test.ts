import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { context, failure, shared } from "./workspace.js";

const local = shared({ executorMemory: "128Mi" });
const inline = shared({ cluster: "inline" });

test("a broadcast join gives what a shuffled one does, in the large side's order", async () => {
  const ctx = await inline();
  const keys = [
    1,
    "1",
    1n,
    0,
    -0,
    Number.NaN,
    null,
    true,
    "",
    "é",
    [1],
    ["1"],
    [1, [2]],
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ];
  const side = fc.array(fc.constantFrom(...keys, new Date(1), Uint8Array.of(1)), { maxLength: 25, size: "max" });
  const property = async (lefts, rights, name) => {
    const [large, small] = [lefts, rights].map((some) => ctx.parallelize(some.map((key, at) => [key, at])));
    const outcome = (options) =>
      large[name](small, options)
        .values()
        .collect()
        .catch((error) => error.code);
    const shuffled = await outcome();
    const expected = shuffled === "KEY_KINDS_DIFFER" ? shuffled : shuffled.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    expect(await outcome({ broadcast: true })).toEqual(expected);
  };
  await fc.assert(fc.asyncProperty(side, side, fc.constantFrom("join", "leftOuterJoin"), property), {
    seed: 3,
    numRuns: casesOf(25),
  });
});

test("a broadcast join shuffles nothing, computes its small side once and keeps classes", async () => {
  class Shop {
    constructor(id) {
      this.id = id;
    }
    label() {
      return `shop ${this.id}`;
    }
  }
  const ctx = await local();
  const computed = ctx.accumulator();
  const shops = ctx.range(0, 2).map((id) => computed.add(1) ?? [id, new Shop(id)]);
  const sales = ctx.range(0, 3).keyBy((n) => n);
  const labels = sales.leftOuterJoin(shops, { broadcast: true }).map(([, [, shop]]) => shop?.label());
  expect(await labels.explain()).toMatch(
    /leftOuterJoin: send to every executor\nStage 2: 3 tasks\n {2}range\n {2}keyBy\n {2}broadcast leftOuterJoin: look up the keys from stage 1\n/,
  );
  expect([await labels.collect(), await labels.count(), computed.value]).toEqual([
    ["shop 0", "shop 1", undefined],
    3,
    2,
  ]);
});

test("a broadcast join refuses a large side, records that are not pairs, and joins that it cannot do", async () => {
  const ctx = await local();
  const pairs = ctx.parallelize([[1, 1]]);
  const endless = ctx.range(0, 1e12).map((n) => [n, "x".repeat(1000)]);
  expect(await failure(pairs.join(endless, { broadcast: true }).count())).toMatchObject({
    code: "BROADCAST_TOO_LARGE",
    message: expect.stringMatching(/32 MiB.*broadcast: true.*executorMemory/),
  });
  expect((await failure(pairs.join(ctx.range(0, 1), { broadcast: true }).count())).code).toBe("NOT_A_PAIR");
  expect((await failure(ctx.range(0, 1).join(pairs, { broadcast: true }).count())).code).toBe("NOT_A_PAIR");
  expect(() => pairs.fullOuterJoin(pairs, { broadcast: true })).toThrow(/no option 'broadcast'/);
});

test("a hot key far larger than memory is joined and subtracted from disk", {
  tags: "slow",
  timeout: 120_000,
}, async () => {
  const ctx = await context({ executorMemory: "128Mi" });
  const hot = ctx
    .range(0, 160_000)
    .map((n) => [n % 1000 === 0 ? "cold" : "hot", { n, text: `${n}`.padEnd(1000, "x") }]);
  const names = ctx.parallelize([
    ["hot", 1],
    ["hot", 2],
    ["other", 3],
  ]);
  const placed = hot.partitionBy(2);
  expect(await placed.leftOuterJoin(names).count()).toBe(2 * 159_840 + 160);
  expect(
    await names
      .join(hot)
      .map(([, [m, { n }]]) => m * n)
      .reduce((a, b) => a + b),
  ).toBe(3 * (12_799_920_000 - 12_720_000));
  expect(await hot.subtractByKey(ctx.parallelize([["cold", 0]])).count()).toBe(159_840);
});

test("a key that is hot on both sides gives every pairing, in order", { tags: "slow" }, async () => {
  const ctx = await inline();
  const side = (count) => ctx.range(0, count).map((n) => ["hot", { n, text: "x".repeat(300_000) }]);
  const pairs = await side(50)
    .join(side(40))
    .map(([, [a, b]]) => 40 * a.n + b.n)
    .collect();
  expect(pairs).toEqual([...Array(2000).keys()]);
  const same = ctx.range(0, 700_000).map((n) => (n === 0 ? "rare" : "hot"));
  expect(await same.intersection(same.filter((word) => word === "hot")).collect()).toEqual(["hot"]);
  expect(await same.subtract(ctx.parallelize(["rare"])).count()).toBe(699_999);
});
