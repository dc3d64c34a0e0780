import { revenue } from "./helpers.js";
import type { Tables } from "./tables.js";

/** Promotion effect. */
export default async function ({ parts, lineItems }: Tables) {
  const { promoted, all } = await lineItems
    .filter(({ l_shipdate: shipped }) => shipped.getUTCFullYear() === 1995 && shipped.getUTCMonth() === 8)
    .keyBy((item) => item.l_partkey)
    .join(parts.keyBy((part) => part.p_partkey))
    .map(([, [item, part]]) => {
      const amount = revenue(item);
      return { promoted: part.p_type.startsWith("PROMO") ? amount : 0, all: amount };
    })
    .reduce((a, b) => ({ promoted: a.promoted + b.promoted, all: a.all + b.all }));
  return [{ percent: (100 * promoted) / all }];
}
