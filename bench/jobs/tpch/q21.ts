import { agg } from "heddle";
import { nationKey } from "./helpers.js";
import type { LineItem, Tables } from "./tables.js";

const lateSupplier = (item: LineItem) => (item.l_receiptdate > item.l_commitdate ? item.l_suppkey : null);

/** Suppliers who kept orders waiting. */
export default async function (tables: Tables) {
  const { suppliers, orders, lineItems } = tables;
  const saudiArabia = await nationKey(tables, "SAUDI ARABIA");
  const saudi = suppliers.filter((s) => s.s_nationkey === saudiArabia);
  const finished = orders.filter((order) => order.o_orderstatus === "F");
  return lineItems
    .summarizeBy((item) => item.l_orderkey, {
      first: agg.min((item) => item.l_suppkey),
      last: agg.max((item) => item.l_suppkey),
      firstLate: agg.min(lateSupplier),
      lastLate: agg.max(lateSupplier),
      waits: agg.count(lateSupplier),
    })
    .filter(([, order]) => order.first !== order.last && order.firstLate === order.lastLate)
    .joinBy(
      saudi,
      ([, order]) => order.firstLate,
      (s) => s.s_suppkey,
    )
    .semiJoinBy(
      finished,
      ([[key]]) => key,
      (order) => order.o_orderkey,
    )
    .summarizeBy(([, s]) => s.s_name, { waits: agg.sum(([[, order]]) => order.waits) })
    .map(([name, { waits }]) => ({ name, waits }))
    .takeOrdered(100, ({ name, waits }) => [-waits, name]);
}
