import { revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Shipping priority. */
export default function ({ customers, orders, lineItems }: Tables) {
  const day = new Date("1995-03-15");
  const builders = customers.filter((c) => c.c_mktsegment === "BUILDING").keyBy((c) => c.c_custkey);
  const placed = orders
    .filter((o) => o.o_orderdate < day)
    .keyBy((o) => o.o_custkey)
    .join(builders)
    .map(([, [order]]) => [order.o_orderkey, order]);
  return lineItems
    .filter((item) => item.l_shipdate > day)
    .keyBy((item) => item.l_orderkey)
    .join(placed)
    .map(([key, [item, order]]) => [[key, order.o_orderdate, order.o_shippriority] as const, revenue(item)])
    .reduceByKey((a, b) => a + b)
    .map(([[order, date, priority], total]) => ({ order, total, date, priority }))
    .takeOrdered(10, ({ total, date }) => [-total, date]);
}
