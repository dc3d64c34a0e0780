import { connect } from "heddle";
import { timed, warmUp } from "./stopwatch.js";

const [input = "", output = ""] = process.argv.slice(2);
const ctx = await connect();
await warmUp(ctx);
await timed(async () => {
  await ctx
    .textFile(input)
    .sortBy((line) => line.slice(0, 10))
    .saveAsTextFile(output);
  return output;
});
await ctx.close();
