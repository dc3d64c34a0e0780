import { nationsOf } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Minimum cost supplier. */
export default async function (tables: Tables) {
  const { parts, partSupps, suppliers } = tables;
  const europe = await nationsOf(tables, "EUROPE");
  const brass = parts.filter((p) => p.p_size === 15 && p.p_type.endsWith("BRASS")).keyBy((p) => p.p_partkey);
  const european = suppliers.filter((s) => europe.has(s.s_nationkey)).keyBy((s) => s.s_suppkey);
  return partSupps
    .keyBy((offer) => offer.ps_partkey)
    .join(brass)
    .map(([, [offer, part]]) => [offer.ps_suppkey, { part, cost: offer.ps_supplycost }])
    .join(european)
    .map(([, [{ part, cost }, supplier]]) => [part.p_partkey, { part, cost, supplier }])
    .groupByKey()
    .flatMap(([, offers]) => {
      const lowest = Math.min(...offers.map((offer) => offer.cost));
      return offers.filter((offer) => offer.cost === lowest);
    })
    .map(({ part, supplier }) => ({
      balance: supplier.s_acctbal,
      supplier: supplier.s_name,
      nation: europe.get(supplier.s_nationkey) ?? "",
      part: part.p_partkey,
      maker: part.p_mfgr,
      address: supplier.s_address,
      phone: supplier.s_phone,
      comment: supplier.s_comment,
    }))
    .takeOrdered(100, (row) => [-row.balance, row.nation, row.supplier, row.part]);
}
