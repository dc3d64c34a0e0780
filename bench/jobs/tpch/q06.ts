import type { Tables } from "./tables.js";

/** Forecasting revenue change. */
export default async function ({ lineItems }: Tables) {
  const from = new Date("1994-01-01");
  const until = new Date("1995-01-01");
  const gain = await lineItems
    .filter((item) => item.l_shipdate >= from && item.l_shipdate < until)
    .filter((item) => item.l_discount >= 0.05 && item.l_discount <= 0.07 && item.l_quantity < 24)
    .map((item) => item.l_extendedprice * item.l_discount)
    .reduce((a, b) => a + b);
  return [{ gain }];
}
