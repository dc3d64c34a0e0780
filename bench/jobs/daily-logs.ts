import { add, parse } from "../../examples/access-log.js";
import { connectWarm, timed } from "./stopwatch.js";

const [logs, directory] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(async () => {
  const totals = ctx.textFile(`${logs}/*.gz`).map(parse).reduceByKey(add, { partitions: 1 });
  const routes = await (directory ? totals.memoize({ directory }) : totals).collect();
  return routes
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([route, { requests, errors, bytes }]) => [route, requests, errors, bytes]);
});
await ctx.close();
