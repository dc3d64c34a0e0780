// What the manager's routes return. Names are YARN's: times are epoch milliseconds (0 until they happen), memory is MiB.

export const APPLICATION_STATES = [
  "NEW",
  "NEW_SAVING",
  "SUBMITTED",
  "ACCEPTED",
  "RUNNING",
  "FINISHED",
  "FAILED",
  "KILLED",
] as const;
export type ApplicationState = (typeof APPLICATION_STATES)[number];

export const FINAL_STATUSES = ["UNDEFINED", "SUCCEEDED", "FAILED", "KILLED", "ENDED"] as const;
export type FinalStatus = (typeof FINAL_STATUSES)[number];

export const NODE_STATES = [
  "NEW",
  "RUNNING",
  "UNHEALTHY",
  "DECOMMISSIONING",
  "DECOMMISSIONED",
  "LOST",
  "REBOOTED",
  "SHUTDOWN",
] as const;
export type NodeState = (typeof NODE_STATES)[number];

export const EXIT_REASONS = ["released", "exited", "out-of-memory", "preempted", "node-lost", "launch-failed"] as const;
/** Why a container ended. `released` means that its application gave it back, or ended. */
export type ExitReason = (typeof EXIT_REASONS)[number];

export interface ClusterInfo {
  /** The start time, as it appears in application and container ids. */
  readonly id: number;
  readonly startedOn: number;
  readonly state: "STARTED";
  readonly haState: "ACTIVE";
  readonly resourceManagerVersion: string;
}

export type ClusterMetrics = Readonly<
  Record<
    | `apps${"Submitted" | "Completed" | "Pending" | "Running" | "Failed" | "Killed"}`
    | `${"reserved" | "available" | "allocated" | "total"}${"MB" | "VirtualCores"}`
    | `containers${"Allocated" | "Reserved" | "Pending"}`
    | `${"total" | "active" | "lost" | "unhealthy" | "decommissioning" | "decommissioned" | "rebooted" | "shutdown"}Nodes`,
    number
  >
>;

export interface ApplicationReport {
  readonly id: string;
  readonly user: string;
  readonly name: string;
  readonly queue: string;
  readonly priority: number;
  readonly state: ApplicationState;
  readonly finalStatus: FinalStatus;
  /** 0 until the application ends, then 100. */
  readonly progress: number;
  /** Why it waits, or why it ended. */
  readonly diagnostics: string;
  readonly clusterId: number;
  readonly applicationType: string;
  readonly startedTime: number;
  readonly launchTime: number;
  readonly finishedTime: number;
  readonly elapsedTime: number;
  readonly allocatedMB: number;
  readonly allocatedVCores: number;
  readonly runningContainers: number;
  /** Whether its driver runs outside the cluster. */
  readonly unmanagedApplication: boolean;
}

export interface ResourceReport {
  readonly memory: number;
  readonly vCores: number;
}

export interface NodeReport {
  readonly id: string;
  readonly rack: string;
  readonly state: NodeState;
  readonly nodeHostName: string;
  /** At most one; left out for a node without. */
  readonly nodeLabels?: readonly string[];
  readonly lastHealthUpdate: number;
  /** Why it is no longer running. */
  readonly healthReport: string;
  readonly version: string;
  readonly numContainers: number;
  readonly usedMemoryMB: number;
  readonly availMemoryMB: number;
  readonly usedVirtualCores: number;
  readonly availableVirtualCores: number;
  readonly usedResource: ResourceReport;
  readonly availableResource: ResourceReport;
  readonly totalResource: ResourceReport;
  /** The worker's process on its host. YARN has no such field. */
  readonly pid: number;
}

/** A queue in one partition. Capacities are percentages: of its parent's, or with `absolute` of the partition. */
export interface QueueCapacities {
  readonly capacity: number;
  /** What it holds, as a percentage of its guarantee. */
  readonly usedCapacity: number;
  readonly maxCapacity: number;
  readonly absoluteCapacity: number;
  readonly absoluteUsedCapacity: number;
  readonly absoluteMaxCapacity: number;
}

export interface QueuePartitionReport extends QueueCapacities {
  /** A node label; "" is the default partition. */
  readonly partitionName: string;
  readonly effectiveMinResource: ResourceReport;
  readonly effectiveMaxResource: ResourceReport;
  /** YARN keeps these three in another list. */
  readonly used: ResourceReport;
  readonly reserved: ResourceReport;
  readonly pending: ResourceReport;
}

/** Its own capacities are those of the default partition. */
export interface QueueReport extends QueueCapacities {
  readonly type?: "capacityScheduler" | "capacitySchedulerLeafQueueInfo";
  readonly queueName: string;
  readonly queuePath: string;
  readonly state: "RUNNING" | "DRAINING" | "STOPPED";
  /** -1 unless its capacity is a weight. */
  readonly weight: number;
  readonly numApplications: number;
  readonly maxParallelApps: number;
  readonly resourcesUsed: ResourceReport;
  readonly allocatedContainers: number;
  readonly reservedContainers: number;
  readonly pendingContainers: number;
  readonly nodeLabels: readonly string[];
  readonly capacities: { readonly queueCapacitiesByPartition: readonly QueuePartitionReport[] };
  /** For a parent with children. The fields after it are for a leaf. */
  readonly queues?: { readonly queue: readonly QueueReport[] };
  readonly numActiveApplications?: number;
  readonly numPendingApplications?: number;
  readonly numContainers?: number;
  readonly maxApplications?: number;
  readonly maxApplicationsPerUser?: number;
  /** Its minimum-user-limit-percent. */
  readonly userLimit?: number;
  readonly userLimitFactor?: number;
  readonly users?: { readonly user?: readonly QueueUserReport[] };
}

export interface QueueUserReport {
  readonly username: string;
  readonly resourcesUsed: ResourceReport;
  readonly numActiveApplications: number;
  readonly numPendingApplications: number;
}

export interface WaitReport {
  readonly waiting: boolean;
  /** The limit that holds it, such as `user-limit`. */
  readonly limit?: string;
  /** The property that would change that, if one would. */
  readonly setting?: string;
  /** One sentence, also for an application that does not wait. */
  readonly message: string;
}

export interface ContainerReport {
  readonly id: string;
  readonly role: string;
  /** NEW until its process has started. */
  readonly state: "NEW" | "RUNNING" | "COMPLETE";
  readonly nodeId: string;
  readonly host: string;
  /** Its process, and process group, on `host`. */
  readonly pid?: number;
  readonly allocatedMB: number;
  readonly allocatedVCores: number;
  readonly startedTime: number;
  readonly finishedTime: number;
  readonly exitReason?: ExitReason;
  /** The status of a master that exited by itself. */
  readonly exitCode?: number;
  readonly diagnostics: string;
}

export interface ContainerLogs {
  readonly stdout: string;
  readonly stderr: string;
  /** Whether earlier output was dropped to keep the logs within their size. */
  readonly truncated: boolean;
  /** The offsets from which to read what is written after this. */
  readonly next: { readonly stdout: number; readonly stderr: number };
}

export interface CallerReport {
  readonly role: "administrator" | "user" | "worker" | "application";
  /** Left out for a worker. */
  readonly user?: string | undefined;
}

export interface TokenReport {
  readonly id: string;
  readonly role: "user" | "worker";
  readonly user?: string | undefined;
  readonly createdTime: number;
}

/** The body of every refusal. */
export interface ErrorReport {
  readonly RemoteException: { readonly exception: string; readonly message: string; readonly javaClassName: string };
}
