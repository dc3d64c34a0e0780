import type { QueuePartitionReport, QueueReport } from "@heddle/client";
import type { ResourceCalculator } from "@heddle/resources";
import type { PartitionUsage, QueueUsage, Scheduler } from "@heddle/scheduler";
import { Count, takeCensus } from "./census.js";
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

const holdings = ({ allocated, applications, running }: Count) => ({
  resourcesUsed: resourceReport(allocated),
  numActiveApplications: running,
  numPendingApplications: applications - running,
});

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
  const census = takeCensus(scheduler);
  const under = ({ settings, children }: QueueUsage): Count =>
    Count.of(census.get(settings.path)?.values() ?? children.map(under));

  function report(queue: QueueUsage, parent?: QueueUsage, weights = 0): QueueReport {
    const { settings, state, partitions, limits, children } = queue;
    const count = under(queue);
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
    const { resourcesUsed, ...states } = holdings(count);
    const common = {
      queueName: settings.name,
      queuePath: settings.path,
      state,
      ...inPartition(partitions[0]),
      weight: weightOf(queue) ?? -1,
      normalizedWeight: weights > 0 ? (weightOf(queue) ?? 0) / weights : 0,
      mode: modeOf(queue),
      numApplications: count.applications,
      maxParallelApps: Math.min(settings.maxParallelApps, UNLIMITED),
      resourcesUsed,
      allocatedContainers: count.containers,
      reservedContainers: count.reserved,
      pendingContainers: count.pending,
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
    const users = [...(census.get(settings.path) ?? [])].map(([username, own]) => ({ username, ...holdings(own) }));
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
