// Which settings a search tries for one workload, and which values.
import {
  type Capacities,
  type CapacityConfig,
  effectiveCapacities,
  type LeafQueue,
  type Queue,
  queueLimits,
  withDynamicQueues,
} from "@heddle/capacity-config";
import { labelKey, lineage, PREFIX } from "@heddle/capacity-config/internal";
import { PREEMPTION, PREEMPTION_SWITCH, SHARING_SWITCH } from "@heddle/scheduler";
import { grouped, type JobResult, sum } from "../replay/figures.js";
import { propertiesFor, userLimitOf } from "../replay/properties.js";
import type { WorkloadResult } from "../replay/simulate.js";
import { clusterOf } from "../workload/nodes.js";
import { guaranteeMoves, maximumMoves } from "./capacity-moves.js";
import { concerns } from "./goals.js";
import { above, below, type Draft, type Move, through } from "./moves.js";
import type { Study } from "./trial.js";

/** Of the leaves that the goals concern, the most delayed, and of the others, the busiest. */
const MOST_LEAVES = { concerned: 12, others: 5 };
const FACTORS = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100];
const USER_SHARES = [1, 5, 10, 20, 25, 33, 50, 75, 100];
const MASTER_SHARES = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const APPLICATIONS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000, 10_000, 100_000];
const WARNINGS_MS = [1000, 2000, 3000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000];
const PACES = [0.1, 0.2, 0.3, 0.5, 0.75, 1];

interface Leaf {
  readonly queue: LeafQueue;
  readonly label: string;
  readonly jobs: readonly JobResult[];
  readonly hasMasters: boolean;
}

function leafMoves(
  capacities: Capacities,
  { queue, label, jobs, hasMasters }: Leaf,
  preempts: (draft: Draft) => boolean,
): Move[] {
  const { config } = capacities;
  const moves: Move[] = [];
  const add = (
    key: string,
    effect: Move["effect"],
    values: readonly (string | number | boolean)[],
    { path }: Queue = queue,
  ) => {
    const isLive = key === "disable_preemption" ? { isLive: preempts } : {};
    for (const property of propertiesFor(config, path, key))
      moves.push({ ...through(property, effect, values), ...isLive });
  };

  for (const each of lineage(config, queue.path).reverse()) {
    if (!each.dynamic) moves.push(...guaranteeMoves(capacities, each, label));
    moves.push(...maximumMoves(capacities, each, label));
    add("max-parallel-apps", "frees", above(each.maxParallelApps, APPLICATIONS), each);
  }
  const { share, maxShare } = capacities.of(queue.path, label);
  const { userLimitFactor: factor, minimumUserLimitPercent: percent } = queue;
  // A factor that reaches the whole cluster is as good as any higher one.
  const enough = FACTORS.findIndex((each) => each * share >= 1);
  const higher = enough < 0 ? [...above(factor, FACTORS), -1] : above(factor, FACTORS.slice(0, enough + 1));
  if (factor * share < 1) add("user-limit-factor", "frees", higher);
  if (share > 0) add("user-limit-factor", "restrains", below(Math.min(factor, maxShare / share), FACTORS));
  const users = new Set(jobs.map(({ user }) => user));
  if (users.size > 1) {
    add("minimum-user-limit-percent", "frees", above(percent, USER_SHARES));
    add("minimum-user-limit-percent", "rearranges", below(percent, USER_SHARES));
  }
  if (jobs.length > 1) add("ordering-policy", "rearranges", [queue.ordering === "fair" ? "fifo" : "fair"]);
  const masters = queue.capacities.get(label)?.masterFraction;
  if (hasMasters && masters) {
    const own = labelKey(label, "maximum-am-resource-percent");
    const key = config.properties.has(propertiesFor(config, queue.path, own)[0]) ? own : "maximum-am-resource-percent";
    add(key, "frees", above(masters, MASTER_SHARES));
    add(key, "restrains", below(masters, MASTER_SHARES));
  }
  add("disable_preemption", "rearranges", [queue.preemptable]);
  if (jobs.some(({ wait }) => wait === null)) {
    add("maximum-applications", "frees", above(queueLimits(capacities, queue.path, label).applications, APPLICATIONS));
    moves.push(through(`${PREFIX}maximum-applications`, "frees", above(config.maximumApplications, APPLICATIONS)));
  }
  const { byUser, default: usual } = config.userParallelApps;
  for (const user of users)
    moves.push(through(userLimitOf(config, user), "frees", above(byUser.get(user) ?? usual, APPLICATIONS)));
  return moves;
}

function generalMoves(
  { preemption, sharing }: CapacityConfig,
  hasExecutors: boolean,
  preempts: (draft: Draft) => boolean,
): Move[] {
  const { enabled, observeOnly, waitBeforeKillMs, naturalTerminationFactor, totalPerRound, intraQueue } = preemption;
  const whileOn = [
    through(`${PREEMPTION}observe_only`, "frees", observeOnly ? [false] : []),
    through(`${PREEMPTION}max_wait_before_kill`, "frees", below(waitBeforeKillMs, WARNINGS_MS)),
    through(`${PREEMPTION}max_wait_before_kill`, "rearranges", above(waitBeforeKillMs, WARNINGS_MS)),
    through(`${PREEMPTION}natural_termination_factor`, "frees", above(naturalTerminationFactor, PACES)),
    through(`${PREEMPTION}total_preemption_per_round`, "frees", above(totalPerRound, PACES)),
    through(`${PREEMPTION}intra-queue-preemption.enabled`, "rearranges", [!intraQueue.enabled]),
  ];
  return [
    through(PREEMPTION_SWITCH, enabled ? "rearranges" : "frees", [!enabled]),
    // Only Heddle's own jobs share, and YARN would ignore the property.
    through(SHARING_SWITCH, sharing ? "rearranges" : "frees", hasExecutors ? [!sharing] : []),
    ...whileOn.map((move) => ({ ...move, isLive: preempts })),
  ];
}

function withQueuesOf(config: CapacityConfig, paths: readonly string[]): CapacityConfig {
  return withDynamicQueues(
    config,
    paths.filter((path) => !config.queues.has(path)),
  );
}

/** The moves worth trying, those for the goals' own queues first. */
export function movesFor({ workload, goals }: Study, written: CapacityConfig, before: WorkloadResult): Move[] {
  const admitted = before.jobs.filter(({ wait }) => wait !== null);
  const config = withQueuesOf(written, [...new Set(admitted.map(({ queue }) => queue))]);
  const capacities = effectiveCapacities(config, clusterOf(workload.nodes));
  const withMasters = new Set(before.jobs.filter((_, index) => workload.jobs[index]?.master));
  const leaves = grouped(before.jobs, ({ queue, label }) => `${queue} ${label}`).flatMap(([, jobs]): Leaf[] => {
    const queue = config.queues.get(jobs[0]?.queue ?? "");
    const hasMasters = jobs.some((job) => withMasters.has(job));
    return queue?.kind === "leaf" ? [{ queue, label: jobs[0]?.label ?? "", jobs, hasMasters }] : [];
  });
  const isConcerned = ({ jobs }: Leaf) => jobs.some((job) => goals.some((goal) => concerns(goal, job)));
  const top = (among: readonly Leaf[], weigh: (leaf: Leaf) => number, most: number) =>
    among
      .map((leaf) => ({ leaf, weight: weigh(leaf) }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, most)
      .map(({ leaf }) => leaf);
  const delay = ({ jobs }: Leaf) => sum(jobs, ({ delays }) => sum(delays, ({ waited, slowed }) => waited + slowed));
  const load = ({ queue }: Leaf) => before.queues[queue.path]?.utilisation.memory ?? 0;

  const preempts = (draft: Draft) =>
    (draft.changes.get(PREEMPTION_SWITCH) ?? String(config.preemption.enabled)) === "true";
  const of = (leaf: Leaf) => leafMoves(capacities, leaf, preempts);
  const moves = [
    ...top(leaves.filter(isConcerned), delay, MOST_LEAVES.concerned).flatMap(of),
    ...generalMoves(
      config,
      workload.jobs.some(({ executors }) => executors),
      preempts,
    ),
    // More room for others is no help.
    ...top(
      leaves.filter((leaf) => !isConcerned(leaf)),
      load,
      MOST_LEAVES.others,
    )
      .flatMap(of)
      .filter(({ effect }) => effect !== "frees"),
  ];
  // Queues share their parents' settings and the general ones. Of those moves, the one with most steps stands for all.
  const distinct = new Map<string, Move>();
  for (const move of moves) {
    const key = `${move.knob} ${move.property} ${move.effect}`;
    if (move.steps > (distinct.get(key)?.steps ?? 0)) distinct.set(key, move);
  }
  return [...distinct.values()];
}
