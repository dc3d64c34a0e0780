import { nationKey, nationsOf, revenue, within } from "./helpers.js";
import type { Tables } from "./tables.js";

/** National market share. */
export default async function (tables: Tables) {
  const { parts, suppliers, customers, orders, lineItems } = tables;
  const america = await nationsOf(tables, "AMERICA");
  const brazil = await nationKey(tables, "BRAZIL");
  const steel = new Set(
    await parts
      .filter((p) => p.p_type === "ECONOMY ANODIZED STEEL")
      .map((p) => p.p_partkey)
      .collect(),
  );
  const [from, until] = [new Date("1995-01-01"), new Date("1997-01-01")];
  const yearByOrder = orders
    .filter((o) => within(o.o_orderdate, from, until))
    .keyBy((o) => o.o_custkey)
    .join(customers.filter((c) => america.has(c.c_nationkey)).keyBy((c) => c.c_custkey))
    .map(([, [order]]) => [order.o_orderkey, order.o_orderdate.getUTCFullYear()]);
  return lineItems
    .filter((item) => steel.has(item.l_partkey))
    .keyBy((item) => item.l_orderkey)
    .join(yearByOrder)
    .map(([, [item, year]]) => [item.l_suppkey, { year, volume: revenue(item) }])
    .join(suppliers.map((s) => [s.s_suppkey, s.s_nationkey]))
    .map(([, [{ year, volume }, nation]]) => [year, { brazilian: nation === brazil ? volume : 0, all: volume }])
    .reduceByKey((a, b) => ({ brazilian: a.brazilian + b.brazilian, all: a.all + b.all }))
    .mapValues(({ brazilian, all }) => brazilian / all)
    .sortByKey()
    .collect();
}
