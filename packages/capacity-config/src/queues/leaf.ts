import { quote } from "../diagnostics/report.js";
import type { Scope } from "../settings/scope.js";
import { EVERYONE, readAcl } from "./acl.js";
import { canAccess } from "./inherited.js";
import { namesCustomClass, readLeafOrdering } from "./ordering.js";
import type { LeafQueue, PlanSettings, QueueSettings } from "./queue.js";

const LIMITS = {
  "minimum-user-limit-percent": {
    sensible: (value: number) => value >= 1 && value <= 100,
    meaning: "is a percentage",
    remedy: "Write a number from 1 to 100: 25 lets four users share the queue.",
  },
  "user-limit-factor": {
    sensible: (value: number) => value > 0 || value === -1,
    meaning: "multiplies the guarantee to give one user's cap",
    remedy: "Write a number above 0, or -1 for no cap.",
  },
  "maximum-am-resource-percent": {
    sensible: (value: number) => value > 0 && value <= 1,
    meaning: "is a fraction, despite its name",
    remedy: "Write a number above 0 and up to 1: 0.2 is 20%.",
  },
} as const;

/** Reads a limit whose range Hadoop does not check. */
export function readLimit(scope: Scope, name: keyof typeof LIMITS, key: string = name): number | undefined {
  const value = scope.float(key);
  const { sensible, meaning, remedy } = LIMITS[name];
  if (value !== undefined && !sensible(value)) {
    scope.flag("LIMIT_OUT_OF_RANGE", key, `${name} ${meaning}, and ${value} is out of its range.`, remedy);
  }
  return value;
}

/** What a leaf falls back to: the scheduler's own keys, never its parent's. */
export interface LeafDefaults {
  readonly minimumUserLimitPercent: number;
  readonly userLimitFactor: number;
}

export function readLeaf(scope: Scope, common: QueueSettings, defaults: LeafDefaults): LeafQueue {
  const { path, defaultLabel, accessibleLabels, userWeights } = common;
  const minimumUserLimitPercent = readLimit(scope, "minimum-user-limit-percent") ?? defaults.minimumUserLimitPercent;
  const factor = readLimit(scope, "user-limit-factor") ?? defaults.userLimitFactor;
  const maximumApplications = scope.integer("maximum-applications") ?? -1;

  if (!defaultLabel.split("&&").every((label) => canAccess(accessibleLabels, label.trim()))) {
    const message = `${path} sends requests to the label ${quote(defaultLabel)}, to which it has no access.`;
    const remedy = "Add the label to its accessible-node-labels, or change the expression.";
    scope.flag("LABEL_NOT_ACCESSIBLE", "default-node-label-expression", message, remedy);
  }
  const heaviest = Math.fround(100 / Math.fround(Math.min(100, minimumUserLimitPercent)));
  for (const [user, weight] of userWeights) {
    if (weight >= 0 && Math.fround(weight) <= heaviest) continue;
    const message = `${quote(user)} weighs ${weight} in ${path}, where weights lie between 0 and 100 / ${minimumUserLimitPercent}.`;
    const remedy = "Change the weight, or lower the leaf's minimum-user-limit-percent.";
    scope.flag("INVALID_USER_WEIGHT", `user-settings.${user}.weight`, message, remedy);
  }
  return {
    kind: "leaf",
    ordering: readLeafOrdering(scope, path) ?? "fifo",
    sizeBasedWeight: scope.boolean("ordering-policy.fair.enable-size-based-weight", false),
    minimumUserLimitPercent,
    userLimitFactor: factor === -1 ? Infinity : factor,
    maximumApplications: maximumApplications < 0 ? undefined : maximumApplications,
    defaultApplicationPriority: scope.integer("default-application-priority") ?? 0,
    plan: scope.boolean("reservable", false) ? readPlan(scope) : undefined,
    ...common,
  };
}

const CLASSES = "org.apache.hadoop.yarn.server.resourcemanager.reservation.";
const AGENTS = {
  [`${CLASSES}planning.AlignedPlannerWithGreedy`]: "aligned",
  [`${CLASSES}planning.GreedyReservationAgent`]: "greedy",
} as const;
const POLICIES = {
  [`${CLASSES}CapacityOverTimePolicy`]: "capacity-over-time",
  [`${CLASSES}NoOverCommitPolicy`]: "no-overcommit",
} as const;

function readPlan(scope: Scope): PlanSettings {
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
