import { agg } from "heddle";
import { within } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Order priority checking. */
export default function ({ orders, lineItems }: Tables) {
  const from = new Date("1993-07-01");
  const until = new Date("1993-10-01");
  const late = lineItems.filter((item) => item.l_commitdate < item.l_receiptdate);
  return orders
    .filter((order) => within(order.o_orderdate, from, until))
    .semiJoinBy(
      late,
      (order) => order.o_orderkey,
      (item) => item.l_orderkey,
    )
    .summarizeBy((order) => order.o_orderpriority, { count: agg.count() })
    .sortByKey()
    .map(([priority, { count }]) => ({ priority, count }))
    .collect();
}
