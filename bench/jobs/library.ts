import dayjs from "dayjs";
import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(() =>
  ctx
    .jsonLines<{ time: string; amount: number }>(input)
    .map((event) => [dayjs(event.time).format("ddd D MMM, h:mm A"), event.amount])
    .reduceByKey((a, b) => a + b)
    .top(10, ([, total]) => total),
);
await ctx.close();
