import { counted, quote } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import { PREFIX } from "@heddle/capacity-config/internal";
import { MockSchedulerError } from "../error.js";
import type { WorkloadResult } from "../replay/simulate.js";
import type { Workload } from "../workload/model.js";
import { type Cost, costsOf } from "./costs.js";
import { type Effort, Lab, type Runner, type SearchOptions, type Sturdiness } from "./lab.js";
import { compare, type GoalResult } from "./measure.js";
import { findObstacles, type Obstacles } from "./obstacles.js";
import { Search } from "./search.js";
import { movesFor } from "./settings.js";

/** The shares of the time by which the search gives up on meeting all the goals, and has found out why. */
const SHARES = { search: 0.65, obstacles: 0.92 };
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

export interface Tuning extends Effort, Obstacles {
  /** Whether `changes` meet all the goals. If not, they are the nearest miss. */
  readonly met: boolean;
  readonly changes: readonly PropertyChange[];
  readonly goals: readonly GoalResult[];
  /** On copies that the search has not seen. Null for a miss. */
  readonly jitter: Sturdiness | null;
  readonly costs: readonly Cost[];
  /** Other answers that are as small. */
  readonly alternatives: readonly (readonly PropertyChange[])[];
  readonly before: WorkloadResult;
  readonly after: WorkloadResult;
}

/** Every queue's properties begin with `capacity`, which does not count. */
const isPartOf = (name: string, part: string) => name === part || `.${name.replace(PREFIX, "")}.`.includes(`.${part}.`);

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
  const isMet = () => search.best?.miss === 0;
  const isDone = await lab.within(study.goals.length > 1 ? SHARES.search : SHARES.obstacles, () => search.run());
  const obstacles = isMet() ? undefined : await findObstacles(space, search, SHARES.search, SHARES.obstacles);
  // What it has tried is remembered, so it is soon back where it stopped.
  await lab.within(1, () => (isMet() && !isDone ? search.run() : search.trim()));

  const met = isMet();
  const changes = search.best?.changes ?? new Map<string, string>();
  const jitter = met ? await lab.check({ changes }) : null;
  const after = lab.resultOf({ changes });
  const listed = (some: ReadonlyMap<string, string>) =>
    Array.from(some, ([property, value]) => ({
      property,
      before: config.properties.get(property)?.value ?? null,
      after: value,
    }));
  const alternatives = [...search.answers.values()]
    .filter((each) => each.frailty?.copies === 0 && each.plan.size === search.best?.plan.size)
    .filter((each) => [...each.changes.keys()].some((property) => !changes.has(property)))
    .sort((a, b) => a.cost - b.cost);
  return {
    met,
    changes: listed(changes),
    goals: study.goals.map((goal) => compare(goal, before.jobs, after.jobs)),
    jitter,
    costs: costsOf(config, changes, study.workload.nodes, [before, after]),
    alternatives: alternatives.slice(0, MOST_ALTERNATIVES).map((each) => listed(each.changes)),
    ...(obstacles && !met ? obstacles : { unreachable: [], conflict: [] }),
    ...lab.effort,
    before,
    after,
  };
}
