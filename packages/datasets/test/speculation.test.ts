import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { contentsOf, folder, shared, until, upTo, virtualTime, whenWritten } from "./workspace.js";

const speculating = shared({ speculation: true });

/** The first attempt to get here blocks its executor until `release` exists. */
function stallOnce(marker, release) {
  try {
    writeFileSync(marker, `${process.pid}`, { flag: "wx" });
  } catch {
    return;
  }
  while (!existsSync(release)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
}

test.each([
  ["results", (numbers) => numbers.collect()],
  ["shuffle output", (numbers) => numbers.sortBy((n) => n).collect()],
  [
    "saved parts",
    async (numbers, out) => {
      await numbers.saveAsTextFile(out);
      return Object.values(contentsOf(out)).join("").trim().split("\n").map(Number);
    },
  ],
])("a copy finishes a stuck task's job, and only its %s count", async (_, action) => {
  const [ctx, root] = [await speculating(), folder()];
  const [marker, release, out] = ["stalled", "release", "out"].map((name) => join(root, name));
  const pids = async () =>
    new Set(
      await ctx
        .range(0, 2)
        .map(() => process.pid)
        .collect(),
    );
  await until(async () => (await pids()).size === 2);
  const before = await pids();
  const seen = ctx.accumulator();
  const numbers = ctx.range(0, 40_000, { partitions: 2 }).map((n) => {
    if (n === 35_000) stallOnce(marker, release);
    seen.add(1);
    return n;
  });
  virtualTime("setTimeout", "clearTimeout", "performance");
  const result = action(numbers, out);
  await whenWritten(marker);
  vi.advanceTimersByTime(1000);
  expect(await result).toEqual(upTo(40_000));

  writeFileSync(release, "");
  await until(async () => (await pids()).size === 2);
  expect([await pids(), seen.value]).toEqual([before, 40_000]);
  if (existsSync(out)) expect(readdirSync(out)).toEqual(["_SUCCESS", "part-00000"]);
});
