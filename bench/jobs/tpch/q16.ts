import { agg } from "heddle";
import type { Tables } from "./tables.js";

const SIZES = [49, 14, 23, 45, 19, 3, 36, 9];

/** Parts and supplier relationship. */
export default async function ({ parts, partSupps, suppliers }: Tables) {
  const complainedOf = new Set(
    await suppliers
      .filter((s) => /Customer.*Complaints/.test(s.s_comment))
      .map((s) => s.s_suppkey)
      .collect(),
  );
  const wanted = parts.filter(
    (p) => p.p_brand !== "Brand#45" && !p.p_type.startsWith("MEDIUM POLISHED") && SIZES.includes(p.p_size),
  );
  return partSupps
    .filter((offer) => !complainedOf.has(offer.ps_suppkey))
    .joinBy(
      wanted,
      (offer) => offer.ps_partkey,
      (p) => p.p_partkey,
    )
    .summarizeBy(([, p]) => [p.p_brand, p.p_type, p.p_size], {
      count: agg.countDistinct(([offer]) => offer.ps_suppkey),
    })
    .sortBy(([kind, { count }]) => [-count, ...kind])
    .map(([[brand, type, size], { count }]) => ({ brand, type, size, count }))
    .collect();
}
