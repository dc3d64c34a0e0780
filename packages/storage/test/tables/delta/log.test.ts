import { copyFileSync, mkdirSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { deltaHistory, describeDelta, LocalFileSystem, read, write } from "../../../dist/index.js";
import { folder, upTo } from "../../workspace.js";
import {
  actionsIn,
  add,
  commit,
  dropCommitsBelow,
  ids,
  idsOf,
  logFile,
  metaData,
  newTable,
  protocol,
  refuses,
  remove,
  rowsOf,
} from "./tables.js";

const IDS = metaData({ id: "long" });

/** Version N holds the ids up to N. */
async function appended(versions) {
  const table = join(folder(), "table");
  for (const id of upTo(versions)) await write("delta", table, ids(id), { mode: "append" });
  return table;
}

describe("replay", () => {
  test("the lines of a commit have no order, and what is unknown is ignored", async () => {
    const table = newTable(IDS, { somethingNew: { a: 1 } }, protocol());
    const [a, b] = [await add(table, "a.parquet", ids(1)), await add(table, "b.parquet", ids(2))];
    await add(table, "never-added.parquet", ids(3));
    commit(table, 1, a, b, { cdc: { path: "changes.parquet" } });
    commit(table, 2, a, remove(a), remove(b));
    writeFileSync(logFile(table, 2, "crc"), "{}");
    writeFileSync(join(table, "_delta_log", `${"0".repeat(19)}1.${"0".repeat(19)}2.compacted.json`), "junk");
    expect(await idsOf(table)).toEqual([1]);
    expect(await idsOf(table, { version: 1n })).toEqual([1, 2]);
    expect(await rowsOf(table, { version: 0 })).toEqual([]);
  });

  test("one file may be named by a relative path, an absolute one or a URL, escaped in any way", async () => {
    const table = newTable(protocol(), IDS);
    const names = ["a b+%23.parquet", "c.parquet", "é.parquet"];
    const files = [];
    for (const [id, name] of names.entries()) files.push(await add(table, name, ids(id)));
    const at = (file, path) => ({ add: { ...file.add, path } });
    commit(table, 1, files[0], at(files[1], `file:${table}/c.parquet`), at(files[2], `${table}/é.parquet`));
    expect(await idsOf(table)).toEqual([0, 1, 2]);
    const urls = names.map((name) => pathToFileURL(join(table, name)).href.replace("+", "%2b"));
    commit(table, 2, ...urls.map((path) => remove({ add: { path } })));
    expect(await idsOf(table)).toEqual([]);
  });

  test("a gap, a cut commit and a missing action are errors", async () => {
    const table = await appended(4);
    truncateSync(logFile(table, 3), 200);
    await refuses(rowsOf(table), "CORRUPT_FILE", /03\.json is damaged: line \d/);
    truncateSync(logFile(table, 3), 0);
    await refuses(rowsOf(table), "CORRUPT_FILE", /03\.json is damaged: it is empty/);
    rmSync(logFile(table, 1));
    await refuses(rowsOf(table, { version: 2 }), "VERSION_NOT_FOUND", /neither commit 1 nor/);
    expect(await idsOf(table, { version: 0 })).toEqual([0]);
    await refuses(rowsOf(table, { version: 9 }), "VERSION_NOT_FOUND", /Its latest is 3/);
    await refuses(rowsOf(newTable(IDS)), "CORRUPT_FILE", /no protocol/);
    await refuses(rowsOf(newTable(protocol())), "CORRUPT_FILE", /no metaData/);
    await refuses(rowsOf(newTable(protocol(), IDS, { add: { size: 1 } })), "CORRUPT_FILE", /its add has no path/);
    await refuses(rowsOf(folder()), "TABLE_NOT_FOUND", /no Delta Lake table/);
  });

  test("a commit that a listing has missed is still read", async () => {
    class Racing extends LocalFileSystem {
      async list(...call) {
        return (await super.list(...call)).filter(({ path }) => !path.endsWith("01.json"));
      }
    }
    expect(await idsOf(await appended(3), { fileSystem: new Racing() })).toEqual([0, 1, 2]);
  });

  test("a reader keeps to the version that it first saw", async () => {
    const table = await appended(1);
    const reader = read("delta", table);
    await reader.toArray();
    await write("delta", table, ids(1), { mode: "append" });
    expect(await reader.toArray()).toEqual(ids(0));
  });
});

describe("checkpoints", () => {
  test.each(["", "{", '{"version":500}', '{"version":11}', '{"version":10}'])(
    "the hint %j does no harm",
    async (hint) => {
      const table = await appended(22);
      dropCommitsBelow(table, 10);
      writeFileSync(join(table, "_delta_log/_last_checkpoint"), hint);
      expect(await idsOf(table)).toEqual(upTo(22));
      expect(await idsOf(table, { version: 12 })).toEqual(upTo(13));
      await refuses(rowsOf(table, { version: 9 }), "VERSION_NOT_FOUND", /cleaned up/);
    },
  );

  test("one that is damaged or lacks a part is passed over, unless nothing else will do", async () => {
    const table = await appended(23);
    copyFileSync(
      logFile(table, 10, "checkpoint.parquet"),
      logFile(table, 21, "checkpoint.0000000001.0000000002.parquet"),
    );
    truncateSync(logFile(table, 20, "checkpoint.parquet"), 100);
    expect(await idsOf(table)).toEqual(upTo(23));
    dropCommitsBelow(table, 20);
    await refuses(rowsOf(table), "CORRUPT_FILE", /20\.checkpoint\.parquet/);
  });

  test("one of Parquet may name sidecars, and have its statistics as a struct", async () => {
    const table = newTable(protocol(["v2Checkpoint"]), IDS);
    const { add: file } = await add(table, "a.parquet", ids(1, 2));
    const withStruct = { ...file, partitionValues: new Map([["none", "x"]]), stats_parsed: { numRecords: 2n } };
    const sidecar = await add(table, "_delta_log/_sidecars/s.parquet", [{ add: withStruct }]);
    const { format, configuration, ...plain } = IDS.metaData;
    await add(table, `_delta_log/${"0".repeat(19)}5.checkpoint.3a0d65cd-4056-49b8-937b-95f9e3ee90e5.parquet`, [
      protocol(["v2Checkpoint"]),
      { metaData: { ...plain, format: { provider: "parquet" } } },
      { sidecar: { path: "s.parquet", sizeInBytes: BigInt(sidecar.add.size) } },
    ]);
    expect(await describeDelta(table)).toMatchObject({ version: 5, rows: 2, files: 1 });
    expect(await idsOf(table)).toEqual([1, 2]);
    rmSync(join(table, "_delta_log/_sidecars"), { recursive: true });
    await refuses(rowsOf(table), "READ_FAILED", /s\.parquet/);
  });
});

describe("time travel", () => {
  const setTimes = (table, seconds) => {
    for (const [version, time] of seconds.entries()) utimesSync(logFile(table, version), time, time);
  };

  test("it goes by the commits' files, whose times are made to rise", async () => {
    const table = await appended(4);
    setTimes(table, [100, 200, 150, 300]);
    const at = (timestamp) => idsOf(table, { timestamp });
    expect(await at(new Date(199_999))).toEqual([0]);
    expect(await at(200_000)).toEqual([0, 1]);
    expect(await at("1970-01-01T01:03:20.001+01:00")).toEqual([0, 1, 2]);
    expect(await at("1970-01-02")).toEqual([0, 1, 2, 3]);
    await refuses(at(99_999), "VERSION_NOT_FOUND", /version 0, of 1970-01-01T00:01:40.000Z/);
    expect((await deltaHistory(table, { limit: 2 })).map(({ timestamp }) => +timestamp)).toEqual([300_000, 200_001]);
  });

  test("it goes by the times in the commits, from the version that has switched those on", async () => {
    const table = await appended(2);
    const on = { "delta.enableInCommitTimestamps": "true", "delta.inCommitTimestampEnablementVersion": "2" };
    const future = Date.now() + 1e9;
    commit(
      table,
      2,
      { commitInfo: { inCommitTimestamp: 500_000 } },
      protocol([], ["inCommitTimestamp"]),
      metaData({ id: "long" }, [], on),
    );
    commit(table, 3, { commitInfo: { inCommitTimestamp: future } });
    await write("delta", table, ids(4), { mode: "append" });
    setTimes(table, [100, 200, 1, 1, 1]);
    expect(actionsIn(table, 4)[0].commitInfo.inCommitTimestamp).toBe(future + 1);
    const versions = [100_000, 499_999, 500_000, future, future + 1].map((timestamp) =>
      describeDelta(table, { timestamp }),
    );
    expect((await Promise.all(versions)).map(({ version }) => version)).toEqual([0, 1, 2, 3, 4]);
  });

  test.each([
    [{ timestamp: "yesterday" }, /timestamp must be a Date/],
    [{ timestamp: "2024-02-30" }, /timestamp must be a Date/],
    [{ timestamp: 0, version: 0 }, /either version or timestamp/],
    [{ version: -1 }, /version must be/],
    [{ version: "1" }, /version must be/],
    [{ versions: 1 }, /no option 'versions'/],
  ])("%j is refused at once", (options, message) => {
    expect(() => read("delta", "table", options)).toThrow(message);
  });
});

describe("since", () => {
  test("it gives what was appended, through a compaction and added columns", async () => {
    const table = await appended(3);
    const olds = upTo(3).map((version) => actionsIn(table, version).find((action) => action.add));
    const compacted = await add(table, "all.parquet", ids(0, 1, 2), { dataChange: false });
    commit(table, 3, compacted, ...olds.map((old) => remove(old, { dataChange: false })));
    commit(table, 4, { add: { ...compacted.add, dataChange: true, stats: '{"numRecords":3}' } });
    await write("delta", table, [{ id: 5n, more: "x" }], { mode: "append", mergeSchema: true });
    expect(await rowsOf(table, { since: 1 })).toEqual([
      { id: 2n, more: null },
      { id: 5n, more: "x" },
    ]);
    expect(await idsOf(table, { since: -1 })).toEqual([0, 1, 2, 5]);
    expect(await rowsOf(table, { since: 0, version: 1 })).toEqual(ids(1));
    expect(await rowsOf(table, { since: 5 })).toEqual([]);
    await refuses(rowsOf(table, { since: 6 }), "INVALID_ARGUMENT", /since is 6, but .* is 5/);
  });

  test.each([
    ["a delete", (table) => [remove(actionsIn(table, 0).at(-1))], /Version 2 .* deleted or replaced rows/],
    ["another type", () => [metaData({ id: "string" })], /Version 2 .* changed its columns/],
    ["a dropped column", () => [metaData({ other: "long" })], /Version 2 .* changed its columns/],
  ])("it refuses %s, even one that is undone", async (_, actionsOf, message) => {
    const table = await appended(2);
    const original = actionsIn(table, 0).filter((action) => action.add || action.metaData);
    const { id } = original[0].metaData;
    commit(
      table,
      2,
      ...actionsOf(table).map((each) => (each.metaData ? { metaData: { ...each.metaData, id } } : each)),
    );
    await refuses(rowsOf(table, { since: 0 }), "NOT_APPEND_ONLY", message);
    commit(table, 3, ...original);
    await refuses(rowsOf(table, { since: 0 }), "NOT_APPEND_ONLY", message);
    expect(await idsOf(table, { since: 0, version: 1 })).toEqual([1]);
  });
});

describe("features", () => {
  test.each(["typeWidening", "variantType-preview", "catalogManaged", "fromTheFuture"])(
    "%s is refused by name",
    async (name) => {
      const table = newTable(protocol(), IDS);
      commit(table, 1, protocol(["deletionVectors", name]));
      await refuses(rowsOf(table), "UNSUPPORTED_FEATURE", `the feature "${name}"`);
      await refuses(write("delta", table, ids(1), { mode: "append" }), "UNSUPPORTED_FEATURE", name);
      expect(await rowsOf(table, { version: 0 })).toEqual([]);
    },
  );

  test.each([
    [{ protocol: { minReaderVersion: 4, minWriterVersion: 7 } }, IDS, /reader version 4/],
    [protocol(), metaData({ v: "variant" }), /the type "variant"/],
    [protocol(), metaData({ v: "interval day to second" }), /the type "interval day to second"/],
    [protocol(["columnMapping"]), metaData({ id: "long" }, [], { "delta.columnMapping.mode": "magic" }), /"magic"/],
    [protocol(), { metaData: { ...IDS.metaData, format: { provider: "orc" } } }, /"orc"/],
  ])("so is what else cannot be read: %#", (version, columns, message) =>
    refuses(rowsOf(newTable(version, columns)), "UNSUPPORTED_FEATURE", message),
  );

  const marked = (key) =>
    metaData({
      id: "long",
      in: { type: "struct", fields: [{ name: "x", type: "long", nullable: true, metadata: { [key]: "1" } }] },
    });
  test.each([
    ["rowTracking", protocol([], ["rowTracking"]), IDS],
    ["writer version 8", { protocol: { minReaderVersion: 1, minWriterVersion: 8 } }, IDS],
    ["checkConstraints", protocol(), metaData({ id: "long" }, [], { "delta.constraints.positive": "id > 0" })],
    ["invariants", protocol(), marked("delta.invariants")],
    ["generatedColumns", protocol(), marked("delta.generationExpression")],
    ["identityColumns", protocol(), marked("delta.identity.start")],
    ["allowColumnDefaults", protocol(), marked("CURRENT_DEFAULT")],
    ["varchar", protocol(), marked("__CHAR_VARCHAR_TYPE_STRING")],
    ["void", protocol(), metaData({ id: "long", nothing: "void" })],
  ])("a table with %s is read, but not written", async (name, ...actions) => {
    const table = newTable(...actions);
    expect(await rowsOf(table)).toEqual([]);
    await refuses(write("delta", table, ids(1), { mode: "append" }), "UNSUPPORTED_FEATURE", name);
  });

  test("a rule that is listed and not used is no obstacle", async () => {
    const table = newTable(protocol([], ["invariants", "checkConstraints", "appendOnly", "changeDataFeed"]), IDS);
    await write("delta", table, ids(1), { mode: "overwrite" });
    expect(await idsOf(table)).toEqual([1]);
  });
});

test("a table's path is no glob or list, and may look like a partition", async () => {
  const [first, root] = [await appended(1), join(folder(), "id=7")];
  mkdirSync(root);
  renameSync(first, join(root, "a,b [1]*"));
  await write("delta", join(root, "a,b [1]*"), ids(1), { mode: "append" });
  expect(await idsOf(`${root}/a,b [1]*/`)).toEqual([0, 1]);
});
