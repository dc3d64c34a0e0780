import { add, revenue, within } from "./helpers.js";
import type { Tables } from "./tables.js";

const QUARTER = { from: new Date("1996-01-01"), until: new Date("1996-04-01") };

/** Top supplier. */
export default async function ({ suppliers, lineItems }: Tables) {
  const totals = lineItems
    .filter((item) => within(item.l_shipdate, QUARTER.from, QUARTER.until))
    .map((item) => [item.l_suppkey, revenue(item)])
    .reduceByKey(add);
  const best = await totals.values().reduce((a, b) => Math.max(a, b));
  return suppliers
    .keyBy((s) => s.s_suppkey)
    .join(totals.filter(([, total]) => total === best))
    .sortByKey()
    .map(([key, [s, total]]) => ({ key, name: s.s_name, address: s.s_address, phone: s.s_phone, total }))
    .collect();
}
