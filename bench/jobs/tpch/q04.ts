import { add, within } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Order priority checking. */
export default function ({ orders, lineItems }: Tables) {
  const from = new Date("1993-07-01");
  const until = new Date("1993-10-01");
  const late = lineItems
    .filter((item) => item.l_commitdate < item.l_receiptdate)
    .map((item) => item.l_orderkey)
    .distinct()
    .map((key) => [key, true]);
  return orders
    .filter((order) => within(order.o_orderdate, from, until))
    .map((order) => [order.o_orderkey, order.o_orderpriority])
    .join(late)
    .map(([, [priority]]) => [priority, 1])
    .reduceByKey(add)
    .sortByKey()
    .collect();
}
