import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { AWKWARD } from "../../../storage/test/commit/store-contract.js";
import { failure } from "../../../storage/test/memory-files.js";
import { namesSeenBy, type Witness } from "../../../storage/test/stores/witness.js";
import { ascending, context, folder, isFirst, until, upTo, whenWritten } from "../workspace.js";

function blockUntil(path) {
  while (!existsSync(path)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
}

/** A run that has made one checkpoint, and is stuck in the second partition of another. */
export async function checkpointing(marker, options, env = {}) {
  const script = `import { writeFileSync } from "node:fs";
    import { connect } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
    const [marker, options] = ${JSON.stringify([marker, options])};
    const numbers = (await connect({ cluster: "inline", executors: 1 })).range(0, 2, { partitions: 2 });
    setInterval(() => {}, 1000);
    await numbers.checkpoint(options);
    await numbers.map((n) => n && new Promise(() => writeFileSync(marker, "stuck"))).checkpoint(options);`;
  const settings = { stdio: "inherit", env: { ...process.env, TMPDIR: folder(), ...env } } as const;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], settings);
  onTestFinished(() => void child.kill("SIGKILL"));
  await whenWritten(marker);
  return child;
}

const OVERWRITE = { mode: "overwrite" } as const;

/** What a job's save means in every store. `ctx` has two executors. */
export function jobContract(ctx, witness: Witness) {
  const { place, tree, put } = witness;
  const namesIn = namesSeenBy(witness);
  const numbersIn = (path) => ctx.textFile(path).map(Number).collect();

  test("overwrite replaces all of the old output, but only once the job has succeeded", async () => {
    const root = await place();
    const out = `${root}/out`;
    await ctx.range(0, 30, { partitions: 3 }).saveAsTextFile(out, OVERWRITE);
    const old = await tree(root);
    await expect(ctx.range(0, 1).saveAsTextFile(out)).rejects.toMatchObject(failure("OUTPUT_EXISTS", /overwrite/));
    const failing = ctx.range(0, 4, { partitions: 4 }).map((n) => (n < 3 ? n : Number.NaN));
    await expect(failing.saveAsJsonLines(out, OVERWRITE)).rejects.toMatchObject({ code: "UNWRITABLE_VALUE" });
    // A cancelled task may still be tidying up.
    await expect.poll(() => tree(root), { timeout: 30_000 }).toEqual(old);

    await ctx.range(5, 7, { partitions: 2 }).saveAsTextFile(`${out}/`, OVERWRITE);
    expect(await namesIn(root)).toEqual(["out/_SUCCESS", "out/part"]);
    expect(await numbersIn(out)).toEqual([5, 6]);
  });

  test("overwrite spares the job's input, however the job reads it", async () => {
    const root = await place();
    const numbers = ctx.range(0, 2);
    await numbers.saveAsTextFile(`${root}/day=1`);
    const before = await tree(root);
    const own = ctx.textFile(`${root}/day=1/part-*`).keyBy(Number);
    for (const dataset of [own, numbers.keyBy(Number).join(own, { broadcast: true })]) {
      await expect(dataset.saveAsTextFile(`${root}/day=1`, OVERWRITE)).rejects.toMatchObject(
        failure("OVERWRITE_REFUSED", /the job reads .*day=1\/part-00000/),
      );
    }
    expect(await tree(root)).toEqual(before);
  });

  test("a single file has one header and the records in order, and is compressed as its name says", async () => {
    const root = await place();
    const rows = (count) => ctx.range(0, count, { partitions: 5 }).map((id) => ({ id, square: id * id }));
    const path = `${root}/a b+c.tsv.gz`;
    await rows(3).saveAsCsv(path, { singleFile: true });
    await expect(rows(3).saveAsCsv(path, { singleFile: true })).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
    await rows(20_000).saveAsCsv(path, { singleFile: true, ...OVERWRITE });
    expect(Object.entries(await tree(root)).map(([name, bytes]) => [name, `${gunzipSync(bytes)}`])).toEqual([
      [
        "a b+c.tsv.gz",
        `id\tsquare\n${upTo(20_000)
          .map((id) => `${id}\t${id * id}\n`)
          .join("")}`,
      ],
    ]);
  });

  test.each([
    ["saveAsParquet", "parquet", {}],
    ["saveAsJsonLines", "jsonLines", { compression: "gzip", fileSize: 0 }],
    ["saveAsCsv", "csv", { singleFile: true }],
  ])("%s with partitionBy is read back with its columns, whatever their values", async (save, read, options) => {
    const root = await place();
    const values = [...AWKWARD, "__HIVE_DEFAULT_PARTITION__", ...(read === "csv" ? [] : [null])];
    const rows = [...values, ...values].map((_kind, id) => ({ id: `${id}`, _kind, year: "2024" }));
    await ctx.parallelize(rows)[save](`${root}/out`, { partitionBy: ["year", "_kind"], ...options });
    expect((await ctx[read](`${root}/out`).collect()).toSorted((a, b) => a.id - b.id)).toEqual(rows);
    const names = await namesIn(root);
    expect(names).toHaveLength(1 + values.length * (options.fileSize === 0 ? 2 : 1));
    expect(names).toContainEqual(expect.stringMatching(/^out\/year=2024\/_kind=a%2Fb\/part\./));
    expect(await ctx[read](`${root}/out/year=20*/*=a%2F?`).count()).toBe(2);
  });

  test("small parts are merged by their real sizes, around a large one, and an append of the input follows them", async () => {
    const root = await place();
    const out = `${root}/out`;
    const lineOf = (n) => `${n}`.padEnd(n === 5 ? 999 : 99);
    const lines = ctx.range(0, 12, { partitions: 12 }).map(lineOf);
    const { rows, files } = await lines.saveAsTextFile(out, { fileSize: 400 });
    const stored = await tree(root);
    expect([rows, files.map((path) => stored[path.slice(root.length + 1)].length)]).toEqual([
      12,
      [400, 100, 1000, 400, 200],
    ]);
    expect(await ctx.textFile(out).saveAsTextFile(out, { mode: "append" })).toEqual({
      rows: 12,
      files: [expect.any(String)],
    });
    expect(await numbersIn(out)).toEqual([...upTo(12), ...upTo(12)]);
    expect(await namesIn(root)).toHaveLength(7);
  });

  test("the next checkpoint removes those of a killed run, finished or not, and spares those of a live one", async () => {
    const [root, stalled] = [await place(), join(folder(), "stalled")];
    const directory = `${root}/checkpoints`;
    const child = await checkpointing(stalled, { directory });
    const own = await context({ cluster: "inline", executors: 1 });
    const ofChild = async () => Object.keys(await tree(root)).filter((name) => name.includes(`.${child.pid}.`));
    const kept = await own.range(0, 3).checkpoint({ directory });
    expect((await ofChild()).filter((name) => name.endsWith("_SUCCESS"))).toHaveLength(1);
    child.kill("SIGKILL");
    await once(child, "exit");
    await own.range(0, 1).checkpoint({ directory });
    expect([await ofChild(), await kept.collect()]).toEqual([[], [0, 1, 2]]);
    await own.close();
    expect(await tree(root)).toEqual({});
  });

  test("an attempt that was killed, and one that lost a race and wakes after the commit, leave nothing", {
    tags: "slow",
  }, async () => {
    const [own, root, marks] = [await context({ speculation: true }), await place(), folder()];
    const [killed, stalled, release] = ["killed", "stalled", "release"].map((name) => join(marks, name));
    const numbers = (trouble) => own.range(0, 40_000, { partitions: 2 }).map((n) => (n === 35_000 && trouble()) || n);
    await numbers(() => void (isFirst(killed) && process.kill(process.pid, "SIGKILL"))).saveAsTextFile(`${root}/a`);
    const stalling = numbers(() => void (isFirst(stalled) && blockUntil(release)));
    await stalling.saveAsTextFile(`${root}/b`, { mode: "append" });
    // This one begins its files only after the job has ended.
    const late = numbers(() => void (isFirst(`${stalled}-late`) && blockUntil(`${release}-late`)));
    const wake = async (marker, path) => {
      writeFileSync(path, "");
      const pids = own.range(0, 2).map(() => process.pid);
      await until(async () => (await pids.collect()).includes(Number(readFileSync(marker, "utf8"))));
    };
    await wake(stalled, release);
    await late.map((n) => ({ n, k: 1 })).saveAsJsonLines(`${root}/c`, { partitionBy: "k" });
    await wake(`${stalled}-late`, `${release}-late`);
    expect(await namesIn(root)).toEqual([
      ...["a", "b"].flatMap((out) => [`${out}/_SUCCESS`, `${out}/part`]),
      ...["c/_SUCCESS", "c/k=1/part.jsonl"],
    ]);
    for (const out of ["a", "b"]) expect(await numbersIn(`${root}/${out}`)).toEqual(upTo(40_000));
  });

  test("of two jobs that save to one path, the first to finish stands, and nothing is left of the other", async () => {
    const [other, root, marks] = [await context({ cluster: "inline", executors: 1 }), await place(), folder()];
    const [waiting, release] = [join(marks, "waiting"), join(marks, "release")];
    const slow = other
      .range(0, 2, { partitions: 2 })
      .map(async (n) => {
        if (n === 1 && isFirst(waiting)) while (!existsSync(release)) await setTimeout(10);
        return n;
      })
      .saveAsTextFile(`${root}/out`, OVERWRITE)
      .catch((error) => error);
    await whenWritten(waiting);
    await ctx.range(7, 8, { partitions: 1 }).saveAsTextFile(`${root}/out`);
    // Had the slow job's driver been killed, this would be all that remained.
    expect(await namesIn(root)).toEqual(["out/_SUCCESS", "out/part"]);
    writeFileSync(release, "");
    expect(await slow).toMatchObject(failure("OUTPUT_EXISTS", /Another job/));
    expect(await namesIn(root)).toEqual(["out/_SUCCESS", "out/part"]);
    expect(await numbersIn(`${root}/out`)).toEqual([7]);
  });

  test("bad records are saved there, and a checkpoint lasts until its context closes", async () => {
    const [own, root] = [await context({ cluster: "inline", executors: 1 }), await place()];
    await put(`${root}/in.jsonl`, "2\noops\n1\n");
    const input = own.jsonLines(`${root}/in.jsonl`, { badRecords: { max: 1, saveTo: `${root}/bad` } });
    const kept = await input.repartition(3).checkpoint({ directory: `${root}/checkpoints` });
    expect(ascending(await kept.collect())).toEqual([1, 2]);
    expect(await ctx.jsonLines(`${root}/bad`).collect()).toMatchObject([{ path: `${root}/in.jsonl`, text: "oops" }]);
    await expect(input.saveAsTextFile(`${root}/bad`, OVERWRITE)).rejects.toMatchObject(
      failure("INVALID_PATH", /saveTo .* inside the output/),
    );
    await own.close();
    expect(await namesIn(root)).toEqual([expect.stringMatching(/^bad\//), "in.jsonl"]);
  });
}
