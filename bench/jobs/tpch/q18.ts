import { agg } from "heddle";
import type { Tables } from "./tables.js";

/** Large volume customer. */
export default function ({ customers, orders, lineItems }: Tables) {
  const large = lineItems
    .summarizeBy((item) => item.l_orderkey, { quantity: agg.sum((item) => item.l_quantity) })
    .filter(([, { quantity }]) => quantity > 300);
  return orders
    .joinBy(
      large,
      (order) => order.o_orderkey,
      ([key]) => key,
    )
    .joinBy(
      customers,
      ([order]) => order.o_custkey,
      (customer) => customer.c_custkey,
    )
    .map(([[order, [, { quantity }]], customer]) => ({
      name: customer.c_name,
      customer: customer.c_custkey,
      order: order.o_orderkey,
      date: order.o_orderdate,
      price: order.o_totalprice,
      quantity,
    }))
    .takeOrdered(100, (row) => [-row.price, row.date]);
}
