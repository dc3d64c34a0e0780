import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, Decimal, Timestamp } from "@heddle/datasets";
import { afterAll, describe, expect, test } from "vitest";
import { folder, upTo } from "./workspace.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());
const of = (values, partitions = 2) => ctx.parallelize(values, { partitions });
const keyed = (...keys) => of(keys.map((key, at) => [key, at]));
const at = (nanoseconds) => Timestamp.fromEpochNanoseconds(nanoseconds);

describe("numbers, bigints and decimals", () => {
  test("are one kind of key in every operator", async () => {
    const mixed = [1, 1n, new Decimal("1.00"), 12.3, new Decimal("12.30"), 2 ** 53, 2n ** 53n, 2n ** 53n + 1n];
    expect([...(await of(mixed).countByValue()).values()].sort()).toEqual([1, 2, 2, 3]);
    expect(
      await of(mixed.map((id) => ({ ids: [id] })))
        .distinct()
        .count(),
    ).toBe(4);
    expect(
      await keyed(...mixed)
        .partitionBy(5)
        .lookup(1n),
    ).toEqual([0, 1, 2]);
    expect(
      await of(mixed)
        .subtract(of([1n, 12.3, 2 ** 53]))
        .collect(),
    ).toEqual([2n ** 53n + 1n]);
    for (const broadcast of [false, true])
      expect(
        await keyed(...mixed)
          .join(keyed(...mixed), { broadcast })
          .count(),
      ).toBe(9 + 4 + 4 + 1);
  });

  test("are ordered by exact value", async () => {
    const sorted = [
      -Infinity,
      -(10n ** 400n),
      -3n,
      -2.5,
      9.5,
      10n,
      new Decimal("10.000000000000000001"),
      11,
      2 ** 53,
      2n ** 53n + 1n,
      2 ** 53 + 2,
    ];
    expect(
      await of(sorted.toReversed(), 3)
        .sortBy((n) => n)
        .collect(),
    ).toEqual(sorted);
    expect(await of(sorted).top(5)).toEqual(sorted.slice(-5).reverse());
  });

  test("a Decimal is its digits as text, and its nearest number in arithmetic", async () => {
    const wide = new Decimal("10.000000000000000001");
    const [seen] = await of([wide])
      .map((value) => [`${value}`, value + 1, value > 9, value instanceof Decimal])
      .collect();
    expect(seen).toEqual(["10.000000000000000001", 11, true, true]);
    expect([1e21, "+.50", "-0.0", "1.5e-3", -7n].map((value) => String(new Decimal(value)))).toEqual([
      "1000000000000000000000",
      "0.50",
      "0.0",
      "0.0015",
      "-7",
    ]);
    for (const wrong of ["", "1,5", Number.NaN, "."]) expect(() => new Decimal(wrong)).toThrow(/needs digits/);
  });
});

describe("a timestamp", () => {
  const times = [-1_000_001n, -1n, 0n, 1n, 1000n, 1_700_000_000_123_456_789n];

  test("keeps its nanoseconds through keys, shuffles, caches and checkpoints", async () => {
    const dates = of(times.toReversed().map(at)).cache();
    const sorted = await dates
      .union(dates)
      .distinct()
      .sortBy((date) => date)
      .checkpoint();
    expect((await sorted.collect()).map(Timestamp.epochNanoseconds)).toEqual(times);
    const inMaps = await dates
      .map((date) => new Map([[1, date]]))
      .repartition(1)
      .collect();
    expect(inMaps.map((map) => Timestamp.epochNanoseconds(map.get(1)))).toEqual(times.toReversed());
  });

  test.each(["saveAsJsonLines", "saveAsCsv", "saveAsTextFile"])(
    "and a Decimal keep their digits in %s",
    async (method) => {
      const path = join(folder(), "out");
      const row = { a: at(1_000_123_000n), b: at(-1n), c: new Decimal("-10.000000000000000001") };
      await of([row])[method](path, { singleFile: true });
      expect(readFileSync(path, "utf8")).toMatch(
        /[",\n]1970-01-01T00:00:01.000123Z.*1969-12-31T23:59:59.999999999Z.*[",]-10.000000000000000001/,
      );
    },
  );

  test("loses them when its milliseconds are set, and only then", () => {
    const after = (change) => {
      const date = at(5000n);
      change(date);
      return Timestamp.epochNanoseconds(date);
    };
    expect(after((date) => date.setUTCHours(0, 0, 0, 0))).toBe(0n);
    expect(after((date) => date.setTime(1))).toBe(1_000_000n);
    expect(after((date) => date.setUTCSeconds(1))).toBe(1_000_005_000n);
    // As date-fns and lodash copy a date.
    expect(Timestamp.epochNanoseconds(new (at(5000n).constructor)(7))).toBe(7_000_000n);
  });
});

describe("sides with no kind of key in common", () => {
  const refusal = (left, right) => ({
    code: "KEY_KINDS_DIFFER",
    message: expect.stringContaining(`are of the kind ${left}, and the other's of the kind ${right}.`),
  });

  test.each(["join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin", "cogroup", "subtractByKey"])(
    "fail %s",
    async (name) => {
      await expect(
        keyed("1", null)
          [name](keyed(1, 2n, null))
          .first(),
      ).rejects.toMatchObject(refusal("string", "number"));
    },
  );

  test.each([
    [[new Date(0)], ["1970"], "date", "string"],
    [[true, 1], ["true"], "boolean or number", "string"],
    [
      [
        ["a", null],
        ["a", "1"],
      ],
      [["a", 1]],
      "[string, string]",
      "[string, number]",
    ],
    [[{ id: "1" }], [{ id: 1 }], "{ id: string }", "{ id: number }"],
    [[{ id: 1 }], [{ ID: 1 }], "{ id: number }", "{ ID: number }"],
    [[[1]], [1], "[number]", "number"],
  ])("fail set operations: %j and %j", async (left, right, ...kinds) => {
    for (const name of ["intersection", "subtract"])
      await expect(of(left, 1)[name](of(right)).count()).rejects.toMatchObject(refusal(...kinds));
  });

  test("are found where a side needs no shuffle", async () => {
    const totals = keyed("1", "2")
      .reduceByKey((a, b) => a + b)
      .filter(() => true);
    for (const side of [totals, await totals.checkpoint()])
      await expect(side.leftOuterJoin(keyed(1).groupByKey()).first()).rejects.toMatchObject(
        refusal("string", "number"),
      );
  });

  test("fail a broadcast join, however little of it is read, and nothing is saved", async () => {
    const joined = () =>
      of(
        upTo(500).map((n) => [`${n}`, n]),
        3,
      ).leftOuterJoin(keyed(1), { broadcast: true });
    const path = join(folder(), "out");
    for (const action of [joined().count(), joined().first(), joined().saveAsTextFile(path)].map((done) =>
      done.catch((error) => error),
    ))
      expect(await action).toMatchObject(refusal("string", "number"));
    expect(() => readFileSync(join(path, "_SUCCESS"))).toThrow(/ENOENT/);
  });

  test.each([false, true])("are not suspected without cause (broadcast: %s)", async (broadcast) => {
    const joined = (left, right) => keyed(...left).leftOuterJoin(keyed(...right), { broadcast });
    expect(await joined(["a", "b", 1, 2], [1]).count()).toBe(4);
    expect(await joined(["a", "b", 1, 2], [1]).take(1)).toHaveLength(1);
    expect(await joined([null], [1]).count()).toBe(1);
    expect(await joined(["a"], []).count()).toBe(1);
    expect(await joined([[1], []], [[1, "a"]]).count()).toBe(2);
    expect(await joined([{ a: 1 }], [{ a: 2, b: "" }]).count()).toBe(1);
  });
});

test("a format's name changes nothing but what is shown", async () => {
  const format = { name: "union", splits: () => [0, 1], read: (split) => [[split]] };
  expect(
    await ctx
      .read(format)
      .union(of([9]))
      .collect(),
  ).toEqual([0, 1, 9]);
});
