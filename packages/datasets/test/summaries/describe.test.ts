import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { query, table } from "../../../storage/test/formats/duckdb.js";
import { addToBins, barsOf, mergeBins, noBins } from "../../src/summaries/bins.js";
import { shared } from "../workspace.js";

const compiled = shared();
const written = shared({ cluster: "inline", optimize: false });

test("a description has DuckDB's nulls, ranges and counts, compiled or not", async () => {
  const select = (from) => `i AS id, nullif(i % 4, 3)::INT AS size, ((i % 1000) / 100)::DECIMAL(6,2) AS price,
    DATE '2024-01-01' + (i % 300)::INT AS day, CASE WHEN i % 2 = 0 THEN 'even' WHEN i % 5 > 0 THEN 'n' || i END AS note,
    [i] AS list FROM range(${from}, ${from + 10_000}) t(i)`;
  const root = await table({ "a.parquet": select(0), "b.parquet": select(10_000) });
  for (const ctx of [await compiled(), await written()]) {
    const { rows, first, columns } = await ctx.parquet(root).describe({ print: false });
    expect([rows, first.map(({ id }) => id)]).toEqual([20_000, [0n, 1n, 2n, 3n, 4n]]);
    expect(columns.map(({ type }) => type)).toEqual(["int64", "int32", "decimal(6,2)", "date", "string", ["int64"]]);
    const [id, size, price, day, note, list] = columns;
    for (const { name, nulls, min, max, distinct, isApproximate } of [id, size, price, day, note]) {
      const [[missing, least, most, different]] = await query(`SELECT count(*) - count(${name}), min(${name}),
        max(${name}), count(DISTINCT ${name})::INT FROM '${root}/*.parquet'`);
      expect([nulls, min, max, isApproximate]).toEqual([Number(missing), least, most, different > 2048]);
      expect(Math.abs(distinct / different - 1)).toBeLessThanOrEqual(isApproximate ? 0.033 : 0);
    }
    expect(size.histogram).toEqual([0, 1, 2].map((value) => ({ value, count: 5000 })));
    expect(price.histogram).toEqual([...Array(10).keys()].map((from) => ({ from, to: from + 1, count: 2000 })));
    expect(day.histogram.reduce((sum, { count }) => sum + count, 0)).toBe(20_000);
    expect(note.histogram).toEqual([{ value: "even", count: expect.closeTo(9990, -1.5) }]);
    expect(list).toMatchObject({ nulls: 0, min: null, distinct: null });
  }
});

test("any records are described: pairs, bare values, ragged objects and none", async () => {
  const ctx = await compiled();
  const columnsOf = async (records) =>
    (await ctx.parallelize(records).describe({ print: false })).columns.map(({ name, type, nulls }) => [
      name,
      type,
      nulls,
    ]);
  expect(await columnsOf([["a", { n: 1n }]])).toEqual([
    ["0", "string", 0],
    ["1.n", "int64", 0],
  ]);
  expect(await columnsOf([1.5, null])).toEqual([["value", "double", 1]]);
  expect(await columnsOf([{ a: 1 }, { a: "x", b: new Date(0) }, { a: new Map() }])).toEqual([
    ["a", "json", 0],
    ["b", "timestamp", 2],
  ]);
  expect(await columnsOf([])).toEqual([]);
});

test("describe prints its tables", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const ctx = await compiled();
  await ctx
    .range(0, 40)
    .map((n) => ({ square: n * n, shop: n % 4 ? "north" : null }))
    .describe();
  expect(log.mock.calls[0][0]).toMatchInlineSnapshot(`
    "40 rows, 2 columns

    square  shop
    ------  -----
         0  null
         1  north
         4  north
         9  north
        16  null

    column  type    nulls  min    max    distinct  histogram
    ------  ------  -----  -----  -----  --------  ----------
    square  double      0  0      1521   40        █▃▃▃▂▂▂▂
    shop    string     10  north  north  1         north (30)"
  `);
});

test("a histogram's bars count exactly the values between their edges, however those arrive", () => {
  const value = fc.oneof(
    fc.integer({ min: -5000, max: 5000 }).map((n) => n / 100),
    fc.integer(),
    fc.constant(0),
  );
  const property = (parts) => {
    const bins = noBins();
    for (const part of parts) {
      const own = noBins();
      addToBins(own, new Float64Array(part), new Float64Array(part.length).fill(1));
      mergeBins(bins, own);
    }
    const [all, bars] = [parts.flat(), barsOf(bins)];
    expect(bars.length).toBeLessThanOrEqual(10);
    expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(all.length);
    for (const { from, to, count } of bars) expect(all.filter((each) => each >= from && each < to).length).toBe(count);
  };
  fc.assert(fc.property(fc.array(fc.array(value, { maxLength: 4 }), { maxLength: 3 }), property), {
    seed: 20,
    numRuns: 2000,
  });
});
