// heddle run examples/daily-logs.ts -- LOGS MEMO
// Summarises a folder of gzipped access logs, one for each day. Each night it reads only the files that are new or changed.
import { connect } from "heddle";
import { add, parse } from "./access-log.js";

const [logs, directory] = process.argv.slice(2);
if (!logs || !directory) {
  console.error("usage: heddle run examples/daily-logs.ts -- LOGS MEMO");
  process.exit(2);
}

const ctx = await connect();
const routes = await ctx
  .textFile(`${logs}/*.gz`)
  .map(parse)
  // There are few routes, so one task can add up all the days.
  .reduceByKey(add, { partitions: 1 })
  // This keeps each file's totals too, so a new day costs only its own lines.
  .memoize({ directory })
  .collect();
await ctx.close();

console.log("route\trequests\terrors\tbytes");
for (const [route, { requests, errors, bytes }] of routes.sort(([a], [b]) => (a < b ? -1 : 1)))
  console.log([route, requests, errors, bytes].join("\t"));
