// One replay of a search. It is plain data in and out, so that it can run in another process.
import { type CapacityConfig, CapacityConfigError, editConfig } from "@heddle/capacity-config";
import { delaysOf, grouped, type JobResult, type QueueDelay, sum } from "../replay/figures.js";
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
  /** How many jobs no longer finish. It is Infinity if the queues would not load. */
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

export function outcomeOf({ goals, unfinished }: Study, jobs: readonly JobResult[], explains: boolean): Outcome {
  const finished = grouped(
    jobs.filter(({ turnaround }) => turnaround !== null),
    ({ queue }) => queue,
  );
  return {
    measures: goals.map((goal) => measure(goal, jobs)),
    broken: jobs.filter(({ turnaround }, index) => turnaround === null && !unfinished.has(index)).length,
    paces: new Map(finished.map(([queue, own]) => [queue, sum(own, (job) => job.turnaround ?? 0) / own.length])),
    delays: explains ? goals.map((goal) => delaysOf(jobs.filter((job) => concerns(goal, job)))) : [],
  };
}

/** Null if its time ran out. */
export function runTrial(study: Study, trial: Trial): Outcome | null {
  if (Date.now() >= trial.stopAt) return null;
  try {
    const { jobs, isCutShort } = play(study, trial);
    return isCutShort ? null : outcomeOf(study, jobs, trial.explains);
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
    return { ...outcomeOf(study, [], false), broken: Infinity };
  }
}
