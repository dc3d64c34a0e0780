import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { folder } from "../packages/datasets/test/workspace.js";

const load = (name) => import(`../packages/${name}/dist/index.js`);
const NAMES = [
  "capacity-config",
  "client",
  "datasets",
  "group-ops",
  "mock-scheduler",
  "reservations",
  "resources",
  "storage",
];
const packages = Object.fromEntries(await Promise.all(NAMES.map(async (name) => [name, await load(name)])));
const { connect, HdfsFileSystem, S3FileSystem, WebHdfsFileSystem } = packages.datasets;
const { runGroup, runGroupInMemory, sum } = packages["group-ops"];
const { MockCluster, queue } = packages["mock-scheduler"];
const { Plan } = packages.reservations;
const { createClient } = packages.client;

const ctx = await connect({ cluster: "inline", executors: 1 });
afterAll(() => ctx.close());
const numbers = ctx.parallelize([2, 1, 3]);
const pairs = numbers.keyBy((n) => n);
const capacity = { "memory-mb": 1024, vcores: 1 };
// No call gets as far as a request.
const client = createClient({ cluster: "http://127.0.0.1:0", token: "none" });

const refusalOf = (run) =>
  (async () => run())().then(
    () => undefined,
    (error) => error,
  );

function methodsOf(value) {
  const names = [];
  for (let link = value; link && link !== Object.prototype; link = Object.getPrototypeOf(link))
    names.push(...Object.getOwnPropertyNames(link));
  return names.filter((name) => /^[a-z]/.test(name) && name !== "constructor" && typeof value[name] === "function");
}

/** Reducers are for other functions to call, and `derive` and `nodeOf` are internal. */
const EXEMPT = ["sum", "product", "min", "max", "bitAnd", "bitOr", "bitXor", "derive", "nodeOf"];

async function expectStrict(owner) {
  const names = methodsOf(owner).filter((name) => !EXEMPT.includes(name));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const error = await refusalOf(() => owner[name](...Array(8), "stray"));
    expect(error, name).toMatchObject({
      code: "INVALID_ARGUMENT",
      message: expect.stringContaining("also given 'stray'"),
    });
  }
}

test.each(
  Object.entries({
    ...packages,
    ctx,
    dataset: numbers,
    reader: packages.storage.read("text", "a.txt"),
    Client: client,
    plan: new Plan({ capacity }),
    cluster: new MockCluster(),
  }),
)("every call of %s refuses a stray argument", (_, owner) => expectStrict(owner));

test("so does every call of a group", async () => {
  await runGroupInMemory({ size: 1 }, expectStrict);
  const [code] = await runGroup({ size: 1, cluster: "inline" }, (group) =>
    group.barrier(1).catch((error) => error.code),
  );
  expect(code).toBe("INVALID_ARGUMENT");
});

test.each([
  [() => connect({ executor: 2 }), "executors"],
  [() => connect({ slurm: { timelimit: "1" } }), "timeLimit"],
  [() => numbers.sortBy((n) => n, { descending: true }), "ascending"],
  [() => pairs.reduceByKey(Math.max, { numPartitions: 2 }), "partitions"],
  [() => numbers.repartition({ partition: 2 }), "partitions"],
  [() => numbers.foreach(() => {}, { retries: 1 }), "retry"],
  [() => ctx.csv("a.csv", { sep: ";" }), "separator"],
  [() => ctx.csv("a.csv", { badRecords: { max: 1, savTo: "b" } }), "saveTo"],
  [() => numbers.saveAsTextFile("out", { mod: "overwrite" }), "mode"],
  [() => packages.storage.read("json", "a.jsonl"), "jsonLines"],
  [() => packages.storage.read("csv", "a.csv", { sep: ";" }), "separator"],
  [() => packages.storage.write("text", "out", [], { mod: "overwrite" }), "mode"],
  [() => new S3FileSystem({ endPoint: "http://127.0.0.1:0" }), "endpoint"],
  [() => new HdfsFileSystem({ setting: {} }), "settings"],
  [() => new WebHdfsFileSystem({ username: "etl" }), "user"],
  [() => runGroup({ size: 2, restart: 1 }, () => {}), "restarts"],
  [() => runGroupInMemory({ size: 1 }, (group) => group.reduce(1, sum, { rot: 0 })), "root"],
  [() => client.applications({ state: ["RUNNING"] }), "states"],
  [() => packages["capacity-config"].checkConfig("a.xml", { cluster: { resource: capacity } }), "resources"],
  [() => new Plan({ capacity, step: 1 }), "stepMs"],
  [() => new Plan({ capacity }).add({ definition: { stages: [{ container: 1 }] } }, 0), "containers"],
  [() => queue("a", [{ guaranteed: 1, maximum: 1, use: 1 }]), "used"],
])("%s suggests %s", async (run, meant) => {
  expect((await refusalOf(run))?.message).toContain(`Did you mean ${meant}?`);
});

test.each([
  [() => ctx.range(0, 10, 2), /range\(\) takes an object such as \{ step: 2 \}, not 2/],
  [() => numbers.sortBy((n) => n, { ascending: "false" }), /ascending of sortBy\(\) must be true or false/],
  [() => ctx.textFile("a", { recursive: "no" }), /recursive must be one of true, false/],
  [() => numbers.count(AbortSignal.abort()), /such as \{ signal: … \}/],
  [() => pairs.cogroup(pairs, pairs), /cogroup\(\) takes an object such as/],
  [() => connect({ maxResultSize: 512 }), /at least 1Mi, not 512\. Write a number of bytes/],
  [() => connect({ executorMemory: 2 ** 30 }), /A bare number is MiB/],
  [() => ctx.textFile("a", { splitSize: "4m" }), /4Mi \(binary\) or 4MB \(decimal\)/],
])("%s is refused", async (run, pattern) => {
  expect((await refusalOf(run))?.message).toMatch(pattern);
});

test("an action rejects, rather than throws", async () => {
  await expect(numbers.count(1)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("a function can still be handed to an array's methods, and an option left undefined", () => {
  const { addResources, parseMemory } = packages.resources;
  expect(["1Gi", "2Gi"].map(parseMemory)).toEqual([1024, 2048]);
  expect([capacity, capacity].reduce(addResources)).toEqual({ "memory-mb": 2048, vcores: 2 });
  expect(["50"].map(packages["capacity-config"].parseCapacity)).toHaveLength(1);
  expect(numbers.distinct({ partitions: undefined, other: undefined }, undefined)).toBeDefined();
});

test("sizes take the same units in every option", async () => {
  const path = join(folder(), "lines.txt");
  writeFileSync(path, `${"x".repeat(1023)}\n`.repeat(1000));
  for (const [splitSize, count] of [
    [102_400, 10],
    ["100Ki", 10],
    ["100 KiB", 10],
    ["0.512MB", 2],
  ])
    expect(await ctx.textFile(path, { splitSize }).getNumPartitions()).toBe(count);
  await expect(ctx.textFile(path, { maxRecordSize: "1kB" }).count()).rejects.toMatchObject({
    code: "RECORD_TOO_LARGE",
  });
  const small = await connect({ cluster: "inline", executors: 1, maxResultSize: 2 ** 20, maxRecordSize: "1Mi" });
  await expect(small.range(0, 1e6).collect()).rejects.toMatchObject({ code: "RESULT_TOO_LARGE" });
  await small.close();
});
