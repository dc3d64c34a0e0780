import type { LineItem, Order, Tables } from "./tables.js";

const MODES = new Set(["MAIL", "SHIP"]);

const isUrgent = (order: Order) => order.o_orderpriority === "1-URGENT" || order.o_orderpriority === "2-HIGH";

function delayedOnTheWay({ l_shipdate, l_commitdate, l_receiptdate }: LineItem): boolean {
  return l_shipdate < l_commitdate && l_commitdate < l_receiptdate;
}

/** Shipping modes and order priority. */
export default function ({ orders, lineItems }: Tables) {
  const delayed = lineItems
    .filter((item) => MODES.has(item.l_shipmode) && item.l_receiptdate.getUTCFullYear() === 1994)
    .filter(delayedOnTheWay)
    .keyBy((item) => item.l_orderkey);
  return orders
    .keyBy((order) => order.o_orderkey)
    .join(delayed)
    .map(([, [order, item]]): [string, [number, number]] => [item.l_shipmode, isUrgent(order) ? [1, 0] : [0, 1]])
    .reduceByKey((a, b) => [a[0] + b[0], a[1] + b[1]])
    .sortByKey()
    .map(([mode, [high, low]]) => ({ mode, high, low }))
    .collect();
}
