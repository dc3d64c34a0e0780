import { defaultCalculator, dominantCalculator, type Resource } from "@heddle/resources";
import { PREFIX } from "../property.js";
import type { Scope } from "../settings/scope.js";
import type { PreemptionSettings, SchedulerSettings } from "./config.js";

export const CALCULATOR_CLASSES = {
  default: "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator",
  dominant: "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
} as const;

export const SHARING_KEY = "heddle.scheduler.sharing.enable";

export const capacityScope = (top: Scope): Scope => top.at(PREFIX.slice(0, -1));

export function readSchedulerSettings(top: Scope, dialect: SchedulerSettings["dialect"]): SchedulerSettings {
  const [yarn, scope] = [top.at("yarn"), capacityScope(top)];
  const calculators = {
    [CALCULATOR_CLASSES.default]: defaultCalculator,
    [CALCULATOR_CLASSES.dominant]: dominantCalculator,
  };
  const calculator = scope.choice("resource-calculator", calculators, "UNKNOWN_CALCULATOR") ?? defaultCalculator;
  const resourceTypes = yarn.list("resource-types") ?? [];
  if (resourceTypes.length > 0 && calculator === defaultCalculator) {
    const message = `The default calculator cannot schedule ${resourceTypes.join(", ")}.`;
    const remedy = `Set resource-calculator to ${CALCULATOR_CLASSES.dominant}.`;
    yarn.flag("CALCULATOR_LACKS_RESOURCES", "resource-types", message, remedy);
  }
  const users = scope.at("user");
  const byUser = users.keys().flatMap((key) => {
    const limit = key.endsWith(".max-parallel-apps") ? users.integer(key) : undefined;
    return limit === undefined ? [] : [[key.slice(0, key.lastIndexOf(".")), limit] as const];
  });
  const perQueue = scope.integer("global-queue-max-application") ?? 0;
  const aclsEnabled = yarn.boolean("acl.enable", false);
  const reservations = yarn.at("resourcemanager.reservation-system");
  return {
    dialect,
    legacyMode: scope.boolean("legacy-queue-mode.enabled", true),
    calculator,
    resourceTypes,
    ...readAllocations(yarn.at("scheduler")),
    maximumApplications: scope.integer("maximum-applications") ?? 10_000,
    maximumApplicationsPerQueue: perQueue > 0 ? perQueue : undefined,
    userParallelApps: { default: users.integer("max-parallel-apps") ?? Infinity, byUser: new Map(byUser) },
    maximumApplicationPriority: yarn.integer("cluster.max-application-priority") ?? 0,
    locality: {
      nodeDelay: scope.integer("node-locality-delay") ?? 40,
      rackAdditionalDelay: scope.integer("rack-locality-additional-delay") ?? -1,
      rackFullReset: scope.boolean("rack-locality-full-reset", true),
    },
    aclsEnabled,
    sharing: top.boolean(SHARING_KEY, false),
    preemption: readPreemption(yarn.at("resourcemanager"), scope),
    reservations: {
      enabled: reservations.boolean("enable", false),
      aclsEnabled: aclsEnabled && yarn.boolean("acl.reservation-enable", false),
      stepMs: reservations.integer("planfollower.time-step", 64) ?? 1000,
      maxPeriodMs: reservations.integer("max-periodicity", 64) ?? 86_400_000,
      favorEarlyAllocation: reservations.boolean("favor-early-allocation", true),
      smoothnessFactor: reservations.integer("smoothness-factor") ?? 10,
    },
  };
}

function readAllocations(scope: Scope): { minimumAllocation: Resource; maximumAllocation: Resource } {
  const range = (unit: string, least: number, most: number) => {
    const [minKey, maxKey] = [`minimum-allocation-${unit}`, `maximum-allocation-${unit}`];
    const [min, max] = [scope.integer(minKey) ?? least, scope.integer(maxKey) ?? most];
    if (min <= 0 || min > max) {
      const message = `Containers would range from ${min} to ${max} ${unit}.`;
      const remedy = `Keep ${minKey} above 0 and no higher than ${maxKey}.`;
      scope.flag("INVALID_ALLOCATION", scope.property(minKey) ? minKey : maxKey, message, remedy);
    }
    return { min, max };
  };
  const [memory, vcores] = [range("mb", 1024, 8192), range("vcores", 1, 4)];
  return {
    minimumAllocation: { "memory-mb": memory.min, vcores: vcores.min },
    maximumAllocation: { "memory-mb": memory.max, vcores: vcores.max },
  };
}

function readPreemption(manager: Scope, capacity: Scope): PreemptionSettings {
  const scope = manager.at("monitor.capacity.preemption");
  const balance = scope.at("preemption-to-balance-queue-after-satisfied");
  const within = scope.at("intra-queue-preemption");
  const priority = capacity.at("ordering-policy.priority-utilization.underutilized-preemption");
  const orders = { userlimit_first: "userlimit_first", priority_first: "priority_first" } as const;
  return {
    enabled: manager.boolean("scheduler.monitor.enable", false),
    observeOnly: scope.boolean("observe_only", false),
    intervalMs: scope.integer("monitoring_interval", 64) ?? 3000,
    waitBeforeKillMs: scope.integer("max_wait_before_kill", 64) ?? 15_000,
    totalPerRound: Math.fround(scope.float("total_preemption_per_round") ?? 0.1),
    maxIgnoredOverCapacity: scope.float("max_ignored_over_capacity") ?? 0.1,
    naturalTerminationFactor: scope.float("natural_termination_factor") ?? 0.2,
    conservativeDrf: scope.boolean("conservative-drf", false),
    lazy: capacity.boolean("lazy-preemption-enabled", false),
    forReservedContainers: scope.boolean("select_based_on_reserved_containers", false),
    balanceCountsReservedContainers: scope.boolean("additional_res_balance_based_on_reserved_containers", false),
    toBalance: {
      enabled: balance.boolean("enabled", false),
      waitBeforeKillMs: balance.integer("max-wait-before-kill", 64) ?? 300_000,
    },
    intraQueue: {
      enabled: within.boolean("enabled", false),
      minimumThreshold: Math.fround(within.float("minimum-threshold") ?? 0.5),
      maxAllowableLimit: Math.fround(within.float("max-allowable-limit") ?? 0.2),
      order:
        within.choice("preemption-order-policy", orders, "INVALID_VALUE", (text) => text.toLowerCase()) ??
        "userlimit_first",
      conservativeDrf: within.boolean("conservative-drf", true),
    },
    byQueuePriority: {
      enabled: priority.boolean("enabled", false),
      reservedContainerDelayMs: priority.integer("reserved-container-delay-ms", 64) ?? 60_000,
      allowMoveReservation: priority.boolean("allow-move-reservation", false),
    },
  };
}
