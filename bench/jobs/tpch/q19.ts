import { add, revenue } from "./helpers.js";
import type { LineItem, Part, Tables } from "./tables.js";

const DEALS = [
  { brand: "Brand#12", containers: ["SM CASE", "SM BOX", "SM PACK", "SM PKG"], quantity: 1, size: 5 },
  { brand: "Brand#23", containers: ["MED BAG", "MED BOX", "MED PKG", "MED PACK"], quantity: 10, size: 10 },
  { brand: "Brand#34", containers: ["LG CASE", "LG BOX", "LG PACK", "LG PKG"], quantity: 20, size: 15 },
];

const between = (value: number, low: number, high: number) => value >= low && value <= high;

function qualifies(item: LineItem, part: Part): boolean {
  return DEALS.some(
    (deal) =>
      part.p_brand === deal.brand &&
      deal.containers.includes(part.p_container) &&
      between(item.l_quantity, deal.quantity, deal.quantity + 10) &&
      between(part.p_size, 1, deal.size),
  );
}

/** Discounted revenue. */
export default async function ({ parts, lineItems }: Tables) {
  const total = await lineItems
    .filter((item) => item.l_shipinstruct === "DELIVER IN PERSON")
    .filter((item) => item.l_shipmode === "AIR" || item.l_shipmode === "AIR REG")
    .keyBy((item) => item.l_partkey)
    .join(parts.keyBy((part) => part.p_partkey))
    .filter(([, [item, part]]) => qualifies(item, part))
    .map(([, [item]]) => revenue(item))
    .fold(0, add);
  return [{ total }];
}
