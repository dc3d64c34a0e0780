import type {
  ApplicationSnapshot,
  ContainerSnapshot,
  LeafSnapshot,
  PolicySettings,
  PreemptionSnapshot,
} from "@heddle/scheduler/preemption";

export const memory = (amount: number) => ({ "memory-mb": amount, vcores: amount });

/** YARN's defaults, except that one round takes the whole excess. */
export const SETTINGS: PolicySettings = {
  observeOnly: false,
  waitBeforeKillMs: 15_000,
  totalPerRound: 1,
  maxIgnoredOverCapacity: 0,
  naturalTerminationFactor: 1,
  conservativeDrf: false,
  forReservedContainers: false,
  balanceCountsReservedContainers: false,
  toBalance: { enabled: false, waitBeforeKillMs: 300_000 },
  intraQueue: {
    enabled: false,
    minimumThreshold: 0.5,
    maxAllowableLimit: 0.2,
    order: "userlimit_first",
    conservativeDrf: true,
  },
  byQueuePriority: { enabled: false, reservedContainerDelayMs: 60_000, allowMoveReservation: false },
};

export interface AppSketch {
  id: string;
  /** A number is a running container of that size on n1. */
  containers: (number | (Partial<ContainerSnapshot> & { size: number }))[];
  pending?: number;
  user?: string;
  priority?: number;
}

export interface QueueSketch extends Partial<Pick<LeafSnapshot, "priority" | "preemptable" | "masterFraction">> {
  guaranteed: number;
  maximum?: number;
  userLimit?: number;
  apps: AppSketch[];
}

const sizeOf = (containers: readonly ContainerSnapshot[]) =>
  containers.reduce((sum, { resource }) => sum + resource["memory-mb"], 0);

/** A cluster of one partition whose figures all agree with its containers. Container 2 of `app` is `app2`. */
export function cluster(
  nodes: Record<string, number>,
  queues: Record<string, QueueSketch>,
  settings: Partial<PolicySettings> = {},
): PreemptionSnapshot {
  const total = Object.values(nodes).reduce((a, b) => a + b);
  let sequence = 0;
  const applicationOf = ({ id, pending = 0, user = "etl", priority = 0, ...app }: AppSketch): ApplicationSnapshot => {
    const containers = app.containers.map((sketch, index): ContainerSnapshot => {
      const { size, ...rest } = typeof sketch === "number" ? { size: sketch } : sketch;
      const usual = { nodeId: "n1", partition: "", priority: 0, master: false, createdAt: 0 };
      return { id: `${id}${index + 1}`, resource: memory(size), state: "running", ...usual, ...rest };
    });
    const [used, master] = [memory(sizeOf(containers)), memory(sizeOf(containers.filter(({ master }) => master)))];
    const usage = [{ partition: "", used, master, pending: memory(pending) }];
    return { id, sequence: sequence++, user, priority, containers, usage };
  };
  const shareOf = (guaranteed: number, maximum: number, containers: ContainerSnapshot[], pending: number) => {
    const reserved = sizeOf(containers.filter(({ state }) => state === "reserved"));
    return {
      partition: "",
      guaranteed: memory(guaranteed),
      maximum: memory(maximum),
      absoluteCapacity: guaranteed / total,
      absoluteMaximum: maximum / total,
      used: memory(sizeOf(containers)),
      usedCapacity: sizeOf(containers) / guaranteed,
      reserved: memory(reserved),
      pending: memory(pending + reserved),
      netPending: memory(pending),
    };
  };
  const children = Object.entries(queues).map(([name, sketch]): LeafSnapshot => {
    const { guaranteed, maximum = total, userLimit = total, apps, ...options } = sketch;
    const applications = apps.map(applicationOf).sort((a, b) => b.priority - a.priority);
    const held = applications.flatMap(({ containers }) => containers);
    const pending = apps.reduce((sum, app) => sum + (app.pending ?? 0), 0);
    return {
      kind: "leaf",
      path: `root.${name}`,
      priority: 0,
      preemptable: true,
      intraQueuePreemptable: true,
      ordering: "fifo",
      masterFraction: 0,
      shares: [shareOf(guaranteed, maximum, held, pending)],
      applications,
      userLimits: applications.map(({ user }) => ({ user, partition: "", limit: memory(userLimit) })),
      ...options,
    };
  });
  const all = children.flatMap(({ applications }) => applications.flatMap(({ containers }) => containers));
  const shares = [shareOf(total, total, all, 0)];
  return {
    now: 0,
    settings: { ...SETTINGS, ...settings },
    calculator: "default",
    minimumAllocation: memory(1),
    partitions: [{ name: "", total: memory(total), exclusive: true }],
    root: { kind: "parent", path: "root", priority: 0, ordering: "priority-utilization", shares, children },
    nodes: Object.entries(nodes).map(([id, size]) => {
      const here = all.filter(({ nodeId }) => nodeId === id);
      const available = memory(size - sizeOf(here.filter(({ state }) => state !== "reserved")));
      const reservation = here.find(({ state }) => state === "reserved")?.id;
      return { id, partition: "", total: memory(size), available, reservation };
    }),
    warnings: [],
  };
}

export const times = <Item>(count: number, item: Item): Item[] => Array.from({ length: count }, () => item);
