import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@heddle/datasets";
import { read, write } from "@heddle/storage";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { failure } from "../../../storage/test/memory-files.js";
import { contentsOf, context, folder, isFirst, upTo } from "../workspace.js";
import { checkpointing } from "./job-contract.js";

const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(() => ctx.close());

describe("merging", () => {
  test("functions run once and on every executor, and the same job gives the same files", async () => {
    const [root, calls] = [folder(), join(folder(), "calls")];
    const rows = ctx.range(0, 60, { partitions: 30 }).mapAsync(async (id) => {
      appendFileSync(calls, `${process.pid}\n`);
      return { id, day: id % 2 };
    });
    const result = await rows.saveAsParquet(join(root, "a"));
    expect(result).toEqual({ rows: 60, files: [join(root, "a/part-00000.parquet")] });
    const pids = readFileSync(calls, "utf8").trim().split("\n");
    expect([pids.length, new Set(pids).size]).toEqual([60, 2]);
    expect((await ctx.parquet(result.files).collect()).map(({ id }) => id)).toEqual(upTo(60));
    await rows.saveAsParquet(join(root, "b"));
    expect(contentsOf(join(root, "b"))).toEqual(contentsOf(join(root, "a")));
    const { files } = await rows.saveAsCsv(join(root, "c"), { partitionBy: "day" });
    expect(files.map((path) => readFileSync(path, "utf8"))).toEqual(
      [0, 1].map(
        (day) =>
          `id\n${upTo(30)
            .map((n) => `${2 * n + day}\n`)
            .join("")}`,
      ),
    );
  });

  const numbers = () => ctx.range(0, 12, { partitions: 6 });
  test.each([
    ["repartition", () => numbers().repartition(3).map(String), {}, 3],
    ["coalesce", () => numbers().coalesce(2), {}, 2],
    ["a shuffle's partitions", () => numbers().distinct({ partitions: 20 }), {}, 20],
    ["fileSize: 0", numbers, { fileSize: 0 }, 6],
    ["repartition and a fileSize", () => numbers().repartition(3), { fileSize: "1Mi" }, 1],
    [
      "repartition for mapAsync",
      () =>
        numbers()
          .repartition(3)
          .mapAsync(async (n) => n),
      {},
      1,
    ],
    ["a shuffle", () => numbers().distinct(), {}, 1],
    ["parts too large to copy", () => ctx.range(0, 2).map(() => "x".repeat(2 ** 22)), {}, 2],
  ])("the number of files after %s", async (_, dataset, options, count) => {
    const { files } = await dataset().saveAsTextFile(join(folder(), "out"), options);
    expect(files).toHaveLength(count);
  });
});

describe("an output format", () => {
  /** Notes its calls. Its connection could not be sent to an executor. */
  function ledger(write, commit = (written) => written) {
    const [calls, aborted] = [[], join(folder(), "aborted")];
    writeFileSync(aborted, "");
    const format = {
      connection: new Promise(() => {}),
      async begin(job) {
        const total = await job.survey({ zero: 0, add: (a, b) => a + b, merge: (a, b) => a + b });
        calls.push(`begin ${job.partitions}`);
        return {
          write: (batches, task) => write(batches, { ...task, total }),
          abort: (error, { partition }) => appendFileSync(aborted, `${partition} ${error.message};`),
        };
      },
      commit: (written) => calls.push("commit") && commit(written),
      abort: (error) => calls.push(`abort ${error.code}`),
      cleanUp: () => calls.push("cleanUp"),
    };
    return { format, calls, aborted: () => readFileSync(aborted, "utf8") };
  }
  async function all(batches) {
    const records = [];
    for await (const batch of batches) records.push(...batch);
    return records;
  }

  test("commits what one attempt at each partition gave, though others threw or were killed", async () => {
    const [threw, killed] = [join(folder(), "threw"), join(folder(), "killed")];
    const { format, calls, aborted } = ledger(async (batches, { partition, total }) => {
      const records = await all(batches);
      if (partition === 1 && isFirst(threw)) throw new Error("Once");
      return [total, ...records];
    });
    const numbers = ctx.range(0, 6, { partitions: 3 });
    const expected = [0, 2, 4].map((n) => [15, n, n + 1]);
    expect(await numbers.save(format)).toEqual(expected);
    expect([calls, aborted()]).toEqual([["begin 3", "commit", "cleanUp"], "1 Once;"]);
    const dying = ledger(async (batches, { partition, total }) => {
      if (partition === 2 && isFirst(killed)) process.kill(process.pid, "SIGKILL");
      return [total, ...(await all(batches))];
    });
    expect(await numbers.save(dying.format)).toEqual(expected);
  });

  test.each([
    ["a task", () => Promise.reject(new Error("Never")), undefined, "TASK_FAILED", []],
    ["taking every record", async () => {}, undefined, "INVALID_ARGUMENT", []],
    ["the commit", all, () => Promise.reject(Object.assign(new Error("No"), { code: "LOST" })), "LOST", ["commit"]],
  ])("is aborted if it fails in %s", async (_, writer, commit, code, more) => {
    const { format, calls } = ledger(writer, commit);
    await expect(ctx.range(0, 1).save(format)).rejects.toMatchObject({ code });
    expect(calls).toEqual(["begin 1", ...more, `abort ${code}`, "cleanUp"]);
  });

  test("cannot commit a partition whose error it swallowed, and cleans up again as the context closes", async () => {
    const [own, cleanUp, commit] = [await context({ cluster: "inline" }), vi.fn(), vi.fn()];
    const writer = { write: (batches) => all(batches).catch(() => []) };
    const broken = own.range(0, 1).map((n) => n.no.such);
    await expect(broken.save({ begin: () => writer, commit, cleanUp })).rejects.toThrow(/such/);
    await own.close();
    expect([commit.mock.calls.length, cleanUp.mock.calls.length]).toEqual([0, 2]);
    await expect(ctx.range(0, 1).save("out")).rejects.toMatchObject(failure("INVALID_ARGUMENT", /OutputFormat/));
  });

  test("serves without a job too", async () => {
    const { format, calls } = ledger(async (batches, { total }) => [total, ...(await all(batches))]);
    expect(await write(format, [1, 2].values())).toEqual([[3, 1, 2]]);
    expect(calls).toEqual(["begin 1", "commit", "cleanUp"]);
  });
});

describe("withPath", () => {
  const rowsOf = (file) => upTo(3).map((n) => ({ id: `${3 * file + n}`, note: "x" }));
  async function filesOf(format, recordsOf) {
    const root = folder();
    const paths = upTo(20).map((file) => join(root, `${10 + file}`));
    for (const [file, path] of paths.entries()) await write(format, path, recordsOf(file), { singleFile: true });
    return { root, paths, pairs: paths.flatMap((path, file) => recordsOf(file).map((record) => [path, record])) };
  }

  test.each([
    ["textFile", "text", "text", (file) => rowsOf(file).map(({ id }) => id)],
    ["keyValueTextFile", "keyValueText", "text", (file) => rowsOf(file).map(Object.values)],
    ["sequenceFile", "sequenceFile", "sequenceFile", (file) => rowsOf(file).map(Object.values)],
    ...["csv", "jsonLines", "parquet"].map((name) => [name, name, name, rowsOf]),
  ])("%s pairs each record with its file, in packs of many", async (method, name, format, recordsOf) => {
    const { root, paths, pairs } = await filesOf(format, recordsOf);
    const dataset = ctx[method](root, { withPath: true, splitSize: "1Mi" });
    expect([await dataset.getNumPartitions(), await dataset.collect()]).toEqual([1, pairs]);
    expect(await read(name, root, { withPath: true }).toArray()).toEqual(pairs);
    expect(await dataset.countByKey()).toEqual(new Map(paths.map((path) => [path, 3])));
    const ids = ([path, record]) => `${path.slice(-2)} ${record.id ?? record[0]}`;
    const isWanted = ([path, record]) => path.endsWith("11") || record.id === "30";
    expect(await dataset.filter(isWanted).map(ids).collect()).toEqual(pairs.filter(isWanted).map(ids));
  });

  test("Parquet still reads only the columns and files that matter, by their statistics and their paths", async () => {
    const { root } = await filesOf("parquet", rowsOf);
    const dataset = ctx.parquet(root, { withPath: true });
    const some = dataset.filter(([path, row]) => path.endsWith("11") || row.id === "20").map(([, row]) => row.id);
    expect(await some.explain()).toMatch(/: read only id; skip 17 of 20 files/);
    expect(() => ctx.csv(root, { withPath: "yes" })).toThrow(/withPath must be/);
  });
});

test("any next run removes the checkpoints that a killed one left in TMPDIR", async () => {
  const TMPDIR = folder();
  const child = await checkpointing(join(folder(), "stalled"), {}, { TMPDIR });
  const checkpoints = () => readdirSync(TMPDIR).filter((name) => name.includes("checkpoint"));
  vi.stubEnv("TMPDIR", TMPDIR);
  onTestFinished(() => void vi.unstubAllEnvs());
  const run = async () => (await connect({ cluster: "inline" })).close();
  await run();
  expect(checkpoints()).toHaveLength(2);
  child.kill("SIGKILL");
  await once(child, "exit");
  await run();
  expect(checkpoints()).toEqual([]);
});
