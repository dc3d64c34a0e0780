import type { Resource, ResourceCalculator } from "@heddle/resources";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Property } from "../property.js";
import type { ParentQueue, Queue } from "./queue.js";

/** Settings that belong to no one queue. */
export interface SchedulerSettings {
  /**
   * Hadoop makes a reservable leaf a parent: no mapping may name it, it takes no leaf's ordering, and outside legacy mode
   * it keeps only a plain percentage.
   * The YAML form, where every leaf is reservable, is Heddle's own and free of those rules.
   */
  readonly dialect: "hadoop" | "heddle";
  /** In legacy mode, siblings use one kind of capacity and percentages add up to 100. */
  readonly legacyMode: boolean;
  readonly calculator: ResourceCalculator;
  /** Kinds of resource that `yarn.resource-types` declares beside memory and vcores. */
  readonly resourceTypes: readonly string[];
  readonly minimumAllocation: Resource;
  readonly maximumAllocation: Resource;
  /** Running and pending, over all queues. */
  readonly maximumApplications: number;
  /** Replaces each leaf's share of `maximumApplications`. */
  readonly maximumApplicationsPerQueue: number | undefined;
  /** For one user over all queues. Infinity when unlimited. */
  readonly userParallelApps: { readonly default: number; readonly byUser: ReadonlyMap<string, number> };
  readonly maximumApplicationPriority: number;
  /** Delays are counted in missed chances to schedule; a `rackAdditionalDelay` of -1 is unset. */
  readonly locality: {
    readonly nodeDelay: number;
    readonly rackAdditionalDelay: number;
    readonly rackFullReset: boolean;
  };
  readonly aclsEnabled: boolean;
  /** Heddle's own: busy jobs hand executors to jobs that have fewer. Hadoop has no such rule, and ignores the property. */
  readonly sharing: boolean;
  readonly preemption: PreemptionSettings;
  readonly reservations: ReservationSettings;
}

/** Fractions that Hadoop holds in 32 bits are already rounded so. */
export interface PreemptionSettings {
  readonly enabled: boolean;
  readonly observeOnly: boolean;
  readonly intervalMs: number;
  readonly waitBeforeKillMs: number;
  readonly totalPerRound: number;
  readonly maxIgnoredOverCapacity: number;
  readonly naturalTerminationFactor: number;
  readonly conservativeDrf: boolean;
  readonly lazy: boolean;
  readonly forReservedContainers: boolean;
  readonly balanceCountsReservedContainers: boolean;
  readonly toBalance: { readonly enabled: boolean; readonly waitBeforeKillMs: number };
  readonly intraQueue: {
    readonly enabled: boolean;
    readonly minimumThreshold: number;
    readonly maxAllowableLimit: number;
    readonly order: "userlimit_first" | "priority_first";
    readonly conservativeDrf: boolean;
  };
  readonly byQueuePriority: {
    readonly enabled: boolean;
    readonly reservedContainerDelayMs: number;
    readonly allowMoveReservation: boolean;
  };
}

export interface ReservationSettings {
  /** Switched on by the site's flag, or by any reservable queue. */
  readonly enabled: boolean;
  readonly aclsEnabled: boolean;
  readonly stepMs: number;
  readonly maxPeriodMs: number;
  readonly favorEarlyAllocation: boolean;
  readonly smoothnessFactor: number;
}

export interface MappingRule {
  readonly match: { readonly by: "anyone" } | { readonly by: "user" | "group" | "application"; readonly name: string };
  readonly action: /** Whole parts of `target` may be variables such as `%user`. */
    | { readonly type: "place"; readonly target: string; readonly create: boolean }
    | { readonly type: "reject" }
    /** Changes what `%default` means for the rules that follow. */
    | { readonly type: "set-default"; readonly target: string };
  /** What happens when the target cannot be used. */
  readonly fallback: "skip" | "default" | "reject";
}

/** A configuration that loads. */
export interface CapacityConfig extends SchedulerSettings {
  readonly root: ParentQueue;
  /** By path, each parent before its children. */
  readonly queues: ReadonlyMap<string, Queue>;
  /** Every label that some property mentions. */
  readonly labels: readonly string[];
  readonly mappings: { readonly rules: readonly MappingRule[]; readonly override: boolean };
  /** By full name, after layering and with variables expanded. */
  readonly properties: ReadonlyMap<string, Property>;
  /** Those that need no cluster to be seen; `capacityWarnings` gives the rest. */
  readonly warnings: readonly Diagnostic[];
}
