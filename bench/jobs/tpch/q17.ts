import { agg } from "heddle";
import type { Tables } from "./tables.js";

/** Small-quantity-order revenue. */
export default async function ({ parts, lineItems }: Tables) {
  const boxed = parts.filter((p) => p.p_brand === "Brand#23" && p.p_container === "MED BOX");
  const sold = lineItems.semiJoinBy(
    boxed,
    (item) => item.l_partkey,
    (p) => p.p_partkey,
  );
  const averages = sold.summarizeBy((item) => item.l_partkey, { quantity: agg.mean((item) => item.l_quantity) });
  const { lost } = await sold
    .joinBy(
      averages,
      (item) => item.l_partkey,
      ([part]) => part,
    )
    .filter(([item, [, average]]) => item.l_quantity < 0.2 * average.quantity)
    .summarize({ lost: agg.sum(([item]) => item.l_extendedprice) });
  return [{ yearly: lost && lost / 7 }];
}
