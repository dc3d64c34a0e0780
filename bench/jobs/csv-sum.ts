import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(() =>
  ctx
    .csv(input)
    .map((row) => [row.user_id ?? "", Number(row.amount)])
    .reduceByKey((a, b) => a + b)
    .top(10, ([, total]) => total),
);
await ctx.close();
