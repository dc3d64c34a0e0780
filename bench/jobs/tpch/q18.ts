import type { Tables } from "./tables.js";

/** Large volume customer. */
export default function ({ customers, orders, lineItems }: Tables) {
  const large = lineItems
    .map((item) => [item.l_orderkey, item.l_quantity])
    .reduceByKey((a, b) => a + b)
    .filter(([, quantity]) => quantity > 300);
  return orders
    .keyBy((order) => order.o_orderkey)
    .join(large)
    .map(([, [order, quantity]]) => [order.o_custkey, { order, quantity }])
    .join(customers.keyBy((customer) => customer.c_custkey))
    .map(([, [{ order, quantity }, customer]]) => ({
      name: customer.c_name,
      customer: customer.c_custkey,
      order: order.o_orderkey,
      date: order.o_orderdate,
      price: order.o_totalprice,
      quantity,
    }))
    .takeOrdered(100, (row) => [-row.price, row.date]);
}
