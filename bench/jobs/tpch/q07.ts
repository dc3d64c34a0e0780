import { add, revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Volume shipping. */
export default function ({ nations, suppliers, customers, orders, lineItems }: Tables) {
  const partners = nations
    .filter((n) => ["FRANCE", "GERMANY"].includes(n.n_name))
    .map((n) => [n.n_nationkey, n.n_name]);
  const sellers = suppliers
    .keyBy((s) => s.s_nationkey)
    .join(partners)
    .map(([, [supplier, nation]]) => [supplier.s_suppkey, nation]);
  const buyers = customers
    .keyBy((c) => c.c_nationkey)
    .join(partners)
    .map(([, [customer, nation]]) => [customer.c_custkey, nation]);
  const destinations = orders
    .keyBy((o) => o.o_custkey)
    .join(buyers)
    .map(([, [order, nation]]) => [order.o_orderkey, nation]);
  const first = Date.UTC(1995, 0, 1);
  const last = Date.UTC(1996, 11, 31);
  return lineItems
    .filter(({ l_shipdate }) => l_shipdate.getTime() >= first && l_shipdate.getTime() <= last)
    .keyBy((item) => item.l_suppkey)
    .join(sellers)
    .map(([, [item, from]]) => [
      item.l_orderkey,
      { from, year: item.l_shipdate.getUTCFullYear(), volume: revenue(item) },
    ])
    .join(destinations)
    .filter(([, [{ from }, to]]) => from !== to)
    .map(([, [{ from, year, volume }, to]]) => [[from, to, year], volume])
    .reduceByKey(add)
    .sortByKey()
    .map(([key, volume]) => [...key, volume])
    .collect();
}
