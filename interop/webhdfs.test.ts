import { afterAll, expect, test } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { connect, HdfsFileSystem, WebHdfsFileSystem } from "../packages/datasets/dist/index.js";
import { jobContract } from "../packages/datasets/test/files/job-contract.js";
import { memoContract } from "../packages/datasets/test/memo/memo-contract.js";
import { upTo } from "../packages/datasets/test/workspace.js";
import { TextFormat } from "../packages/storage/dist/formats/text/reader.js";
import { storeContract } from "../packages/storage/test/commit/store-contract.js";
import { failure } from "../packages/storage/test/memory-files.js";
import { writersContract } from "./delta/writers-contract.js";
import { startHdfs } from "./hdfs.js";
import { relay } from "./relay.js";

const hdfs = await startHdfs({ settings: { "dfs.heartbeat.interval": 1 } });
const { ask, place, put, tree } = hdfs;
const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(async () => {
  await ctx.close();
  await hdfs.stop();
});

/** The same path, reached through a relay. */
async function meddled(path, meddle) {
  const { url, requests } = await relay(`http://${hdfs.address}`, meddle);
  return { path: path.replace(hdfs.address, new URL(url).host), requests };
}
const natively = (path) => path.replace(`webhdfs://${hdfs.address}`, `hdfs://${hdfs.rpcAddress}`);
const LINES = upTo(50_000).map((n) => `line ${n}`);

storeContract(hdfs);
jobContract(ctx, hdfs);
memoContract(ctx, hdfs);
writersContract(hdfs, { hasDeltaRs: false });

test("a file is cut at its blocks, and each split prefers the host that Hadoop names", async () => {
  const path = `${await place()}/lines`;
  const lines = upTo(6 * 1024).map((n) => `${n}`.padEnd(1023));
  await put(path, `${lines.join("\n")}\n`);
  const format = new TextFormat(path);
  const splits = await format.splits({ parallelism: 2 });
  expect(splits.map((split) => [split.start, ...format.preferredHosts(split)])).toEqual(
    (await ask("hosts", path)).map((host, block) => [block * 2 ** 20, host]),
  );
  expect(await ctx.textFile(path).collect()).toEqual(lines);
});

test("globs, a listing of several pages, an empty file, and names that a URL must escape", async () => {
  const root = await place();
  const names = [...upTo(24).map((n) => `log-${10 + n}`), "é a+b%20&c=d;e#f?"];
  for (const name of names) await put(`${root}/${name}`, name);
  await put(`${root}/empty`, "");
  expect(await ctx.textFile(root).collect()).toEqual(names);
  expect(await ctx.textFile(`${root}/{log-2*,é*}`).collect()).toEqual([...names.slice(10, 20), names.at(-1)]);
});

test("a glob finds its files behind a page of names that are not ASCII, which HDFS lists first", async () => {
  const root = await place();
  for (const name of ["ab", ...upTo(6).flatMap((n) => [`é${n}`, `aé${n}`])]) await put(`${root}/${name}`, name);
  for (const folder of [root, natively(root)]) {
    expect(await ctx.textFile(`${folder}/a*`).count()).toBe(7);
    expect(await ctx.textFile(`${folder}/ab*`).collect()).toEqual(["ab"]);
  }
});

test.each([{}, { stall: true }])("a read goes on from where its connection broke (%o)", async (how) => {
  const file = `${await place()}/lines`;
  await put(file, LINES.join("\n"));
  const { path, requests } = await meddled(file, () => ({ bytes: 300_000, ...how }));
  const fileSystem = new WebHdfsFileSystem({ timeout: 2000 });
  expect(await ctx.textFile(path, { fileSystem, splitSize: 2 ** 30 }).collect()).toEqual(LINES);
  // One to the namenode and one to a datanode. Another attempt at the task would have started from 0 again.
  expect(requests.filter(({ url }) => /offset=0\b/.test(url))).toHaveLength(2);
});

test("a file that is replaced after it was listed is noticed, though its size is the same", async () => {
  const path = `${await place()}/lines`;
  await put(path, "old");
  const lines = ctx.textFile(path);
  await lines.getNumPartitions();
  await put(path, "new");
  await expect(lines.count()).rejects.toMatchObject(failure("FILE_CHANGED", /lines was replaced/));
});

test("a driver that is killed between the two renames of an overwrite leaves the old output, and nothing else", async () => {
  const root = await place();
  await ctx.range(0, 2).saveAsTextFile(`${root}/out`);
  const old = await tree(root);
  const { path } = await meddled(`${root}/out`, ({ url }) => ({
    hangUp: url.includes("/ready?op=RENAME") && child.kill("SIGKILL"),
  }));
  const job = `import { connect } from "heddle";
    await (await connect({ executors: 1 })).range(5, 7).saveAsTextFile(process.argv[2], { mode: "overwrite" });`;
  const { child, ended } = project({ "job.ts": job }).start(["run", "job.ts", "--", path]);
  expect(await ended).toMatchObject({ signal: "SIGKILL" });
  await expect.poll(() => tree(root), { timeout: 30_000 }).toEqual(old);
});

test("a write whose own input does not answer is not finished on another datanode", async () => {
  const [root, files] = [await place(), new WebHdfsFileSystem()];
  const down = await meddled(`${root}/in`, () => ({ hangUp: true }));
  await files.makeDirectory(root);
  await expect(files.write(`${root}/out`, files.read(down.path, 0))).rejects.toMatchObject(
    failure("STORE_FAILED", /in: .*not answer/),
  );
});

test("a writer may be slower than the time limit for servers", async () => {
  const root = await place();
  const slow = ctx.range(0, 1, { partitions: 1 }).map((n) => new Promise((resolve) => setTimeout(resolve, 5500, n)));
  await slow.saveAsTextFile(`${root}/out`, { singleFile: true, fileSystem: new WebHdfsFileSystem({ timeout: 3000 }) });
  expect(await tree(root)).toEqual({ out: Buffer.from("0\n") });
});

test("a full quota, a lack of permission and a server that is not WebHDFS are named, and nothing is published", async () => {
  const root = await place();
  await ask("quota", root, 2 ** 21);
  const large = ctx.range(0, 8000, { partitions: 1 }).map((n) => `${n}`.padEnd(1000));
  await expect(large.saveAsTextFile(`${root}/out`)).rejects.toMatchObject({
    message: expect.stringMatching(/test-\d+.*quota/i),
  });
  await expect(
    large.saveAsTextFile(`${root}/out`, { fileSystem: new WebHdfsFileSystem({ user: "analyst" }) }),
  ).rejects.toMatchObject(failure("ACCESS_DENIED", /user=analyst.*HADOOP_USER_NAME/));
  const curt = await meddled(root, ({ headers }) => ({ hangUp: "content-type" in headers }));
  await expect(large.saveAsTextFile(`${curt.path}/out`)).rejects.toThrow(/hung up during the upload.*quota/);
  expect(await tree(root)).toEqual({});

  await expect(ctx.textFile(`${root}/missing`).count()).rejects.toMatchObject({ code: "INPUT_NOT_FOUND" });
  const other = await meddled(root, () => ({ status: 404 }));
  await expect(ctx.textFile(other.path).count()).rejects.toMatchObject(failure("STORE_FAILED", /HTTP port/));
  const silent = await meddled(root, () => new Promise(() => {}));
  await expect(
    ctx.textFile(silent.path, { fileSystem: new WebHdfsFileSystem({ timeout: 100 }) }).count(),
  ).rejects.toMatchObject(failure("STORE_FAILED", /silent for 100 ms/));
});

test.each(["none", "record", "block"])("Hadoop reads our SequenceFiles in splits (%s)", async (compressionType) => {
  const path = `${await place()}/pairs`;
  const pairs = upTo(6000).map((n) => [BigInt(n - 3000) ** 5n, `é${n}`.repeat(n % 150)]);
  await ctx.parallelize(pairs).saveAsSequenceFile(path, { compressionType, keyClass: "VLongWritable" });
  expect(await ask("pairs", path)).toEqual(pairs.map((pair) => pair.join("=")));
});

test("Hadoop reads every class of Writable that we write", async () => {
  const root = await place();
  const cases = [
    ["ByteWritable", -128, "ShortWritable", -300, "-128=-300"],
    ["IntWritable", -(2 ** 31), "LongWritable", 2n ** 63n - 1n, "-2147483648=9223372036854775807"],
    ["VIntWritable", -113, "BooleanWritable", true, "-113=true"],
    ["FloatWritable", 0.5, "DoubleWritable", 0.1, "0.5=0.1"],
    ["NullWritable", null, "BytesWritable", Uint8Array.of(0, 255), "(null)=00 ff"],
  ];
  for (const [keyClass, key, valueClass, value, expected] of cases) {
    const path = `${root}/${keyClass}`;
    await ctx.parallelize([[key, value]]).saveAsSequenceFile(path, { keyClass, valueClass, singleFile: true });
    expect(await ask("pairs", path)).toEqual([expected]);
  }
});

// It is here since this namenode has no standby.
test("an hdfs:// call waits while a namenode that has just started is in safe mode", async () => {
  const root = await place();
  await put(`${root}/block`, "to be reported");
  await ask("restart", root, "dfs.namenode.safemode.extension", 500);
  const files = new HdfsFileSystem({ settings: { "dfs.client.failover.sleep.base.millis": 50 } });
  await files.rename(natively(`${root}/block`), natively(`${root}/moved`));
  expect(await files.list(natively(root))).toMatchObject([{ path: natively(`${root}/moved`) }]);
});
