import { agg } from "heddle";
import { revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Promotion effect. */
export default async function ({ parts, lineItems }: Tables) {
  const { promoted, all } = await lineItems
    .filter(({ l_shipdate: shipped }) => shipped.getUTCFullYear() === 1995 && shipped.getUTCMonth() === 8)
    .joinBy(
      parts,
      (item) => item.l_partkey,
      (part) => part.p_partkey,
    )
    .summarize({
      promoted: agg.sum(([item, part]) => (part.p_type.startsWith("PROMO") ? revenue(item) : 0)),
      all: agg.sum(([item]) => revenue(item)),
    });
  return [{ percent: all && (100 * (promoted ?? 0)) / all }];
}
