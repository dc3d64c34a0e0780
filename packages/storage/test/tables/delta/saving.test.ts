import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import {
  Decimal,
  deltaHistory,
  describeDelta,
  HeddleError,
  LocalFileSystem,
  read,
  Timestamp,
  write,
} from "../../../dist/index.js";
import { query } from "../../formats/duckdb.js";
import { folder, upTo } from "../../workspace.js";
import {
  actionsIn,
  add,
  bitmapOf,
  commit,
  dataFilesIn,
  dropCommitsBelow,
  ids,
  idsOf,
  logFile,
  mapped,
  metaData,
  newTable,
  protocol,
  refuses,
  remove,
  rowsOf,
  sorted,
  struct,
  toZ85,
} from "./tables.js";

const fresh = () => join(folder(), "table");
const inParts = (parts) => Object.entries(parts).flatMap(([p, values]) => ids(...values).map((row) => ({ ...row, p })));
const append = (table, rows, options = {}) => write("delta", table, rows, { mode: "append", ...options });
const addsIn = (table, version) => actionsIn(table, version).flatMap((action) => action.add ?? []);

/** Gives its rows only once another writer has had its turn. */
async function* after(meanwhile, rows) {
  await meanwhile();
  yield* rows;
}

/** No staged file is left, and no data file that the log has never named. */
async function expectTidy(table) {
  const named = (await deltaHistory(table)).flatMap(({ version }) => addsIn(table, version));
  expect(dataFilesIn(table).sort()).toEqual([...new Set(named.map(({ path }) => decodeURIComponent(path)))].sort());
  expect(readdirSync(dirname(table), { recursive: true }).filter((name) => name.includes(".heddle"))).toEqual([]);
}

describe("modes", () => {
  test("each is one commit, and leaves the earlier versions whole", async () => {
    const table = fresh();
    const save = (mode, parts) => write("delta", table, inParts(parts), { mode, partitionBy: "p" });
    expect(await save(undefined, { a: [1], b: [2] })).toMatchObject({ rows: 2, version: 0, skipped: false });
    await refuses(save("error", { a: [0] }), "OUTPUT_EXISTS", /already exists/);
    await save("append", { a: [3], c: [4] });
    await refuses(save("overwrite", { a: [0] }), "OVERWRITE_REFUSED", /nothing for p=b, p=c, which would vanish/);
    await save("overwritePartitions", { a: [5], d: [6] });
    await save("overwrite", { a: [7], b: [8], c: [9], d: [10] });
    await save("overwriteAll", { e: [11] });
    await save("overwriteAll", {});
    expect(await save("append", {})).toEqual({ rows: 0, files: [], version: 5, skipped: false });
    const versions = await Promise.all(upTo(6).map((version) => idsOf(table, { version })));
    expect(versions).toEqual([[1, 2], [1, 2, 3, 4], [2, 4, 5, 6], [7, 8, 9, 10], [11], []]);
    await expectTidy(table);
  });

  test("a partition is the same however its writer has spelt it, and a remove repeats its add", async () => {
    const table = newTable(
      protocol(["deletionVectors"]),
      metaData({ id: "long", at: "timestamp", d: "decimal(5,2)" }, ["at", "d"]),
    );
    const data = bitmapOf([0], () => false);
    const deletionVector = { storageType: "i", pathOrInlineDv: toZ85(data), sizeInBytes: data.length, cardinality: 1 };
    const old = await add(table, "x+y.parquet", ids(1, 2), {
      partitionValues: { at: "2024-05-01 00:00:00", d: "1.5" },
      deletionVector,
    });
    commit(table, 1, { add: { ...old.add, path: "%78%2by.parquet" } });
    await write("delta", table, [{ id: 3n, at: new Date("2024-05-01"), d: new Decimal("1.50") }], {
      mode: "overwritePartitions",
      partitionBy: ["at", "d"],
    });
    expect(await idsOf(table)).toEqual([3]);
    expect(actionsIn(table, 2)[1].remove).toMatchObject({
      path: "%78%2by.parquet",
      deletionVector,
      size: old.add.size,
    });
    expect(addsIn(table, 2)[0].partitionValues).toEqual({ at: "2024-05-01T00:00:00.000000Z", d: "1.50" });
  });

  test("a table may be replaced by its own rows, unless it has changed since they were listed", async () => {
    const [table, link] = [fresh(), join(folder(), "link")];
    await append(table, ids(1));
    symlinkSync(table, link);
    const stale = read("delta", link);
    await write("delta", table, stale, { mode: "overwrite" });
    await append(table, ids(2));
    await refuses(write("delta", table, stale, { mode: "overwrite" }), "COMMIT_CONFLICT", /since version 0/);
    expect(await idsOf(table)).toEqual([1, 2]);
    await write("delta", table, read("delta", table, { version: 0 }), { mode: "overwrite" });
    expect(await idsOf(table)).toEqual([1]);
  });

  test("a table that is only appended to is not replaced", async () => {
    const table = newTable(protocol(), metaData({ id: "long" }, [], { "delta.appendOnly": "true" }));
    await append(table, ids(1));
    await refuses(write("delta", table, ids(2), { mode: "overwriteAll" }), "OVERWRITE_REFUSED", /appendOnly/);
  });

  test("a table is not made over other files, but over what a killed first save has left", async () => {
    const [table, plain, file] = [fresh(), fresh(), join(folder(), "file")];
    await write("parquet", plain, inParts({ a: [1] }), { mode: "append", partitionBy: "p" });
    await refuses(
      write("delta", plain, ids(1), { mode: "overwriteAll" }),
      "OUTPUT_EXISTS",
      /no Delta Lake table, and holds .*p=a/,
    );
    writeFileSync(file, "text");
    await refuses(append(file, ids(1)), "OUTPUT_EXISTS", /is a file/);
    await append(table, inParts({ a: [1] }), { partitionBy: "p" });
    rmSync(logFile(table, 0));
    await write("delta", table, ids(2));
    expect(await idsOf(table)).toEqual([2]);
  });

  test("other saves do not replace a table, or a folder in one", async () => {
    const table = fresh();
    await append(table, inParts({ a: [1] }), { partitionBy: "p" });
    for (const path of [table, join(table, "p=a")])
      for (const mode of ["append", "overwrite", "overwriteAll"])
        await expect(write("parquet", path, ids(2), { mode }), `${mode} ${path}`).rejects.toThrow(
          /Delta Lake|_delta_log/,
        );
    await refuses(append(join(table, "p=a"), ids(2)), "OUTPUT_EXISTS", /saveAsDelta\(\) on the table/);
    expect(await idsOf(table)).toEqual([1]);
  });
});

describe("columns", () => {
  const MICROS = Timestamp.fromEpochNanoseconds(-999_000n);

  test("every type comes back, as the nearest that Delta Lake has", async () => {
    const cases = {
      int8: [-128, "int8"],
      uint8: [255, "int16"],
      uint32: [2 ** 32 - 1, "int64", 2n ** 32n - 1n],
      uint64: [2n ** 64n - 1n, "decimal(20,0)", new Decimal(2n ** 64n - 1n)],
      float: [0.5, "float"],
      "decimal(38,2)": [new Decimal("-1.10"), "decimal(38,2)"],
      uuid: ["00000000-0000-4000-8000-00000000abcd", "string"],
      json: [{ a: [1n] }, "string", '{"a":[1]}'],
      bytes: [Uint8Array.of(255), "bytes"],
      date: [new Date("1500-01-01"), "date"],
      "timestamp(9)": [MICROS, "timestamp"],
      timestamp_ntz: [MICROS, "timestamp_ntz"],
      time: [5n, "int64"],
      interval: [
        { months: 1, days: 2, milliseconds: 3 },
        { months: "int64", days: "int64", milliseconds: "int64" },
        { months: 1n, days: 2n, milliseconds: 3n },
      ],
    };
    const column = (pick) => Object.fromEntries(Object.entries(cases).map(([word, each]) => [word, pick(each, word)]));
    const [table, row, schema] = [fresh(), column(([value]) => value), column((_, word) => word)];
    for (const _ of upTo(2)) await append(table, [row], { schema });
    expect(await describeDelta(table)).toMatchObject({
      schema: column(([, type]) => type),
      protocol: { reader: 3, features: ["timestampNtz"] },
    });
    expect(await rowsOf(table)).toStrictEqual(upTo(2).map(() => column(([value, , back = value]) => back)));
  });

  test.each([
    [{ id: 1n, extra: 1 }, {}, "UNWRITABLE_VALUE", /extra .* mergeSchema: true/],
    [{ id: 1n, s: { x: 1, y: 2 } }, {}, "UNWRITABLE_VALUE", /s\.y .* mergeSchema: true/],
    [{ id: "1" }, {}, "UNWRITABLE_VALUE", /id is '1', which the type int64 cannot hold/],
    [{ id: 1.5 }, {}, "UNWRITABLE_VALUE", /id is 1.5/],
    [{ id: null }, {}, "UNWRITABLE_VALUE", /id is null/],
    [{ id: 1n, s: null }, {}, "UNWRITABLE_VALUE", /s is null/],
    [{ id: 1n, p: 5 }, {}, "UNWRITABLE_VALUE", /p is 5, which the type string/],
    [{ id: 1n, p: "" }, {}, "UNWRITABLE_VALUE", /read back as null/],
    [{ id: 1n, s: { x: "1" } }, { mergeSchema: true }, "UNWRITABLE_VALUE", /s\.x is '1'/],
    [{ id: 1n, ID: 2n }, { mergeSchema: true }, "SCHEMA_CONFLICT", /ID differs from id only in case/],
    [{ id: 1n }, { schema: { id: "int32" } }, "SCHEMA_CONFLICT", /int64 in the table, and int32/],
    [{ id: 1n }, { schema: { more: "int32" } }, "SCHEMA_CONFLICT", /more is not in .* mergeSchema/],
    [{ id: 1n }, { partitionBy: "id" }, "SCHEMA_CONFLICT", /partitionBy \["p"\], not \["id"\]/],
    [
      { id: 1n, at: new Date() },
      { mergeSchema: true, schema: { at: "timestamp_ntz" } },
      "UNSUPPORTED_FEATURE",
      /timestampNtz/,
    ],
  ])("%o with %j is refused, and changes nothing", async (row, options, code, message) => {
    const required = (type) => [type, { nullable: false }];
    const table = newTable(
      protocol(),
      metaData({ id: required("long"), s: required(struct({ x: "double" })), p: "string" }, ["p"]),
    );
    await refuses(
      append(
        table,
        [
          { id: 0n, s: {}, p: "a" },
          { s: {}, p: "a", ...row },
        ],
        options,
      ),
      code,
      message,
    );
    expect((await describeDelta(table)).version).toBe(0);
    await expectTidy(table);
  });

  test("a missing field is null, but a partition column that no record has is a slip", async () => {
    const table = fresh();
    await append(table, [{ id: 1n, more: "x", p: 1 }], { partitionBy: "p" });
    await append(table, [{ id: 2, p: null }]);
    expect((await rowsOf(table)).at(-1)).toEqual({ id: 2n, more: null, p: null });
    await refuses(append(table, ids(3)), "COLUMN_NOT_FOUND", /"p"/);
    await refuses(append(fresh(), ids(3), { partitionBy: "q" }), "COLUMN_NOT_FOUND", /"q"/);
    await refuses(append(fresh(), []), "SCHEMA_CONFLICT", /Pass them as schema/);
  });

  test("a schema makes an empty table, and its ! lasts", async () => {
    const table = fresh();
    await write("delta", table, [], { schema: { id: "int64!", tags: ["string!"] } });
    expect(await describeDelta(table)).toMatchObject({ rows: 0, schema: { id: "int64!", tags: ["string!"] } });
    await refuses(append(table, [{ id: 1, tags: [null] }]), "UNWRITABLE_VALUE", /tags.element is null/);
  });

  test.each(["none", "name", "id"])(
    "with the mapping %s, mergeSchema adds fields at any depth, and overwriteSchema starts anew",
    async (mode) => {
      const list = { type: "array", elementType: struct({ x: mapped("integer", 3, "col-x") }), containsNull: true };
      const fields = {
        id: mapped("long", 1, "col-id"),
        list: mapped(list, 2, "col-list"),
        p: mapped("string", 4, "col-p"),
      };
      const properties = { "delta.columnMapping.mode": mode, "delta.columnMapping.maxColumnId": "9", mine: "kept" };
      const table = newTable(protocol(["columnMapping"]), metaData(fields, ["p"], properties));
      await append(table, [{ id: 1, list: [{ x: 1 }], p: "a" }]);
      const { files } = await append(table, [{ id: 2, list: [{ x: 2, y: "new" }], p: "a", z: true }], {
        mergeSchema: true,
        schema: { z: "boolean!" },
      });
      expect(await rowsOf(table)).toEqual([
        { id: 1n, list: [{ x: 1, y: null }], p: "a", z: null },
        { id: 2n, list: [{ x: 2, y: "new" }], p: "a", z: true },
      ]);
      const stored = await query(
        `SELECT name, field_id::INTEGER FROM parquet_schema('${files[0]}') WHERE type IS NOT NULL`,
      );
      const added = expect.stringMatching(/^col-[\da-f-]{36}$/);
      expect(stored).toEqual(
        mode === "none"
          ? ["id", "x", "y", "z"].map((name) => [name, null])
          : [
              ["col-id", 1],
              ["col-x", 3],
              [added, 11],
              [added, 10],
            ],
      );
      expect(JSON.parse(addsIn(table, 2)[0].stats).minValues).toEqual({ [stored[0][0]]: 2 });

      await write("delta", table, [{ id: "text", q: 1 }], {
        mode: "overwriteAll",
        overwriteSchema: true,
        partitionBy: "q",
      });
      expect(await rowsOf(table)).toEqual([{ id: "text", q: 1 }]);
      const highest = mode === "none" ? "9" : "13";
      expect((await describeDelta(table)).properties).toEqual({
        ...properties,
        "delta.columnMapping.maxColumnId": highest,
      });
    },
  );

  test("awkward partition values come back, from folders that other programs can name", async () => {
    const table = fresh();
    const rows = ["a b", "%20+#?", "é/..", "null", "__HIVE_DEFAULT_PARTITION__", "x=y", " ", null].map((p, id) => ({
      id,
      "_p q": p,
    }));
    await append(table, rows, { partitionBy: "_p q" });
    expect(sorted(await rowsOf(table))).toEqual(sorted(rows));
    for (const { path } of addsIn(table, 0)) expect(path).toMatch(/^[\w%=/.+-]+$/);
    await expectTidy(table);
  });

  test("statistics are exact, or true bounds, or left out", async () => {
    const table = fresh();
    const columns = {
      long: [2n ** 63n - 1n, -(2n ** 53n) - 1n],
      wide: [new Decimal("12345678901234567890.12"), new Decimal("-0.01")],
      nan: [1, Number.NaN],
      infinite: [1, Number.POSITIVE_INFINITY],
      at: [MICROS, new Date(-5)],
      far: [new Date(8e15), new Date(0)],
      text: ["z".repeat(100), "\u{1F600}", "\uFFFD"],
      none: [null],
    };
    const rows = upTo(3).map((at) =>
      Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[at] ?? null])),
    );
    await append(table, rows);
    expect(addsIn(table, 0)[0].stats).toBe(
      '{"numRecords":3,' +
        `"minValues":{"long":-9007199254740993,"wide":-0.01,"at":"1969-12-31T23:59:59.995Z","text":"${"z".repeat(16)}"},` +
        '"maxValues":{"long":9223372036854775807,"wide":12345678901234567890.12,"at":"1970-01-01T00:00:00.000Z","text":"\u{1F600}"},' +
        '"nullCount":{"long":1,"wide":1,"nan":1,"infinite":1,"at":1,"far":1,"text":0,"none":3}}',
    );
  });
});

describe("txn", () => {
  test("a run that is repeated does nothing, and does not even take its records", async () => {
    const table = fresh();
    const run = (version, rows, appId = "job") =>
      write("delta", table, rows, { mode: version === 1 ? "error" : "append", txn: { appId, version } });
    await run(1, ids(1));
    expect(await run(1, after(expect.unreachable, []))).toEqual({ rows: 0, files: [], version: 0, skipped: true });
    await run(2n ** 60n + 1n, ids(2));
    expect((await run(2n ** 60n, ids(0))).skipped).toBe(true);
    await run(0, ids(3), "other");
    await run(2n ** 60n + 2n, []);
    expect(await idsOf(table)).toEqual([1, 2, 3]);
    expect((await describeDelta(table)).txns).toEqual(
      new Map([
        ["job", 2n ** 60n + 2n],
        ["other", 0],
      ]),
    );
  });

  test("a run that an earlier one has overtaken fails, as both may hold the same rows", async () => {
    const table = fresh();
    const earlier = () => append(table, ids(1), { txn: { appId: "job", version: 1 } });
    const later = append(table, after(earlier, ids(1, 2)), { txn: { appId: "job", version: 2 } });
    await refuses(later, "COMMIT_CONFLICT", /same appId/);
    expect(await idsOf(table)).toEqual([1]);
  });

  test("of runs that race, one counts", async () => {
    const table = fresh();
    const results = await Promise.all(upTo(6).map(() => append(table, ids(1), { txn: { appId: "job", version: 1 } })));
    expect(results.filter(({ skipped }) => !skipped)).toHaveLength(1);
    expect(await idsOf(table)).toEqual([1]);
    await expectTidy(table);
  });

  test.each([
    "job",
    { appId: "job" },
    { appId: "", version: 1 },
    { appId: "job", version: 1.5 },
    { appId: "job", version: 1, id: 2 },
  ])("%j is none", (txn) => refuses(append(fresh(), ids(1), { txn }), "INVALID_ARGUMENT", /txn must be/));
});

describe("other writers", () => {
  test("appends that race, to create the table too, all land", async () => {
    const table = fresh();
    const results = await Promise.all(upTo(25).map((id) => append(table, ids(id))));
    expect(results.map(({ version }) => version).sort((a, b) => a - b)).toEqual(upTo(25));
    expect(await idsOf(table)).toEqual(upTo(25));
    await expectTidy(table);
  });

  const RIVALS = {
    append: (table) => append(table, inParts({ a: [5] })),
    "append elsewhere": (table) => append(table, inParts({ z: [5] })),
    overwrite: (table) => write("delta", table, inParts({ a: [5] }), { mode: "overwrite" }),
    "new column": (table) => append(table, [{ id: 5n, p: "z", more: 1 }], { mergeSchema: true }),
    "new type": (table) =>
      write("delta", table, [{ id: "5", p: "a" }], { mode: "overwrite", overwriteSchema: true, partitionBy: "p" }),
    constraint: (table) =>
      commit(table, 1, {
        metaData: { ...actionsIn(table, 0)[2].metaData, configuration: { "delta.constraints.x": "false" } },
      }),
    "new table": (table) => {
      for (const name of ["_delta_log", "p=a"]) rmSync(join(table, name), { recursive: true });
      return append(table, inParts({ a: [5] }), { partitionBy: "p" });
    },
  };
  test.each([
    ["append", "append", [1, 2, 5]],
    ["append", "overwrite", [2, 5]],
    ["append", "new column", [1, 2, 5]],
    ["append", "new type", "COMMIT_CONFLICT"],
    ["append", "new table", "COMMIT_CONFLICT"],
    ["append", "constraint", "UNSUPPORTED_FEATURE"],
    ["overwritePartitions", "append elsewhere", [2, 5]],
    ["overwritePartitions", "append", "COMMIT_CONFLICT"],
    ["overwritePartitions", "overwrite", "COMMIT_CONFLICT"],
    ["overwriteAll", "append elsewhere", "COMMIT_CONFLICT"],
  ])("%s, overtaken by: %s", async (mode, rival, outcome) => {
    const table = fresh();
    await append(table, inParts({ a: [1] }), { partitionBy: "p" });
    const save = write(
      "delta",
      table,
      after(() => RIVALS[rival](table), inParts({ a: [2] })),
      { mode, partitionBy: "p" },
    );
    if (Array.isArray(outcome)) expect(await save.then(() => idsOf(table))).toEqual(outcome);
    else await refuses(save, outcome, /./);
    await expectTidy(table);
  });

  test("a rival's new column is not lost to ours", async () => {
    const table = fresh();
    await append(table, ids(1));
    const rival = () => append(table, [{ id: 2n, theirs: 1 }], { mergeSchema: true });
    await refuses(
      append(table, after(rival, [{ id: 3n, ours: 1 }]), { mergeSchema: true }),
      "COMMIT_CONFLICT",
      /changed the table's columns/,
    );
    expect(Object.keys((await describeDelta(table)).schema)).toEqual(["id", "theirs"]);
  });
});

describe("a store that fails", () => {
  /** Each of `behaviours` takes one request to create a commit, and may make the real call. */
  function failing(...behaviours) {
    const fileSystem = new LocalFileSystem();
    const real = fileSystem.create.bind(fileSystem);
    fileSystem.create = (path, bytes) => (behaviours.shift() ?? ((call) => call()))(() => real(path, bytes));
    return fileSystem;
  }
  const lost = () => Promise.reject(new Error("timed out"));

  test.each([
    ["loses its reply", [(call) => call().then(lost)]],
    ["repeats the request, which loses to itself", [(call) => call().then(call)]],
    ["loses the request", [lost]],
    [
      "is refused after it has made the file",
      [(call) => call().then(() => Promise.reject(new HeddleError("ACCESS_DENIED", "no")))],
    ],
  ])("one that %s commits once", async (_, behaviours) => {
    const table = fresh();
    expect(await append(table, ids(1), { fileSystem: failing(...behaviours) })).toMatchObject({ version: 0, rows: 1 });
    expect(await idsOf(table)).toEqual([1]);
  });

  test("while a request may still arrive, its files stay", async () => {
    const table = fresh();
    let late = lost;
    const delayed = (call) => {
      late = call;
      return lost();
    };
    await refuses(append(table, ids(1), { fileSystem: failing(delayed, lost, lost) }), "COMMIT_UNKNOWN", /timed out/);
    await late();
    expect(await idsOf(table)).toEqual([1]);
  });

  test("a refusal leaves nothing, and a store without create() is not tried", async () => {
    const table = fresh();
    const unsafe = () => Promise.reject(new HeddleError("UNSAFE_STORE", "no links"));
    await refuses(append(table, ids(1), { fileSystem: failing(unsafe) }), "UNSAFE_STORE", /no links/);
    expect(dataFilesIn(table)).toEqual([]);
    const fileSystem = Object.assign(new LocalFileSystem(), { create: undefined });
    await refuses(append(table, ids(1), { fileSystem }), "INVALID_ARGUMENT", /needs create/);
  });

  test("a checkpoint that fails does not fail its commit", async () => {
    const table = newTable(protocol(), metaData({ id: "long" }, [], { "delta.checkpointInterval": "1" }));
    const warning = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    const result = await append(table, ids(1), { fileSystem: failing((call) => call(), lost) });
    const said = warning.mock.calls.join();
    warning.mockRestore();
    expect([result.version, said]).toEqual([1, expect.stringMatching(/its checkpoint is not: timed out/)]);
  });
});

describe("checkpoints", () => {
  test("one holds all that lasts, and only that", async () => {
    const properties = {
      "delta.checkpointInterval": "3",
      "delta.setTransactionRetentionDuration": "interval 1 day 2 hours",
    };
    const table = newTable(protocol([], ["domainMetadata"]), metaData({ id: "long" }, [], properties));
    const [live, recent, old] = [
      await add(table, "a", ids(1), { tags: { t: "1" } }),
      await add(table, "b", ids(2)),
      await add(table, "c", ids(3)),
    ];
    const domain = (name, removed) => ({ domainMetadata: { domain: name, configuration: "{}", removed } });
    const txn = (appId, hours) => ({ txn: { appId, version: 4, lastUpdated: Date.now() - hours * 3_600_000 } });
    commit(table, 1, live, recent, old, domain("kept", false), domain("gone", false), txn("kept", 25), txn("gone", 27));
    commit(
      table,
      2,
      remove(recent),
      remove(old, { deletionTimestamp: Date.now() - 8 * 86_400_000 }),
      domain("gone", true),
    );
    await append(table, [], { txn: { appId: "ours", version: 1 } });
    const names =
      "coalesce(add.path || add.tags['t'], remove.path, txn.appId, domainMetadata.domain, metaData.id, protocol.writerFeatures[1])";
    const rows = await query(`SELECT ${names} FROM '${logFile(table, 3, "checkpoint.parquet")}'`);
    expect(rows.flat()).toEqual(["domainMetadata", "a-table", "kept", "ours", "kept", "a1", "b"]);
    dropCommitsBelow(table, 4);
    expect((await append(table, ids(9), { txn: { appId: "ours", version: 1 } })).skipped).toBe(true);
    expect(await idsOf(table)).toEqual([1]);
  });

  test("none is written where statistics are wanted in another form", async () => {
    const properties = { "delta.checkpointInterval": "1", "delta.checkpoint.writeStatsAsStruct": "true" };
    const table = newTable(protocol(), metaData({ id: "long" }, [], properties));
    await append(table, ids(1));
    expect(existsSync(logFile(table, 1, "checkpoint.parquet"))).toBe(false);
  });
});
