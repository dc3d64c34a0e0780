import { agg } from "heddle";
import { connectWarm, timed } from "./stopwatch.js";

interface Event {
  readonly id: bigint;
  readonly country: string;
  readonly amount: number;
}

const [input = "", condition = ""] = process.argv.slice(2);
const [column, bound = ""] = condition.split(">=");
const [leastId, leastAmount] = [BigInt(bound), Number(bound)];
const ctx = await connectWarm();
await timed(async () => {
  const totals = await ctx
    .delta<Event>(input)
    .filter(column === "id" ? (event) => event.id >= leastId : (event) => event.amount >= leastAmount)
    .summarizeBy((event) => event.country, { rows: agg.count(), total: agg.sum((event) => event.amount) })
    .collect();
  return totals.map(([country, { rows, total }]) => [country, rows, total]).sort();
});
await ctx.close();
