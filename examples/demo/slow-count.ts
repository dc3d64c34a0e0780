// heddle run examples/demo/slow-count.ts -- FILE
// Counts the long words of a file, pausing at each line as a job that calls a slow service would.
import { setTimeout as pause } from "node:timers/promises";
import { connect } from "heddle";

const ctx = await connect();
const top = await ctx
  .textFile(process.argv[2] ?? "LICENSE", { splitSize: 256 })
  .map((line) => pause(250, line.toLowerCase()))
  .flatMap((line) => line.match(/\p{L}{6,}/gu) ?? [])
  .map((word) => [word, 1])
  .reduceByKey((a, b) => a + b, { partitions: 2 })
  .top(5, ([, times]) => times);
await ctx.close();

for (const [word, times] of top) console.log(`${word}\t${times}`);
