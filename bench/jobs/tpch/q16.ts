import { add } from "./helpers.js";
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
  const wanted = parts
    .filter((p) => p.p_brand !== "Brand#45" && !p.p_type.startsWith("MEDIUM POLISHED") && SIZES.includes(p.p_size))
    .keyBy((p) => p.p_partkey);
  return partSupps
    .filter((offer) => !complainedOf.has(offer.ps_suppkey))
    .map((offer) => [offer.ps_partkey, offer.ps_suppkey])
    .join(wanted)
    .map(([, [supplier, part]]) => [part.p_brand, part.p_type, part.p_size, supplier] as const)
    .distinct()
    .map(([brand, type, size]) => [[brand, type, size] as const, 1])
    .reduceByKey(add)
    .sortBy(([kind, count]) => [-count, ...kind])
    .map(([[brand, type, size], count]) => ({ brand, type, size, count }))
    .collect();
}
