import { atShare, figuresOf, type JobResult, latenessOf, sum, toSeconds } from "../replay/figures.js";
import { concerns, type Goal } from "./goals.js";

/** What a goal's failing costs, however narrow that is. */
const FAILING = 0.5;
/** Stands for never, so that fewer jobs that never finish is an improvement. */
const NEVER_SECONDS = 1e9;

export interface Measure {
  /** In the goal's unit. It is Infinity if it rests on a job that never finished. */
  readonly value: number;
  /** 0 if the goal is met, and otherwise a measure of how far it is from that. */
  readonly miss: number;
}

const excess = (value: number, limit: number) =>
  Math.max(0, Math.log((Math.min(value, NEVER_SECONDS) + 1) / (limit + 1)));

/** The goal's figure, and by how much its jobs overshoot on average. The second can improve while the first stands still. */
function figureOf({ metric, rank, unit, limit }: Goal, jobs: readonly JobResult[]): [value: number, overshoot: number] {
  if (metric === "wait" || metric === "turnaround") {
    const times = Float64Array.from(jobs, (job) => (job.turnaround === null ? Infinity : (job[metric] ?? 0))).sort();
    const meanOf = (of: (time: number) => number) => times.reduce((total, time) => total + of(time), 0) / times.length;
    const value = rank === "mean" ? toSeconds(1000 * meanOf((time) => time)) : (atShare(times, rank) ?? 0);
    return [value, meanOf((time) => excess(time, limit))];
  }
  const { preempted, deadlines } = figuresOf(jobs);
  if (metric === "preempted") return [unit === "seconds" ? preempted.seconds : preempted.containers, 0];
  const lateness = sum(jobs, (job) => excess(latenessOf(job), 0)) / deadlines.total;
  return [unit === "percent" ? (100 * deadlines.missed) / deadlines.total : deadlines.missed, lateness];
}

export function measure(goal: Goal, all: readonly JobResult[]): Measure {
  const jobs = all.filter((job) => concerns(goal, job));
  if (jobs.length === 0) return { value: Infinity, miss: FAILING + excess(Infinity, 0) };
  const [value, overshoot] = figureOf(goal, jobs);
  const isMet = goal.isStrict ? value < goal.limit : value <= goal.limit;
  return { value, miss: isMet ? 0 : FAILING + excess(value, goal.limit) + overshoot / 2 };
}

/** How a goal fares, as users see it. */
export interface GoalResult {
  readonly goal: string;
  readonly unit: Goal["unit"];
  readonly limit: number;
  /** Null where it rests on a job that never finished. */
  readonly before: number | null;
  readonly after: number | null;
  readonly met: boolean;
}

export const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

export function compare(goal: Goal, before: readonly JobResult[], after: readonly JobResult[]): GoalResult {
  const [was, is] = [measure(goal, before), measure(goal, after)];
  const { text, unit, limit } = goal;
  return { goal: text, unit, limit, before: finite(was.value), after: finite(is.value), met: is.miss === 0 };
}
