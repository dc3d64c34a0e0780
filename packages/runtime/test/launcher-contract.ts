// What every launcher must do. Each launcher's own test file calls this with a real cluster of its kind.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type TestContext, test, vi } from "vitest";
import { type ExecutorAddress, Pool, type PoolOptions } from "../dist/index.js";

const fixture = (name: string) => fileURLToPath(new URL(`./fixtures/${name}`, import.meta.url));
/** Carries its own source, since an executor may not see this folder. */
export const SERVICE = {
  name: "test",
  url: new URL(`data:text/javascript;base64,${readFileSync(fixture("service.mjs"), "base64")}`),
};
const PATIENCE = { timeout: 55_000, interval: 200 };
export const until = <T>(condition: () => T) => vi.waitUntil(condition, PATIENCE);
export const eventually = <T>(assertion: () => T) => vi.waitFor(assertion, PATIENCE);

/** One test's part of a cluster. */
export interface Site {
  readonly options: PoolOptions;
  /** What the cluster still holds for this test. */
  leftovers(): string[] | Promise<string[]>;
}

export async function openPool({ onTestFinished }: TestContext, options: PoolOptions, how = {}) {
  const pool = await Pool.open(
    { executors: 2, minExecutors: options.executors ?? 2, executorMemory: 256, ...options },
    how,
  );
  onTestFinished(() => pool.close());
  const seen = { joined: [], lost: [], missed: [], waiting: [], ended: [] };
  pool.observe({
    joined: (executor) => seen.joined.push(executor),
    lost: ({ id }, loss) => seen.lost.push({ id, ...loss }),
    missed: (id, loss) => seen.missed.push({ id, ...loss }),
    waiting: (reason) => seen.waiting.push(reason),
    ended: (error) => seen.ended.push(error),
  });
  async function executors(count: number) {
    await until(() => seen.joined.length >= count || seen.ended.length > 0 || seen.missed.length > 0);
    if (seen.joined.length < count) throw seen.ended[0] ?? new Error(seen.missed[0].message);
    return seen.joined.slice();
  }
  return { pool, executors, ...seen };
}

const addressesOf = (executors): Promise<ExecutorAddress[]> =>
  Promise.all(executors.map((executor) => executor.call(SERVICE, "write", `from ${executor.id}`)));

/** What is left of executors. The kernel accepts connections even for a frozen process, but not for one that is gone. */
async function remainsOf(addresses: readonly ExecutorAddress[]): Promise<string[]> {
  const remains = addresses.map(({ scratch }) => scratch).filter((scratch) => existsSync(scratch));
  for (const { url } of addresses) {
    const socket = connect(Number(new URL(url).port), new URL(url).hostname);
    await once(socket, "connect").then(
      () => remains.push(url),
      () => {},
    );
    socket.destroy();
  }
  return remains;
}

export function launcherContract(openSite: (t: TestContext) => Promise<Site>, { ownProcesses = true } = {}): void {
  test.concurrent("starts executors of the number and size asked for, and leaves nothing when closed", async (t) => {
    const site = await openSite(t);
    const { pool, executors, joined, lost } = await openPool(t, { ...site.options, executorMemory: 300 });
    const [first, second] = await executors(2);
    const { granted, heap } = await first.call(SERVICE, "memory");
    t.expect(granted).toBe(300 * 2 ** 20);
    if (ownProcesses) t.expect(heap).toBeLessThan(granted);
    const here = [new Date(0).getHours(), Intl.DateTimeFormat().resolvedOptions(), (1234.5).toLocaleString()];
    t.expect(await second.call(SERVICE, "regional")).toEqual(here);
    const addresses = await addressesOf([first, second]);
    const note = `from ${first.id}`;
    const range = { from: addresses[0], file: "note", start: 0, length: note.length };
    t.expect(await second.call(SERVICE, "read", range)).toBe(note);
    t.expect(await remainsOf(addresses)).toContain(addresses[0].url);
    await pool.close();
    t.expect([joined.length, lost, await site.leftovers()]).toEqual([2, [], []]);
    await eventually(async () => t.expect(await remainsOf(addresses)).toEqual([]));
  });

  test.concurrent("grows by a gang, and shrinks by one member and then by the rest", async (t) => {
    const site = await openSite(t);
    const { pool, executors, joined } = await openPool(t, { ...site.options, executors: 1 });
    await executors(1);
    const ids = pool.borrow(2);
    const [own, ...gang] = await executors(3);
    t.expect(gang.map(({ id }) => id).sort()).toEqual(ids);
    const addresses = await addressesOf(gang);
    if (ownProcesses) await gang[0].call(SERVICE, "signal", "SIGSTOP");
    for (const [index, { id }] of gang.entries()) {
      await addressesOf([own, ...gang.slice(index + 1)]);
      pool.giveBack(id);
      await eventually(async () => t.expect(await remainsOf([addresses[index]])).toEqual([]));
    }
    await addressesOf([own]);
    t.expect(joined).toHaveLength(3);
  });

  test.concurrent("leaves nothing when closed before any executor has started", async (t) => {
    const site = await openSite(t);
    await (await openPool(t, site.options)).pool.close();
    t.expect(await site.leftovers()).toEqual([]);
  });

  if (!ownProcesses) return;

  test.concurrent("says why an executor was lost, cleans up after it and replaces it", async (t) => {
    const { pool, executors, lost } = await openPool(t, { ...(await openSite(t)).options, executors: 1 });
    const endings = [
      (executor) => executor.call(SERVICE, "signal", "SIGKILL"),
      (executor) => executor.call(SERVICE, "fillHeap"),
      (executor) => executor.call(SERVICE, "signal", "SIGSTOP").then(() => pool.evict(executor.id, "it is stuck")),
    ];
    for (const [index, end] of endings.entries()) {
      const executor = (await executors(index + 1))[index];
      const addresses = await addressesOf([executor]);
      await end(executor).catch(() => {});
      await eventually(async () => t.expect(await remainsOf(addresses)).toEqual([]));
    }
    await executors(4);
    t.expect(lost).toEqual([
      { id: "1", reason: "exited", message: t.expect.stringContaining("SIGKILL") },
      { id: "2", reason: "out-of-memory", message: t.expect.stringContaining("executorMemory") },
      { id: "3", reason: "node-lost", message: "it is stuck" },
    ]);
  });

  test.concurrent("reports a lost member of a gang, and keeps the others until it is closed", async (t) => {
    const { pool, executors, lost } = await openPool(t, (await openSite(t)).options, { empty: true });
    pool.borrow(2);
    const [victim, survivor] = await executors(2);
    await victim.call(SERVICE, "signal", "SIGKILL").catch(() => {});
    await until(() => lost.length > 0);
    const addresses = await addressesOf([survivor]);
    t.expect(lost).toEqual([{ id: victim.id, reason: "exited", message: t.expect.stringContaining("SIGKILL") }]);
    await pool.close();
    await eventually(async () => t.expect(await remainsOf(addresses)).toEqual([]));
  });

  test.concurrent("fails with the remedy when executors cannot reach the driver", async (t) => {
    const site = await openSite(t);
    const { pool, ended } = await openPool(t, { ...site.options, executors: 1, driver: { advertisedHost: "::1" } });
    await until(() => ended.length > 0);
    t.expect(ended[0]).toMatchObject({ code: "DRIVER_UNREACHABLE", message: t.expect.stringMatching(/--driver-host/) });
    await pool.close();
    t.expect(await site.leftovers()).toEqual([]);
  });

  test.concurrent.for([
    { ending: "return", ends: [0, null] },
    { ending: "throw", ends: [1, null] },
    { ending: "SIGINT", ends: [null, "SIGINT"] },
    { ending: "SIGKILL", ends: [null, "SIGKILL"] },
  ])("leaves nothing when the driver ends by $ending", { tags: "slow" }, async ({ ending, ends }, t) => {
    const site = await openSite(t);
    const task = { options: { ...site.options, executorMemory: 256 }, service: SERVICE.url, ending };
    const driver = spawn(process.execPath, [fixture("driver.mjs"), JSON.stringify(task)], { detached: true });
    t.onTestFinished(() => void driver.kill("SIGKILL"));
    const exit = once(driver, "exit");
    let stderr = "";
    driver.stderr.on("data", (chunk) => (stderr += chunk));
    const { value: line } = await createInterface(driver.stdout)[Symbol.asyncIterator]().next();
    t.expect(line, stderr).toBeDefined();
    t.expect(await site.leftovers()).not.toEqual([]);
    // To the whole process group, as a terminal does.
    if (ending.startsWith("SIG")) process.kill(-Number(driver.pid), ending);
    else driver.stdin.end();
    t.expect(await exit, stderr).toEqual(ends);
    await eventually(async () => {
      t.expect([...(await site.leftovers()), ...(await remainsOf(JSON.parse(line)))]).toEqual([]);
    });
  });
}
