import { add, revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Product type profit measure. */
export default function ({ parts, partSupps, suppliers, nations, orders, lineItems }: Tables) {
  const green = parts.filter((p) => p.p_name.includes("green")).keyBy((p) => p.p_partkey);
  const nationBySupplier = suppliers
    .keyBy((s) => s.s_nationkey)
    .join(nations.keyBy((n) => n.n_nationkey))
    .map(([, [supplier, nation]]) => [supplier.s_suppkey, nation.n_name]);
  const offers = partSupps
    .keyBy((offer) => offer.ps_partkey)
    .join(green)
    .map(([, [offer]]) => [offer.ps_suppkey, offer])
    .join(nationBySupplier)
    .map(([, [offer, nation]]) => [[offer.ps_partkey, offer.ps_suppkey], { nation, cost: offer.ps_supplycost }]);
  return lineItems
    .keyBy((item) => [item.l_partkey, item.l_suppkey])
    .join(offers)
    .map(([, [item, { nation, cost }]]) => [
      item.l_orderkey,
      { nation, profit: revenue(item) - cost * item.l_quantity },
    ])
    .join(orders.keyBy((o) => o.o_orderkey))
    .map(([, [{ nation, profit }, order]]) => [{ nation, year: order.o_orderdate.getUTCFullYear() }, profit])
    .reduceByKey(add)
    .map(([{ nation, year }, profit]) => ({ nation, year, profit }))
    .sortBy((row) => [row.nation, -row.year])
    .collect();
}
