import { agg } from "heddle";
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
    .filter(delayedOnTheWay);
  return orders
    .joinBy(
      delayed,
      (order) => order.o_orderkey,
      (item) => item.l_orderkey,
    )
    .summarizeBy(([, item]) => item.l_shipmode, {
      high: agg.countIf(([order]) => isUrgent(order)),
      low: agg.countIf(([order]) => !isUrgent(order)),
    })
    .sortByKey()
    .map(([mode, counts]) => ({ mode, ...counts }))
    .collect();
}
