import { counted, quote } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import { MockSchedulerError } from "../error.js";
import type { WorkloadResult } from "../replay/simulate.js";
import type { Workload } from "../workload/model.js";
import { type Cost, costsOf } from "./costs.js";
import { type Effort, Lab, type Runner, type SearchOptions, type Sturdiness } from "./lab.js";
import { compare, finite, type GoalResult } from "./measure.js";
import { PREFIX } from "./moves.js";
import { type Candidate, Search, type Space } from "./search.js";
import { movesFor } from "./settings.js";

/** The shares of the search's time by which it gives up on the goals, and has cut back its nearest miss. */
const GIVING_UP = { search: 0.7, trim: 0.8 };
const MOST_ALTERNATIVES = 3;

export interface TuneOptions extends SearchOptions {
  /** Properties that must stay as they are: each whose name has one of these between its dots, such as `root.etl`. */
  readonly keep?: readonly string[] | undefined;
}

export interface PropertyChange {
  readonly property: string;
  /** Null if it was not set. */
  readonly before: string | null;
  readonly after: string;
}

export interface Tuning extends Effort {
  /** Whether `changes` meet all the goals. If not, they are the nearest miss. */
  readonly met: boolean;
  readonly changes: readonly PropertyChange[];
  readonly goals: readonly GoalResult[];
  /** On copies that the search has not seen. Null for a miss. */
  readonly jitter: Sturdiness | null;
  readonly costs: readonly Cost[];
  /** Other answers with as few properties. */
  readonly alternatives: readonly (readonly PropertyChange[])[];
  /** The goals that no setting met even alone, with the best value that any gave. */
  readonly unreachable: readonly { readonly goal: string; readonly best: number | null }[];
  /** Goals that can each be met, but were never met together. Without any one of them, the rest can be. */
  readonly conflict: readonly string[];
  readonly before: WorkloadResult;
  readonly after: WorkloadResult;
}

/** Every queue's properties begin with `capacity`, which does not count. */
const isPartOf = (name: string, part: string) => name === part || `.${name.replace(PREFIX, "")}.`.includes(`.${part}.`);

/** Why the goals cannot all be met, as far as there is time to find out. */
async function explainMiss(space: Space): Promise<Pick<Tuning, "unreachable" | "conflict">> {
  const { lab } = space;
  const { goals } = lab.study;
  async function bestFor(some: readonly number[]): Promise<Candidate | undefined> {
    const search = new Search(space, some, true);
    await search.run();
    return search.best;
  }
  const unreachable: Tuning["unreachable"][number][] = [];
  let conflict: number[] = [];
  await lab.within(1, async () => {
    const reachable: number[] = [];
    for (const [index, { text }] of goals.entries()) {
      const best = await bestFor([index]);
      if (best?.miss === 0) reachable.push(index);
      else unreachable.push({ goal: text, best: finite(best?.outcome.measures[index]?.value ?? Infinity) });
    }
    if (unreachable.length > 0 && (reachable.length < 2 || (await bestFor(reachable))?.miss === 0)) return;
    conflict = reachable;
    for (const goal of reachable) {
      const rest = conflict.filter((each) => each !== goal);
      if (rest.length > 1 && (await bestFor(rest))?.miss !== 0) conflict = rest;
    }
  });
  return { unreachable, conflict: conflict.length > 1 ? conflict.map((index) => goals[index]?.text ?? "") : [] };
}

export async function tune(
  workload: Workload,
  config: CapacityConfig,
  options: TuneOptions,
  runner: Runner,
): Promise<Tuning> {
  if (!config?.queues)
    throw new MockSchedulerError("INVALID_ARGUMENT", "Give the queues to tune, as loadConfig returns them.");
  const lab = new Lab(workload, config, options, runner);
  const { study, before } = lab;
  const kept = [options.keep ?? []].flat();
  const moves = movesFor(study, config, before);
  const unknown = kept.find(
    (part) =>
      ![...config.properties.keys(), ...moves.map(({ property }) => property)].some((name) => isPartOf(name, part)),
  );
  if (unknown !== undefined) {
    const remedy = "Name a queue, a setting or a property, such as root.etl, maximum-capacity or root.etl.capacity.";
    throw new MockSchedulerError(
      "INVALID_ARGUMENT",
      `${quote(String(unknown))} is in no property that could be kept. ${remedy}`,
    );
  }
  const space = { lab, config, moves, mayChange: (name: string) => !kept.some((part) => isPartOf(name, part)) };
  const search = new Search(space, [...study.goals.keys()], false, ({ miss, changes, outcome }) => {
    const met = outcome.measures.filter((each) => each.miss === 0).length;
    lab.best =
      miss === 0
        ? `met by changing ${counted(changes.size, "setting")}`
        : `${met} of ${counted(study.goals.length, "goal")} met`;
  });
  const isDone = await lab.within(GIVING_UP.search, () => search.run());
  // What it has tried is remembered, so it is soon back where it stopped.
  if (!isDone && search.best?.miss === 0) await lab.within(1, () => search.run());
  await lab.within(GIVING_UP.trim, () => search.trim());

  const { best } = search;
  const { changes = new Map<string, string>(), miss } = best ?? {};
  const met = miss === 0;
  const reasons = met ? { unreachable: [], conflict: [] } : await explainMiss(space);
  const jitter = met ? await lab.check({ changes }) : null;
  const after = lab.resultOf({ changes });
  const listed = (some: ReadonlyMap<string, string>) =>
    Array.from(some, ([property, value]) => ({
      property,
      before: config.properties.get(property)?.value ?? null,
      after: value,
    }));
  const alternatives = [...search.answers.values()]
    .filter((each) => each.frailty?.copies === 0 && each.changes.size === changes.size)
    .filter((each) => [...each.changes.keys()].some((property) => !changes.has(property)))
    .sort((a, b) => a.cost - b.cost);
  return {
    met,
    changes: listed(changes),
    goals: study.goals.map((goal) => compare(goal, before.jobs, after.jobs)),
    jitter,
    costs: costsOf(config, changes, study.workload.nodes, [before, after]),
    alternatives: alternatives.slice(0, MOST_ALTERNATIVES).map((each) => listed(each.changes)),
    ...reasons,
    ...lab.effort,
    before,
    after,
  };
}
