import type { Tables } from "./tables.js";

/** Customer distribution. */
export default async function ({ customers, orders }: Tables) {
  const orderCounts = orders
    .filter((order) => !/special.*requests/.test(order.o_comment))
    .map((order): [bigint, number] => [order.o_custkey, 1])
    .reduceByKey((a, b) => a + b);
  const distribution = await customers
    .keyBy((customer) => customer.c_custkey)
    .leftOuterJoin(orderCounts)
    .map(([, [, count]]) => count ?? 0)
    .countByValue();
  return [...distribution].sort(([countA, sizeA], [countB, sizeB]) => sizeB - sizeA || countB - countA);
}
