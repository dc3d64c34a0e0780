import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Mark } from "../src/executor/mark.js";
import { mapAsync } from "../src/executor/operators/map-async.js";
import { contentsOf, failure, folder, isFirst, shared, upTo } from "./workspace.js";

const contexts = { true: shared(), false: shared({ cluster: "inline", executors: 1, optimize: false }) };

const savedIn = (path) =>
  Object.values(contentsOf(path))
    .flatMap((text) => text.trimEnd().split("\n"))
    .map((line) => JSON.parse(line));

describe.each([
  ["map", true],
  ["map", false],
  ["mapAsync", true],
  ["mapAsync", false],
])("%s, with optimize: %s", (name, optimize) => {
  const apply = (dataset, fn, badRecords) =>
    dataset[name](fn, name === "map" ? { badRecords } : { badRecords, retries: 0 });

  test("each bad record is saved whole and once, through a task's retry and later actions", async () => {
    const [ctx, root] = [await contexts[optimize](), folder()];
    vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => vi.restoreAllMocks());
    const lines = upTo(3000).map((id) => JSON.stringify({ id, unused: "u", json: id % 1000 === 7 ? "{" : "1" }));
    writeFileSync(join(root, "in.jsonl"), [...lines, "not JSON", lines[7]].join("\n"));
    const rows = ctx.jsonLines(join(root, "in.jsonl"), { splitSize: 40_000, badRecords: { max: 1 } });
    const ids = apply(rows, (row) => row.id * JSON.parse(row.json), { max: 4, saveTo: join(root, "bad") });
    const shaky = ids.map((id) => (id === 500 && isFirst(join(root, "once")) ? id.no.such : id));
    expect(await shaky.collect()).toEqual(upTo(3000).filter((id) => id % 1000 !== 7));
    expect([await ids.count(), await ids.union(ids).coalesce(1).count(), ids.badRecordCount]).toEqual([2997, 5994, 5]);
    expect(savedIn(join(root, "bad")).sort((a, b) => a.record.id - b.record.id)).toEqual(
      [7, 7, 1007, 2007].map((id) => ({
        version: 1,
        partition: expect.any(Number),
        code: name === "map" ? "MAP_FAILED" : "MAP_ASYNC_FAILED",
        problem: expect.stringMatching(/^SyntaxError: [^\n]*$/),
        record: { id, unused: "u", json: "{" },
      })),
    );
  });

  test("one too many fails the job, within a task or over several, and a save publishes nothing", async () => {
    const [ctx, out] = [await contexts[optimize](), join(folder(), "out")];
    for (const partitions of [1, 3]) {
      const failing = apply(ctx.range(0, 3, { partitions }), (n) => Promise.reject(new RangeError(`not ${n}`)), {
        max: 2,
      });
      const error = await failure(failing.saveAsTextFile(out));
      expect([error.code, existsSync(join(out, "_SUCCESS"))]).toEqual(["TOO_MANY_BAD_RECORDS", false]);
      expect(error.message).toMatch(/RangeError: not \d/);
      expect(error.message).toMatch(/set-aside\.test\.ts:\d+:\d+/);
    }
  });
});

test("a record that fails only in a later action is saved too, whatever it holds", async () => {
  const [ctx, root] = [await contexts.false(), folder()];
  const loop = { name: "loop" };
  loop.self = loop;
  const records = [1n, new Map([[1, Number.NaN]]), loop, undefined];
  const turn = ctx.perExecutor(() => ({ calls: 0 }));
  const failing = ctx.parallelize(records, { partitions: 1 }).map(
    () => {
      if (turn.get().calls++ % 5 === 0) throw "flaky";
      return "fine";
    },
    { badRecords: { max: 4, saveTo: root } },
  );
  for (const count of [1, 2, 3, 4]) expect([await failing.count(), failing.badRecordCount]).toEqual([3, count]);
  expect(savedIn(root).map(({ record, problem }) => [record, problem])).toEqual(
    ["1", [[1, "NaN"]], "<ref *1> { name: 'loop', self: [Circular *1] }", null].map((record) => [record, "flaky"]),
  );
});

test("a mistake in the use of Heddle makes no record a bad one", async () => {
  const ctx = await contexts.false();
  const total = ctx.accumulator();
  for (const name of ["map", "mapAsync"]) {
    const reading = ctx.range(0, 1)[name](() => total.value, { badRecords: { max: 9 } });
    expect((await failure(reading.count())).code).toBe("ACCUMULATOR_READ_IN_TASK");
  }
});

test("a batch's bad record is found by halves, which stops once there are too many", async () => {
  const [ctx, root] = [await contexts.false(), folder()];
  const sizes = ctx.perExecutor(() => []);
  const job = (isBad, badRecords) =>
    ctx.range(0, 64, { partitions: 1 }).mapAsync(
      (records) => {
        sizes.get().push(records.length);
        if (records.some(isBad)) throw Object.assign(new Error("bad text"), { status: 422 });
        return records;
      },
      { batch: 64, badRecords },
    );
  const takeSizes = () => ctx.range(0, 1).flatMap(() => sizes.get().splice(0));
  const inOne = await job((n) => n === 0, { max: 1, saveTo: root })
    .map((n) => [n, [...sizes.get()]])
    .collect();
  expect(inOne.map(([n]) => n)).toEqual(upTo(64).slice(1));
  expect(inOne[0][1]).toEqual([64, 32, 16, 8, 4, 2, 1, 1, 2, 4, 8, 16, 32]);
  expect(savedIn(root)).toMatchObject([{ record: 0, status: 422 }]);
  await takeSizes().count();
  expect((await failure(job(() => true, { max: 1 }).count())).code).toBe("TOO_MANY_BAD_RECORDS");
  expect(await takeSizes().collect()).toEqual([64, 32, 16, 8, 4, 2, 1, 1]);
  const error = await failure(job((n) => n === 9).count());
  expect(error.message).toContain("once on a batch of 64 that starts with the record 0: Error: bad text");
});

/** The operator alone, as an executor runs it while nothing limits its calls. */
function run(batches, settings) {
  const ask = ({ kind }) => (kind === "turns" ? Promise.resolve({ turns: Infinity, round: 0 }) : new Promise(() => {}));
  const task = { signal: new AbortController().signal, facilities: { executor: { ask } } };
  const readings = [];
  const tolerance = { max: Infinity, saves: true, ledger: { add: (findings) => readings.push(...findings) } };
  const defaults = { pace: { id: 0 }, timeout: Infinity, retries: 0, tolerance };
  return {
    readings,
    output: mapAsync(batches, { ...defaults, ...settings }, { index: 0, task }),
  };
}

test("answers, marks and bad records keep their order, and marks neither cut a batch nor hold calls back", async () => {
  const item = fc.record({ isMark: fc.boolean(), isBad: fc.nat(9).map((n) => n === 0), delay: fc.nat(4) });
  const shape = fc.record({ batch: fc.integer({ min: 1, max: 5 }), concurrency: fc.integer({ min: 1, max: 4 }) });
  const property = fc.asyncProperty(fc.array(item, { size: "max", maxLength: 50 }), shape, async (items, settings) => {
    const [input, sent] = [items.map(({ isMark }, at) => (isMark ? new Mark() : [at])), []];
    let [running, most] = [0, 0];
    async function fn(records) {
      if (!sent.flat().includes(records[0])) sent.push(records);
      most = Math.max(most, ++running);
      for (let turns = items[records[0]].delay; turns >= 0; turns--) await setImmediate();
      running--;
      if (records.some((at) => items[at].isBad)) throw new Error("bad");
      return records;
    }
    const { output, readings } = run(input, { ...settings, fn });
    const seen = [];
    for await (const batch of output) {
      if (!(batch instanceof Mark)) seen.push(...batch);
      else {
        seen.push(input.indexOf(batch));
        const earlier = upTo(seen.at(-1)).filter((at) => !items[at].isMark && items[at].isBad);
        expect(readings.flatMap(({ lines }) => lines).map((line) => JSON.parse(line).record)).toEqual(earlier);
      }
    }
    expect(seen).toEqual(upTo(items.length).filter((at) => items[at].isMark || !items[at].isBad));
    expect(sent.slice(0, -1).filter(({ length }) => length !== settings.batch)).toEqual([]);
    const full = sent.filter(({ length }) => length === settings.batch).length;
    expect([most <= settings.concurrency, most >= Math.min(full, settings.concurrency)]).toEqual([true, true]);
  });
  await fc.assert(property, { seed: 19, numRuns: 100 });
});

test("a batch that is not full goes when no more may be read until it has", async () => {
  function* input() {
    yield [1];
    for (let marks = 0; marks < 300_000; marks++) yield new Mark();
    yield [2];
  }
  const { output } = run(input(), { batch: 5, concurrency: 2, fn: (records) => records.map(() => records.length) });
  const answers = [];
  for await (const batch of output) answers.push(...batch);
  expect(answers).toEqual([1, 1]);
});
