import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { seat, shareOut } from "../dist/driver/actions/shares.js";

// Loaded as Node would, so that functions name these as plain variables.
const { connect } = await import("@heddle/datasets");
const { runGroup, sum } = await import("@heddle/group-ops");
const [append, read] = [appendFileSync, readFileSync];

const root = mkdtempSync(join(tmpdir(), "heddle-groups-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));
const upTo = (count) => [...Array(count).keys()];

test("every partition goes to one member, and stays in its cache unless a member would be idle", () => {
  const holdersOf = fc.array(fc.subarray(["a", "b", "c", "d"], { maxLength: 2 }), { maxLength: 20 });
  const property = fc.property(holdersOf, fc.integer({ min: 1, max: 4 }), (cached, size) => {
    const [ids, holders] = [["a", "b", "c", "d"], (partition) => cached[partition]];
    const shares = shareOut(cached.length, size, ids, holders);
    const seats = seat(
      shares,
      ids.map((id) => ({ id })),
      holders,
    ).map(({ id }) => id);
    expect(shares.flat().sort((a, b) => a - b)).toEqual(upTo(cached.length));
    expect(new Set(seats).size).toBe(size);
    expect(shares.filter((share) => share.length > 0)).toHaveLength(Math.min(size, cached.length));
    if (size === 4 && cached.every((some) => some.length === 1) && new Set(cached.flat()).size === 4) {
      expect(shares.every((share, rank) => share.every((partition) => cached[partition][0] === seats[rank]))).toBe(
        true,
      );
    }
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

describe.each(["local", "inline"])("on %s", async (cluster) => {
  let opened = Promise.resolve();
  const context = () => (opened = opened.then((ctx) => ctx ?? connect({ cluster, executors: 2 })));
  afterAll(async () => (await context()).close());

  test("members get consecutive partitions, and fill the cache for later jobs and groups", async () => {
    const ctx = await context();
    const log = join(root, cluster);
    const offset = ctx.broadcast(100);
    const numbers = ctx
      .range(0, 10, { partitions: 5 })
      .map((n) => append(log, ".") ?? n)
      .cache();
    const member = async (group, rows) => [rows, offset.value + (await group.allReduce(rows.length, sum)), process.pid];
    const first = await numbers.runGroup({}, member);
    expect(first.map((result) => result.slice(0, 2))).toEqual([
      [[0, 1, 2, 3, 4, 5], 110],
      [[6, 7, 8, 9], 110],
    ]);
    expect([await numbers.count(), await numbers.runGroup({}, member)]).toEqual([10, first]);
    expect(readFileSync(log, "utf8")).toHaveLength(10);
  });

  test("a group may be larger than the context, than the partitions, or follow a shuffle", async () => {
    const ctx = await context();
    const counts = ctx
      .range(0, 100)
      .map((n) => [n % 5, 1])
      .reduceByKey((a, b) => a + b, { partitions: 2 });
    const results = await counts.runGroup({ size: 3 }, (group, rows) => group.allGather(rows));
    expect(results[2].flat().sort()).toEqual(upTo(5).map((key) => [key, 20]));
    expect([results[2][2], await counts.count(), ctx.executors]).toEqual([[], 5, 2]);
  });

  test("a task that fails once is retried where its member is", async () => {
    const flag = join(root, `${cluster}-flaky`);
    writeFileSync(flag, "");
    const flaky = (await context()).range(0, 4, { partitions: 2 }).map((n) => {
      if (n === 3 && read(flag, "utf8") === "") throw append(flag, "failed") ?? new Error("once");
      return n;
    });
    expect(await flaky.runGroup({}, (_, rows) => rows)).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });

  test("a failed group leaves the context usable, and accumulators are refused", async () => {
    const ctx = await context();
    const [numbers, seen] = [ctx.range(0, 4), ctx.accumulator()];
    const failing = numbers.runGroup({}, (group) => (group.rank ? Promise.reject(new Error("no")) : group.barrier()));
    await expect(failing).rejects.toMatchObject({ code: "MEMBER_FAILED", members: [1] });
    await expect(numbers.runGroup({}, () => seen.add(1))).rejects.toThrow(/accumulator/);
    expect(await numbers.count()).toBe(4);
  });

  test.runIf(cluster === "local")(
    "members run where an earlier job cached their rows, as does a bare group",
    async () => {
      const stamped = (await context())
        .range(0, 8, { partitions: 8 })
        .map((n) => {
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
          return [n, process.pid];
        })
        .cache();
      const before = await stamped.collect();
      const results = await stamped.runGroup({}, (_, rows) => ({ rows, pid: process.pid }));
      expect(results.flatMap(({ rows, pid }) => rows.map(([n]) => [n, pid])).sort()).toEqual(before);
      const pids = await runGroup({ size: 3 }, () => process.pid);
      expect(pids).toEqual(expect.arrayContaining(results.map(({ pid }) => pid)));
    },
  );

  test.runIf(cluster === "local")("a restarted member gets the same rows, and survivors keep their cache", async () => {
    const numbers = (await context()).range(0, 6, { partitions: 3 }).cache();
    const results = await numbers.runGroup({ restarts: 1 }, async (group, rows) => {
      if (group.attempt > 0) return [rows, group.restored().rows, group.restored().pid === process.pid];
      await group.checkpoint({ rows, pid: process.pid });
      await (group.rank === 0 ? process.kill(process.pid, "SIGKILL") : group.barrier());
    });
    expect(results).toEqual([
      [[0, 1, 2, 3], [0, 1, 2, 3], false],
      [[4, 5], [4, 5], true],
    ]);
  });
});
