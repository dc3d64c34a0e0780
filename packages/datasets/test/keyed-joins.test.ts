import fc from "fast-check";
import { expect, test } from "vitest";
import { query, table } from "../../storage/test/formats/duckdb.js";
import { context, failure, folder, shared } from "./workspace.js";

const compiled = shared({ executorMemory: "128Mi" });
const inline = shared({ cluster: "inline" });
const written = shared({ cluster: "inline", optimize: false });

const JOINS = {
  joinBy: "JOIN",
  leftOuterJoinBy: "LEFT JOIN",
  rightOuterJoinBy: "RIGHT JOIN",
  fullOuterJoinBy: "FULL JOIN",
  semiJoinBy: "SEMI JOIN",
  antiJoinBy: "ANTI JOIN",
};

test.each(Object.entries(JOINS))("%s gives the rows of SQL's %s, with nulls in keys", async (method, sql) => {
  const side = (rows, keys) =>
    `i::INT AS id, nullif(hash(i) % ${keys}, 0)::BIGINT AS a, nullif('b' || i % 3, 'b0') AS b, md5(i::TEXT) AS pad FROM range(${rows}) t(i)`;
  const root = await table({ "large.parquet": side(20_000, 500), "small.parquet": side(900, 700) });
  const isOneSided = /semi|anti/.test(method);
  const cases = [
    ["large", "small", (row) => row.a, "l.a = r.a"],
    ["small", "large", (row) => [row.a, row.b], "l.a = r.a AND l.b = r.b"],
    ["large", "small", ({ a, b }) => ({ a, b }), "l.a = r.a AND l.b = r.b"],
  ];
  for (const [left, right, key, on] of cases) {
    const wanted = await query(`SELECT l.id ${isOneSided ? "" : ", r.id"} FROM '${root}/${left}.parquet' l
      ${sql} '${root}/${right}.parquet' r ON ${on} ORDER BY ALL NULLS FIRST`);
    const choices = [{}, { partitions: 3 }, ...(/right|full/.test(method) ? [] : [{ broadcast: true }])];
    for (const [ctx, options] of [...choices.map((each) => [compiled(), each]), [written(), {}]]) {
      const [ours, theirs] = await Promise.all(
        [left, right].map(async (name) => (await ctx).parquet(`${root}/${name}.parquet`)),
      );
      const joined = ours[method](theirs, key, key, options);
      const ids = isOneSided ? joined.map((row) => [row.id]) : joined.map(([l, r]) => [l?.id ?? null, r?.id ?? null]);
      expect(JSON.stringify(await ids.sortBy((pair) => pair).collect())).toBe(JSON.stringify(wanted));
    }
  }
});

test("a join by keys refuses a misspelt field, and keys that could never meet", async () => {
  const ctx = await inline();
  const [orders, shops] = [ctx.parallelize([{ shop: "1" }]), ctx.parallelize([{ id: 1 }])];
  for (const method of Object.keys(JOINS)) {
    const run = (key) => failure(orders[method](shops, (order) => order.shop, key).collect());
    expect((await run((shop) => shop.id)).code).toBe("KEY_KINDS_DIFFER");
    expect((await run((shop) => shop.idd)).message).toMatch(/key is undefined/);
  }
  expect(() => orders.joinBy(shops, (a, b) => a.shop === b.id)).toThrow(/not one that compares two records/);
});

test("groupSorted gives each key once, with its records in a stable order", async () => {
  const ctx = await inline();
  const event = fc.tuple(fc.constantFrom("a", "ab", "", 1, null, [1], [1, 2]), fc.integer({ min: -3, max: 3 }));
  const property = async (pairs, partitions) => {
    const events = pairs.map(([user, time], id) => ({ user, time, id }));
    const found = ctx.parallelize(events).groupSorted(
      (event) => event.user,
      (event) => event.time,
      function* (user, own) {
        yield [JSON.stringify(user), own.length, [...own].map(({ id }) => id)];
      },
      { partitions },
    );
    const wanted = [...new Set(events.map(({ user }) => JSON.stringify(user)))].map((name) => {
      const own = events.filter(({ user }) => JSON.stringify(user) === name).sort((a, b) => a.time - b.time);
      return [name, own.length, own.map(({ id }) => id)];
    });
    expect((await found.collect()).sort()).toEqual(wanted.sort());
  };
  const events = fc.array(event, { maxLength: 60, size: "max" });
  await fc.assert(fc.asyncProperty(events, fc.constantFrom(1, 3, 40), property), { seed: 20, numRuns: 25 });
});

test("groupSorted reads a group that is larger than an executor's memory, twice", async () => {
  const ctx = await compiled();
  const events = ctx
    .range(0, 900_000)
    .map((n) => ({ user: n % 9 === 0 ? 1n : 2n, time: new Date((n * 7919) % 900_000), text: `${n}`.padEnd(200) }));
  const found = events.groupSorted(
    (event) => event.user,
    (event) => event.time,
    async function* (user, own) {
      let [last, ordered, letters] = [-1, 0, 0];
      for (const event of own) [last, ordered] = [+event.time, ordered + Number(event.time > last)];
      for await (const event of own) letters += event.text.length;
      yield [user, ordered, letters];
    },
  );
  expect((await found.collect()).sort()).toEqual([
    [1n, 100_000, 20_000_000],
    [2n, 800_000, 160_000_000],
  ]);
});

test("groupSorted reads only the fields that it uses, and refuses what would be wrong in silence", async () => {
  const ctx = await inline();
  const rows = ctx.parquet(await table({ "a.parquet": "1 AS u, 2 AS t, 3 AS used, 4 AS unused" }));
  const [user, time] = [(row) => row.u, (row) => row.t];
  const used = rows.groupSorted(user, time, function* (_, own) {
    for (const row of own) yield row.used;
  });
  expect(await used.explain()).toMatch(/read only u, t, used\n/);
  expect(await used.collect()).toEqual([3]);
  expect(await rows.groupSorted(user, time, (_, own) => own).collect()).toEqual([{ u: 1, t: 2, used: 3, unused: 4 }]);
  for (const keys of [
    [user, (row) => row.typo],
    [(row) => row.typo, time],
  ])
    expect((await failure(rows.groupSorted(...keys, () => []).collect())).message).toMatch(/key is undefined/);
  expect((await failure(rows.groupSorted(user, time, (_, own) => [own]).collect())).message).toMatch(
    /write \[...records\]/,
  );
});

test("memoize keeps what groupSorted's function gave, through an edit of a later step", async () => {
  const directory = folder();
  const run = async (factor) => {
    const ctx = await context({ cluster: "inline" });
    const calls = ctx.accumulator();
    const lasts = ctx.range(0, 12).groupSorted(
      (n) => n % 3,
      (n) => -n,
      (_, own) => calls.add(1) ?? [...own].slice(0, 1),
    );
    const records = await lasts
      .map((n) => factor * n)
      .memoize({ directory })
      .collect();
    return [records.sort((a, b) => a - b), calls.value];
  };
  expect(await run(1)).toEqual([[9, 10, 11], 3]);
  expect(await run(2)).toEqual([[18, 20, 22], 0]);
});
