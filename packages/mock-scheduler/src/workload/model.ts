import type { Resource } from "@heddle/resources";

// Times are seconds from the workload's start. Resources are vectors, or text such as `memory=4Gi,vcores=2`.

export interface WorkloadNodes {
  readonly count: number;
  readonly resources: Resource | string;
  readonly label?: string;
}

/** Containers that are alike. One that is preempted starts again from the beginning. */
export interface WorkloadContainers {
  /** Default: 1. */
  readonly count?: number;
  /** Default: 1Gi and one vcore. */
  readonly resources?: Resource | string;
  readonly duration: number;
  /** How long after their stage begins they are asked for. */
  readonly delay?: number;
  /** They start together, and all start again if one is preempted. */
  readonly gang?: boolean;
}

export interface WorkloadJob {
  readonly name?: string;
  readonly queue?: string;
  readonly user?: string;
  readonly priority?: number;
  readonly label?: string;
  /** Default: 0. */
  readonly submit?: number;
  /** By default that of its reservation, or none. */
  readonly deadline?: number;
  /** The name of the reservation that it runs in. */
  readonly reservation?: string;
  /** A container that starts first and stays to the end. */
  readonly master?: Resource | string;
  /** Each begins when the one before has ended. */
  readonly stages: readonly (WorkloadContainers | readonly WorkloadContainers[])[];
}

export interface WorkloadReservation extends Omit<WorkloadContainers, "delay"> {
  readonly name: string;
  readonly queue?: string;
  readonly user?: string;
  /** When it is asked for. Default: 0. */
  readonly submit?: number;
  /** The earliest that it may start. Default: `submit`. */
  readonly arrival?: number;
  readonly deadline: number;
}

/** A cluster and the work that comes to it. As JSON, this is the workload file. */
export interface Workload {
  readonly version: 1;
  /** What a reader should know, such as what had to be estimated. */
  readonly notes?: readonly string[];
  readonly nodes: readonly WorkloadNodes[];
  readonly reservations?: readonly WorkloadReservation[];
  readonly jobs: readonly WorkloadJob[];
}

export const WORKLOAD_LIMITS = {
  bytes: 256 * 2 ** 20,
  nodes: 100_000,
  jobs: 1_000_000,
  containers: 10_000_000,
  containersInGroup: 1_000_000,
  seconds: 366 * 86_400,
} as const;

export const groupsOf = (stage: WorkloadJob["stages"][number]): readonly WorkloadContainers[] => [stage].flat();

export const containersOf = ({ stages }: WorkloadJob): number =>
  stages.flatMap(groupsOf).reduce((total, { count = 1 }) => total + count, 0);
