import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { failure, folder, shared, upTo, whenWritten } from "./workspace.js";

const inline = shared({ cluster: "inline", executors: 1 });
const local = shared({ executors: 1 });

test("keeps the order, and exactly `concurrency` calls going, across the edges of batches", async () => {
  const ctx = await inline();
  const state = ctx.perExecutor(() => ({ waiting: [], most: 0 }));
  // Each batch has two records, and no call ends until five are under way; the latest then ends first.
  const pairs = ctx.read({ splits: () => [0], read: () => [...Array(20).keys()].map((n) => [2 * n, 2 * n + 1]) });
  const results = await pairs
    .mapAsync(
      async (n) => {
        const calls = state.get();
        await new Promise((resolve) => {
          calls.most = Math.max(calls.most, calls.waiting.push(resolve));
          if (calls.waiting.length === 5)
            setTimeout(
              () =>
                calls.waiting
                  .splice(0)
                  .reverse()
                  .map((end) => end()),
              5,
            );
        });
        return [n, calls.most];
      },
      { concurrency: 5 },
    )
    .collect();
  expect(results).toEqual(upTo(40).map((n) => [n, 5]));
});

test.each([
  ["records", 1, 4100],
  ["bytes", 2 ** 20, 20],
])("reads only so far past a slow call, in %s", async (_, size, most) => {
  const ctx = await inline();
  const state = ctx.perExecutor(() => ({ calls: 0 }));
  const ahead = ctx.range(0, 1e9, { partitions: 1 }).mapAsync(
    async (n) => {
      state.get().calls++;
      if (n > 0) return "x".repeat(size);
      for (let seen = 0; seen !== state.get().calls; await sleep(100)) seen = state.get().calls;
      return state.get().calls;
    },
    { concurrency: 2 },
  );
  const calls = await ahead.first();
  expect([calls > 10, calls <= most]).toEqual([true, true]);
});

test("retries a record after growing pauses, and counts its task's accumulators once", async () => {
  const ctx = await inline();
  const [times, calls] = [ctx.perExecutor(() => []), ctx.accumulator()];
  const flaky = ctx.range(0, 1).mapAsync(() => {
    calls.add(1);
    if (times.get().push(performance.now()) < 4) throw new Error("busy");
    return times.get();
  });
  const [first, , third, fourth] = await flaky.first();
  expect([third - first > 140, fourth - third > 190, calls.value]).toEqual([true, true, 4]);
});

test("a record that keeps failing is shown, and its task is not run again", async () => {
  const [ctx, log] = [await local(), join(folder(), "calls")];
  const job = ctx.parallelize([{ id: 7 }], { partitions: 1 }).mapAsync(
    async () => {
      appendFileSync(log, "x");
      throw new RangeError("no such user");
    },
    { retries: 1 },
  );
  const error = await failure(job.collect());
  expect(error.code).toBe("MAP_ASYNC_FAILED");
  expect(error.message).toMatch(/2 times on the record \{ id: 7 \}: RangeError: no such user\n.*map-async.test.ts/);
  expect(readFileSync(log, "utf8")).toBe("xx");
});

test("the signal fires on a timeout, on cancellation and when no more records are needed", async () => {
  const [ctx, logs] = [await local(), folder()];
  const hanging = (name, options) =>
    ctx.range(0, 2, { partitions: 1 }).mapAsync((n, { signal }) => {
      if (n === 0) return sleep(20, n);
      signal.addEventListener("abort", () => appendFileSync(join(logs, name), signal.reason.name));
      appendFileSync(join(logs, `${name}-started`), "x");
      return new Promise(() => {});
    }, options);

  const late = await failure(hanging("late", { timeout: 300, retries: 0 }).collect());
  expect(late.message).toMatch(/once on the record 1: TimeoutError: .* 300 ms/);
  expect(await whenWritten(join(logs, "late"))).toBe("TimeoutError");

  const controller = new AbortController();
  const cancelled = failure(hanging("cancelled").collect({ signal: controller.signal }));
  await whenWritten(join(logs, "cancelled-started"));
  controller.abort();
  expect([(await cancelled).name, await whenWritten(join(logs, "cancelled"))]).toEqual(["AbortError", "AbortError"]);

  expect(
    await hanging("enough")
      .mapAsync(async (n) => n)
      .take(1),
  ).toEqual([0]);
  expect(await whenWritten(join(logs, "enough"))).toBe("AbortError");
});

test("passes on its input's error, and refuses bad options", async () => {
  const ctx = await inline();
  const broken = ctx.range(0, 3).map(() => JSON.parse("{"));
  expect((await failure(broken.mapAsync(async (n) => n).count())).message).toMatch(/^SyntaxError/);
  expect(await ctx.parallelize([]).mapAsync(String).collect()).toEqual([]);
  for (const options of [8, { concurrency: 0 }, { retries: -1 }, { timeout: "5s" }])
    expect(() => broken.mapAsync((n) => n, options)).toThrow(expect.objectContaining({ code: "INVALID_ARGUMENT" }));
});
