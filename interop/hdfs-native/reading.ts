import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { failure } from "../../packages/storage/test/memory-files.js";
import { BLOCK, type Cluster } from "./cluster.js";

function spoil(file: string, at: number) {
  const bytes = readFileSync(file);
  bytes[at] ^= 1;
  writeFileSync(file, bytes);
}

/** Reads outside a job, where no retry of a task can hide a failure. */
export function readingTests({ ask, put, store, newPath, randomFile, replicasOf, tapped }: Cluster) {
  const expectRead = async (chunks: AsyncIterable<Uint8Array>, bytes: Buffer) =>
    expect((await buffer(chunks)).equals(bytes)).toBe(true);

  test("many small ranges cost one connection, and a reader that stops early leaves none", async () => {
    const { path, bytes } = await randomFile(BLOCK - 7, 1);
    const { files, connections, open } = await tapped(() => undefined);
    const { version } = await files.status(path);
    for (let start = 0; start < bytes.length; start += 33_333) {
      const end = start + 1 + (start % 70_001);
      await expectRead(files.read(path, start, { end, version }), bytes.subarray(start, end));
    }
    expect(connections()).toBeLessThan(3);
    for await (const _ of files.read(path, 0)) break;
    await expect.poll(open).toBe(0);
  });

  test("copies that are each corrupt or short somewhere give the whole file, and the namenode is told", async () => {
    const { path, bytes } = await randomFile(2 * BLOCK, 2);
    const [first, second] = await replicasOf(path);
    // These are in one packet.
    spoil(first[0].file, 70_000);
    spoil(first[1].file, 71_000);
    truncateSync(second[0].file, 300_000);
    spoil(second[1].file, 200_000);
    await expectRead(store().read(path, 0), bytes);
    expect((await replicasOf(path))[0].length).toBeLessThan(2);
  });

  test("a byte that is corrupt in every copy is never given", async () => {
    const { path, bytes } = await randomFile(BLOCK, 2);
    for (const { file } of (await replicasOf(path))[0]) spoil(file, 100_000);
    const given: Uint8Array[] = [];
    const reading = async () => {
      for await (const chunk of store().read(path, 0)) given.push(chunk);
    };
    await expect(reading()).rejects.toMatchObject(failure("STORE_FAILED", /byte 99840 .*fails the checksum.*fsck/));
    expect(Buffer.concat(given).equals(bytes.subarray(0, 99_840))).toBe(true);
  });

  test("a read goes on from where each connection broke, though there is no other copy", async () => {
    const { path, bytes } = await randomFile(BLOCK + 1, 1);
    const { files, connections } = await tapped(({ offset }) => offset > 150_000 && "cut");
    await expectRead(files.read(path, 0), bytes);
    expect(connections()).toBeGreaterThan(3);
  });

  test("a datanode that falls silent is left for another, and is not asked again", async () => {
    const { path, bytes } = await randomFile(6 * BLOCK, 3);
    let stalls = 0;
    const meddle = ({ offset }) => offset > 300_000 && stalls++ === 0 && "stall";
    const { files, connections } = await tapped(meddle, { "dfs.client.socket-timeout": 1000 });
    await expectRead(files.read(path, 0), bytes);
    expect(connections()).toBeLessThanOrEqual(3);
  });

  test("a slow reader outlasts its time limit and its block tokens", async () => {
    const { path, bytes } = await randomFile(2 * BLOCK, 2);
    await ask("tokens", path, 500);
    onTestFinished(() => ask("tokens", path, 36_000_000));
    async function* slowly(chunks: AsyncIterable<Uint8Array>) {
      let pause = 700;
      for await (const chunk of chunks) {
        yield chunk;
        await sleep(pause);
        pause = 0;
      }
    }
    await expectRead(slowly(store({ "dfs.client.socket-timeout": 400 }).read(path, 0)), bytes);
  });

  test("an open file whose datanode has restarted has no length until it is recovered", async () => {
    const [path, files] = [await newPath(), store()];
    await ask("begin", path, btoa("flushed"));
    await ask("kill", path, ...(await ask("pipeline", path)));
    await ask("revive", path);
    const measuring = async () => files.pin([await files.status(path)]).catch((error) => error);
    await expect.poll(measuring).toMatchObject(failure("STORE_FAILED", /has restarted.*recoverLease/));
  });

  test("a file is noticed to have changed, though its blocks are remembered", async () => {
    const [path, files] = [await newPath(), store()];
    await put(path, "old");
    const { version } = await files.status(path);
    const reading = () => buffer(files.read(path, 0, { end: 3, version }));
    expect(String(await reading())).toBe("old");
    await ask("begin", path, btoa("er"));
    expect(String(await buffer(files.read(path, 0, { version })))).toBe("older");
    await files.remove(path);
    await expect(reading()).rejects.toMatchObject({ code: "FILE_CHANGED" });
    await put(path, "new");
    await expect(reading()).rejects.toMatchObject({ code: "FILE_CHANGED" });
  });
}
