import { connectWarm, timed } from "./stopwatch.js";

const [input = "", output = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(async () => {
  await ctx.parquet(input).saveAsParquet(output);
  return output;
});
await ctx.close();
