import { join } from "node:path";
import { agg } from "@heddle/datasets";
import { expect, test } from "vitest";
import { query, table } from "../../../storage/test/formats/duckdb.js";
import { context, failure, folder, shared, upTo } from "../workspace.js";

const compiled = shared({ executorMemory: "128Mi" });
const written = shared({ cluster: "inline", optimize: false });

const sales = (rows = 8000) =>
  table({
    "sales.parquet": `nullif(i % 7, 6)::INT AS shop, 'kind ' || i % 3 AS kind, nullif(i % 911, 5) AS buyer,
      CASE WHEN i % 7 <> 2 AND i % 13 > 0 THEN ((hash(i) % 10000000)::BIGINT / 100)::DECIMAL(12,2) END AS price,
      (i * 1000000007 + 0.000001)::DECIMAL(30,6) AS wide, DATE '2024-01-01' + (i % 400)::INT AS day,
      nullif('note ' || i % 53, 'note 0') AS note FROM range(${rows}) t(i)`,
  });

const FIELDS = {
  n: [agg.count(), "count(*)::INT"],
  priced: [agg.count((row) => row.price), "count(price)::INT"],
  dear: [agg.countIf((row) => row.price > 90_000), "count(*) FILTER (price > 90000)::INT"],
  total: [agg.sum((row) => row.price), "sum(price)::VARCHAR::DOUBLE"],
  wide: [agg.sum((row) => row.wide), "sum(wide)::VARCHAR::DOUBLE"],
  ids: [agg.sum((row) => row.buyer), "sum(buyer)::BIGINT"],
  least: [agg.min((row) => row.price), "min(price)::DOUBLE"],
  last: [agg.max((row) => row.day), "max(day)"],
  note: [agg.max((row) => row.note), "max(note)"],
  about: [agg.approxCountDistinct((row) => row.note), "count(DISTINCT note)::INT"],
  median: [agg.quantile((row) => row.price, 0.5, { error: 0.001 }), "quantile_disc(price, 0.5)::DOUBLE"],
};
const DISTINCT = {
  buyers: [agg.countDistinct((row) => row.buyer), "count(DISTINCT buyer)::INT"],
  notes: [agg.countDistinct((row) => row.note), "count(DISTINCT note)::INT"],
};

test.each([
  ["no", FIELDS],
  ["one", { buyers: DISTINCT.buyers, ...FIELDS }],
  ["two", { ...FIELDS, ...DISTINCT }],
])("summaries with %s exact distinct counts equal DuckDB's, compiled or not", async (_, fields) => {
  const root = await sales();
  const aggregators = Object.fromEntries(Object.entries(fields).map(([name, [aggregator]]) => [name, aggregator]));
  const select = Object.values(fields).map(([, sql]) => sql);
  const from = `FROM '${root}/*.parquet'`;
  const grouped = await query(`SELECT shop, kind, ${select} ${from} GROUP BY ALL ORDER BY shop NULLS FIRST, kind`);
  for (const ctx of [await compiled(), await written()]) {
    const rows = ctx.union([ctx.parquet(root), ctx.parallelize([])]).repartition(3);
    for (const dataset of [ctx.parquet(root), rows]) {
      const found = await dataset
        .summarizeBy((row) => [row.shop, row.kind], aggregators)
        .sortByKey()
        .collect();
      expect(found.map(([key, summary]) => [...key, ...Object.values(summary)])).toEqual(grouped);
      expect([Object.values(await dataset.summarize(aggregators))]).toEqual(await query(`SELECT ${select} ${from}`));
    }
    const none = await rows.filter(() => false).summarize(aggregators);
    expect([Object.values(none)]).toEqual(await query(`SELECT ${select} ${from} WHERE false`));
  }
});

test("means and standard deviations equal DuckDB's, and are the same to the bit when compiled", async () => {
  const root = await sales();
  const aggregators = {
    mean: agg.mean((row) => row.price && row.price * 1.1),
    sample: agg.stddev((row) => row.price),
    all: agg.stddev((row) => row.buyer, { population: true }),
  };
  const run = async (ctx) =>
    (await ctx)
      .parquet(root)
      .summarizeBy((row) => row.shop, aggregators)
      .sortByKey()
      .collect();
  const found = await run(compiled());
  expect(await run(written())).toEqual(found);
  const wanted = await query(`SELECT shop, avg(price * 1.1), stddev_samp(price), stddev_pop(buyer)
    FROM '${root}/*.parquet' GROUP BY ALL ORDER BY shop NULLS FIRST`);
  expect(found.map(([key, summary]) => [key, ...Object.values(summary)])).toEqual(
    wanted.map((row) => row.map((value) => (value === null ? null : expect.closeTo(value, 6)))),
  );
});

test("a summary is compiled, reads only what it uses, and keeps its keys in place", async () => {
  const ctx = await compiled();
  const totals = ctx
    .parquet(await sales(10))
    .summarizeBy((row) => row.shop, { n: agg.count(), total: agg.sum((row) => row.price) }, { partitions: 2 });
  expect((await totals.reduceByKey((a) => a).explain()).replace(/parquet\(.*\)/, "parquet").split("\n")).toEqual([
    "Stage 1: 1 task",
    "  parquet: read only shop, price",
    "  summarizeBy: combine, then shuffle by hash of key into 2 partitions",
    "Stage 2: 2 tasks",
    "  summarizeBy: merge from stage 1",
    "  reduceByKey: merge in place",
  ]);
});

test("a saved summary has the types that SQL would give it", async () => {
  const [ctx, out] = [await compiled(), join(folder(), "out")];
  const price = (row) => row.price;
  await ctx
    .parquet(await sales(100))
    .summarizeBy((row) => ({ day: row.day }), {
      total: agg.sum(price),
      mean: agg.mean(price),
      least: agg.min(price),
      shops: agg.sum((row) => row.shop),
      taxed: agg.sum((row) => row.price * 1.19),
      n: agg.count(),
      buyers: agg.countDistinct((row) => row.buyer),
      notes: agg.countDistinct((row) => row.note),
    })
    .map(([key, totals]) => ({ ...key, ...totals, share: totals.buyers / totals.n / 3 }))
    .saveAsParquet(out);
  expect((await query(`DESCRIBE FROM '${out}/*.parquet'`)).map(([, type]) => type).join(" ")).toBe(
    "DATE DECIMAL(38,2) DOUBLE DECIMAL(12,2) BIGINT DOUBLE BIGINT BIGINT BIGINT DOUBLE",
  );
});

test("an aggregator of your own skips nulls, and each group has its own zero", async () => {
  const ctx = await compiled();
  const tags = agg.custom((n) => (n % 5 === 0 ? null : n % 10), {
    zero: new Set(),
    add: (seen, tag) => seen.add(tag),
    merge: (a, b) => new Set([...a, ...b]),
    result: (seen) => [...seen].sort().join(""),
  });
  const numbers = ctx.range(0, 100_000);
  const found = numbers.summarizeBy((n) => n % 5, { tags, kinds: agg.countDistinct((n) => n % 3) });
  expect(await found.sortByKey().collect()).toEqual(
    ["", "16", "27", "38", "49"].map((tags, key) => [key, { tags, kinds: 3 }]),
  );
  expect(await numbers.summarize({ tags })).toEqual({ tags: "12346789" });
  expect(await numbers.filter(() => false).summarize({ tags })).toEqual({ tags: "" });
});

test("a function with effects is called once for each record, and may be async", async () => {
  const ctx = await compiled();
  const calls = ctx.accumulator();
  const counting = async (n) => {
    calls.add(1);
    return n % 4;
  };
  const aggregators = { a: agg.countDistinct(counting), b: agg.countDistinct((n) => n), c: agg.sum(counting) };
  expect(await ctx.range(0, 1000).summarize(aggregators)).toEqual({ a: 4, b: 1000, c: 1500 });
  expect(calls.value).toBe(2000);
});

test("more groups and distinct values than fit in memory spill", async () => {
  const numbers = (await compiled()).range(0, 3_000_000, { partitions: 2 });
  expect(await numbers.summarize({ n: agg.countDistinct((n) => `customer ${n % 2_500_000}`) })).toEqual({
    n: 2_500_000,
  });
  const totals = numbers.summarizeBy((n) => n % 1_000_000, { cents: agg.sum((n) => n / 100), top: agg.max((n) => n) });
  const wrong = totals.filter(([key, { cents, top }]) => cents !== (3 * key + 3e6) / 100 || top !== key + 2e6);
  expect([await totals.count(), await wrong.count()]).toEqual([1_000_000, 0]);
});

test("a memoized summary is reused, and an edit to an aggregator is noticed", async () => {
  const [root, directory] = [await sales(2000), join(folder(), "kept")];
  const run = async (aggregator) => {
    const ctx = await context({ cluster: "inline" });
    const calls = ctx.accumulator();
    const rows = ctx.parquet(root).filter(() => !calls.add(1));
    const summary = rows.summarizeBy(() => 0, { it: aggregator, buyers: agg.countDistinct((row) => row.buyer) });
    return [(await summary.memoize({ directory }).first())[1], calls.value];
  };
  const times = (factor) => agg.custom(() => 1, { zero: 0, add: (n) => n + factor, merge: (a, b) => a + b });
  expect(await run(agg.min((row) => row.shop))).toEqual([{ it: 0, buyers: 910 }, 2000]);
  expect(await run(agg.min((row) => row.shop))).toEqual([{ it: 0, buyers: 910 }, 0]);
  expect((await run(agg.max((row) => row.shop)))[0].it).toBe(5);
  expect((await run(times(1)))[0].it).toBe(2000);
  expect((await run(times(2)))[0].it).toBe(4000);
});

test("mistakes are named", async () => {
  const rows = (await compiled()).parallelize(upTo(3).map((id) => ({ id, price: "1.50" })));
  const text = await failure(rows.summarize({ total: agg.sum((row) => row.price) }));
  expect(text.message).toMatch(/'total', agg.sum\(\) needs numbers, and was given '1.50'. Read the file with a schema/);
  for (const field of [agg.count(), agg.countDistinct((row) => row.id)])
    expect((await failure(rows.summarizeBy((row) => row.idd, { field }).collect())).message).toMatch(
      /key is undefined/,
    );
  const forgets = agg.custom((row) => row.id, { zero: [], add: (ids, id) => void ids.push(id), merge: (a) => a });
  expect((await failure(rows.summarize({ forgets }))).message).toMatch(/add\(\) of agg.custom\(\) returned undefined/);
  expect(() => rows.summarizeBy((row) => row.id, { n: agg.count })).toThrow(/needs an object of aggregators/);
  expect(() => rows.summarizeBy((row) => row.id, agg.count())).toThrow(/needs an object of aggregators/);
  expect(() => agg.sum("price")).toThrow(/needs a function from a record to its value/);
  expect(() => agg.quantile((row) => row.id, 95)).toThrow(/fraction from 0 to 1/);
});
