import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { context, failure, folder, upTo } from "./workspace.js";

test("a format that has been listed is closed once, with its context", async () => {
  const ctx = await context({ cluster: "inline" });
  const path = join(folder(), "closed");
  const format = { splits: () => [0], read: () => [[1]], close: () => appendFileSync(path, "closed;") };
  const datasets = [ctx.read(format), ctx.read(format)];
  ctx.read({ ...format });
  for (const dataset of datasets) expect([await dataset.count(), existsSync(path)]).toEqual([1, false]);
  await ctx.close();
  expect(readFileSync(path, "utf8")).toBe("closed;");
});

test("an action that shares the listing of a cancelled one lists again", async () => {
  const [ctx, stop] = [await context({ cluster: "inline" }), new AbortController()];
  const dataset = ctx.read({
    splits: ({ signal }) => (signal ? new Promise((_, reject) => signal.addEventListener("abort", reject)) : [0]),
    read: () => [[1]],
  });
  const outcomes = Promise.all([failure(dataset.count({ signal: stop.signal })), dataset.count()]);
  await setImmediate();
  stop.abort("enough");
  expect(await outcomes).toEqual(["enough", 1]);
});

test("a source's quota does not hold back the tasks that read its cache", async () => {
  const [ctx, place] = [await context({ cluster: "inline" }), folder()];
  /** Returns only once two tasks are there at the same time. */
  const meet = async (round, split) => {
    writeFileSync(join(place, `${round} ${split}`), "");
    while (readdirSync(place).length < 2 * round) await setTimeout(5);
    return split;
  };
  const quota = { key: "scarce", tasks: 2 };
  const source = ctx.read({ taskQuota: quota, splits: () => upTo(2), read: (split) => [[split]] });
  const cached = source.map((split) => meet(1, split)).cache();
  await cached.count();
  quota.tasks = 1;
  expect(await cached.map((split) => meet(2, split)).collect()).toEqual([0, 1]);
});
