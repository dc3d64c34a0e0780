// What a replay reports. Times are seconds.
import type { Cause } from "@heddle/scheduler";
import type { Actual } from "../workload/model.js";
import type { Use } from "./accounts.js";

/** Time that was lost to one limit. */
export interface LimitDelay {
  readonly limit: Cause["limit"];
  /** The full name of the property that would change it, if one would. */
  readonly property: string | null;
  /** Without a container that the job could not do without. */
  readonly waited: number;
  /** With some executors, but fewer than it could use. */
  readonly slowed: number;
}

export interface JobResult {
  readonly name: string;
  readonly user: string;
  readonly queue: string;
  readonly label: string;
  readonly submit: number;
  /** For how long it lacked a container that it could not do without. Null if it was refused before it asked. */
  readonly wait: number | null;
  /** From its submission until its end. Null if it did not finish. */
  readonly turnaround: number | null;
  readonly deadline: number | null;
  /** Containers that were taken away, and the work that was lost with them. */
  readonly preempted: { readonly containers: number; readonly seconds: number };
  /** The longest first. */
  readonly delays: readonly LimitDelay[];
  readonly actual?: Actual;
}

/** Null where there was nothing to measure. */
export interface Spread {
  readonly median: number | null;
  readonly p95: number | null;
  readonly max: number | null;
}

/** What became of some jobs. Each counts once, whatever its size. */
export interface JobFigures {
  readonly jobs: number;
  readonly finished: number;
  readonly wait: Spread;
  readonly turnaround: Spread;
  readonly preempted: JobResult["preempted"];
  /** A job that never finishes misses its deadline. */
  readonly deadlines: { readonly total: number; readonly missed: number };
  /** What really became of those that were recorded to their end. */
  readonly actual?: {
    readonly jobs: number;
    readonly wait: Spread;
    readonly turnaround: Spread;
    readonly preempted: { readonly containers: number };
  };
}

export type WorkloadFigures = JobFigures & Use;

export type QueueDelay = LimitDelay & { readonly queue: string; readonly jobs: number };

/** How near a replay came to the jobs' actual times. */
export interface Accuracy {
  readonly jobs: number;
  /** How many were within 10% or one second. */
  readonly close: number;
  /** The median job's error, in seconds and as a share of its actual time. Null if most did not finish. */
  readonly seconds: number | null;
  readonly share: number | null;
}

export const sum = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((total, item) => total + of(item), 0);

export const toSeconds = (milliseconds: number): number => Math.round(milliseconds) / 1000;

/** By nearest rank, so it is always some job's own figure. */
export const atShare = (sorted: Float64Array, share: number): number | undefined =>
  sorted[Math.max(0, Math.ceil(share * sorted.length - 1e-9) - 1)];

function spreadOf(values: readonly (number | null)[]): Spread {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  return { median: atShare(sorted, 0.5) ?? null, p95: atShare(sorted, 0.95) ?? null, max: atShare(sorted, 1) ?? null };
}

/** By how much a job missed its deadline: 0 if it has none or met it, and Infinity if it never finished. */
export const latenessOf = ({ submit, turnaround, deadline }: JobResult): number =>
  deadline === null ? 0 : Math.max(0, toSeconds(1000 * (submit + (turnaround ?? Infinity) - deadline)));

export function figuresOf(jobs: readonly JobResult[]): JobFigures {
  const actuals = jobs.flatMap(({ actual }) => actual ?? []);
  const times = (of: readonly Pick<JobResult, "wait" | "turnaround">[]) => ({
    wait: spreadOf(of.map(({ wait }) => wait)),
    turnaround: spreadOf(of.map(({ turnaround }) => turnaround)),
  });
  return {
    jobs: jobs.length,
    finished: sum(jobs, ({ turnaround }) => Number(turnaround !== null)),
    ...times(jobs),
    preempted: {
      containers: sum(jobs, ({ preempted }) => preempted.containers),
      seconds: toSeconds(1000 * sum(jobs, ({ preempted }) => preempted.seconds)),
    },
    deadlines: {
      total: sum(jobs, ({ deadline }) => Number(deadline !== null)),
      missed: sum(jobs, (job) => Number(latenessOf(job) > 0)),
    },
    ...(actuals.length > 0 && {
      actual: { jobs: actuals.length, ...times(actuals), preempted: { containers: sum(actuals, (a) => a.preempted) } },
    }),
  };
}

/** In the order of their keys. */
export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}

export const longestFirst = (a: LimitDelay, b: LimitDelay): number => b.waited - a.waited || b.slowed - a.slowed;

export function delaysOf(jobs: readonly JobResult[]): QueueDelay[] {
  const all = jobs.flatMap(({ queue, delays }) => delays.map((delay) => ({ queue, ...delay })));
  const totals = grouped(all, ({ queue, limit, property }) => `${queue} ${limit} ${property}`).flatMap(([, alike]) => {
    const total = (lack: "waited" | "slowed") => toSeconds(1000 * sum(alike, (each) => each[lack]));
    return alike[0] ? { ...alike[0], waited: total("waited"), slowed: total("slowed"), jobs: alike.length } : [];
  });
  return totals.sort(longestFirst);
}

export function accuracyOf(jobs: readonly JobResult[]): Accuracy | undefined {
  const errors = jobs.flatMap(({ actual, turnaround }) => {
    const seconds = Math.abs((turnaround ?? Infinity) - (actual?.turnaround ?? 0));
    return actual ? { seconds, share: seconds && seconds / actual.turnaround } : [];
  });
  if (errors.length === 0) return undefined;
  const median = (key: "seconds" | "share") => {
    const value = atShare(Float64Array.from(errors, (error) => error[key]).sort(), 0.5) ?? Infinity;
    return value === Infinity ? null : toSeconds(1000 * value);
  };
  const close = sum(errors, ({ seconds, share }) => Number(seconds <= 1 || share <= 0.1));
  return { jobs: errors.length, close, seconds: median("seconds"), share: median("share") };
}
