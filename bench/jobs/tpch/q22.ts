import { agg } from "heddle";
import type { Customer, Tables } from "./tables.js";

const CODES = new Set(["13", "31", "23", "29", "30", "18", "17"]);

const countryCode = (customer: Customer) => customer.c_phone.slice(0, 2);

/** Global sales opportunity. */
export default async function ({ customers, orders }: Tables) {
  const candidates = customers.filter((customer) => CODES.has(countryCode(customer)));
  const { average } = await candidates
    .filter((customer) => customer.c_acctbal > 0)
    .summarize({ average: agg.mean((customer) => customer.c_acctbal) });
  return candidates
    .filter((customer) => average !== null && customer.c_acctbal > average)
    .antiJoinBy(
      orders,
      (customer) => customer.c_custkey,
      (order) => order.o_custkey,
    )
    .summarizeBy(countryCode, { count: agg.count(), balance: agg.sum((customer) => customer.c_acctbal) })
    .sortByKey()
    .map(([code, totals]) => ({ code, ...totals }))
    .collect();
}
