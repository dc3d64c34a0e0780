import { choices, messageOf, nearest, parseDuration, quote } from "@heddle/base";
import { type CapacityConfig, findQueue } from "@heddle/capacity-config";
import { MockSchedulerError } from "../error.js";
import type { JobResult } from "../replay/figures.js";

export interface Goal {
  readonly text: string;
  /** Whose jobs count. A queue's include those of the queues below it. */
  readonly by: "queue" | "user" | "name";
  readonly whose: string;
  readonly metric: "wait" | "turnaround" | "deadlines" | "preempted";
  /** For a time: the share of jobs that must be within the limit, or their mean. */
  readonly rank: number | "mean";
  readonly unit: "seconds" | "count" | "percent";
  readonly limit: number;
  readonly isStrict: boolean;
}

const METRICS = new Map<string, Goal["metric"]>([
  ["wait", "wait"],
  ["job", "turnaround"],
  ["time", "turnaround"],
  ["turnaround", "turnaround"],
  ["deadlines", "deadlines"],
  ["deadline", "deadlines"],
  ["preempted", "preempted"],
]);
const RANKS = new Map<string, Goal["rank"]>([
  ["median", 0.5],
  ["max", 1],
  ["mean", "mean"],
]);
const FIGURES = {
  wait: ["median", "p95", "max", "mean"],
  turnaround: ["median", "p95", "max", "mean"],
  deadlines: ["missed"],
  preempted: ["containers", "seconds"],
};
const NUMBER = /^\d+(\.\d+)?$/;

const invalid = (text: string, problem: string) =>
  new MockSchedulerError("INVALID_GOAL", `The goal ${quote(text)} ${problem}`);

/** Reads a goal such as `root.adhoc.wait.p95<60s`. It is read from the right, since a queue may have any name. */
export function parseGoal(text: string): Goal {
  const [left = "", comparison, right = "", ...more] = text.split(/(<=|≤|<|==?|>=?|≥)/).map((part) => part.trim());
  const example = 'Write it like "root.adhoc.wait.p95<60s", in quotes.';
  if (!comparison || more.length > 0) throw invalid(text, `needs one < or <=. ${example}`);
  if (/[>≥]/.test(comparison)) throw invalid(text, `must be an upper limit. ${example}`);
  const words = left.split(".");
  const at = words.findLastIndex((word) => METRICS.has(word.toLowerCase()));
  const metric = METRICS.get(words[at]?.toLowerCase() ?? "");
  if (!metric) throw invalid(text, `names nothing to measure, which is wait, job, deadlines or preempted. ${example}`);

  const figure = words
    .slice(at + 1)
    .join(".")
    .toLowerCase();
  const isTime = metric === "wait" || metric === "turnaround";
  const percentile = isTime ? Number(/^p(\d+(?:\.\d+)?)$/.exec(figure)?.[1]) : Number.NaN;
  const isPercentile = percentile > 0 && percentile <= 100;
  if (figure && !isPercentile && !FIGURES[metric].includes(figure))
    throw invalid(text, `has no figure ${quote(figure)}. ${choices(figure, FIGURES[metric])}`);

  const isDuration = isTime || figure === "seconds" || (metric === "preempted" && !figure && !NUMBER.test(right));
  const unit = isDuration ? "seconds" : metric === "deadlines" && right.endsWith("%") ? "percent" : "count";
  const amount = unit === "percent" ? right.slice(0, -1).trim() : right;
  let limit = Number(amount);
  if (isDuration && !(NUMBER.test(amount) && (limit === 0 || figure === "seconds"))) {
    try {
      limit = parseDuration(amount, { orZero: true }) / 1000;
    } catch (error) {
      throw invalid(text, `has no usable limit: ${messageOf(error)}`);
    }
  } else if (!NUMBER.test(amount)) throw invalid(text, `needs a number as its limit, not ${quote(right)}.`);
  if (comparison.startsWith("=") && limit !== 0) throw invalid(text, "can be equal only to 0. Write <= instead.");
  if (comparison === "<" && limit === 0) throw invalid(text, "can never be met. Write =0 instead.");

  const [, kind = "", whose = ""] = /^(?:(user|job):)?\s*(.*)$/is.exec(words.slice(0, at).join(".")) ?? [];
  const by = kind === "" ? "queue" : kind.toLowerCase() === "user" ? "user" : "name";
  const rank = isPercentile ? percentile / 100 : (RANKS.get(figure) ?? 1);
  return { text, by, whose, metric, rank, unit, limit, isStrict: comparison === "<" };
}

export const concerns = ({ by, whose }: Pick<Goal, "by" | "whose">, job: JobResult): boolean =>
  by === "queue" ? whose === "root" || job.queue === whose || job.queue.startsWith(`${whose}.`) : job[by] === whose;

/** Gives a goal's queue its full path, and refuses a goal that concerns no job, which anything would meet. */
export function resolveGoal(goal: Goal, config: CapacityConfig | undefined, jobs: readonly JobResult[]): Goal {
  const { text, by, whose, metric } = goal;
  const paths = [whose, `root.${whose}`];
  if (config && by === "queue") {
    try {
      paths.unshift(findQueue(config, whose).path);
    } catch {}
  }
  const readings: Goal[] = by === "queue" ? paths.map((path) => ({ ...goal, whose: path })) : [goal];
  if (by === "queue" && /^(all|cluster|)$/i.test(whose)) readings.push({ ...goal, whose: "root" });
  if (by === "queue" && /^users?\./i.test(whose))
    readings.push({ ...goal, by: "user", whose: whose.replace(/^\w+\./, "") });
  const resolved = readings.find((reading) => jobs.some((job) => concerns(reading, job)));
  if (!resolved) {
    const known = [...new Set(jobs.map((job) => job[by]))].sort();
    const some = known.length > 12 ? [...known.slice(0, 12), "and others"] : known;
    const meant = nearest(whose, known);
    throw invalid(
      text,
      `concerns no job of the workload. ${meant ? `Did you mean ${meant}? ` : ""}It has ${some.join(", ") || "none"}.`,
    );
  }
  if (metric === "deadlines" && !jobs.some((job) => job.deadline !== null && concerns(resolved, job)))
    throw invalid(text, "concerns no job that has a deadline. Give jobs a deadline in the workload.");
  return resolved;
}
