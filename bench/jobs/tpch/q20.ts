import { add, nationKey, within } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Potential part promotion. */
export default async function (tables: Tables) {
  const { parts, partSupps, suppliers, lineItems } = tables;
  const canada = await nationKey(tables, "CANADA");
  const forest = new Set(
    await parts
      .filter((p) => p.p_name.startsWith("forest"))
      .map((p) => p.p_partkey)
      .collect(),
  );
  const shipped = lineItems
    .filter((item) => forest.has(item.l_partkey))
    .filter((item) => within(item.l_shipdate, new Date("1994-01-01"), new Date("1995-01-01")))
    .map((item) => [`${item.l_partkey}:${item.l_suppkey}`, item.l_quantity])
    .reduceByKey(add);
  const overstocked = new Set(
    await partSupps
      .filter((offer) => forest.has(offer.ps_partkey))
      .keyBy((offer) => `${offer.ps_partkey}:${offer.ps_suppkey}`)
      .join(shipped)
      .filter(([, [offer, quantity]]) => offer.ps_availqty > quantity / 2)
      .map(([, [offer]]) => offer.ps_suppkey)
      .collect(),
  );
  return suppliers
    .filter((s) => s.s_nationkey === canada && overstocked.has(s.s_suppkey))
    .map((s) => ({ name: s.s_name, address: s.s_address }))
    .sortBy((row) => row.name)
    .collect();
}
