// Who is worse off for a change.
import { type CapacityConfig, diffConfigs, editConfig } from "@heddle/capacity-config";
import { figuresOf, grouped, type JobFigures } from "../replay/figures.js";
import type { WorkloadResult } from "../replay/simulate.js";
import type { WorkloadNodes } from "../workload/model.js";
import { clusterOf } from "../workload/nodes.js";

/** A time is worse only by more than both of these. */
const NOTICEABLE = { share: 0.05, seconds: 1 };

export interface Cost {
  readonly kind: "queue" | "user";
  readonly name: string;
  /** As a goal would name it, such as `job.p95`, or else `guarantee` or `maximum`. */
  readonly figure: string;
  readonly unit: "seconds" | "count" | "MiB";
  readonly before: number;
  readonly after: number;
}

/** The gravest first. */
const FIGURES: [figure: string, unit: Cost["unit"], of: (figures: JobFigures) => number | null][] = [
  ["deadlines.missed", "count", ({ deadlines }) => deadlines.missed],
  ["job.median", "seconds", ({ turnaround }) => turnaround.median],
  ["job.max", "seconds", ({ turnaround }) => turnaround.max],
  ["wait.median", "seconds", ({ wait }) => wait.median],
  ["wait.max", "seconds", ({ wait }) => wait.max],
  ["preempted.seconds", "seconds", ({ preempted }) => preempted.seconds],
];

/** Only the jobs that finish both times are compared. No answer keeps one from finishing. */
function worseOff(kind: Cost["kind"], [was, is]: readonly [WorkloadResult, WorkloadResult]): Cost[] {
  const pairs = was.jobs.flatMap((job, index) => {
    const later = is.jobs[index];
    return later && job.turnaround !== null && later.turnaround !== null ? { job, later } : [];
  });
  return grouped(pairs, ({ job }) => job[kind]).flatMap(([name, own]) => {
    const [earlier, later] = [figuresOf(own.map(({ job }) => job)), figuresOf(own.map(({ later }) => later))];
    return FIGURES.flatMap(([figure, unit, of]) => {
      const [before, after] = [of(earlier) ?? 0, of(later) ?? 0];
      const margin = unit === "count" ? 0 : Math.max(NOTICEABLE.seconds, NOTICEABLE.share * before);
      return after > before + margin ? { kind, name, figure, unit, before, after } : [];
    });
  });
}

/** What jobs lose in the replay, and what queues lose on paper, which counts on a day when they are busier. */
export function costsOf(
  config: CapacityConfig,
  changes: ReadonlyMap<string, string>,
  nodes: readonly WorkloadNodes[],
  results: readonly [before: WorkloadResult, after: WorkloadResult],
): Cost[] {
  const { queues } = diffConfigs(config, editConfig(config, { properties: changes }), clusterOf(nodes));
  const capacities = queues.flatMap(({ queue, label, before: was, after: is }) =>
    (["min", "max"] as const).flatMap((bound): Cost[] => {
      const [from = 0, to = 0] = [was?.[bound]["memory-mb"], is?.[bound]["memory-mb"]];
      const figure = `${bound === "min" ? "guarantee" : "maximum"}${label && ` of ${label}`}`;
      // Rounding moves a unit between queues that were not touched.
      return to < from - 1 ? [{ kind: "queue", name: queue, figure, unit: "MiB", before: from, after: to }] : [];
    }),
  );
  const ofQueues = [...worseOff("queue", results), ...capacities];
  // A user's other figures mostly repeat those of the queue.
  const ofUsers = grouped(worseOff("user", results), ({ name }) => name).flatMap(([, own]) => own.slice(0, 1));
  const byRise = (a: Cost, b: Cost) => (b.after + 1) / (b.before + 1) - (a.after + 1) / (a.before + 1);
  return [
    ...grouped(ofQueues, ({ name }) => name).flatMap(([, own]) => own),
    ...(Object.keys(results[0].users).length > 1 ? ofUsers.sort(byRise) : []),
  ];
}
