// heddle run examples/nightly.ts -- s3://BUCKET http://CUSTOMER-SERVICE
// Joins orders with a spreadsheet of shops, looks up each customer, and replaces last night's Parquet.
import { connect } from "heddle";

type Order = { id: string; shop: string; customer: string; amount: number };
const [data, service] = process.argv.slice(2);

const ctx = await connect();
const shops = ctx.csv<"Shop" | "Region">(`${data}/shops.csv`).keyBy((shop) => shop.Shop);
await ctx
  .jsonLines<Order>(`${data}/orders/*.jsonl.gz`, { badRecords: { max: 100, saveTo: `${data}/rejected` } })
  .keyBy((order) => order.shop)
  .leftOuterJoin(shops, { broadcast: true })
  .mapAsync(
    async ([, [order, shop]], { signal }) => {
      const response = await fetch(`${service}/tiers/${encodeURIComponent(order.customer)}`, { signal });
      if (!response.ok) throw response; // a 429 or 503 slows the job down, and a 404 is set aside at once
      return { ...order, region: shop?.Region, tier: await response.text() };
    },
    { rate: { perSecond: 500 }, badRecords: { max: 100, saveTo: `${data}/unanswered` } },
  )
  .saveAsParquet(`${data}/sales`, { partitionBy: "region", mode: "overwriteAll" });
