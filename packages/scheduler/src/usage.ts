import type { EffectiveCapacity, Queue, QueueLimits } from "@heddle/capacity-config";
import { queueLimits } from "@heddle/capacity-config";
import { NO_RESOURCE, type Resource } from "@heddle/resources";
import { applicationLimits } from "./applications/admission.js";
import type { ApplicationRecord, QueueRecord, Share } from "./model/holders.js";
import type { QueueTree } from "./queues/tree.js";
import { NOTHING, Tally } from "./tally.js";

export interface PartitionUsage {
  readonly label: string;
  readonly total: Resource;
  readonly capacity: EffectiveCapacity;
  /** By running containers. */
  readonly used: Resource;
  readonly reserved: Resource;
  /** All that waits, reserved or not, with what elastic applications would ask a larger cluster for. */
  readonly pending: Resource;
  /** For a leaf: what its masters hold, what they may, and what one user's may. */
  readonly masters: { readonly used: Resource; readonly limit: Resource; readonly userLimit: Resource } | undefined;
}

export interface QueueUsage {
  readonly settings: Queue;
  /** A stopped queue is DRAINING while it has applications. */
  readonly state: "RUNNING" | "DRAINING" | "STOPPED";
  /** The default partition first. */
  readonly partitions: readonly [PartitionUsage, ...PartitionUsage[]];
  /** For a leaf. */
  readonly limits: Pick<QueueLimits, "applications" | "userApplications"> | undefined;
  readonly children: readonly QueueUsage[];
}

type Backlogs = ReadonlyMap<Share, Tally>;

export function backlogsOf(applications: Iterable<ApplicationRecord>): Backlogs {
  const backlogs = new Map<Share, Tally>();
  for (const { backlog, share, outcome } of applications) {
    if (!backlog?.executors || outcome) continue;
    const size = Tally.of(backlog.resource);
    for (const each of share.lineage)
      backlogs.set(each, (backlogs.get(each) ?? new Tally()).add(size, backlog.executors));
  }
  return backlogs;
}

export function describeQueue(queues: QueueTree, queue: QueueRecord, depth: number, backlogs: Backlogs): QueueUsage {
  const { settings, path, applications } = queue;
  const [capacities, { config }] = [queues.settle(), queues];
  const inPartition = (label: string): PartitionUsage => {
    const [partition, share] = [queues.partition(label), queue.shares.get(label)];
    const used = share ? new Tally().add(share.masters).add(share.commands).resource : NO_RESOURCE;
    return {
      label,
      total: partition.total.resource,
      capacity: queues.capacityOf(queue, partition),
      used: share ? new Tally().add(share.used).add(share.reserved, -1).resource : NO_RESOURCE,
      reserved: share?.reserved.resource ?? NO_RESOURCE,
      pending: share ? new Tally().add(share.asked).add(backlogs.get(share) ?? NOTHING).resource : NO_RESOURCE,
      // Limits cost ten times as much as the rest, and few readers want them.
      get masters() {
        const limits = settings.kind === "leaf" ? queueLimits(capacities, path, label) : undefined;
        return limits && { used, limit: limits.masters, userLimit: limits.userMasters };
      },
    };
  };
  const { accessibleLabels } = settings;
  const labels = [...queues.partitions.values()]
    .filter(({ label, nodeCount }) => label !== "" && nodeCount > 0)
    .map(({ label }) => label)
    .filter((label) => accessibleLabels === "*" || accessibleLabels.has(label));
  const children =
    settings.kind === "parent" && depth > 0 ? settings.children.flatMap((c) => queues.all.get(c.path) ?? []) : [];
  return {
    settings,
    state: !queues.stopped.has(path) ? "RUNNING" : applications > 0 ? "DRAINING" : "STOPPED",
    partitions: [inPartition(""), ...labels.map(inPartition)],
    get limits() {
      return settings.kind === "leaf" ? applicationLimits(config, settings, queueLimits(capacities, path)) : undefined;
    },
    children: children.map((child) => describeQueue(queues, child, depth - 1, backlogs)),
  };
}
