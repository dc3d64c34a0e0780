import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agg, TaskError } from "@heddle/datasets";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { context, failure, folder, shared, upTo } from "./workspace.js";

const [ROWS, BAD] = [30_000, 23_456];
/** The header is line 1, and the order 0 is line 2. */
const LINE = BAD + 2;
const orderOf = (id) => ({ id: `${id}`, city: `c${id % 7}`, tags: id === BAD ? "a b! c" : "a b" });

function orders() {
  const path = join(folder(), "orders.csv");
  writeFileSync(path, ["id,city,tags", ...upTo(ROWS).map((id) => Object.values(orderOf(id)))].join("\n"));
  return path;
}

function check(order) {
  if (Number(order.id) === BAD) throw new Error("boom");
  return order;
}

beforeEach(() => void vi.spyOn(process.stderr, "write").mockReturnValue(true));
afterEach(() => vi.restoreAllMocks());

describe.each([true, false])("with optimize: %s", (optimize) => {
  const open = shared({ cluster: "inline", executors: 1, optimize });
  const failureOf = async (run) => {
    const path = orders();
    const some = (await open()).csv(path, { splitSize: "256Ki" }).filter((order) => order.city !== "c1");
    const error = await failure(run(some, join(folder(), "out")));
    expect(error).toBeInstanceOf(TaskError);
    expect(error.input).toEqual({ path, line: LINE, record: orderOf(BAD) });
    expect(error.message).toContain(`\n  from ${path}, line ${LINE}`);
    return error;
  };
  const whole = orderOf(BAD);
  const bad = (order, value, otherwise) => (Number(order.id) === BAD ? value : otherwise);

  test.each([
    ["map", (data) => data.map(check).count()],
    ["an async map", (data) => data.map(async (order) => check(order)).count()],
    ["filter", (data) => data.filter(check).count()],
    ["flatMap", (data) => data.flatMap((order) => [check(order)]).count()],
    ["keyBy", (data) => data.keyBy((order) => check(order).city).countByKey()],
    [
      "mapValues",
      (data) =>
        data
          .keyBy((order) => order.city)
          .mapValues(check)
          .count(),
    ],
    ["foreach", (data) => data.foreach(check)],
    ["mapAsync", (data) => data.mapAsync(check, { retries: 0, concurrency: 512 }).count()],
    ["sortBy", (data) => data.sortBy((order) => check(order).id).count()],
    [
      "a summary",
      (data) => data.summarizeBy((order) => order.city, { n: agg.max((order) => check(order).id) }).collect(),
    ],
    [
      "reduceByKey",
      (data) =>
        data
          .keyBy((order) => order.city)
          .reduceByKey((a, b) => check(b) && a)
          .count(),
    ],
    [
      "aggregate",
      (data) =>
        data.aggregate(
          0,
          (n, order) => n + check(order).id.length,
          (a, b) => a + b,
        ),
    ],
    ["a step after a cache", (data) => data.cache().map(check).count()],
    ["a step after a union", (data) => data.union(data).coalesce(1).sample(1).map(check).count()],
    [
      "a generator",
      (data) =>
        data
          .flatMap(function* (order) {
            yield check(order);
          })
          .count(),
    ],
  ])("the error of %s has the whole record, and its line", async (_, run) => {
    const error = await failureOf(run);
    expect(error).toMatchObject({ record: whole, isPruned: false });
    expect(error.message).toContain(`\n  on the record { id: '${BAD}', city: 'c6', tags: 'a b! c' }\n`);
  });

  test("a record that earlier steps have made is shown with the one that it came from", async () => {
    const error = await failureOf((data) =>
      data
        .flatMap((order) => order.tags.split(" ").map((tag) => ({ tag, city: order.city })))
        .filter(({ tag }) => tag !== "a")
        .map(({ tag }) => (tag === "b!" ? JSON.parse(tag) : tag))
        .count(),
    );
    expect(error.record).toEqual({ tag: "b!", city: "c6" });
    expect(error.message).toContain(`line ${LINE}: { id: '${BAD}', city: 'c6', tags: 'a b! c' }`);
  });

  test.each([1, 2])("a broadcast join keeps the line of the large side, with %i matches for a key", async (matches) => {
    const cities = (await open()).parallelize(upTo(matches).flatMap((n) => ["c0", "c6"].map((city) => [city, n])));
    const joined = (data) => data.keyBy((order) => order.city).join(cities, { broadcast: true });
    await failureOf((data) =>
      joined(data)
        .map(([, [order]]) => check(order))
        .count(),
    );
  });

  test("functions with effects are not called again, and the line is known all the same", async () => {
    const [first, second] = [vi.fn((order) => [order, order]), vi.fn(async (order) => order)];
    const error = await failureOf((data) =>
      data
        .filter((order) => Number(order.id) >= BAD - 2 && Number(order.id) <= BAD)
        .flatMap(first)
        .mapAsync(second)
        .map((order) => order, { badRecords: { max: 1 } })
        .foreach(check),
    );
    expect([error.record, first.mock.calls.length, second.mock.calls.length]).toEqual([whole, 3, 6]);
  });

  const rowOf = (value, otherwise) => (order) => ({ id: order.id, n: bad(order, value, otherwise) });
  test.each([
    ["JSON", NaN, (data, out) => data.saveAsJsonLines(out)],
    ["CSV, which surveys and caches", "\ud800", (data, out) => data.saveAsCsv(out)],
    ["Parquet, in its survey", "x", (data, out) => data.saveAsParquet(out)],
    ["Parquet, by a schema", 0.5, (data, out) => data.saveAsParquet(out, { schema: { id: "string", n: "int32" } })],
    ["a folder's name", [1], (data, out) => data.saveAsJsonLines(out, { partitionBy: "n" })],
    [
      "a partitioned table",
      NaN,
      (data, out) => data.map((row) => ({ ...row, p: 1 })).saveAsJsonLines(out, { partitionBy: "p" }),
    ],
  ])("a value that cannot be saved as %s", async (_, value, save) => {
    const error = await failureOf((data, out) => save(data.map(rowOf(value, 1)), out));
    expect(error.record).toMatchObject({ id: `${BAD}`, n: value });
  });

  test.each([
    [
      "shuffled",
      (data) =>
        data
          .keyBy((row) => row.id)
          .groupByKey()
          .collect(),
    ],
    ["cached", (data) => data.cache().count()],
    ["returned", (data) => data.collect()],
  ])("a value that cannot be %s", async (_, run) => {
    const error = await failureOf((data) =>
      run(data.map((order) => ({ id: order.id, n: bad(order, new WeakRef({}), 1) }))),
    );
    expect(error.message).toContain(`on the record { id: '${BAD}', n: WeakRef`);
  });

  test("a key that is none, a record that is no pair, and a sum of what is no number", async () => {
    const keyed = await failureOf((data) => data.map((order) => [bad(order, undefined, 1), order.id]).countByKey());
    expect(keyed.code).toBe("INVALID_KEY");
    const unpaired = await failureOf((data) => data.map((order) => bad(order, 5, [1, 2])).countByKey());
    expect(unpaired).toMatchObject({ code: "NOT_A_PAIR", record: 5 });
    const summed = await failureOf((data) => data.summarize({ n: agg.sum((order) => bad(order, "x", 1)) }));
    expect(summed.code).toBe("NOT_A_NUMBER");
  });

  test("after a shuffle there is a record, but no line", async () => {
    const error = await failure((await open()).csv(orders()).repartition(2).map(check).count());
    expect(error).toMatchObject({ record: { id: `${BAD}` }, isPruned: optimize });
    expect(error.input).toBeUndefined();
  });

  test("the file is the right one among many, and Parquet's row counts the row groups that were skipped", async () => {
    const [ctx, root] = [await open(), folder()];
    mkdirSync(join(root, "in"));
    for (const n of upTo(40))
      writeFileSync(join(root, "in", `${n}.jsonl`), `{"id":1}\n\nnot json\n{"id":${n === 17 ? BAD : 2}}\n`);
    const { input } = await failure(
      ctx
        .jsonLines(join(root, "in"), { badRecords: { max: 99 } })
        .map(check)
        .count(),
    );
    expect(input).toEqual({ path: join(root, "in", "17.jsonl"), line: 4, record: { id: BAD } });
    const path = join(root, "ids.parquet");
    await ctx
      .range(0, 140_000, { partitions: 1 })
      .map((n) => ({ id: 140_000 - n, n }))
      .saveAsParquet(path);
    const error = await failure(
      ctx
        .parquet(path)
        .filter(({ id }) => id < 30_000)
        .map(check)
        .count(),
    );
    expect(error.input).toEqual({
      path: join(path, "part-00000.parquet"),
      row: 140_000 - BAD + 1,
      record: { id: BAD, n: 140_000 - BAD },
    });
  });
});

test("a reader's parse function is not called again", async () => {
  const [ctx, parse] = [await context({ cluster: "inline" }), vi.fn((row) => ({ id: row.id }))];
  const path = join(folder(), "ids.jsonl");
  writeFileSync(path, `{"id":1}\n{"id":${BAD},"more":true}\n`);
  const error = await failure(ctx.jsonLines(path, { parse }).foreach(check));
  expect(error).toMatchObject({ record: { id: BAD }, input: { line: 2 } });
  expect(parse).toHaveBeenCalledTimes(2);
});

test("from another process, a record is shown in short and as text, and whatever was thrown has one", async () => {
  const [ctx, path] = [await context({ executors: 1 }), join(folder(), "lines.txt")];
  writeFileSync(path, `fine\n\u001b[2J\u202e${"x".repeat(100_000)}\n`);
  const error = await failure(ctx.textFile(path).foreach((line) => line === "fine" || Promise.reject("no")));
  expect(error.input).toEqual({ path, line: 2, record: undefined });
  expect(error.message.length).toBeLessThan(1000);
  for (const character of "\u001b\u202e") expect(error.message).not.toContain(character);
});
