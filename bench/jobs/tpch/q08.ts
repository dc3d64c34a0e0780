import { agg } from "heddle";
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
  const american = customers.filter((c) => america.has(c.c_nationkey));
  const placed = orders
    .filter((o) => within(o.o_orderdate, from, until))
    .semiJoinBy(
      american,
      (o) => o.o_custkey,
      (c) => c.c_custkey,
    );
  return lineItems
    .filter((item) => steel.has(item.l_partkey))
    .joinBy(
      placed,
      (item) => item.l_orderkey,
      (o) => o.o_orderkey,
    )
    .joinBy(
      suppliers,
      ([item]) => item.l_suppkey,
      (s) => s.s_suppkey,
    )
    .summarizeBy(([[, o]]) => o.o_orderdate.getUTCFullYear(), {
      brazilian: agg.sum(([[item], s]) => (s.s_nationkey === brazil ? revenue(item) : 0)),
      all: agg.sum(([[item]]) => revenue(item)),
    })
    .mapValues(({ brazilian, all }) => brazilian / all)
    .sortByKey()
    .collect();
}
