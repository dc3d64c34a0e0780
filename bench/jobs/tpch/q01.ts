import { revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Pricing summary report. */
export default function ({ lineItems }: Tables) {
  const cutoff = new Date("1998-09-02");
  return lineItems
    .filter((item) => item.l_shipdate <= cutoff)
    .map((item) => [
      `${item.l_returnflag}|${item.l_linestatus}`,
      {
        quantity: item.l_quantity,
        price: item.l_extendedprice,
        discounted: revenue(item),
        charge: revenue(item) * (1 + item.l_tax),
        discount: item.l_discount,
        count: 1,
      },
    ])
    .reduceByKey((a, b) => ({
      quantity: a.quantity + b.quantity,
      price: a.price + b.price,
      discounted: a.discounted + b.discounted,
      charge: a.charge + b.charge,
      discount: a.discount + b.discount,
      count: a.count + b.count,
    }))
    .sortByKey()
    .map(([key, { quantity, price, discounted, charge, discount, count }]) => {
      const [flag, status] = key.split("|");
      const averages = { avgQuantity: quantity / count, avgPrice: price / count, avgDiscount: discount / count };
      return { flag, status, quantity, price, discounted, charge, ...averages, count };
    })
    .collect();
}
