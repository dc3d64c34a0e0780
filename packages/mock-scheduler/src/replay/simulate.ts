import type { CapacityConfig } from "@heddle/capacity-config";
import { checkWorkload } from "../workload/check.js";
import type { Workload } from "../workload/model.js";
import {
  type Accuracy,
  accuracyOf,
  delaysOf,
  figuresOf,
  grouped,
  type JobFigures,
  type JobResult,
  type QueueDelay,
  type WorkloadFigures,
} from "./figures.js";
import { type Replay, replay, type WorkloadProblem } from "./simulation.js";

export interface WorkloadResult {
  /** When the last job ended. */
  readonly seconds: number;
  readonly cluster: WorkloadFigures;
  /** By the path of each queue that was given a job. */
  readonly queues: Readonly<Record<string, WorkloadFigures>>;
  readonly users: Readonly<Record<string, JobFigures>>;
  /** In the workload's order. */
  readonly jobs: readonly JobResult[];
  /** What each limit cost each queue's jobs, the longest first. */
  readonly delays: readonly QueueDelay[];
  /** Present if the workload says what really happened. */
  readonly accuracy?: Accuracy;
  readonly problems: readonly WorkloadProblem[];
}

export function summarize({ seconds, jobs, problems, useOf }: Replay): WorkloadResult {
  const accuracy = accuracyOf(jobs);
  const by = (key: "queue" | "user") => grouped(jobs, (job) => job[key]);
  return {
    seconds,
    cluster: { ...figuresOf(jobs), ...useOf() },
    queues: Object.fromEntries(by("queue").map(([path, own]) => [path, { ...figuresOf(own), ...useOf(path) }])),
    users: Object.fromEntries(by("user").map(([user, own]) => [user, figuresOf(own)])),
    jobs,
    delays: delaysOf(jobs),
    ...(accuracy && { accuracy }),
    problems,
  };
}

/** Plays a workload to the real scheduler on a virtual clock. Without a configuration, one queue takes every job. */
export const simulateWorkload = (workload: Workload, config?: CapacityConfig): WorkloadResult =>
  summarize(replay(checkWorkload(workload), config, { explains: true }));
