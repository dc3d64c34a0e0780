import type { Resource } from "@heddle/resources";

// Times are seconds from the workload's start. Resources are vectors, or text such as `memory=4Gi,vcores=2`.

export interface WorkloadNodes {
  readonly count: number;
  readonly resources: Resource | string;
  readonly label?: string;
}

/** Tasks that are alike, each in a container of its own unless its job has `executors`. One that is cut short starts again. */
export interface WorkloadContainers {
  /** Default: 1. */
  readonly count?: number;
  /** Default: 1Gi and one vcore. */
  readonly resources?: Resource | string;
  readonly duration: number;
  /** They are ready this long after their stage has begun, and `after` of its tasks have ended. */
  readonly delay?: number;
  readonly after?: number;
  /** They start together, and all start again if one is preempted. */
  readonly gang?: boolean;
  /** What they write stays on their executors until the next stage has ended, and is made again if it is lost. */
  readonly shuffle?: boolean;
  /** They cannot run twice, so their job fails if one is cut short. */
  readonly once?: boolean;
}

type SideBySide = WorkloadContainers | readonly WorkloadContainers[];

export type WorkloadStage = SideBySide | { readonly repeat: number; readonly stage: SideBySide };

/** Containers that each run one task after another. A job asks for as many as it has tasks, and gives idle ones back. */
export interface WorkloadExecutors {
  /** Default: 1Gi and one vcore. */
  readonly resources?: Resource | string;
  /** Held even when idle. Default: 0. */
  readonly least?: number;
  /** Default: as many as its queue and user could get on an idle cluster. */
  readonly most?: number;
  /** From one's grant until it can work. Default: 0. */
  readonly startup?: number;
  /** The same, for one that is granted when another has started already. Default: `startup`. */
  readonly laterStartup?: number;
  /** They hold cached data, so the last is never lent to another job. */
  readonly cache?: boolean;
  /** They hold what must be closed in order, so sharing waits for their tasks, however long. */
  readonly fragile?: boolean;
}

/** What really became of a job that was recorded. */
export interface Actual {
  readonly wait: number;
  readonly turnaround: number;
  readonly preempted: number;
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
  /** Its master is a plain command, which the limit on masters does not count. */
  readonly command?: boolean;
  /** False if it fails when its master is preempted. Default: true. */
  readonly rerun?: boolean;
  readonly executors?: WorkloadExecutors;
  /** Each begins when the one before has ended. A job with a master need have none. */
  readonly stages: readonly WorkloadStage[];
  /** How long it goes on after its last stage. */
  readonly linger?: number;
  readonly actual?: Actual;
}

export interface WorkloadReservation extends Pick<WorkloadContainers, "count" | "resources" | "duration" | "gang"> {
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
  /** Version 2 only adds fields. */
  readonly version: 1 | 2;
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

export const toMs = (seconds: number): number => Math.round(seconds * 1000);

export const groupsOf = (stage: WorkloadStage): readonly WorkloadContainers[] =>
  "stage" in stage ? groupsOf(stage.stage) : "duration" in stage ? [stage] : stage;

export const roundsOf = (stage: WorkloadStage): number => ("stage" in stage ? stage.repeat : 1);

export const countOf = (groups: readonly { readonly count?: number }[]): number =>
  groups.reduce((total, { count = 1 }) => total + count, 0);

export const containersOf = ({ stages }: WorkloadJob): number =>
  stages.reduce((total, stage) => total + roundsOf(stage) * countOf(groupsOf(stage)), 0);
