import { connectWarm, timed } from "./stopwatch.js";

const [input = "", output = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(async () => {
  await ctx
    .textFile(input)
    .sortBy((line) => line.slice(0, 10))
    .saveAsTextFile(output);
  return output;
});
await ctx.close();
