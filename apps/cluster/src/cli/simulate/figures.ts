import { roughDuration } from "@heddle/base";
import type { WorkloadFigures, WorkloadProblem, WorkloadResult } from "@heddle/mock-scheduler";

/** A workload's result under one configuration file, or under none. */
export interface Run extends WorkloadResult {
  readonly config: string | null;
}

interface Row extends WorkloadFigures {
  readonly queue: string;
  readonly config: string;
}

const time = (seconds: number | null) => (seconds === null ? "-" : roughDuration(1000 * seconds));
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
export const nameOf = ({ config }: Run): string => config ?? "One queue";

export const COLUMNS = {
  QUEUE: (row) => row.queue,
  CONFIG: (row) => row.config,
  FINISHED: ({ finished, jobs }) => `${finished}/${jobs}`,
  "WAIT MEDIAN": ({ wait }) => time(wait.median),
  "WAIT P95": ({ wait }) => time(wait.p95),
  "JOB MEDIAN": ({ turnaround }) => time(turnaround.median),
  "JOB P95": ({ turnaround }) => time(turnaround.p95),
  MEMORY: ({ utilisation }) => percent(utilisation.memory),
  VCORES: ({ utilisation }) => percent(utilisation.vcores),
  PREEMPTED: ({ preempted: { containers, seconds } }) => (containers === 0 ? "0" : `${containers} (${time(seconds)})`),
  "MISSED DEADLINES": ({ deadlines: { missed, total } }) => (total === 0 ? "-" : `${missed}/${total}`),
} satisfies Record<string, (row: Row) => string>;

export const queuesOf = (runs: readonly Run[]): string[] =>
  [...new Set(runs.flatMap((run) => Object.keys(run.queues)))].sort();

export const figuresOf = ({ queues }: Run, queue: string): WorkloadFigures | undefined =>
  Object.hasOwn(queues, queue) ? queues[queue] : undefined;

/** Each queue under one configuration and then the other, and last the whole cluster. */
export function rowsOf(runs: readonly Run[]): Row[] {
  const rows = (queue: string, pick: (run: Run) => WorkloadFigures | undefined) =>
    runs.flatMap((run) => {
      const figures = pick(run);
      return figures ? { ...figures, queue, config: nameOf(run) } : [];
    });
  return [
    ...queuesOf(runs).flatMap((queue) => rows(queue, (run) => figuresOf(run, queue))),
    ...rows("all", (run) => run.cluster),
  ];
}

export const summaryOf = (run: Run): string =>
  `${nameOf(run)}: ${run.cluster.finished} of ${run.cluster.jobs} jobs finished, in ${time(run.seconds)}.`;

const FATES = {
  "job-refused": "Jobs refused",
  "job-ended": "Jobs ended early",
  "job-stuck": "Jobs that never finished",
  "reservation-refused": "Reservations refused",
} as const;

export const describeProblem = ({ kind, queue, count, first, message }: WorkloadProblem): string =>
  `${FATES[kind]} in ${queue}: ${count}. The first, ${first}: ${message}`;
