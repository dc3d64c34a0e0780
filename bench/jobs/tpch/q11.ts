import { add, nationKey } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Important stock identification. */
export default async function (tables: Tables) {
  const germany = await nationKey(tables, "GERMANY");
  const german = tables.suppliers.filter((s) => s.s_nationkey === germany).keyBy((s) => s.s_suppkey);
  const stock = tables.partSupps
    .keyBy((offer) => offer.ps_suppkey)
    .join(german)
    .map(([, [offer]]) => [offer.ps_partkey, offer.ps_supplycost * offer.ps_availqty])
    .reduceByKey(add);
  const total = await stock.values().fold(0, add);
  return stock
    .filter(([, value]) => value > total * 0.0001)
    .mapValues((value) => Math.round(value * 100) / 100)
    .sortBy(([part, value]) => [-value, part])
    .collect();
}
