import type { LineItem, Tables } from "./tables.js";

export const revenue = (item: LineItem) => item.l_extendedprice * (1 - item.l_discount);

export const add = (a: number, b: number) => a + b;

export function within(date: Date, from: Date, until: Date): boolean {
  return date >= from && date < until;
}

/** The names of a region's nations, by their keys. */
export async function nationsOf({ regions, nations }: Tables, name: string): Promise<Map<bigint, string>> {
  const region = await regions.filter((r) => r.r_name === name).first();
  const found = await nations.filter((n) => n.n_regionkey === region.r_regionkey).collect();
  return new Map(found.map((n) => [n.n_nationkey, n.n_name]));
}

export async function nationKey({ nations }: Tables, name: string): Promise<bigint> {
  const nation = await nations.filter((n) => n.n_name === name).first();
  return nation.n_nationkey;
}
