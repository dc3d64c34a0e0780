import {
  addResources,
  defaultCalculator,
  dominantCalculator,
  mapResource,
  NO_RESOURCE,
  type Resource,
  subtractResources,
} from "@heddle/resources";
import type {
  ApplicationSnapshot,
  ApplicationUsage,
  ContainerSnapshot,
  NodeSnapshot,
  PreemptionSnapshot,
  QueueShare,
  QueueSnapshot,
} from "@heddle/scheduler/preemption";
import { DEFAULT_USER, loneAmount } from "./builders.js";
import type { Application, Queue, Scenario, Share } from "./model.js";
import type { Settings } from "./settings.js";

/** Hadoop's framework adds this to every capacity, so that truncating a product does not lose a unit. */
const EPSILON = Math.fround(1e-6);

interface Inherited {
  readonly preemptable: boolean;
  readonly intraQueuePreemptable: boolean;
  readonly ordering: "utilization" | "priority-utilization";
}

/** The cluster that Hadoop's test framework makes of a scenario, at time 0. */
export function snapshotOf(scenario: Scenario, settings: Settings): PreemptionSnapshot {
  const calculator = scenario.calculator === "dominant" ? dominantCalculator : defaultCalculator;
  const zero = { ...NO_RESOURCE, ...Object.fromEntries(scenario.resourceTypes.map((kind) => [kind, 0])) };
  const partitions = scenario.labels.map((label) => ({ ...label, total: addResources(zero, label.total) }));
  const totals = new Map(partitions.map(({ name, total }) => [name, total]));
  // The notation has no clock, so every reservation has waited long enough.
  const createdAt = -settings.policy.byQueuePriority.reservedContainerDelayMs;
  const applications = scenario.apps.map((app, index) => applicationOf(app, index + 1, createdAt));
  const byQueue = new Map(scenario.apps.map(({ queue }): [string, ApplicationSnapshot[]] => [queue, []]));
  for (const [index, application] of applications.entries()) {
    byQueue.get(scenario.apps[index]?.queue ?? "")?.push(application);
  }
  const percent = scenario.apps.find((app) => app.minimumUserLimitPercent)?.minimumUserLimitPercent;
  const masterFraction = settings.fraction("maximum-am-resource-percent") ?? 0;

  function shareOf(share: Share): QueueShare {
    const total = totals.get(share.partition) ?? zero;
    const ratio = (a: Resource, b: Resource) => Math.fround(calculator.ratio(total, a, b) + EPSILON);
    const isSome = (amount: Resource) => calculator.compare(total, amount, zero) > 0;
    return {
      ...share,
      absoluteCapacity: ratio(share.guaranteed, total),
      absoluteMaximum: ratio(share.maximum, total),
      usedCapacity: isSome(share.used) && !isSome(share.guaranteed) ? Infinity : ratio(share.used, share.guaranteed),
      netPending: subtractResources(share.pending, share.reserved),
    };
  }

  /** An equal part of the leaf's capacity in the default partition, whichever partition it is applied in. */
  function userLimitOf(shares: readonly QueueShare[], users: number): Resource {
    const capacity = shares.find(({ partition }) => partition === "")?.absoluteCapacity ?? 0;
    const parts = percent ? Math.floor(100 / percent) : users;
    const limit = mapResource(totals.get("") ?? zero, (amount) => Math.ceil(Math.trunc(amount * capacity) / parts));
    return calculator === defaultCalculator ? loneAmount(limit["memory-mb"]) : limit;
  }

  function queueOf(queue: Queue, path: string, parent: Inherited): QueueSnapshot {
    const disabled = settings.flag(`${path}.disable_preemption`) ?? !parent.preemptable;
    const disabledWithin = settings.flag(`${path}.intra-queue-preemption.disable_preemption`);
    const switches = {
      preemptable: queue.preemptable ?? !disabled,
      intraQueuePreemptable: !(disabledWithin ?? !parent.intraQueuePreemptable),
    };
    const common = { path, priority: queue.priority, shares: queue.shares.map(shareOf) };
    if (queue.children.length > 0) {
      const orders = ["utilization", "priority-utilization"] as const;
      const ordering = settings.choice(`${path}.ordering-policy`, orders) ?? parent.ordering;
      const children = queue.children.map((child) =>
        queueOf(child, `${path}.${child.name}`, { ...switches, ordering }),
      );
      return { kind: "parent", ...common, ordering, children };
    }
    const own = (byQueue.get(path) ?? []).sort((a, b) => b.priority - a.priority);
    const users = new Set(own.map(({ user }) => user));
    const limit = scenario.userLimits[path] ?? userLimitOf(common.shares, users.size);
    // Hadoop's framework looks for a leaf's ordering under root, however deep the leaf is.
    const orderingAt = (at: string) => settings.choice(`${at}.ordering-policy`, ["fifo", "fair"] as const);
    const alias = queue.name === "root" ? path : `root.${queue.name}`;
    return {
      kind: "leaf",
      ...common,
      ...switches,
      ordering: orderingAt(path) ?? (topLevel.has(queue.name) ? undefined : orderingAt(alias)) ?? "fifo",
      masterFraction: settings.fraction(`${path}.maximum-am-resource-percent`) ?? masterFraction,
      applications: own,
      userLimits: own.flatMap(({ user, usage }) => usage.map(({ partition }) => ({ user, partition, limit }))),
    };
  }

  const topLevel = new Set(scenario.queues.children.map(({ name }) => name));
  const everything = { preemptable: true, intraQueuePreemptable: true, ordering: "priority-utilization" } as const;
  return {
    now: 0,
    settings: settings.policy,
    calculator: scenario.calculator,
    minimumAllocation: loneAmount(1),
    partitions,
    root: queueOf(scenario.queues, "root", everything),
    nodes: nodesOf(scenario, applications),
    warnings: [],
  };
}

function applicationOf({ groups }: Application, sequence: number, createdAt: number): ApplicationSnapshot {
  const containers: ContainerSnapshot[] = [];
  for (const { count, host: nodeId, partition, resource, priority, reserved, gang } of groups) {
    const state = reserved ? "reserved" : "running";
    for (let made = 0; made < count; made++) {
      const [id, master] = [`${sequence}#${containers.length + 1}`, containers.length === 0];
      containers.push({ id, nodeId, partition, resource, priority, master, state, createdAt, gang });
    }
  }
  const [last, first] = [groups.at(-1), containers[0]];
  const usage = [...new Set([last?.partition ?? "", first?.partition ?? ""])].map(
    (partition): ApplicationUsage => ({
      partition,
      used: last?.partition === partition ? mapResource(last.resource, (amount) => amount * last.count) : NO_RESOURCE,
      pending: last?.partition === partition ? last.pending : NO_RESOURCE,
      master: first?.partition === partition ? first.resource : NO_RESOURCE,
    }),
  );
  const { user = DEFAULT_USER, priority = 0 } = last ?? {};
  return { id: String(sequence), sequence, user, priority, usage, containers };
}

function nodesOf({ nodes }: Scenario, applications: readonly ApplicationSnapshot[]): NodeSnapshot[] {
  const used = new Map<string, Resource>();
  const reservations = new Map<string, string>();
  for (const { containers } of applications) {
    for (const { id, nodeId, state, resource } of containers) {
      if (state === "reserved") reservations.set(nodeId, id);
      else used.set(nodeId, addResources(used.get(nodeId) ?? NO_RESOURCE, resource));
    }
  }
  return nodes.map(({ host: id, partition, total }) => {
    const available = subtractResources(total, used.get(id) ?? NO_RESOURCE);
    return { id, partition, total, available, reservation: reservations.get(id) };
  });
}
