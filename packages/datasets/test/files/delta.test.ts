import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { agg, Decimal, describeDelta, Timestamp } from "@heddle/datasets";
import { write } from "@heddle/storage";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import {
  add,
  bitmapOf,
  commit,
  dataFilesIn,
  mapped,
  metaData,
  newTable,
  protocol,
  remove,
  toZ85,
} from "../../../storage/test/tables/delta/tables.js";
import { site } from "../memo/runs.js";
import { ascending, failure, folder, isFirst, shared, upTo, whenWritten } from "../workspace.js";

const inline = shared({ cluster: "inline" });
const local = shared();
const stagedIn = (table) => readdirSync(table).filter((name) => name.startsWith("."));
const fresh = () => join(folder(), "table");

function deleting(rows) {
  const data = bitmapOf(rows, () => false);
  return { storageType: "i", pathOrInlineDv: toZ85(data), sizeInBytes: data.length, cardinality: rows.length };
}

describe("skipping", () => {
  test("a file that a filter rules out, by its statistics or its partition, is never opened", async () => {
    const [ctx, table] = [await local(), fresh()];
    const rows = ctx.range(0, 400, { partitions: 4 }).map((id) => ({ id, half: id % 2, unused: "x" }));
    const { files } = await rows.saveAsDelta(table, { partitionBy: "half", fileSize: 0 });
    const least = 350;
    const late = () =>
      ctx
        .delta(table)
        .filter((row) => row.id >= least && row.half === 1)
        .map((row) => row.id);
    expect(await late().explain()).toContain("read only id, half; skip 7 of 8 files");
    for (const file of files.slice(0, -1)) rmSync(file);
    expect(await late().collect()).toEqual(upTo(25).map((at) => 351 + 2 * at));
    expect((await failure(ctx.delta(table).count())).message).toMatch(/Cannot find .* vacuumed/);
  });

  const at = (micros) => Timestamp.fromEpochNanoseconds(BigInt(micros) * 1000n);
  const LONG = 2n ** 53n + 1n;
  test.each([
    [
      "a maximum that is cut to milliseconds",
      "timestamp",
      at(1999),
      '"1970-01-01T00:00:00.001Z"',
      (row) => row.v.getTime() >= 1,
    ],
    ["an offset", "timestamp", new Date(0), '"1969-12-31T16:00:00.000-08:00"', (row) => row.v.getTime() === 0],
    [
      "an offset without its seconds",
      "timestamp",
      new Date("1880-01-01T07:52:58Z"),
      '"1880-01-01T00:00:00.000-07:52"',
      (row) => row.v.getTime() > -2840112430000,
    ],
    [
      "an instant without an offset",
      "timestamp",
      new Date(0),
      '"1969-12-31T16:00:00.000"',
      (row) => row.v.getTime() === 0,
    ],
    ["a string that is cut short", "string", "abcdef", '"abc"', (row) => row.v > "abcd"],
    ["UTF-8's order", "string", "\uFFFD", '"\\ud83d\\ude00"', (row) => row.v > "\uFF00", '"\\ufffd"'],
    ["a long beyond 2^53", "long", LONG, `${LONG}`, (row) => row.v === LONG],
    ["a float's shortest digits", "float", Math.fround(1.1), "1.1", (row) => row.v > 1.1],
    ["a NaN that is left out", "double", Number.NaN, "1", (row) => !(row.v <= 1)],
    ["a NaN for a maximum", "double", 5, '"NaN"', (row) => row.v > 4, "1"],
    ["a bound of another type", "double", 5, '"1"', (row) => row.v > 4],
  ])("a file is kept despite %s", async (_, type, v, max, filter, min = max) => {
    const table = newTable(protocol(), metaData({ v: type }));
    const stats = `{"numRecords":1,"minValues":{"v":${min}},"maxValues":{"v":${max}},"nullCount":{"v":0}}`;
    commit(
      table,
      1,
      await add(table, "a.parquet", [{ v }], { stats, schema: type === "float" ? { v: "float" } : undefined }),
    );
    const kept = (await inline()).delta(table).filter(filter);
    expect([await kept.count(), await kept.explain()]).toEqual([1, expect.not.stringContaining("as written")]);
  });

  test("statistics go by physical names, and deleted rows by their places in the whole file", async () => {
    const fields = { id: mapped("double", 1, "other"), other: mapped("double", 2, "id") };
    const table = newTable(
      protocol(["columnMapping", "deletionVectors"]),
      metaData(fields, [], { "delta.columnMapping.mode": "name" }),
    );
    const stats = JSON.stringify({
      minValues: { other: 0, id: -1 },
      maxValues: { other: 139_999, id: -1 },
      tightBounds: false,
    });
    const rows = upTo(140_000).map((other) => ({ other, id: -1 }));
    commit(table, 1, await add(table, "a.parquet", rows, { stats, deletionVector: deleting([3, 139_997]) }));
    const last = (await inline()).delta(table).filter((row) => row.id > 139_995);
    expect(await last.explain()).toContain("skip 2 of 3 row groups");
    expect(await last.map((row) => row.id).collect()).toEqual([139_996, 139_998, 139_999]);
    expect(await (await inline()).delta(table).count()).toBe(139_998);
  });

  const DOMAINS = {
    int64: fc.oneof(fc.bigInt(-3n, 3n), fc.constantFrom(LONG, LONG - 1n, -(2n ** 63n))),
    double: fc.constantFrom(0, -0, 1.5, -2, 1e300, Number.NaN, Number.NEGATIVE_INFINITY),
    float: fc.constantFrom(0, Math.fround(0.1), Math.fround(-0.3)),
    "decimal(9,2)": fc.integer({ min: -30, max: 30 }).map((cents) => cents / 100),
    string: fc
      .tuple(fc.constantFrom("a", "a".repeat(20), "é"), fc.constantFrom("", "b", "\uFFFD", "\u{1F600}"))
      .map((parts) => parts.join("")),
    date: fc.integer({ min: -2, max: 2 }).map((days) => new Date(days * 86_400_000)),
    timestamp: fc.integer({ min: -5, max: 5 }).map((count) => at(400 * count)),
    boolean: fc.boolean(),
  };
  const FILTERS = [
    (x) => (row) => row.v < x,
    (x) => (row) => row.v >= x,
    (x) => (row) => row.v === x,
    (x) => (row) => row.v !== x,
    (x) => (row) => !(row.v > x),
    () => (row) => row.v === null,
  ];

  test.each(Object.entries(DOMAINS))("filters on a %s give what they would on every row", async (type, values) => {
    const [ctx, files] = [
      await inline(),
      fc.array(fc.array(fc.option(values), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
    ];
    const property = fc.asyncProperty(files, values, fc.boolean(), async (contents, sought, isPartition) => {
      const [table, all] = [fresh(), []];
      for (const content of contents) {
        const rows = content.map((v, at) => ({ id: all.length + at, v }));
        all.push(...rows);
        await write("delta", table, rows, { mode: "append", schema: { v: type }, partitionBy: isPartition ? "v" : [] });
      }
      for (const filter of FILTERS.map((make) => make(sought.valueOf()))) {
        const found = await ctx
          .delta(table)
          .filter(filter)
          .map((row) => row.id)
          .collect();
        expect(ascending(found), `${filter}`).toEqual(all.filter(filter).map((row) => row.id));
      }
    });
    await fc.assert(property, { seed: 21, numRuns: casesOf(8) });
  });
});

describe("jobs", () => {
  test("a table's types last through a job, and an empty table has them too", async () => {
    const [ctx, first, second, third] = [await inline(), fresh(), fresh(), fresh()];
    const schema = {
      day: "date",
      price: "decimal(10,2)",
      count: "int16",
      at: "timestamp_ntz",
      tags: new Map([["string", "float"]]),
    };
    await ctx.parallelize([]).saveAsDelta(first, { schema });
    await ctx.delta(first).saveAsDelta(second, { partitionBy: "day" });
    await ctx
      .parallelize([
        { day: new Date(0), price: 0.1 },
        { day: new Date(0), price: 0.2 },
      ])
      .saveAsDelta(second, { mode: "append" });
    expect((await describeDelta(second)).schema).toEqual(schema);
    await ctx
      .delta(second)
      .summarizeBy((row) => row.day, { total: agg.sum((row) => row.price) })
      .map(([day, { total }]) => ({ day, total }))
      .saveAsDelta(third);
    expect(await ctx.delta(third).collect()).toEqual([{ day: new Date(0), total: new Decimal("0.30") }]);
  });

  test("a field that the table lacks is refused before any task runs, if the job's types show it", async () => {
    const [ctx, table] = [await inline(), fresh()];
    await ctx.parallelize([{ id: 1 }]).saveAsDelta(table);
    const error = await failure(
      ctx
        .delta(table)
        .map((row) => ({ id: row.id, note: "x" }))
        .saveAsDelta(table, { mode: "append" }),
    );
    expect(error).toMatchObject({
      code: "SCHEMA_CONFLICT",
      message: expect.stringMatching(/note is not in .* mergeSchema/),
    });
  });

  test("an executor that dies while it writes adds no row twice, and a job that fails adds none", async () => {
    const [ctx, table, marker] = [await local(), fresh(), join(folder(), "died")];
    const rows = ctx.range(0, 20_000, { partitions: 4 }).map((id) => {
      if (id === 13_000 && isFirst(marker)) process.kill(process.pid, "SIGKILL");
      return { id, part: id % 2 };
    });
    await write("delta", table, [], { schema: { id: "int32", part: "int32" }, partitionBy: "part" });
    const { files } = await rows.saveAsDelta(table, { mode: "append" });
    const bad = rows.map((row) => ({ ...row, id: row.id === 19_999 ? 0.5 : row.id }));
    expect((await failure(bad.saveAsDelta(table, { mode: "overwrite" }))).message).toMatch(/id is 0.5/);
    expect(
      ascending(
        await ctx
          .delta(table)
          .map((row) => row.id)
          .collect(),
      ),
    ).toEqual(upTo(20_000));
    expect([files.length, dataFilesIn(table).length, stagedIn(table)]).toEqual([2, 2, []]);
  });

  test("what a killed driver has staged is removed by the next save, even by one that txn skips", async () => {
    const [table, marker, txn] = [fresh(), join(folder(), "stuck"), { appId: "job", version: 1 }];
    await write("delta", table, [{ id: 1 }], { txn });
    const script = `import { writeFileSync } from "node:fs";
      import { write } from ${JSON.stringify(new URL("../../../storage/dist/index.js", import.meta.url))};
      setInterval(() => {}, 1000);
      async function* rows() { yield await new Promise(() => writeFileSync(process.argv[2], "stuck")); }
      await write("delta", process.argv[1], rows(), { mode: "append" });`;
    const child = spawn(process.execPath, ["--input-type=module", "-e", script, table, marker], { stdio: "inherit" });
    onTestFinished(() => void child.kill("SIGKILL"));
    await whenWritten(marker);
    await write("delta", table, [], { txn });
    expect([readdirSync(dirname(table)), stagedIn(table).length]).toEqual([["table"], 1]);
    child.kill("SIGKILL");
    await once(child, "exit");
    await write("delta", table, [], { txn });
    expect(stagedIn(table)).toEqual([]);
  });

  test("an error names the file and the row, counting those that are deleted", async () => {
    const table = newTable(protocol(["deletionVectors"]), metaData({ id: "double" }));
    commit(
      table,
      1,
      await add(
        table,
        "a.parquet",
        upTo(5).map((id) => ({ id })),
        { deletionVector: deleting([0, 1]) },
      ),
    );
    const checked = (await inline()).delta(table).map((row) => {
      if (row.id === 3) throw new Error("no threes");
      return row;
    });
    expect((await failure(checked.count())).message).toMatch(/a\.parquet, row 4/);
  });

  test("memoize pays only for new files and for those with newly deleted rows, at any version", async () => {
    const [ctx, { directory, note, calls }] = [await local(), site()];
    const table = newTable(protocol(["deletionVectors"]), metaData({ word: "string" }));
    const fileOf = (name, extras = {}) => add(table, name, [{ word: `${name}1` }, { word: `${name}2` }], extras);
    const [a, b] = [await fileOf("a"), await fileOf("b")];
    const run = async (options = {}) => {
      const words = await ctx
        .delta(table, options)
        .map((row) => note(row.word))
        .memoize({ directory })
        .collect();
      return [words.join(" "), calls().sort().join(" ")];
    };
    commit(table, 1, a, b);
    expect(await run()).toEqual(["a1 a2 b1 b2", "a1 a2 b1 b2"]);
    commit(table, 2, await fileOf("c"), remove(a), { add: { ...a.add, deletionVector: deleting([0]) } });
    expect(await run()).toEqual(["a2 b1 b2 c1 c2", "a2 c1 c2"]);
    expect(await run({ version: 1 })).toEqual(["a1 a2 b1 b2", ""]);
  });
});
