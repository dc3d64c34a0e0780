import { add, nationsOf, revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Local supplier volume. */
export default async function (tables: Tables) {
  const { customers, orders, lineItems, suppliers } = tables;
  const asia = await nationsOf(tables, "ASIA");
  const buyers = customers.filter((c) => asia.has(c.c_nationkey)).map((c) => [c.c_custkey, c.c_nationkey]);
  const nationByOrder = orders
    .filter((o) => o.o_orderdate.getUTCFullYear() === 1994)
    .map((o) => [o.o_custkey, o.o_orderkey])
    .join(buyers)
    .map(([, [order, nation]]) => [order, nation]);
  return lineItems
    .keyBy((item) => item.l_orderkey)
    .join(nationByOrder)
    .map(([, [item, nation]]) => [item.l_suppkey, { nation, amount: revenue(item) }])
    .join(suppliers.keyBy((s) => s.s_suppkey))
    .values()
    .filter(([sale, supplier]) => sale.nation === supplier.s_nationkey)
    .map(([sale]) => [asia.get(sale.nation) ?? "", sale.amount])
    .reduceByKey(add)
    .sortBy(([, total]) => total, { ascending: false })
    .collect();
}
