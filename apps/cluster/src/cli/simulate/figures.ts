// The tables and sentences that tell how a workload fared.
import { counted } from "@heddle/base";
import type { JobFigures, JobResult, LimitDelay, WorkloadFigures, WorkloadProblem } from "@heddle/mock-scheduler";
import { percent } from "../capacity/layout.js";
import { type Block, tableOf } from "./report.js";
import { figuresOf, queuesOf, type Run, time } from "./values.js";

const ACTUAL = "(actual)";
const FATES = {
  "job-refused": "Jobs refused",
  "job-ended": "Jobs ended early",
  "job-stuck": "Jobs that never finished",
  "reservation-refused": "Reservations refused",
} as const;

interface Row
  extends Pick<JobFigures, "wait" | "turnaround">,
    Partial<Pick<WorkloadFigures, "finished" | "deadlines" | "utilisation">> {
  readonly name: string;
  readonly run: string;
  readonly jobs: number;
  readonly preempted: { readonly containers: number; readonly seconds?: number };
}

const preemptions = ({ containers, seconds }: Row["preempted"]) =>
  `${containers}${seconds ? ` (${time(seconds)})` : ""}`;
const causeOf = ({ limit, property }: LimitDelay) => property?.replace("yarn.scheduler.capacity.", "") ?? limit;

/** One row for each run, and then what really happened. */
function rowsOf(runs: readonly Run[], name: string, pick: (run: Run) => JobFigures | undefined): Row[] {
  const actual = runs.map(pick).find((figures) => figures?.actual)?.actual;
  return [
    ...runs.flatMap((run) => {
      const figures = pick(run);
      return figures ? { ...figures, name, run: run.name } : [];
    }),
    ...(actual ? [{ ...actual, name, run: ACTUAL }] : []),
  ];
}

const figuresTable = (title: string, rows: readonly Row[]) =>
  tableOf(rows, {
    [title]: ({ name }) => name,
    RUN: rows.some(({ run }) => run !== rows[0]?.run) && (({ run }) => run),
    FINISHED: ({ finished, jobs }) => (finished === undefined ? String(jobs) : `${finished}/${jobs}`),
    "WAIT MEDIAN": ({ wait }) => time(wait.median),
    "WAIT P95": ({ wait }) => time(wait.p95),
    "WAIT MAX": ({ wait }) => time(wait.max),
    "JOB MEDIAN": ({ turnaround }) => time(turnaround.median),
    "JOB P95": ({ turnaround }) => time(turnaround.p95),
    "JOB MAX": ({ turnaround }) => time(turnaround.max),
    MEMORY: title === "QUEUE" && (({ utilisation }) => (utilisation ? percent(utilisation.memory) : "")),
    VCORES: title === "QUEUE" && (({ utilisation }) => (utilisation ? percent(utilisation.vcores) : "")),
    PREEMPTED: ({ preempted }) => preemptions(preempted),
    "MISSED DEADLINES": ({ deadlines }) => (deadlines?.total ? `${deadlines.missed}/${deadlines.total}` : "-"),
  });

export const queueTable = (runs: readonly Run[]): Block =>
  figuresTable("QUEUE", [
    ...queuesOf(runs).flatMap((queue) => rowsOf(runs, queue, (run) => figuresOf(run, queue))),
    ...rowsOf(runs, "all", (run) => run.cluster),
  ]);

/** The `most` that weigh most, under a heading that says if there are more. */
function longest<Item>(noun: string, items: readonly Item[], weigh: (item: Item) => number, most: number) {
  const weighed = items.map((item) => ({ item, weight: weigh(item) })).sort((a, b) => b.weight - a.weight);
  const heading =
    items.length > most
      ? `The ${most} of ${items.length} ${noun} that waited longest`
      : `All ${noun}, the longest wait first`;
  return { heading, shown: weighed.slice(0, most).map(({ item }) => item) };
}

export function userTable(runs: readonly Run[], most: number): Block[] {
  const waitOf = (user: string) => Math.max(...runs.map(({ users }) => users[user]?.wait.max ?? 0));
  const { heading, shown } = longest("users", Object.keys(runs[0]?.users ?? {}), waitOf, most);
  return [
    { heading },
    figuresTable(
      "USER",
      shown.flatMap((user) => rowsOf(runs, user, ({ users }) => users[user])),
    ),
  ];
}

export function jobTable(runs: readonly Run[], most: number): Block[] {
  const waitOf = (index: number) => Math.max(...runs.map(({ jobs }) => jobs[index]?.wait ?? 0));
  const { heading, shown } = longest("jobs", [...(runs[0]?.jobs.keys() ?? [])], waitOf, most);
  const rows = shown.flatMap((index) =>
    runs.flatMap(({ jobs, name: run }) => (jobs[index] ? { ...jobs[index], run } : [])),
  );
  const actual = (cell: (actual: NonNullable<JobResult["actual"]>) => string) =>
    rows.some((job) => job.actual) && ((job: JobResult) => (job.actual ? cell(job.actual) : "-"));
  const table = tableOf(rows, {
    JOB: ({ name }) => name,
    RUN: runs.length > 1 && (({ run }) => run),
    USER: ({ user }) => user,
    QUEUE: ({ queue }) => queue,
    SUBMITTED: ({ submit }) => time(submit),
    WAIT: ({ wait }) => time(wait),
    "ACTUAL WAIT": actual(({ wait }) => time(wait)),
    TIME: ({ turnaround }) => time(turnaround),
    "ACTUAL TIME": actual(({ turnaround }) => time(turnaround)),
    PREEMPTED: ({ preempted }) => preemptions(preempted),
    "ACTUAL PREEMPTED": actual(({ preempted }) => String(preempted)),
    "HELD BY": ({ delays: [longest] }) => (longest ? causeOf(longest) : "-"),
  });
  return [{ heading }, table];
}

export function delayTable(runs: readonly Run[], most: number): Block[] {
  const rows = runs.flatMap(({ delays, name: run }) => delays.slice(0, most).map((delay) => ({ ...delay, run })));
  if (rows.length === 0) return [];
  const table = tableOf(rows, {
    QUEUE: ({ queue }) => queue,
    RUN: runs.length > 1 && (({ run }) => run),
    JOBS: ({ jobs }) => String(jobs),
    WAITED: ({ waited }) => time(waited),
    SLOWED: rows.some(({ slowed }) => slowed > 0) && (({ slowed }) => time(slowed)),
    LIMIT: ({ limit }) => limit,
    PROPERTY: ({ property }) => property ?? "-",
  });
  const isCut = runs.some(({ delays }) => delays.length > most);
  return [{ heading: isCut ? `The ${most} limits that made jobs wait longest` : "What made jobs wait" }, table];
}

const describeProblem = ({ kind, queue, count, first, message }: WorkloadProblem): string =>
  `  ${FATES[kind]} in ${queue}: ${count}. The first, ${first}: ${message}`;

export function accuracyOf({ accuracy }: Run): string[] {
  if (!accuracy) return [];
  const { jobs, close, seconds, share } = accuracy;
  const median =
    seconds === null || share === null ? "" : ` The median error is ${time(seconds)}, or ${percent(share)}.`;
  return [`${close} of ${counted(jobs, "recorded job")} took within 10% or a second of the actual time.${median}`];
}

export const endingOf = (run: Run): string =>
  [
    `${run.name}: ${run.cluster.finished} of ${run.cluster.jobs} jobs finished, in ${time(run.seconds)}.`,
    ...accuracyOf(run).map((sentence) => `  ${sentence}`),
    ...run.problems.map(describeProblem),
  ].join("\n");
