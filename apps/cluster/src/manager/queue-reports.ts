import type { QueuePartitionReport, QueueReport } from "@heddle/client";
import { addResources, NO_RESOURCE, type ResourceCalculator } from "@heddle/resources";
import type { Application, PartitionUsage, QueueUsage, Scheduler } from "@heddle/scheduler";
import { percent, resourceReport } from "./reports.js";

/** What YARN writes for "no limit". */
const UNLIMITED = 2 ** 31 - 1;

const weightOf = ({ settings }: QueueUsage) => settings.capacities.get("")?.legacy.weight;

function modeOf({ settings }: QueueUsage): QueueReport["mode"] {
  const demand = settings.capacities.get("")?.min;
  const entries = demand && (demand.named.size > 0 ? [...demand.named.values()] : [demand.others]);
  const [mode = "percentage", other] = new Set(entries?.map(({ type }) => type));
  return other ? "mixed" : mode;
}

function grouped(applications: Iterable<Application>, keyOf: (application: Application) => string) {
  const groups = new Map<string, Application[]>();
  for (const application of applications) {
    const group = groups.get(keyOf(application)) ?? [];
    group.push(application);
    groups.set(keyOf(application), group);
  }
  return groups;
}

function holdings(applications: readonly Application[]) {
  const numActiveApplications = applications.filter(({ state }) => state === "RUNNING").length;
  return {
    resourcesUsed: resourceReport(applications.map(({ allocated }) => allocated).reduce(addResources, NO_RESOURCE)),
    numActiveApplications,
    numPendingApplications: applications.length - numActiveApplications,
  };
}

function capacities(calculator: ResourceCalculator, own: PartitionUsage, parent: PartitionUsage | undefined) {
  const { total, capacity, used } = own;
  return {
    capacity: parent ? percent(capacity.share, parent.capacity.share) : 100,
    usedCapacity: percent(calculator.ratio(total, used, capacity.min)),
    maxCapacity: parent ? percent(capacity.maxShare, parent.capacity.maxShare) : 100,
    absoluteCapacity: percent(capacity.share),
    absoluteUsedCapacity: percent(calculator.ratio(total, used, total)),
    absoluteMaxCapacity: percent(capacity.maxShare),
  };
}

/** The queue tree in the shape of YARN's `schedulerInfo`. */
export function schedulerReport(scheduler: Scheduler): QueueReport {
  const { calculator } = scheduler.config;
  const byLeaf = grouped(scheduler.applications.values(), ({ queue }) => queue);
  const under = ({ settings, children }: QueueUsage): Application[] =>
    byLeaf.get(settings.path) ?? children.flatMap(under);

  function report(queue: QueueUsage, parent?: QueueUsage, weights = 0): QueueReport {
    const { settings, state, partitions, limits, children } = queue;
    const applications = under(queue);
    const count = (of: (application: Application) => number) => applications.reduce((sum, one) => sum + of(one), 0);
    const inPartition = (own: PartitionUsage) =>
      capacities(
        calculator,
        own,
        parent?.partitions.find(({ label }) => label === own.label),
      );
    const byPartition = partitions.map(
      (own): QueuePartitionReport => ({
        partitionName: own.label,
        ...inPartition(own),
        effectiveMinResource: resourceReport(own.capacity.min),
        effectiveMaxResource: resourceReport(own.capacity.max),
        used: resourceReport(own.used),
        reserved: resourceReport(own.reserved),
        pending: resourceReport(own.pending),
      }),
    );
    const { resourcesUsed, ...states } = holdings(applications);
    const common = {
      queueName: settings.name,
      queuePath: settings.path,
      state,
      ...inPartition(partitions[0]),
      weight: weightOf(queue) ?? -1,
      normalizedWeight: weights > 0 ? (weightOf(queue) ?? 0) / weights : 0,
      mode: modeOf(queue),
      numApplications: applications.length,
      maxParallelApps: Math.min(settings.maxParallelApps, UNLIMITED),
      resourcesUsed,
      allocatedContainers: count(({ containers }) => containers.size),
      reservedContainers: count(({ reservations }) => reservations),
      pendingContainers: count(({ pending }) => pending.size),
      hideReservationQueues: settings.kind === "leaf" && !!settings.plan && !settings.plan.showAsQueues,
      nodeLabels: settings.accessibleLabels === "*" ? ["*"] : [...settings.accessibleLabels],
      capacities: { queueCapacitiesByPartition: byPartition },
    };
    if (settings.kind === "parent") {
      const sum = children.reduce((total, child) => total + (weightOf(child) ?? 0), 0);
      return children.length > 0
        ? { ...common, queues: { queue: children.map((c) => report(c, queue, sum)) } }
        : common;
    }
    const users = [...grouped(applications, ({ user }) => user)].map(([username, own]) => ({
      username,
      ...holdings(own),
    }));
    return {
      type: "capacitySchedulerLeafQueueInfo",
      ...common,
      ...states,
      numContainers: common.allocatedContainers,
      maxApplications: limits?.applications,
      maxApplicationsPerUser: limits?.userApplications,
      userLimit: settings.minimumUserLimitPercent,
      userLimitFactor: Number.isFinite(settings.userLimitFactor) ? settings.userLimitFactor : -1,
      users: users.length > 0 ? { user: users } : {},
    };
  }

  return { type: "capacityScheduler", ...report(scheduler.queues()) };
}
