import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { LocalFileSystem, read, write } from "../../dist/index.js";
import { fileOutput, fileTypeOf, savingOf, TemporaryFolder } from "../../dist/internal.js";
import { query, table } from "../formats/duckdb.js";
import { failure } from "../memory-files.js";
import { contentsOf, folder } from "../workspace.js";

const APPEND = { mode: "append" } as const;
const ROW = [{ a: 1, b: 2 }];

test.each([
  ["csv", ROW, {}, "csv", [{ a: 1, c: 2 }], {}, /has the header a, b, and the new files a, c/],
  ["csv", ROW, {}, "csv", ROW, { columns: ["b", "a"] }, /has the header a, b, and the new files b, a/],
  ["csv", ROW, { separator: ";" }, "csv", ROW, { separator: "," }, /separated by .;.\. Pass/],
  ["csv", ROW, {}, "csv", ROW, { header: false }, /has a header, and the new files have none/],
  ["csv", ROW, { header: false }, "csv", ROW, {}, /has the header 1, 2/],
  ["csv", ROW, {}, "csv", [[1, 2]], {}, /records are arrays/],
  ["csv", ROW, { compression: "gzip" }, "text", ROW, {}, /is CSV, and a new file would be text/],
  ["csv", ROW, {}, "csv", ROW, { partitionBy: "a" }, /Leave out partitionBy/],
  ["text", ROW, {}, "jsonLines", ROW, {}, /is text/],
  ["text", ROW, {}, "sequenceFile", [[1, 2]], {}, /is text/],
  ["sequenceFile", [[1, 2]], {}, "text", ROW, {}, /is a SequenceFile/],
  ["sequenceFile", [[1, 2]], {}, "sequenceFile", [[1, "2"]], {}, /DoubleWritable and Text/],
  ["parquet", ROW, {}, "parquet", [{ a: 1 }], { schema: { a: "int32" } }, /a is double there, and int32/],
  ["parquet", [{ a: { b: [1] } }], {}, "parquet", [{ a: { b: ["1"] } }], {}, /a\.b\.element is double there/],
  ["parquet", ROW, {}, "parquet", [{ a: [1] }], {}, /a is double there, and a list/],
  ["parquet", ROW, {}, "parquet", [{ a: 1, B: 2 }], {}, /b is spelt B/],
  ["parquet", ROW, {}, "parquet", [{ c: 1 }], {}, /none of the columns/],
])("refusal %#: %s %j %j is not followed by %s", async (first, old, how, format, records, options, reason) => {
  const out = join(folder(), "out");
  await write(first, out, old, how);
  const before = contentsOf(out);
  await expect(write(format, out, records, { ...options, ...APPEND })).rejects.toMatchObject(
    failure("APPEND_REFUSED", reason),
  );
  expect([contentsOf(out), readdirSync(dirname(out))]).toEqual([before, ["out"]]);
});

test("inferred CSV columns follow the header that is there, as a spreadsheet saved it", async () => {
  const out = folder();
  writeFileSync(join(out, "first.csv"), "\ufeffa;b;c\r\n1;2;3\r\n");
  writeFileSync(join(out, "empty.csv"), "");
  const { files } = await write("csv", out, [{ c: 6, a: 4 }], APPEND);
  expect(readFileSync(files[0], "utf8")).toBe("a;b;c\n4;;6\n");
});

test("inferred Parquet types follow those that are there, and a value that does not fit them is refused", async () => {
  const out = await table({
    "old.parquet": `1::INT AS id, 1.5::DECIMAL(9,2) AS price, DATE '2024-05-01' AS "day", [1::BIGINT] AS counts,
      {x: 0.5::FLOAT, y: 'a'} AS place, 7::INT AS rare, NULL::VARCHAR AS unknown, TIME '10:00' AS "time"`,
  });
  const row = { place: { x: 2 }, id: 2, price: 3, day: new Date(0), counts: [5], rare: null, unknown: 1, added: true };
  const { files } = await write("parquet", out, [row], APPEND);
  expect((await query(`DESCRIBE '${files[0]}'`)).map(([name, type]) => `${name} ${type}`)).toEqual([
    ...["id INTEGER", "price DECIMAL(9,2)", "day DATE", "counts BIGINT[]", "place STRUCT(x FLOAT, y VARCHAR)"],
    ...["rare INTEGER", "unknown DOUBLE", "time TIME", "added BOOLEAN"],
  ]);
  expect((await read("parquet", out).toArray()).map(({ id, price }) => [id, price])).toEqual([
    [1, 1.5],
    [2, 3],
  ]);
  await expect(write("parquet", out, [{ id: 0.5 }], APPEND)).rejects.toMatchObject(
    failure("UNWRITABLE_VALUE", /id is 0\.5, which the type int32/),
  );
});

test("an append that commits while a table's folders are listed is read whole, or not at all", async () => {
  const out = join(folder(), "out");
  const append = (id) =>
    write(
      "jsonLines",
      out,
      [1, 2].map((day) => ({ id, day })),
      { ...APPEND, partitionBy: "day" },
    );
  await append(0);
  class Overtaken extends LocalFileSystem {
    appends = 0;
    async list(path, prefix) {
      if (path.endsWith("day=2")) await setTimeout(20).then(() => append(++this.appends));
      return super.list(path, prefix);
    }
  }
  const rows = await read("jsonLines", out, { fileSystem: new Overtaken() }).toArray();
  expect(rows.map(({ day, id }) => `${day} ${id}`)).toEqual(["1 0", "1 1", "2 0", "2 1"]);
});

function fakeTime(...toFake) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => void vi.useRealTimers());
}

const ELSEWHERE = "0123456789abcdef.1.1";
const DAY_MS = 86_400_000;

test("an append on another machine is spared for a week, and waited for while its turn may last", async () => {
  const out = join(folder(), "out");
  const saving = savingOf("text", out, APPEND);
  const ours = fileOutput(saving, fileTypeOf(saving));
  await ours.begin({ partitions: 1, setAside: [] });
  const [name] = readdirSync(dirname(out));
  await ours.cleanUp();
  const theirs = join(dirname(out), name.replace(/[^-]*$/, ELSEWHERE));
  mkdirSync(theirs);
  await write("text", out, [1], APPEND);
  expect(readdirSync(dirname(out))).toHaveLength(2);

  fakeTime("Date", "performance");
  mkdirSync(join(theirs, "turn"));
  const reason = { name: "TimeoutError" };
  await expect(write("text", out, [0], { ...APPEND, signal: AbortSignal.timeout(200) })).rejects.toMatchObject(reason);
  const clock = setInterval(() => vi.advanceTimersByTime(10_000), 20);
  await write("text", out, [2], APPEND).finally(() => clearInterval(clock));
  expect(readdirSync(dirname(out))).toEqual(["out"]);

  mkdirSync(theirs);
  vi.setSystemTime(Date.now() + 8 * DAY_MS);
  await write("text", out, [3], APPEND);
  expect([readdirSync(dirname(out)), await read("text", out).toArray()]).toEqual([["out"], ["1", "2", "3"]]);
});

test("a temporary folder of another machine is removed only after a day without a sign of life", async () => {
  fakeTime("Date", "setInterval");
  const [root, store] = [folder(), new LocalFileSystem()];
  const live = dirname(new TemporaryFolder(store, root, "kind").output);
  mkdirSync(live);
  const made = Date.now();
  vi.setSystemTime(made + 2 * DAY_MS);
  vi.advanceTimersToNextTimer();
  await expect.poll(() => readdirSync(live)).toHaveLength(1);
  const names = {
    signed: `kind-v1-${ELSEWHERE}-${made}-1`,
    silent: `kind-v1-${ELSEWHERE}-${made}-2`,
    young: `kind-v1-${ELSEWHERE}-${Date.now()}-3`,
    ofNewerRelease: `kind-v2-${ELSEWHERE}-${made}-4`,
  };
  for (const name of Object.values(names)) mkdirSync(join(root, name));
  writeFileSync(join(root, names.signed, readdirSync(live)[0]), "");
  const before = readdirSync(root);
  await TemporaryFolder.sweep(store, root, "kind");
  expect(readdirSync(root)).toEqual(before.filter((name) => name !== names.silent));
});
