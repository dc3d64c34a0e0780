// A job for the `tuning` suite. Each argument is a step: `8x500` is 8 tasks that wait 500 ms, `8x500c` 8 that compute
// about as long, `8x500/4x250` two stages with a shuffle between, `2x900g` a group, and `700` a pause of the script.
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "heddle";

function work(ms: number, computes: boolean): number {
  let sum = 0;
  if (computes) for (let n = 0; n < ms * 10_000; n++) sum += Math.sin(n);
  else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  return sum;
}

const ctx = await connect();
for (const step of process.argv.slice(2)) {
  const [first, second] = step.split("/").map((stage) => {
    const [, count, ms, kind] = /^(\d+)x(\d+)([cg]?)$/.exec(stage) ?? [];
    return { count: Number(count), ms: Number(ms), kind };
  });
  if (!first?.count) {
    await sleep(Number(step));
    continue;
  }
  const { count, ms, kind } = first;
  const numbers = ctx.range(0, count, { partitions: count });
  if (kind === "g") {
    await numbers.runGroup({ size: count, restarts: 1 }, async () => work(ms, false));
    continue;
  }
  const pairs = numbers.map((n) => [n, work(ms * (0.75 + (0.5 * n) / count), kind === "c")] as const);
  if (!second) await pairs.collect();
  else {
    const merged = pairs.reduceByKey((a, b) => a + b, { partitions: second.count });
    await merged.mapPartitions((records) => [[...records].length + work(second.ms, second.kind === "c")]).collect();
  }
}
await ctx.close();
