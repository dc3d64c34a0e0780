import type { Application } from "@heddle/scheduler";
import type { Caller } from "../events.js";
import { mayManage, type Owned } from "../rights.js";
import type { State } from "../state/state.js";

/** What a view is made from, and for whom. */
export interface Scene {
  readonly state: State;
  readonly now: number;
  readonly caller: Caller;
}

/** What a page asks for. Whatever is missing or of another type has its default. */
export type Query = Readonly<Record<string, unknown>>;

export const maySee = ({ caller, state }: Scene, application: Owned): boolean =>
  mayManage(caller, application, state.scheduler.config);

/** Unlike YARN's RUNNING, `running` is not said of one that has lost every container and waits for more. */
export function phaseOf({ state, containers, pending }: Application) {
  if (state === "ACCEPTED" || (state === "RUNNING" && containers.size === 0 && pending.size > 0)) return "waiting";
  return ({ RUNNING: "running", FINISHED: "succeeded", FAILED: "failed", KILLED: "killed" } as const)[state];
}

/** Only the rows that are shown are made. A page past the end gives the last. */
export function pageOf<Item, Row>(items: readonly Item[], rowOf: (item: Item) => Row, asked: unknown, size = 50) {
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
