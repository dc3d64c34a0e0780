import type { Page } from "@heddle/client/dashboard";
import type { Application } from "@heddle/scheduler";
import type { Caller } from "../../access/caller.js";
import { mayManage } from "../../access/rights.js";
import type { Cluster } from "../../cluster.js";
import type { Ledger } from "../../reservations/ledger.js";
import type { Slots } from "../slots.js";
import type { Usage } from "../usage.js";

/** What a view is made from, and for whom. */
export interface Scene {
  readonly cluster: Cluster;
  readonly ledger: Ledger;
  readonly usage: Usage;
  readonly slots: Slots;
  readonly caller: Caller;
}

/** What a page asks for. Whatever is missing or of another type has its default. */
export type Query = Readonly<Record<string, unknown>>;

const PAGE_SIZE = 50;

export const maySee = ({ caller, cluster }: Scene, application: Pick<Application, "id" | "user" | "queue">): boolean =>
  mayManage(caller, application, cluster.scheduler.config);

/** Only the rows that are shown are made. A page past the end gives the last. */
export function pageOf<Item, Row>(
  items: readonly Item[],
  rowOf: (item: Item) => Row,
  { page: asked, size = PAGE_SIZE }: { page?: unknown; size?: number },
): Page<Row> {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = typeof asked === "number" && asked >= 1 ? Math.min(Math.floor(asked), pages) : 1;
  return { items: items.slice((page - 1) * size, page * size).map(rowOf), total: items.length, page, pages };
}

/** Every word of the search must be in one of an item's texts, in any case. */
export function matching<Item>(items: Item[], { search }: Query, textsOf: (item: Item) => readonly string[]): Item[] {
  const words = (typeof search === "string" && search.toLowerCase().match(/\S+/g)) || [];
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = textsOf(item).join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
