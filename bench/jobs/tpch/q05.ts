import { agg } from "heddle";
import { nationsOf, revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Local supplier volume. */
export default async function (tables: Tables) {
  const { customers, orders, lineItems, suppliers } = tables;
  const asia = await nationsOf(tables, "ASIA");
  const buyers = customers.filter((c) => asia.has(c.c_nationkey));
  const placed = orders
    .filter((o) => o.o_orderdate.getUTCFullYear() === 1994)
    .joinBy(
      buyers,
      (o) => o.o_custkey,
      (c) => c.c_custkey,
    );
  return lineItems
    .joinBy(
      placed,
      (item) => item.l_orderkey,
      ([o]) => o.o_orderkey,
    )
    .semiJoinBy(
      suppliers,
      ([item, [, c]]) => [item.l_suppkey, c.c_nationkey],
      (s) => [s.s_suppkey, s.s_nationkey],
    )
    .summarizeBy(([, [, c]]) => c.c_nationkey, { total: agg.sum(([item]) => revenue(item)) })
    .map(([key, { total }]) => ({ nation: asia.get(key), total }))
    .sortBy((row) => -row.total)
    .collect();
}
