import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { connect, WebHdfsFileSystem } from "../packages/datasets/dist/index.js";
import { jobContract } from "../packages/datasets/test/files/job-contract.js";
import { memoContract } from "../packages/datasets/test/memo/memo-contract.js";
import { upTo } from "../packages/datasets/test/workspace.js";
import { storeContract } from "../packages/storage/test/commit/store-contract.js";
import { failure } from "../packages/storage/test/memory-files.js";
import { startJava } from "./hadoop/java.js";
import { startHdfs } from "./hdfs.js";
import { relay } from "./relay.js";

const hdfs = await startHdfs({ replicas: 2 });
const httpFs = startJava("MiniHttpFs", [hdfs.rpcAddress], "httpfs");
const stop = () => Promise.all([httpFs.stop(), hdfs.stop()]);
const port = await httpFs.nextLine().catch((error) => stop().then(() => Promise.reject(error)));
const ctx = await connect({ cluster: "local", executors: 2 });
afterAll(async () => {
  await ctx.close();
  await stop();
});

describe("through HttpFS", () => {
  const { put, tree } = hdfs;
  const address = `127.0.0.1:${port}`;
  const place = async () => (await hdfs.place()).replace(hdfs.address, address);
  const files = new WebHdfsFileSystem();

  storeContract({ place, put, tree, listsAll: true });
  jobContract(ctx, { place, put, tree });
  memoContract(ctx, { place, put, tree });

  test("a rename that is not done, or would land inside a directory, is an error", async () => {
    const root = await place();
    for (const name of ["a", "b", "c/x", "d/y"]) await put(`${root}/${name}`, name);
    const before = await tree(root);
    for (const [from, to] of ["ab", "ac", "cd", "ef"])
      await expect(files.rename(`${root}/${from}`, `${root}/${to}`)).rejects.toMatchObject({ code: "STORE_FAILED" });
    await expect(files.write(`${root}/e/f`, Readable.from([]))).rejects.toThrow(/directory does not exist/);
    await files.remove(`${root}/e`);
    expect(await tree(root)).toEqual(before);
  });

  test("false in answer to MKDIRS, RENAME or DELETE is a failure", async () => {
    const root = await place();
    await put(`${root}/a`, "a");
    const lie = ({ method }) => method !== "GET" && { status: 200, body: '{"boolean":false}' };
    const base = root.replace(address, new URL((await relay(`http://${address}`, lie)).url).host);
    const [a, b] = [`${base}/a`, `${base}/b`];
    for (const call of [() => files.makeDirectory(b), () => files.rename(a, b), () => files.remove(a)])
      await expect(call()).rejects.toMatchObject(failure("STORE_FAILED", /HDFS did not/));
  });
});

// It comes last, since the datanode stays dead.
test("a dead datanode that the namenode still names fails no read and no write", async () => {
  const root = await hdfs.place();
  const names = upTo(16).map((n) => `${10 + n}`);
  for (const name of names) await hdfs.put(`${root}/in/${name}`, name);
  await hdfs.ask("kill", root);
  const { url, requests } = await relay(`http://${hdfs.address}`, () => ({ direct: true }));
  const base = root.replace(hdfs.address, new URL(url).host);
  const files = new WebHdfsFileSystem();
  // Outside a job, no retry of a task can hide a failure.
  for (const name of names) {
    await files.write(`${base}/${name}`, Readable.from([Buffer.from("n"), Buffer.from(name)]));
    expect(await text(files.read(`${base}/in/${name}`, 0))).toBe(name);
    expect(await text(files.read(`${base}/${name}`, 0))).toBe(`n${name}`);
  }
  const exclusions = (op) =>
    new Set(requests.flatMap(({ url }) => url.match(`op=${op}.*excludedatanodes=(.*)`)?.[1] ?? []));
  // For a read, the first name that is tried is the one that the namenode knows.
  expect(exclusions("OPEN").size).toBe(1);
  expect(exclusions("CREATE")).toContain("127.0.0.1");
  await ctx.textFile(`${root}/in`).saveAsTextFile(`${root}/out`);
  expect(await ctx.textFile(`${root}/out`).collect()).toEqual(names);
});
