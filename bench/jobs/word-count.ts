import { connect } from "heddle";
import { timed, warmUp } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connect();
await warmUp(ctx);
await timed(() =>
  ctx
    .textFile(input)
    .flatMap((line) => line.split(" "))
    .map((word) => [word, 1])
    .reduceByKey((a, b) => a + b)
    .top(10, ([, count]) => count),
);
await ctx.close();
