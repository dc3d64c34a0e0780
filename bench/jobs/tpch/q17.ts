import { add } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Small-quantity-order revenue. */
export default async function ({ parts, lineItems }: Tables) {
  const boxed = parts.filter((p) => p.p_brand === "Brand#23" && p.p_container === "MED BOX").keyBy((p) => p.p_partkey);
  const sold = lineItems
    .keyBy((item) => item.l_partkey)
    .join(boxed)
    .mapValues(([item]) => item);
  const averages = sold
    .aggregateByKey(
      { sum: 0, count: 0 },
      ({ sum, count }, item) => ({ sum: sum + item.l_quantity, count: count + 1 }),
      (a, b) => ({ sum: a.sum + b.sum, count: a.count + b.count }),
    )
    .mapValues(({ sum, count }) => sum / count);
  const lost = await sold
    .join(averages)
    .values()
    .filter(([item, average]) => item.l_quantity < 0.2 * average)
    .map(([item]) => item.l_extendedprice)
    .fold(0, add);
  return [{ yearly: lost / 7 }];
}
