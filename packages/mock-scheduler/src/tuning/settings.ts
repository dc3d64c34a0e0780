// Which settings a search tries for one workload, and which values.
import {
  type Capacities,
  type CapacityConfig,
  effectiveCapacities,
  type LeafQueue,
  type Queue,
  withDynamicQueues,
} from "@heddle/capacity-config";
import { grouped, type JobResult, sum } from "../replay/figures.js";
import type { WorkloadResult } from "../replay/simulate.js";
import { clusterOf } from "../workload/nodes.js";
import { guaranteeMoves, labelled, maximumMoves } from "./capacity-moves.js";
import { concerns } from "./goals.js";
import { above, below, type Draft, type Move, PREFIX, through } from "./moves.js";
import type { Study } from "./trial.js";

/** Of the leaves that the goals concern, the most delayed, and of the others, the busiest. */
const MOST_LEAVES = { concerned: 12, others: 5 };
const FACTORS = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100];
const USER_SHARES = [1, 5, 10, 20, 25, 33, 50, 75, 100];
const MASTER_SHARES = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const APPLICATIONS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000, 10_000];
const WARNINGS_MS = [1000, 2000, 3000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000];
const PACES = [0.1, 0.2, 0.3, 0.5, 0.75, 1];

const SWITCH = "yarn.resourcemanager.scheduler.monitor.enable";
const PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption.";

/** The settings of a queue that is made on demand are those of its parent's template. */
function prefixOf({ queues }: CapacityConfig, { path, dynamic, parent }: Queue): string | undefined {
  if (!dynamic) return `${PREFIX}${path}.`;
  const maker = queues.get(parent ?? "");
  if (maker?.kind !== "parent" || maker.dynamic) return undefined;
  return `${PREFIX}${maker.path}.${maker.autoCreation?.style === "managed" ? "leaf-queue-template" : "auto-queue-creation-v2.leaf-template"}.`;
}

function lineageOf(config: CapacityConfig, queue: Queue | undefined): Queue[] {
  return queue ? [queue, ...lineageOf(config, config.queues.get(queue.parent ?? ""))] : [];
}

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
  const prefix = prefixOf(config, queue);
  const own: Move[] = [];
  if (prefix) {
    const { share, maxShare } = capacities.of(queue.path, label);
    const both = (key: string, value: number, marks: readonly number[]) => [
      through(prefix + key, "frees", above(value, marks)),
      through(prefix + key, "restrains", below(value, marks)),
    ];
    // A factor that reaches the whole cluster is as good as any higher one.
    const enough = FACTORS.findIndex((factor) => factor * share >= 1);
    const higher = [
      ...above(queue.userLimitFactor, enough < 0 ? FACTORS : FACTORS.slice(0, enough + 1)),
      ...(enough < 0 ? [-1] : []),
    ];
    const factor = `${prefix}user-limit-factor`;
    if (queue.userLimitFactor * share < 1) own.push(through(factor, "frees", higher));
    if (share > 0)
      own.push(through(factor, "restrains", below(Math.min(queue.userLimitFactor, maxShare / share), FACTORS)));
    if (new Set(jobs.map(({ user }) => user)).size > 1) {
      const [more, less] = both("minimum-user-limit-percent", queue.minimumUserLimitPercent, USER_SHARES);
      if (more && less) own.push(more, { ...less, effect: "rearranges" });
    }
    if (jobs.length > 1)
      own.push(through(`${prefix}ordering-policy`, "rearranges", [queue.ordering === "fair" ? "fifo" : "fair"]));
    const masters = queue.capacities.get(label)?.masterFraction;
    if (hasMasters && masters)
      own.push(...both(labelled(label, "maximum-am-resource-percent"), masters, MASTER_SHARES));
    own.push({ ...through(`${prefix}disable_preemption`, "rearranges", [queue.preemptable]), isLive: preempts });
  }
  const inherited = lineageOf(config, queue).flatMap((each) => {
    const at = prefixOf(config, each);
    if (!at) return [];
    const running = through(`${at}max-parallel-apps`, "frees", above(each.maxParallelApps, APPLICATIONS));
    return [
      ...(each.dynamic ? [] : guaranteeMoves(capacities, each, label)),
      ...maximumMoves(capacities, each, label, at),
      running,
    ];
  });
  const users = [
    ...new Set(
      jobs.flatMap(({ user, delays }) => (delays.some(({ limit }) => limit === "running-applications") ? user : [])),
    ),
  ];
  const { byUser, default: usual } = config.userParallelApps;
  const byUsers = users.map((user) =>
    through(
      `${PREFIX}user.${byUser.has(user) ? `${user}.` : ""}max-parallel-apps`,
      "frees",
      above(byUser.get(user) ?? usual, APPLICATIONS),
    ),
  );
  return [...inherited, ...own, ...byUsers];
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
    through(SWITCH, enabled ? "rearranges" : "frees", [!enabled]),
    // Only Heddle's own jobs share, and YARN would ignore the property.
    through("heddle.scheduler.sharing.enable", sharing ? "rearranges" : "frees", hasExecutors ? [!sharing] : []),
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

  const preempts = (draft: Draft) => (draft.changes.get(SWITCH) ?? String(config.preemption.enabled)) === "true";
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
  const distinct = new Map(moves.toReversed().map((move) => [`${move.knob} ${move.property} ${move.effect}`, move]));
  return moves.filter(
    (move) => move.steps > 0 && distinct.get(`${move.knob} ${move.property} ${move.effect}`) === move,
  );
}
