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

export const PHASES = {
  ACCEPTED: "waiting",
  RUNNING: "running",
  FINISHED: "succeeded",
  FAILED: "failed",
  KILLED: "killed",
} as const;

/** Unlike in YARN, one waits only if it has no container and wants one: a script that needs none yet is running. */
export function phaseOf({ state, containers, pending }: Application) {
  if (state !== "ACCEPTED" && state !== "RUNNING") return PHASES[state];
  return containers.size === 0 && pending.size > 0 ? "waiting" : "running";
}

export const PAGE_SIZE = 50;
export const pageAsked = (asked: unknown): number => (typeof asked === "number" && asked >= 1 ? Math.floor(asked) : 1);

/** Only the rows that are shown are made. A page past the end gives the last. */
export function pageOf<Item, Row>(
  items: readonly Item[],
  rowOf: (item: Item) => Row,
  asked: unknown,
  size = PAGE_SIZE,
) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(pageAsked(asked), pages);
  return { items: items.slice((page - 1) * size, page * size).map(rowOf), total: items.length, page, pages };
}

/** In upper case. */
export const wordsOf = ({ search }: Query): string[] =>
  (typeof search === "string" && search.toUpperCase().match(/\S+/g)) || [];

/** Every word of the search must be in one of an item's texts, in any case. */
export function matching<Item>(items: Item[], query: Query, textsOf: (item: Item) => readonly string[]): Item[] {
  const words = wordsOf(query);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = textsOf(item).join(" ").toUpperCase();
    return words.every((word) => text.includes(word));
  });
}
