import { add, revenue, within } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Returned item reporting. */
export default async function ({ nations, customers, orders, lineItems }: Tables) {
  const names = new Map(await nations.map((n) => [n.n_nationkey, n.n_name]).collect());
  const from = new Date("1993-10-01");
  const until = new Date("1994-01-01");
  const quarter = orders.filter((o) => within(o.o_orderdate, from, until)).keyBy((o) => o.o_orderkey);
  return lineItems
    .filter((item) => item.l_returnflag === "R")
    .keyBy((item) => item.l_orderkey)
    .join(quarter)
    .map(([, [item, order]]) => [order.o_custkey, revenue(item)])
    .reduceByKey(add)
    .join(customers.keyBy((c) => c.c_custkey))
    .map(([key, [lost, customer]]) => ({
      key,
      name: customer.c_name,
      lost,
      balance: customer.c_acctbal,
      nation: names.get(customer.c_nationkey),
      address: customer.c_address,
      phone: customer.c_phone,
      comment: customer.c_comment,
    }))
    .top(20, (row) => row.lost);
}
