import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { connect } from "../packages/datasets/dist/index.js";
import { jobContract } from "../packages/datasets/test/files/job-contract.js";
import { memoContract } from "../packages/datasets/test/memo/memo-contract.js";
import { upTo } from "../packages/datasets/test/workspace.js";
import { TextFormat } from "../packages/storage/dist/formats/text/reader.js";
import { storeContract } from "../packages/storage/test/commit/store-contract.js";
import { failure } from "../packages/storage/test/memory-files.js";
import { writersContract } from "./delta/writers-contract.js";
import { writeSite } from "./engines/yarn-site.js";
import { BLOCK, startCluster } from "./hdfs-native/cluster.js";
import { readingTests } from "./hdfs-native/reading.js";
import { writingTests } from "./hdfs-native/writing.js";

const cluster = await startCluster();
const { ask, place, put, tree, store, newPath, expectStored } = cluster;
// The executors start without Hadoop's settings, so every job here also shows that the driver's travel.
const ctx = await connect({ cluster: "local", executors: 2 });
await ctx.range(0, 2, { partitions: 2 }).count();
const siteWith = (name, settings) => writeSite(join(cluster.home, name), { ...cluster.site, ...settings });
const HADOOP_CONF_DIR = siteWith("site", { "dfs.client.failover.sleep.base.millis": 20 });
Object.assign(process.env, { HADOOP_CONF_DIR });
afterAll(async () => {
  await ctx.close();
  await cluster.stop();
});

describe("as a store like the others", () => {
  storeContract(cluster);
  jobContract(ctx, cluster);
  memoContract(ctx, cluster);
  writersContract(cluster, { hasDeltaRs: false });
});

test("Hadoop reads what we write, and the reverse, around the ends of chunks, packets and blocks", async () => {
  const files = store();
  for (const size of [0, 1, 511, 512, 513, BLOCK / 2, BLOCK - 1, BLOCK, BLOCK + 1, 2.5 * BLOCK + 3]) {
    const [path, bytes] = [await newPath(), randomBytes(size)];
    const cuts = [0, size >> 3, size >> 3, size - (size >> 2), size];
    await files.write(path, Readable.from(cuts.slice(1).map((end, at) => bytes.subarray(cuts[at], end))));
    await expectStored(path, bytes);
    await put(path, bytes);
    for (const start of [0, size >> 1, size])
      expect((await buffer(files.read(path, start))).equals(bytes.subarray(start))).toBe(true);
  }
});

test("a file is cut at its blocks, and each split prefers the host that Hadoop names", async () => {
  const path = await newPath();
  const lines = upTo(6 * 1024).map((n) => `${n}`.padEnd(1023));
  await put(path, `${lines.join("\n")}\n`);
  const format = new TextFormat(path);
  const splits = await format.splits({ parallelism: 2 });
  expect(splits.map((split) => [split.start, ...format.preferredHosts(split)])).toEqual(
    (await ask("hosts", path)).map((host, block) => [block * BLOCK, host]),
  );
  expect(await ctx.textFile(path).collect()).toEqual(lines);
});

test("a file that is still being written is read as far as its writer has flushed it", async () => {
  const root = await place();
  const lines = upTo(1100).map((n) => `${n}`.padEnd(1023));
  await ask("begin", `${root}/a`, btoa("short\n"));
  await ask("begin", `${root}/b`, btoa(`${lines.join("\n")}\n`));
  await ask("begin", `${root}/c`, "");
  expect(await ctx.textFile(root).collect()).toEqual(["short", ...lines]);
  expect(await ctx.textFile(`${root}/b`).count()).toBe(lines.length);
});

test("files are made as the namenode says, unless the client's settings differ", async () => {
  const bytes = randomBytes(BLOCK + 1);
  const own = { "dfs.replication": 2, "dfs.blocksize": "2m", "dfs.checksum.type": "CRC32" };
  for (const [settings, ...expected] of [
    [{}, "rwxr-xr-x", "rw-r--r--", `1x${BLOCK} CRC32C:512`],
    [
      { ...own, "dfs.bytes-per-checksum": 4096, "fs.permissions.umask-mode": "027" },
      "rwxr-x---",
      "rw-r-----",
      `2x${2 * BLOCK} CRC32:4096`,
    ],
  ]) {
    const [folder, files] = [await newPath(), store(settings, "analyst")];
    await files.makeDirectory(folder);
    await files.write(`${folder}/a`, Readable.from([bytes]));
    const found = [...(await ask("describe", folder)), ...(await ask("describe", `${folder}/a`))];
    expect(found).toEqual(["analyst", expected[0], "analyst", ...expected.slice(1)]);
    await expectStored(`${folder}/a`, bytes);
    expect((await buffer(store({}, "analyst").read(`${folder}/a`, 5000))).equals(bytes.subarray(5000))).toBe(true);
  }
});

test("a file may be stored with no checksums", async () => {
  const [path, bytes] = [await newPath(), randomBytes(BLOCK + 1)];
  await store({ "dfs.checksum.type": "NULL" }).write(path, Readable.from([bytes]));
  await expectStored(path, bytes);
  expect((await buffer(store().read(path, 5000))).equals(bytes.subarray(5000))).toBe(true);
});

test("executors go by the driver's user and site files, and hdfs:/// is its fs.defaultFS", async () => {
  const out = await newPath();
  const short = out.replace("//Mini", "//");
  vi.stubEnv("HADOOP_USER_NAME", "analyst");
  vi.stubEnv("HADOOP_CONF_DIR", siteWith("other", { "dfs.replication": 3 }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { files } = await ctx.range(0, 1).saveAsTextFile(short);
  expect(await ask("describe", files[0])).toEqual(["analyst", "rw-r--r--", expect.stringMatching(/^3x/)]);
  expect(await ctx.textFile(short).collect()).toEqual(["0"]);
  await expect(ctx.textFile(short).saveAsTextFile(out, { mode: "overwrite" })).rejects.toThrow(/the job reads/);
});

test("Parquet of several blocks is saved, read by column and found by heddle inspect", async () => {
  const root = await place();
  const rows = ctx.range(0, 60_000, { partitions: 1 }).map((id) => ({ id, a: Math.sin(id), b: `${Math.cos(id)}` }));
  const { files } = await rows.saveAsParquet(`${root}/rows`);
  expect((await ask("hosts", files[0])).length).toBeGreaterThan(1);
  const read = ctx.parquet(`${root}/rows`).filter(({ id, b }) => b === `${Math.cos(id)}`);
  expect(await read.count()).toBe(60_000);
  const { stdout } = await project({}, { HADOOP_CONF_DIR }).start(["inspect", root, "--json"]).ended;
  expect(JSON.parse(stdout)).toMatchObject({ format: "parquet", rows: 60_000 });
});

test("a driver that is killed between the two renames of an overwrite leaves the old output, and nothing else", async () => {
  const root = await place();
  await ctx.range(0, 2).saveAsTextFile(`${root}/out`);
  const old = await tree(root);
  const tapped = await cluster.namenodesTapped(
    ({ bytes }) =>
      /rename2.*\/ready\W/s.test(String(bytes).replaceAll("/ready/", "")) && child.kill("SIGKILL") && "cut",
  );
  const job = `import { connect } from "heddle";
    await (await connect({ executors: 1 })).range(5, 7).saveAsTextFile(process.argv[2], { mode: "overwrite" });`;
  const env = { HADOOP_CONF_DIR: siteWith("tapped", tapped) };
  const { child, ended } = project({ "job.ts": job }, env).start(["run", "job.ts", "--", `${root}/out`]);
  expect(await ended).toMatchObject({ signal: "SIGKILL" });
  await expect.poll(() => tree(root), { timeout: 30_000 }).toEqual(old);
});

test("a full quota, a lack of permission, safe mode and a web port are named, and nothing is published", async () => {
  const root = await newPath();
  await store().makeDirectory(root);
  await ask("quota", root, 2 * BLOCK);
  const large = ctx.range(0, 4000, { partitions: 1 }).map((n) => `${n}`.padEnd(1000));
  await expect(large.saveAsTextFile(`${root}/out`)).rejects.toThrow(/quota of \S+ is exceeded.*raise the quota/);
  await expect(large.saveAsTextFile(`${root}/out`, { fileSystem: store({}, "analyst") })).rejects.toMatchObject(
    failure("ACCESS_DENIED", /user=analyst.*HADOOP_USER_NAME/),
  );
  await ask("safemode", root, "ENTER");
  const inSafeMode = await large.saveAsTextFile(`${root}/out`).catch((error) => error);
  await ask("safemode", root, "LEAVE");
  expect(inSafeMode).toMatchObject(failure("STORE_FAILED", /once the namenode has left safe mode/));
  expect(await tree(root)).toEqual({});

  await put(`${root}/file`, "");
  expect(await store().status(`${root}/file/below`)).toBeUndefined();
  await expect(store().makeDirectory(`${root}/12:00`)).rejects.toMatchObject(failure("INVALID_PATH", /colon/));
  await expect(ctx.textFile(`${root}/missing`).count()).rejects.toMatchObject({ code: "INPUT_NOT_FOUND" });
  await expect(
    store({ "ipc.client.connect.max.retries": 0 }).status(`hdfs://${cluster.address}/`),
  ).rejects.toMatchObject(failure("STORE_FAILED", /web port/));
});

describe("a read", () => readingTests(cluster));
describe("a write", () => writingTests(cluster));

test("a job outlasts a failover of the namenode, and a dead datanode that is still named", async () => {
  const [input, out] = [await newPath(), await newPath()];
  const fileSystem = store({ "dfs.replication": 2 });
  const lines = upTo(6000).map((n) => `${n}`.padEnd(1000));
  await fileSystem.write(input, Readable.from([Buffer.from(lines.join("\n"))]));
  await ask("kill", input, (await cluster.replicasOf(input))[0][0].name);
  onTestFinished(() => ask("revive", input));
  const saving = ctx.textFile(input, { fileSystem }).saveAsTextFile(out, { fileSystem });
  await vi.waitUntil(async () => (await fileSystem.list(out.replace(/\/file$/, ""))).length > 0, { interval: 1 });
  await ask("failover", input);
  await saving;
  expect(await ctx.textFile(out, { fileSystem }).collect()).toEqual(lines);
});

// These come last, since the namenode stays as they leave it.
describe("what is refused by name", () => {
  async function expectRefused(root: string, name: RegExp, fileSystem = store()) {
    const reading = ctx.textFile(`${root}/in`, { fileSystem }).collect();
    await expect(reading).rejects.toMatchObject(failure("HADOOP_UNSUPPORTED", name));
    const saving = ctx.range(0, 1).saveAsTextFile(`${root}/out`, { fileSystem });
    await expect(saving).rejects.toMatchObject(failure("HADOOP_UNSUPPORTED", name));
  }

  test.each([
    ["erasure", "XOR-2-1-1024k", /erasure coding/],
    ["zone", "key", /encryption zone/],
  ])("a directory with %s %s", async (command, argument, name) => {
    const root = await place();
    await ask(command, root, argument);
    const text = "long enough to be Parquet";
    await put(`${root}/in`, text);
    await expectRefused(root, name);
    await expect(ctx.parquet(`${root}/in`).count()).rejects.toMatchObject(failure("HADOOP_UNSUPPORTED", name));
    const { stderr } = await project({}, { HADOOP_CONF_DIR }).start(["inspect", root]).ended;
    expect(stderr).toMatch(name);
    expect(await tree(root)).toEqual({ in: Buffer.from(text) });
  });

  test("wire encryption, and then Kerberos, though the client's settings have neither", async () => {
    const root = await place();
    await put(`${root}/in`, "text");
    await ask("restart", root, "dfs.encrypt.data.transfer", "true");
    await expectRefused(root, /dfs\.encrypt\.data\.transfer .*wire encryption/);
    await ask("kerberos", root);
    await expectRefused(root, /requires Kerberos/);
  });
});
