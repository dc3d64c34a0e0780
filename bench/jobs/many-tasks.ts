import { readdirSync } from "node:fs";
import { connectWarm, timed } from "./stopwatch.js";

const TASKS = 100_000;

const ctx = await connectWarm();
let descriptors = 0;
const sampling = setInterval(() => (descriptors = Math.max(descriptors, readdirSync("/proc/self/fd").length)), 50);
const numbers = ctx.range(0, 10 * TASKS, { partitions: TASKS });
await timed(async () => {
  const sums =
    process.argv[2] === "shuffle"
      ? await numbers
          .map((n) => [n % 1000, n])
          .reduceByKey((a, b) => a + b, { partitions: 4 })
          .values()
          .collect()
      : await numbers.collect();
  return { sum: sums.reduce((a, b) => a + b), descriptors, peakMib: process.resourceUsage().maxRSS / 1024 };
});
clearInterval(sampling);
await ctx.close();
