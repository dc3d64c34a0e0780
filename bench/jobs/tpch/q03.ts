import { agg } from "heddle";
import { revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Shipping priority. */
export default function ({ customers, orders, lineItems }: Tables) {
  const day = new Date("1995-03-15");
  const builders = customers.filter((c) => c.c_mktsegment === "BUILDING");
  const placed = orders
    .filter((o) => o.o_orderdate < day)
    .semiJoinBy(
      builders,
      (o) => o.o_custkey,
      (c) => c.c_custkey,
    );
  return lineItems
    .filter((item) => item.l_shipdate > day)
    .joinBy(
      placed,
      (item) => item.l_orderkey,
      (o) => o.o_orderkey,
    )
    .summarizeBy(([, o]) => [o.o_orderkey, o.o_orderdate, o.o_shippriority], {
      total: agg.sum(([item]) => revenue(item)),
    })
    .map(([[order, date, priority], { total }]) => ({ order, total, date, priority }))
    .takeOrdered(10, ({ total, date }) => [-total, date]);
}
