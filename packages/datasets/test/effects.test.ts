import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { connect } from "@heddle/datasets";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { ascending, folder, isFirst, upTo } from "./workspace.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());

/** As a query builder does, it works only when awaited, and again each time. */
// biome-ignore lint/suspicious/noThenProperty: that is its purpose
const lazily = (work) => ({ then: (resolve, reject) => Promise.resolve().then(work).then(resolve, reject) });

function ledger() {
  const path = join(folder(), "ledger");
  writeFileSync(path, "");
  return { path, read: () => ascending(readFileSync(path, "utf8").split("\n").filter(Boolean).map(Number)) };
}

function warnings() {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([text]) => text).filter((text) => text.includes("Retrying"));
}

describe("anything with a then", () => {
  const numbers = ctx.parallelize([1, 2, 3], { partitions: 1 });

  test.each([
    ["an object", (value) => lazily(() => value)],
    [
      "a function",
      (value) =>
        Object.assign(
          () => {},
          lazily(() => value),
        ),
    ],
    ["another realm's promise", (value) => runInNewContext("Promise.resolve(value)", { value })],
  ])("is awaited by every operator: %s", async (_, later) => {
    const result = numbers
      .map((n) => later(n * 2))
      .filter((n) => later(n > 2))
      .flatMap((n) => later([n, n]))
      .mapAsync((n) => later(n + 1))
      .mapPartitions((all) => later(all.slice(1)))
      .streamPartitions((all) => later(all))
      .keyBy((n) => later(-n))
      .mapValues((n) => later(n * 10))
      .flatMapValues((n) => later([n]))
      .sortBy(([key]) => later(key));
    expect(await result.collect()).toEqual([
      [-7, 70],
      [-7, 70],
      [-5, 50],
    ]);
    expect(await numbers.top(1, (n) => later(-n))).toEqual([1]);
  });

  test("is run by foreach and foreachPartition, and fails the job if it rejects", async () => {
    const inserts = ctx.accumulator();
    await numbers.foreach(() => lazily(() => inserts.add(1)));
    await numbers.foreachPartition((all) => lazily(() => inserts.add(10 * all.length)));
    expect(inserts.value).toBe(33);
    await expect(numbers.foreach(() => lazily(() => JSON.parse("{")))).rejects.toThrow(/SyntaxError/);
  });

  test("is awaited once by perExecutor, and by parse", async () => {
    const path = join(folder(), "rows.jsonl");
    writeFileSync(path, "1\n2\n");
    const random = ctx.perExecutor(() => lazily(Math.random));
    expect(
      await numbers
        .map(() => random.get())
        .distinct()
        .count(),
    ).toBe(1);
    expect(await ctx.jsonLines(path, { parse: (n) => lazily(() => n + 1) }).collect()).toEqual([2, 3]);
  });

  test("is refused from a function that combines values", async () => {
    const add = (a, b) => lazily(() => a + b);
    const spread = ctx.parallelize([1, 2], { partitions: 2 });
    for (const action of [
      () => numbers.reduce(add),
      () => spread.reduce(add),
      () => numbers.fold(0, add),
      () =>
        numbers
          .keyBy(() => 0)
          .reduceByKey(add)
          .count(),
      () =>
        spread
          .keyBy(() => 0)
          .reduceByKey(add)
          .count(),
      async () => ctx.accumulator(0, add).add(1),
    ])
      await expect(action()).rejects.toThrow(/must return its result, not a promise/);
  });

  test("a record whose then is no function is a record", async () => {
    const records = JSON.parse('[{ "then": "later" }]');
    expect(
      await ctx
        .parallelize(records)
        .map((record) => record)
        .collect(),
    ).toEqual(records);
  });
});

describe("foreach", () => {
  const numbers = ctx.range(0, 3000, { partitions: 30 });

  test.each(["throws", "dies"])("runs no record twice when a task %s, and says how far it came", async (fault) => {
    const { path, read } = ledger();
    const marker = join(folder(), "failed");
    const error = await numbers
      .foreach((n) => {
        if (n === 550 && isFirst(marker)) {
          if (fault === "dies") process.kill(process.pid, "SIGKILL");
          throw new Error("deadlock detected");
        }
        appendFileSync(path, `${n}\n`);
      })
      .catch((thrown) => thrown);
    expect(error.code).toBe(fault === "dies" ? "EXECUTOR_LOST" : "TASK_FAILED");
    expect(error.message).toMatch(/may be partly done: \d.*Done: \d.*retry: true/s);
    const { done, partlyDone, notBegun } = error.partitions;
    expect(partlyDone).toContain(5);
    expect(ascending([...done, ...partlyDone, ...notBegun])).toEqual(upTo(30));
    const rows = read();
    const rowsOf = (partition) => rows.filter((n) => Math.floor(n / 100) === partition).length;
    expect(new Set(rows).size).toBe(rows.length);
    expect([rowsOf(5), done.map(rowsOf), notBegun.map(rowsOf)]).toEqual([
      50,
      done.map(() => 100),
      notBegun.map(() => 0),
    ]);
  });

  test("foreachPartition is not called again either", async () => {
    const { path, read } = ledger();
    const action = numbers.coalesce(1).foreachPartition((_, index) => {
      appendFileSync(path, `${index}\n`);
      throw new Error("no");
    });
    await expect(action).rejects.toMatchObject({ partitions: { partlyDone: [0] } });
    expect(read()).toEqual([0]);
  });

  test("with retry, begins the partition again, and says so", async () => {
    const [{ path, read }, said] = [ledger(), warnings()];
    const marker = join(folder(), "failed");
    await ctx.range(0, 3, { partitions: 1 }).foreach(
      (n) => {
        if (n === 2 && isFirst(marker)) throw new Error("deadlock detected");
        appendFileSync(path, `${n}\n`);
      },
      { retry: true },
    );
    expect(read()).toEqual([0, 0, 1, 1, 2]);
    expect(said()).toEqual(["heddle: Retrying partition 0 of range → foreach, after: Error: deadlock detected\n"]);
  });

  test("retries what fails before its function is first called", async () => {
    const { path, read } = ledger();
    const markers = folder();
    const flaky = (name) => (n) => (isFirst(join(markers, name)) ? JSON.parse("{") : n);
    await numbers
      .map(flaky("map"))
      .repartition(2)
      .map(flaky("reduce"))
      .foreach((n) => appendFileSync(path, `${n}\n`));
    expect(read()).toEqual(upTo(3000));
  });
});

test("every retry is announced, in every job, and so is work that is lost with an executor", async () => {
  const said = warnings();
  const failing = ctx
    .range(0, 1, { partitions: 1 })
    .map(() => JSON.parse("{"))
    .distinct();
  for (const total of [3, 6]) {
    await expect(failing.count()).rejects.toThrow(/failed 4 times/);
    expect(said()).toHaveLength(total);
  }
  const pids = ctx
    .range(0, 8, { partitions: 8 })
    .map(() => process.pid)
    .repartition(2);
  process.kill(await pids.first(), "SIGKILL");
  expect(await pids.count()).toBe(8);
  expect(said().slice(6).join("")).toMatch(/Retrying the tasks of range → map → repartition that were lost/);
});
