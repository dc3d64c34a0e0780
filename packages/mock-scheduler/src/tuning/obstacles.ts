import { finite } from "./measure.js";
import { type Candidate, Search, type Space } from "./search.js";

/** Why some goals were not all met. */
export interface Obstacles {
  /** The goals that no setting met even alone, with the best value that any gave. */
  readonly unreachable: readonly { readonly goal: string; readonly best: number | null }[];
  /** Goals that can each be met, but were never met together. Without any one of them, the rest can be. */
  readonly conflict: readonly string[];
}

/**
 * Searches for each goal alone, and then for ever fewer of those that can be met, between two shares of the time. The
 * `main` search hears of all that they find, since meeting some goals is nearer than meeting none.
 */
export async function findObstacles(space: Space, main: Search, from: number, to: number): Promise<Obstacles> {
  const { lab } = space;
  const { goals } = lab.study;
  let searches = 0;
  async function bestFor(some: readonly number[]): Promise<Candidate | undefined> {
    if (some.length === goals.length) return main.best;
    const search = new Search(space, some, true);
    await lab.within(from + ((to - from) * ++searches) / (2 * goals.length + 1), () => search.run());
    const { best } = search;
    if (best) await lab.within(to, () => main.consider(best.plan));
    return best;
  }

  const unreachable: Obstacles["unreachable"][number][] = [];
  const reachable: number[] = [];
  for (const [index, { text }] of goals.entries()) {
    const best = await bestFor([index]);
    if (best?.miss === 0) reachable.push(index);
    else unreachable.push({ goal: text, best: finite(best?.outcome.measures[index]?.value ?? Infinity) });
  }
  if (reachable.length < 2 || (await bestFor(reachable))?.miss === 0) return { unreachable, conflict: [] };
  let conflict = reachable;
  for (const goal of reachable) {
    const rest = conflict.filter((each) => each !== goal);
    if (rest.length > 1 && (await bestFor(rest))?.miss !== 0) conflict = rest;
  }
  return { unreachable, conflict: conflict.map((index) => goals[index]?.text ?? "") };
}
