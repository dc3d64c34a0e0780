import { agg } from "heddle";
import { revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Pricing summary report. */
export default function ({ lineItems }: Tables) {
  const cutoff = new Date("1998-09-02");
  return lineItems
    .filter((item) => item.l_shipdate <= cutoff)
    .summarizeBy((item) => [item.l_returnflag, item.l_linestatus], {
      quantity: agg.sum((item) => item.l_quantity),
      price: agg.sum((item) => item.l_extendedprice),
      discounted: agg.sum(revenue),
      charge: agg.sum((item) => revenue(item) * (1 + item.l_tax)),
      avgQuantity: agg.mean((item) => item.l_quantity),
      avgPrice: agg.mean((item) => item.l_extendedprice),
      avgDiscount: agg.mean((item) => item.l_discount),
      count: agg.count(),
    })
    .sortByKey()
    .map(([[flag, status], totals]) => ({ flag, status, ...totals }))
    .collect();
}
