import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(() =>
  ctx
    .jsonLines<{ type: string; amount: number }>(input)
    .map((event) => [event.type, event.amount])
    .reduceByKey((a, b) => a + b)
    .sortByKey()
    .collect(),
);
await ctx.close();
