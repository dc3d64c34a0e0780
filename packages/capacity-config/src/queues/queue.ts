import type { Resource } from "@heddle/resources";
import type { Demand } from "../vectors/vector.js";
import type { Acl } from "./acl.js";
import type { PriorityGrant } from "./priorities.js";

/** What a queue is configured to get of one partition. */
export interface ConfiguredCapacity {
  /** As non-legacy mode reads them. Without `min`, that mode gives the queue nothing and lets it borrow nothing. */
  readonly min: Demand | undefined;
  readonly max: Demand | undefined;
  /** As legacy mode reads them. */
  readonly legacy: {
    readonly percent: number;
    readonly weight: number | undefined;
    readonly maxPercent: number;
    /** Whether the capacity is written as amounts, even if those come to nothing. */
    readonly absolute: boolean;
    readonly min: Resource | undefined;
    readonly max: Resource | undefined;
  };
  /** The part of a leaf, from 0 to 1, that application masters may hold. */
  readonly masterFraction: number;
}

export type QueueState = "RUNNING" | "STOPPED";

/** Settings of every queue, with what it inherits already applied. */
export interface QueueSettings {
  readonly name: string;
  readonly path: string;
  /** The parent's path; root has none. */
  readonly parent: string | undefined;
  /** Created on demand rather than listed in the file. */
  readonly dynamic: boolean;
  /** How long a dynamic queue outlasts its last application. Infinity for a queue that is never removed. */
  readonly expirySeconds: number;
  readonly state: QueueState;
  /** A refresh changes a live queue's state only where the file names one. */
  readonly stateIsExplicit: boolean;
  /** Counts under a parent ordered by `priority-utilization`. */
  readonly priority: number;
  /** By label, with "" for the default partition. A queue gets nothing of a label that is absent. */
  readonly capacities: ReadonlyMap<string, ConfiguredCapacity>;
  readonly accessibleLabels: "*" | ReadonlySet<string>;
  /** For requests that name no label; "" is the default partition. */
  readonly defaultLabel: string;
  /** This queue's own lists. `hasAccess` also asks its ancestors. */
  readonly acls: { readonly submit: Acl; readonly administer: Acl };
  /** The largest container. A kind that is absent has no limit of its own. */
  readonly maximumAllocation: Resource;
  /** Further applications wait. Ancestors' limits apply too. Infinity when unlimited. */
  readonly maxParallelApps: number;
  /** Infinity when unlimited. */
  readonly lifetime: { readonly maximumSeconds: number; readonly defaultSeconds: number };
  /** A user who is absent weighs 1. */
  readonly userWeights: ReadonlyMap<string, number>;
  /** Whether containers may be taken from it, provided that `config.preemption` is enabled. */
  readonly preemptable: boolean;
  readonly intraQueuePreemptable: boolean;
}

export interface LeafQueue extends QueueSettings {
  readonly kind: "leaf";
  readonly ordering: "fifo" | "fair" | "fifo-with-partitions" | "fifo-for-pending-apps";
  /** The file names no ordering, so `fifo` is only the default. */
  readonly isOrderingDefault: boolean;
  /** Whether `fair` favours applications that ask for more. */
  readonly sizeBasedWeight: boolean;
  readonly minimumUserLimitPercent: number;
  /** One user's cap, as a multiple of the guarantee. Infinity where the file says -1. */
  readonly userLimitFactor: number;
  /** The leaf's own setting. `queueLimits` gives the limit in force. */
  readonly maximumApplications: number | undefined;
  readonly defaultApplicationPriority: number;
  /** Who may have which priority, lowest first. With none, anyone may have any up to the cluster's highest. */
  readonly priorityGrants: readonly PriorityGrant[];
  /** Present when the leaf is reservable. */
  readonly plan: PlanSettings | undefined;
}

export interface ParentQueue extends QueueSettings {
  readonly kind: "parent";
  readonly ordering: "utilization" | "priority-utilization";
  readonly children: readonly Queue[];
  readonly allowZeroCapacitySum: boolean;
  readonly autoCreation: AutoCreation | undefined;
}

export type Queue = LeafQueue | ParentQueue;

export type AutoCreation =
  /** `auto-create-child-queue`: leaves directly below, all from one template. */
  | { readonly style: "managed"; readonly maxQueues: number; readonly failOnExceedingCapacity: boolean }
  /** `auto-queue-creation-v2`: leaves and missing parents, down to `maxDepth` levels. */
  | { readonly style: "flexible"; readonly maxQueues: number; readonly maxDepth: number };

/** How a reservable leaf admits reservations. */
export interface PlanSettings {
  readonly agent: "aligned" | "greedy";
  readonly policy: "capacity-over-time" | "no-overcommit";
  /** One user's quotas under capacity-over-time: at any instant, and on average over `windowMs`. */
  readonly instantaneousMaxPercent: number;
  readonly averagePercent: number;
  readonly windowMs: number;
  readonly enforcementWindowMs: number;
  readonly moveOnExpiry: boolean;
  readonly showAsQueues: boolean;
  readonly acls: { readonly submit: Acl; readonly list: Acl; readonly administer: Acl };
}
