import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { ExecutorValues } from "../dist/sharing/per-executor.js";
import { context, folder, shared, virtualTime } from "./workspace.js";

const inline = shared({ cluster: "inline", executors: 1 });
const linesOf = (path) => readFileSync(path, "utf8").trim().split("\n");

test("each executor makes its value once, for all jobs and calls, and closes it", async () => {
  const [ctx, log] = [await context(), join(folder(), "log")];
  const connection = ctx.perExecutor(
    async () => {
      appendFileSync(log, `open ${process.pid}\n`);
      return sleep(20, process.pid);
    },
    async (pid) => appendFileSync(log, `close ${await sleep(20, pid)}\n`),
  );
  const unused = ctx.perExecutor(() => appendFileSync(log, "unused\n"));
  const job = () =>
    ctx
      .range(0, 40, { partitions: 4 })
      .mapAsync((n) => (n < 0 ? unused.get() : connection.get()))
      .collect();
  const pids = new Set([...(await Promise.all([job(), job()])), await job()].flat());
  await ctx.close();
  expect(linesOf(log).sort()).toEqual([...pids].flatMap((pid) => [`open ${pid}`, `close ${pid}`]).sort());
  expect(() => connection.get()).toThrow(expect.objectContaining({ code: "PER_EXECUTOR_ON_DRIVER" }));
});

test("a value is closed whole, though its executor's second thread connects only meanwhile", async () => {
  const root = folder();
  const [log, preload] = [join(root, "log"), join(root, "late.cjs")];
  writeFileSync(
    preload,
    `while (!require("node:worker_threads").isMainThread && !require("node:fs").existsSync(${JSON.stringify(log)}))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);`,
  );
  vi.stubEnv("NODE_OPTIONS", `--require ${JSON.stringify(preload)}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const ctx = await context({ executors: 1 });
  const value = ctx.perExecutor(Math.random, async () => {
    appendFileSync(log, "closing\n");
    appendFileSync(log, await sleep(1000, "closed\n"));
  });
  await ctx.range(0, 1).foreach(() => value.get());
  await ctx.close();
  expect(linesOf(log)).toEqual(["closing", "closed"]);
});

test("closing waits for a value that had begun to close because nothing referred to it", async () => {
  const [values, closed] = [new ExecutorValues(), []];
  values.revive(1, { create: () => "connection", close: async (value) => closed.push(await sleep(20, value)) }).get();
  void values.close(1);
  expect([await values.closeAll(), closed]).toEqual([[], ["connection"]]);
});

test("stages that open together share one value", async () => {
  const ctx = await inline();
  const id = ctx.perExecutor(() => Math.random());
  const job = () =>
    ctx
      .range(0, 1)
      .map(() => id.get())
      .collect();
  expect(new Set((await Promise.all([job(), job(), job()])).flat()).size).toBe(1);
});

test.each([false, true])("a create that fails is tried again (async: %s)", async (isAsync) => {
  const ctx = await inline();
  const tries = ctx.perExecutor(() => ({ count: 0 }));
  const create = () => {
    if (++tries.get().count < 3) throw new Error("refused");
    return tries.get().count;
  };
  const value = ctx.perExecutor(isAsync ? async () => create() : create);
  expect(
    await ctx
      .range(0, 2)
      .map(() => value.get())
      .collect(),
  ).toEqual([3, 3]);
});

test("values close before those they were made from, and one that throws or hangs is reported", async () => {
  const [ctx, log] = [await context({ cluster: "inline", executors: 1 }), join(folder(), "log")];
  const hung = await context({ cluster: "inline", executors: 1 });
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const close = (name) => {
    appendFileSync(log, `${name}\n`);
    throw new Error(`${name} is stuck`);
  };
  const pool = ctx.perExecutor(async () => "pool", close);
  const client = ctx.perExecutor(async () => `client of ${await pool.get()}`, close);
  await ctx.range(0, 1).foreach(() => client.get());
  const endless = hung.perExecutor(
    () => 1,
    () => new Promise(() => {}),
  );
  await hung.range(0, 1).foreach(() => endless.get());
  await ctx.close();
  virtualTime("setTimeout", "clearTimeout");
  const closing = hung.close();
  await vi.advanceTimersByTimeAsync(5000);
  await closing;
  expect(linesOf(log)).toEqual(["client of pool", "pool"]);
  expect(stderr.mock.calls.join("")).toMatch(/Error: pool is stuck.*more than 5 seconds/s);
});
