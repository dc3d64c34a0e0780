import { connectWarm, timed } from "./stopwatch.js";

const ctx = await connectWarm();
await timed(() => ctx.range(0, 10_000, { partitions: 10_000 }).count());
await ctx.close();
