import { intervalsBetween, type Plan, type Reservation, type ReservationError, Skyline } from "@heddle/reservations";
import type { Outcome, PlanCase, Step } from "./hadoop.js";

/** A request that got two answers, and the plan before it. */
interface Dispute {
  given: PlanCase;
  plan: Plan;
  step: Step;
  ours: Reservation | ReservationError;
  outcome: Outcome;
  theirs: Reservation | undefined;
}

const KINDS = ["memory-mb", "vcores"];

const area = (intervals, kind: string) =>
  intervals.reduce((sum, { start, end, resource }) => sum + (end - start) * resource[kind], 0);
const others = ({ plan, step }: Dispute, user?: string) =>
  plan.search({ user }).filter(({ id }) => id !== `${step.id}`);
const quota = ({ given }: Dispute, name: string, kind: string) =>
  Math.trunc(given.capacity[KINDS.indexOf(kind)] * Math.fround((given.policy[name] ?? 100) / 100));

/** What some reservations hold. As in YARN, one that recurs counts before its arrival too. */
const held = (reservations: Reservation[], from: number, to: number) =>
  Skyline.of(
    reservations.flatMap((each) => {
      const { period, arrival } = each.definition;
      const shift = period ? Math.ceil(Math.max(0, arrival - from) / period) * period : 0;
      return intervalsBetween(each, from + shift, to + shift).map(({ start, end, resource }) => ({
        ...{ start: start - shift, end: end - shift, resource },
      }));
    }),
  );

/** Whether YARN's placement, in any occurrence of the next two days, is where a kind is over a ceiling. */
function breaks({ theirs }: Dispute, beside: Reservation[], kind: string, ceiling: number): boolean {
  if (!theirs) return false;
  const { arrival } = theirs.definition;
  return intervalsBetween(theirs, arrival, arrival + 2 * 86_400_000).some(({ start, end }) =>
    held([...beside, theirs], start, end)
      .intervals()
      .some(({ resource }) => resource[kind] > ceiling),
  );
}

/** YARN refused our placement for the average, and so refused all or fell back on another agent. */
const doubtsOurAverage = ({ given, ours, outcome }: Dispute) =>
  !(ours instanceof Error) &&
  given.policy.name === "capacity-over-time" &&
  (given.agent.name === "aligned" || /Integral|^false$/.test(outcome.refusal ?? ""));

/** These are in the table in docs/reservations.md, and each is recognised by what YARN does wrong. */
const DIFFERENCES: Record<string, (dispute: Dispute) => boolean> = {
  "loses what crosses the end of a period"({ given, step, outcome }) {
    const { arrival, deadline, period, stages, interpreter } = step;
    if (!period || !outcome.pieces || (arrival % period) + (deadline - arrival) <= period) return false;
    const got = outcome.pieces.reduce((sum, [start, end, memory]) => sum + (end - start) * memory, 0);
    const asked = stages.map(([memory, , count, , ms]) => memory * count * Math.ceil(ms / given.stepMs) * given.stepMs);
    if (interpreter !== "R_ANY") return got !== asked.reduce((a, b) => a + b);
    const lasts = outcome.pieces.reduce((sum, [start, end]) => sum + end - start, 0);
    return !stages.some(([, , , , ms], index) => got === asked[index] && lasts >= ms);
  },
  "overflows one window after the deadline"(dispute) {
    if (!doubtsOurAverage(dispute)) return false;
    const at = dispute.step.deadline + dispute.given.policy.windowMs;
    const own = [...dispute.plan.search({ user: dispute.step.user }), dispute.ours as Reservation];
    return held(own, at - 1, at + 1).intervals().length > 0;
  },
  "counts the old intervals on an update"(dispute) {
    const { plan, step, given, ours } = dispute;
    const old = plan.get(`${step.id}`);
    if (!old || !doubtsOurAverage(dispute)) return false;
    const { windowMs } = given.policy;
    const own = [...others(dispute, step.user), old, old, ours as Reservation];
    const counted = held(own, step.arrival - 2 * windowMs, step.deadline + windowMs).intervals();
    return KINDS.some((kind) => Math.round(area(counted, kind) / windowMs) > quota(dispute, "averagePercent", kind));
  },
  "passes the capacity or the quota, which it checks only one of, and only so far ahead": (dispute) =>
    KINDS.some(
      (kind, index) =>
        breaks(dispute, others(dispute), kind, dispute.given.capacity[index]) ||
        breaks(dispute, others(dispute, dispute.step.user), kind, quota(dispute, "instantaneousMaxPercent", kind)),
    ),
  "misses a peak of the average"(dispute) {
    const { theirs, given, step } = dispute;
    const { windowMs } = given.policy;
    if (!theirs || !windowMs) return false;
    const horizon = step.deadline + windowMs + (step.period ? 86_400_000 : 0);
    const own = held([...others(dispute, step.user), theirs], step.arrival - windowMs, horizon);
    const average = (end: number, kind: string) => area(own.slice(end - windowMs, end).intervals(), kind) / windowMs;
    return own
      .intervals()
      .flatMap(({ start, end }) => [start, end, start + windowMs, end + windowMs])
      .some((end) => KINDS.some((kind) => Math.floor(average(end, kind)) > quota(dispute, "averagePercent", kind)));
  },
  "refuses a window with an overbooked moment"(dispute) {
    const { step, given, plan, ours, outcome } = dispute;
    if (ours instanceof Error || !outcome.refusal) return false;
    const to = step.deadline + (step.period ? given.maxPeriodMs : 0);
    const over = (user: string | undefined, ceiling: (kind: string) => number) =>
      held(plan.search({ user }), step.arrival, to + 1)
        .intervals()
        .some(({ resource }) => KINDS.some((kind) => resource[kind] > ceiling(kind)));
    return (
      over(undefined, (kind) => given.capacity[KINDS.indexOf(kind)]) ||
      over(step.user, (kind) => quota(dispute, "instantaneousMaxPercent", kind))
    );
  },
};

export const knownDifference = (dispute: Dispute): string | undefined =>
  Object.keys(DIFFERENCES).find((name) => DIFFERENCES[name](dispute));
