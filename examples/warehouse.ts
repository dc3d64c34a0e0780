// DATABASE_URL=postgres://… heddle run examples/warehouse.ts -- s3://BUCKET/orders NIGHT
// Copies the table `orders` to Delta Lake, and puts each region's daily sales back in PostgreSQL. NIGHT is a number that
// rises, such as 20240501. Wherever a run is killed, both tables stay whole, and running it again completes the night.
import { agg, connect } from "heddle";

type Order = { id: bigint; region: string; day: Date; price: number | null };
const [lake = "", night] = process.argv.slice(2);
const { DATABASE_URL: database = "" } = process.env;

const ctx = await connect();
const { version, skipped } = await ctx.postgres<Order>(database, { table: "orders" }).saveAsDelta(lake, {
  mode: "overwriteAll",
  partitionBy: "region",
  txn: { appId: "warehouse", version: Number(night) },
});

const { rows } = await ctx
  .delta<Order>(lake, { version })
  .summarizeBy((order) => [order.region, order.day] as const, {
    orders: agg.count(),
    total: agg.sum((order) => order.price),
  })
  .map(([[region, day], totals]) => ({ region, day, ...totals }))
  .saveToPostgres(database, { table: "sales", mode: "overwrite" });

console.log(`Version ${version} of the copy ${skipped ? "was there already" : "is new"}, and sales has ${rows} rows.`);
await ctx.close();
