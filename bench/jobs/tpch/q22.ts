import type { Customer, Tables } from "./tables.js";

const CODES = new Set(["13", "31", "23", "29", "30", "18", "17"]);

const countryCode = (customer: Customer) => customer.c_phone.slice(0, 2);

/** Global sales opportunity. */
export default async function ({ customers, orders }: Tables) {
  const candidates = customers.filter((customer) => CODES.has(countryCode(customer)));
  const { sum, count } = await candidates
    .filter((customer) => customer.c_acctbal > 0)
    .map((customer) => ({ sum: customer.c_acctbal, count: 1 }))
    .reduce((a, b) => ({ sum: a.sum + b.sum, count: a.count + b.count }));
  return candidates
    .filter((customer) => customer.c_acctbal > sum / count)
    .keyBy((customer) => customer.c_custkey)
    .subtractByKey(orders.keyBy((order) => order.o_custkey))
    .map(([, customer]): [string, [number, number]] => [countryCode(customer), [1, customer.c_acctbal]])
    .reduceByKey(([countA, balanceA], [countB, balanceB]) => [countA + countB, balanceA + balanceB])
    .sortByKey()
    .map(([code, totals]) => [code, ...totals])
    .collect();
}
