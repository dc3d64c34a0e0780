// One replay of a search. It is plain data in and out, so that it can run in another process.
import { type CapacityConfig, CapacityConfigError, editConfig } from "@heddle/capacity-config";
import { delaysOf, grouped, type QueueDelay, sum } from "../replay/figures.js";
import { type Replay, replay } from "../replay/simulation.js";
import { jitter } from "../workload/jitter.js";
import type { Workload } from "../workload/model.js";
import { withCount } from "../workload/nodes.js";
import { concerns, type Goal } from "./goals.js";
import { type Measure, measure } from "./measure.js";

/** What all the trials of one search share. */
export interface Study {
  readonly workload: Workload;
  readonly config: Pick<CapacityConfig, "properties" | "dialect"> | undefined;
  readonly goals: readonly Goal[];
  /** The jobs that did not finish as things were, by their place in the workload. Any other must. */
  readonly unfinished: ReadonlySet<number>;
  /** How many reservations were refused as things were. No more may be. */
  readonly refusals: number;
  readonly untilSeconds: number;
}

/** What is changed. */
export interface Setup {
  /** New values, by the properties' full names. */
  readonly changes?: ReadonlyMap<string, string> | undefined;
  readonly nodes?: number | undefined;
}

export interface Trial extends Setup {
  /** 0 is the workload itself, and any other number seeds a jittered copy. */
  readonly copy: number;
  readonly explains: boolean;
  /** When to give up, in epoch milliseconds. */
  readonly stopAt: number;
}

export interface Outcome {
  /** One for each goal. */
  readonly measures: readonly Measure[];
  /** How many jobs no longer finish, and reservations are no longer accepted. It is Infinity if the queues would not load. */
  readonly broken: number;
  /** The mean time of each queue's finished jobs. */
  readonly paces: ReadonlyMap<string, number>;
  /** For each goal, what delayed its jobs, if that was asked for. */
  readonly delays: readonly (readonly QueueDelay[])[];
}

export function play(
  { workload, config, untilSeconds }: Study,
  { changes, nodes, copy, explains, stopAt }: Trial,
): Replay {
  const sized = nodes === undefined ? workload : { ...workload, nodes: withCount(workload.nodes, nodes) };
  const queues = config && editConfig(config, { properties: changes });
  return replay(copy === 0 ? sized : jitter(sized, copy), queues, { explains, untilSeconds, stopAt });
}

export const refusalsIn = (problems: Replay["problems"]): number =>
  sum(problems, ({ kind, count }) => (kind === "reservation-refused" ? count : 0));

export function outcomeOf(
  { goals, unfinished, refusals }: Study,
  { jobs, problems }: Pick<Replay, "jobs" | "problems">,
  explains: boolean,
): Outcome {
  const finished = grouped(
    jobs.filter(({ turnaround }) => turnaround !== null),
    ({ queue }) => queue,
  );
  return {
    measures: goals.map((goal) => measure(goal, jobs)),
    broken:
      jobs.filter(({ turnaround }, index) => turnaround === null && !unfinished.has(index)).length +
      Math.max(0, refusalsIn(problems) - refusals),
    paces: new Map(finished.map(([queue, own]) => [queue, sum(own, (job) => job.turnaround ?? 0) / own.length])),
    delays: explains ? goals.map((goal) => delaysOf(jobs.filter((job) => concerns(goal, job)))) : [],
  };
}

/** Null if its time ran out. */
export function runTrial(study: Study, trial: Trial): Outcome | null {
  if (Date.now() >= trial.stopAt) return null;
  try {
    const played = play(study, trial);
    return played.isCutShort ? null : outcomeOf(study, played, trial.explains);
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
    return { ...outcomeOf(study, { jobs: [], problems: [] }, false), broken: Infinity };
  }
}
