import type { Scope } from "../settings/scope.js";
import type { Demand } from "../vectors/vector.js";
import { EVERYONE, readAcl } from "./acl.js";
import { namesCustomClass } from "./ordering.js";
import type { LeafQueue, PlanSettings } from "./queue.js";

const CLASSES = "org.apache.hadoop.yarn.server.resourcemanager.reservation.";
const AGENTS = {
  [`${CLASSES}planning.AlignedPlannerWithGreedy`]: "aligned",
  [`${CLASSES}planning.GreedyReservationAgent`]: "greedy",
} as const;
const POLICIES = {
  [`${CLASSES}CapacityOverTimePolicy`]: "capacity-over-time",
  [`${CLASSES}NoOverCommitPolicy`]: "no-overcommit",
} as const;

export function readPlan(scope: Scope): PlanSettings {
  const known = <T>(key: string, classes: Record<string, T>) =>
    namesCustomClass(scope, key) ? undefined : scope.choice(key, classes);
  return {
    agent: known("reservation-agent", AGENTS) ?? "aligned",
    policy: known("reservation-policy", POLICIES) ?? "capacity-over-time",
    instantaneousMaxPercent: scope.float("instantaneous-max-capacity") ?? 100,
    averagePercent: scope.float("average-capacity") ?? 100,
    windowMs: scope.integer("reservation-window", 64) ?? 86_400_000,
    enforcementWindowMs: scope.integer("reservation-enforcement-window", 64) ?? 3_600_000,
    moveOnExpiry: scope.boolean("reservation-move-on-expiry", true),
    showAsQueues: scope.boolean("show-reservations-as-queues", false),
    acls: {
      submit: readAcl(scope, "acl_submit_reservations", EVERYONE),
      list: readAcl(scope, "acl_list_reservations", EVERYONE),
      administer: readAcl(scope, "acl_administer_reservations", EVERYONE),
    },
  };
}

export const hasPlainPercentages = ({ capacities }: LeafQueue): boolean =>
  [...capacities.values()].every(({ min, max }) =>
    [min, max].every((demand) => !demand || (demand.named.size === 0 && demand.others.type === "percentage")),
  );

/** Outside legacy mode, Hadoop replaces a reservable queue's vectors with the older reader's percentages. */
export function asHadoopPlan(leaf: LeafQueue, scope: Scope): LeafQueue {
  if (!hasPlainPercentages(leaf)) {
    const message = `${leaf.path} is reservable, so Hadoop takes a weight or a vector as 0%, or as a maximum of 100%.`;
    scope.flag(
      "RESERVABLE_LOSES_CAPACITY",
      "reservable",
      message,
      "Write its capacity and maximum as plain percentages.",
    );
  }
  const plain = (percent: number): Demand => ({
    named: new Map(),
    others: { type: "percentage", value: Math.fround(Math.fround(Math.fround(percent) / 100) * 100) },
  });
  const capacities = [...leaf.capacities].map(
    ([label, capacity]) =>
      [label, { ...capacity, min: plain(capacity.legacy.percent), max: plain(capacity.legacy.maxPercent) }] as const,
  );
  return { ...leaf, capacities: new Map(capacities) };
}
