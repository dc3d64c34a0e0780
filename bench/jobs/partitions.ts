// Argument: the number of partitions on each side of the shuffle.
import { connectWarm, timed } from "./stopwatch.js";

const partitions = Number(process.argv[2]);
const ctx = await connectWarm();
await timed(() =>
  ctx
    .range(0, 200_000, { partitions })
    .map((n) => [n % 50_000, n])
    .reduceByKey((a, b) => a + b, { partitions })
    .map(([, sum]) => ({ keys: 1, sum }))
    .reduce((a, b) => ({ keys: a.keys + b.keys, sum: a.sum + b.sum })),
);
await ctx.close();
