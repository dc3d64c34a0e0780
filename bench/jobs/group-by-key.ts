import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(() =>
  ctx
    .csv(input)
    .map((row) => [row.user_id ?? "", Number(row.amount)])
    .groupByKey()
    .map(([, amounts]) => ({ groups: 1, total: amounts.reduce((a, b) => a + b, 0) }))
    .reduce((a, b) => ({ groups: a.groups + b.groups, total: a.total + b.total })),
);
await ctx.close();
