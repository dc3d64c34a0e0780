import { add, nationKey } from "./helpers.js";
import type { LineItem, Tables } from "./tables.js";

const isLate = (item: LineItem) => item.l_receiptdate > item.l_commitdate;

/** Suppliers who kept orders waiting. */
export default async function (tables: Tables) {
  const { suppliers, orders, lineItems } = tables;
  const saudiArabia = await nationKey(tables, "SAUDI ARABIA");
  const saudi = suppliers.filter((s) => s.s_nationkey === saudiArabia).map((s) => [s.s_suppkey, s.s_name]);
  const finished = orders.filter((order) => order.o_orderstatus === "F").keyBy((order) => order.o_orderkey);
  return lineItems
    .map((item) => [item.l_orderkey, { supplier: item.l_suppkey, late: isLate(item) }])
    .join(finished)
    .mapValues(([line]) => line)
    .groupByKey()
    .flatMap(([, lines]) => {
      const late = lines.filter((line) => line.late);
      const all = new Set(lines.map((line) => line.supplier));
      const atFault = new Set(late.map((line) => line.supplier));
      return all.size > 1 && atFault.size === 1 ? late : [];
    })
    .keyBy((line) => line.supplier)
    .join(saudi)
    .map(([, [, name]]) => [name, 1])
    .reduceByKey(add)
    .takeOrdered(100, ([name, waits]) => [-waits, name]);
}
