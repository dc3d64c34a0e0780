import { counted } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import type { WorkloadResult } from "../replay/simulate.js";
import { countOf, WORKLOAD_LIMITS, type Workload, type WorkloadNodes } from "../workload/model.js";
import { leastNodes, withCount } from "../workload/nodes.js";
import { type Effort, isMet, Lab, type Runner, type SearchOptions, type Sturdiness } from "./lab.js";
import { compare, finite, type GoalResult } from "./measure.js";
import type { Outcome } from "./trial.js";

/** Fewer nodes can happen to do better, so the search goes on until so many in a row below its answer have failed. */
const FAILURES_BELOW = 4;
const MOST_IDLE_DOUBLINGS = 2;

export interface Sizing extends Effort {
  readonly met: boolean;
  /** The fewest that meet the goals. Null if no number does. */
  readonly nodes: number | null;
  /** How many the workload has. */
  readonly current: number;
  /** Those nodes by kind or, for a miss, the fewest that come as near as any. */
  readonly cluster: readonly WorkloadNodes[];
  readonly goals: readonly GoalResult[];
  readonly jitter: Sturdiness | null;
  /** The fewest that also meet the goals on every jittered copy, if any do. */
  readonly sturdyNodes: number | null;
  /** Each number that was tried, with each goal's value. */
  readonly curve: readonly {
    readonly nodes: number;
    readonly met: boolean;
    readonly values: readonly (number | null)[];
  }[];
  readonly before: WorkloadResult;
  readonly after: WorkloadResult;
}

const missOf = ({ measures, broken }: Outcome) => measures.reduce((total, { miss }) => total + miss, broken);

export async function size(
  workload: Workload,
  config: CapacityConfig | undefined,
  options: SearchOptions,
  runner: Runner,
): Promise<Sizing> {
  const lab = new Lab(workload, config, options, runner);
  const { study, before } = lab;
  const [current, least] = [countOf(study.workload.nodes), leastNodes(study.workload.nodes)];
  const tried = new Map<number, Outcome>();
  const fewest = () => [...tried].sort(([a, x], [b, y]) => missOf(x) - missOf(y) || a - b)[0]?.[0] ?? current;

  async function meets(nodes: number): Promise<boolean> {
    const outcome = await lab.try({ nodes: nodes === current ? undefined : nodes });
    tried.set(nodes, outcome);
    if (isMet(outcome)) lab.best = `met with ${counted(fewest(), "node")}`;
    return isMet(outcome);
  }

  /** The least number above `low` that passes a test, which `high` does. Each round tries two at once. */
  async function narrow(low: number, high: number, passes: (nodes: number) => Promise<boolean>): Promise<number> {
    while (high - low > 1) {
      const picks = [...new Set([1, 2].map((third) => low + Math.max(1, Math.floor((third * (high - low)) / 3))))];
      const first = (await Promise.all(picks.map(passes))).indexOf(true);
      [low, high] = first < 0 ? [picks.at(-1) ?? low, high] : [picks[first - 1] ?? low, picks[first] ?? high];
    }
    return high;
  }

  /** More nodes cannot help once the jobs wait for nothing that grows with the cluster. */
  async function isSaturated(nodes: number): Promise<boolean> {
    const { delays, broken, measures } = await lab.try({ nodes }, 0, true);
    const isFixed = delays.flat().every(({ limit }) => limit === "running-applications" || limit === "reservation");
    return isFixed && broken === 0 && measures.every(({ value }) => value < Infinity);
  }

  async function leastPassing(
    from: number,
    floor: number,
    passes: (nodes: number) => Promise<boolean>,
    mayStop: (nodes: number) => Promise<boolean>,
  ) {
    let [low, high] = [floor - 1, from];
    for (let idle = 0; !(await passes(high)); [low, high] = [high, Math.min(2 * high, WORKLOAD_LIMITS.nodes)]) {
      idle = (await mayStop(high)) ? idle + 1 : 0;
      if (high === WORKLOAD_LIMITS.nodes || idle > MOST_IDLE_DOUBLINGS) return undefined;
    }
    return narrow(low, high, passes);
  }

  await lab.within(0.7, async () => {
    let answer = await leastPassing(current, least, meets, isSaturated);
    while (answer !== undefined) {
      const from = Math.max(least, answer - FAILURES_BELOW);
      const lower = Array.from({ length: answer - from }, (_, index) => from + index);
      answer = lower[(await Promise.all(lower.map(meets))).indexOf(true)];
    }
  });
  const nodes = fewest();
  const outcome = tried.get(nodes);
  const met = outcome !== undefined && isMet(outcome);
  let sturdyNodes: number | undefined;
  const isSturdy = async (count: number) =>
    (await meets(count)) && (await Promise.all(lab.tryCopies({ nodes: count }, 1))).every(isMet);
  const jitter = met ? await lab.check({ nodes }) : null;
  if (met) await lab.within(1, async () => (sturdyNodes = await leastPassing(nodes, nodes, isSturdy, isSaturated)));
  const after = lab.resultOf({ nodes });
  return {
    met,
    nodes: met ? nodes : null,
    current,
    cluster: withCount(study.workload.nodes, nodes),
    goals: study.goals.map((goal) => compare(goal, before.jobs, after.jobs)),
    jitter,
    sturdyNodes: sturdyNodes ?? null,
    curve: [...tried]
      .sort(([a], [b]) => a - b)
      .map(([count, each]) => ({
        nodes: count,
        met: isMet(each),
        values: each.measures.map(({ value }) => finite(value)),
      })),
    ...lab.effort,
    before,
    after,
  };
}
