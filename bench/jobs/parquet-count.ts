import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(() => ctx.parquet(input).count());
await ctx.close();
