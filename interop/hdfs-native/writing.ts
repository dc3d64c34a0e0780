import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { failure } from "../../packages/storage/test/memory-files.js";
import { BLOCK, type Cluster } from "./cluster.js";

/** Some bytes, with something done when `at` of them have been taken. */
export async function* interrupted(bytes: Buffer, at: number, interruption: () => unknown) {
  yield bytes.subarray(0, at);
  await interruption();
  yield bytes.subarray(at);
}

/** Writes outside a job, where no retry of a task can hide a failure. */
export function writingTests(cluster: Cluster) {
  const { ask, tree, store, newPath, expectStored, replicasOf, tapped, namenodesTapped } = cluster;
  const bytes = randomBytes(2 * BLOCK + 100);
  const THREE_COPIES = { "dfs.replication": 3, "dfs.client-write-packet-size": 65_536 };

  /** Each copy is looked at, since a reader would pass over a bad one. */
  async function expectCopies(path: string, counts: number[]) {
    await expectStored(path, bytes);
    await expect.poll(async () => (await replicasOf(path)).map(({ length }) => length)).toEqual(counts);
    for (const [block, copies] of (await replicasOf(path)).entries())
      for (const { file } of copies)
        expect(readFileSync(file).equals(bytes.subarray(block * BLOCK, (block + 1) * BLOCK))).toBe(true);
  }

  test.each([0, 1, 2])("a write goes on when datanode %i of its pipeline dies inside a block", async (victim) => {
    const path = await newPath();
    onTestFinished(() => ask("revive", path));
    const kill = async () => ask("kill", path, (await ask("pipeline", path))[victim]);
    await store(THREE_COPIES).write(path, interrupted(bytes, BLOCK / 2, kill));
    await expectCopies(path, [2, 2, 2]);
  });

  test("a slow write outlives every datanode that its block began on", async () => {
    const path = await newPath();
    onTestFinished(() => ask("revive", path));
    async function* slowly() {
      yield bytes.subarray(0, BLOCK / 4);
      const [first, second] = await ask("pipeline", path);
      await ask("kill", path, first);
      yield bytes.subarray(BLOCK / 4, BLOCK / 2);
      await sleep(1100);
      yield bytes.subarray(BLOCK / 2, 0.75 * BLOCK);
      await ask("kill", path, second);
      yield bytes.subarray(0.75 * BLOCK);
    }
    await store({ ...THREE_COPIES, "dfs.replication": 2 }).write(path, slowly());
    await expectCopies(path, [1, 1, 1]);
  });

  test("the only datanode of a block may hang up several times running", async () => {
    const path = await newPath();
    let cuts = 0;
    const { files } = await tapped(({ isRequest, offset }) => isRequest && offset > 100_000 && cuts++ < 3 && "cut");
    await files.write(path, Readable.from([bytes]));
    await expectCopies(path, [1, 1, 1]);
  });

  test.each([
    ["inside a block", ({ isRequest, offset }) => isRequest && offset > BLOCK / 2],
    // The header of an empty packet that is the last in its block.
    ["as a block ends", ({ isRequest, bytes }) => isRequest && bytes.includes(Buffer.of(0x18, 1, 0x25, 0, 0, 0, 0))],
  ])("datanodes that only hang up %s keep their copies", async (_, isTime) => {
    const path = await newPath();
    let cuts = 0;
    const { files } = await tapped((passage) => isTime(passage) && cuts++ === 0 && "cut", THREE_COPIES);
    await files.write(path, Readable.from([bytes]));
    expect(cuts).toBeGreaterThan(1);
    await expectCopies(path, [3, 3, 3]);
  });

  test("a byte that is spoilt on its way is stored nowhere", async () => {
    const path = await newPath();
    let isSpoilt = false;
    const { files } = await tapped(({ isRequest, bytes: passing }) => {
      const at = isRequest && !isSpoilt ? passing.indexOf(bytes.subarray(300_000, 300_008)) : -1;
      if (at >= 0) [passing[at], isSpoilt] = [~passing[at], true];
    }, THREE_COPIES);
    await files.write(path, Readable.from([bytes]));
    await expectCopies(path, [2, 2, 2]);
  });

  test("a writer whose thread is busy for longer than a lease keeps its file", async () => {
    const path = await newPath();
    await ask("lease", path, 1500);
    onTestFinished(() => ask("lease", path, 1_200_000));
    const compute = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
    await store({ "dfs.namenode.lease-hard-limit-sec": 0.2 }).write(path, interrupted(bytes, BLOCK / 2, compute));
    await expectStored(path, bytes);
  });

  test("a write that fails leaves no file and no connection", async () => {
    const path = await newPath();
    let isDown = false;
    const { files, open } = await tapped(() => isDown && "cut", { "dfs.replication": 2 });
    const mistake = new Error("the job's own");
    await expect(
      files.write(
        path,
        interrupted(bytes, 1.6 * BLOCK, () => Promise.reject(mistake)),
      ),
    ).rejects.toBe(mistake);
    await expect(
      files.write(
        path,
        interrupted(bytes, 1.6 * BLOCK, () => (isDown = true)),
      ),
    ).rejects.toMatchObject(failure("STORE_FAILED", /file: Every datanode of a block failed: 127/));
    await expect(files.write(path, Readable.from([bytes]))).rejects.toMatchObject(
      failure("STORE_FAILED", /No datanode takes a block/),
    );
    expect(await tree(path.replace(/\/file$/, ""))).toEqual({});
    await expect.poll(open).toBe(0);
    // Every datanode is now a suspect.
    isDown = false;
    await files.write(path, Readable.from([bytes]));
    await expectStored(path, bytes);
  });

  test("each call whose answer is lost as the namenode fails over is carried out once", async () => {
    const path = await newPath();
    const calls = ["create", "addBlock", "complete", "rename2"];
    let isDoomed = false;
    const settings = await namenodesTapped(async ({ isRequest, bytes }) => {
      if (isRequest) isDoomed = calls.length > 0 && bytes.includes(calls[0]);
      if (isRequest || !isDoomed || bytes.includes("Exception")) return;
      calls.shift();
      await ask("failover", path);
      return "cut";
    });
    expect(await store(settings).create(path, bytes)).toBe(true);
    expect(calls).toEqual([]);
    expect(Object.keys(await tree(path.replace(/\/file$/, "")))).toEqual(["file"]);
    await expectCopies(path, [1, 1, 1]);
  });
}
