import { quote } from "@heddle/base";
import type { Scope } from "../settings/scope.js";
import { canAccess } from "./inherited.js";
import { checkPlanOrdering, readLeafOrdering } from "./ordering.js";
import { readPlan } from "./plan.js";
import { readPriorityGrants } from "./priorities.js";
import type { LeafQueue, QueueSettings } from "./queue.js";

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
  readonly plansAreParents: boolean;
}

export function readLeaf(scope: Scope, common: QueueSettings, defaults: LeafDefaults): LeafQueue {
  const { path, defaultLabel, accessibleLabels } = common;
  const minimumUserLimitPercent = readLimit(scope, "minimum-user-limit-percent") ?? defaults.minimumUserLimitPercent;
  const factor = readLimit(scope, "user-limit-factor") ?? defaults.userLimitFactor;
  const maximumApplications = scope.integer("maximum-applications") ?? -1;

  if (!defaultLabel.split("&&").every((label) => canAccess(accessibleLabels, label.trim()))) {
    const message = `${path} sends requests to the label ${quote(defaultLabel)}, to which it has no access.`;
    const remedy = "Add the label to its accessible-node-labels, or change the expression.";
    scope.flag("LABEL_NOT_ACCESSIBLE", "default-node-label-expression", message, remedy);
  }
  checkUserWeights(scope, common, minimumUserLimitPercent);
  const plan = scope.boolean("reservable", false) ? readPlan(scope) : undefined;
  const asParent = plan && defaults.plansAreParents;
  if (asParent) checkPlanOrdering(scope, path);
  const ordering = asParent ? undefined : readLeafOrdering(scope, path);
  // Spreading this many fields into a new object takes several times as long as all the reading.
  return Object.assign(common, {
    kind: "leaf" as const,
    ordering: ordering ?? "fifo",
    isOrderingDefault: ordering === undefined,
    sizeBasedWeight: scope.boolean("ordering-policy.fair.enable-size-based-weight", false),
    minimumUserLimitPercent,
    userLimitFactor: factor === -1 ? Infinity : factor,
    maximumApplications: maximumApplications < 0 ? undefined : maximumApplications,
    defaultApplicationPriority: scope.integer("default-application-priority") ?? 0,
    priorityGrants: readPriorityGrants(scope),
    plan,
  });
}

// Leaves share the weights that they inherit. Checking each pair of leaf and user would be quadratic.
const unreported = new WeakMap<QueueSettings["userWeights"], [string, number][]>();

/** Reports each bad weight once, at the first leaf that refuses it. */
function checkUserWeights(scope: Scope, { path, userWeights }: QueueSettings, percent: number): void {
  if (userWeights.size === 0) return;
  const badness = (weight: number) => (weight < 0 ? Number.MAX_VALUE : Math.fround(weight));
  const waiting = unreported.get(userWeights) ?? [...userWeights].sort(([, a], [, b]) => badness(a) - badness(b));
  unreported.set(userWeights, waiting);
  const heaviest = Math.fround(100 / Math.fround(Math.min(100, percent)));
  for (let worst = waiting.at(-1); worst && (worst[1] < 0 || badness(worst[1]) > heaviest); worst = waiting.at(-1)) {
    const [user, weight] = worst;
    const message = `${quote(user)} weighs ${weight} in ${path}, where weights lie between 0 and 100 / ${percent}.`;
    const remedy = "Change the weight, or lower the leaf's minimum-user-limit-percent.";
    scope.flag("INVALID_USER_WEIGHT", `user-settings.${user}.weight`, message, remedy);
    waiting.pop();
  }
}
