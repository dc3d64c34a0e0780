import type { Resource } from "@heddle/resources";
import type { Container, SchedulerCommand, SchedulerEvent } from "@heddle/scheduler";
import type { WorkloadContainers } from "../workload/model.js";

/** What a job needs of the simulation around it. Times are whole milliseconds, as a plan needs them. */
export interface World {
  readonly now: number;
  send(event: SchedulerEvent): void;
  /** Actions for one time are done in the order in which they were given. */
  at(time: number, action: () => void): void;
  obtainable(applicationId: string, resource: Resource): number;
}

/** Tasks that are ready. */
export interface Tasks {
  readonly group: WorkloadContainers;
  readonly durationMs: number;
  /** Counts the stages that have begun, repeats included. */
  readonly stage: number;
}

export const CUT_SHORT = "A task that cannot run twice was preempted.";

export type Notice = Extract<SchedulerCommand, { type: "warn" | "reprieve" | "recall" }>;

/** Gets a job's tasks done, in containers of their own or on executors. */
export interface Crew {
  /** It has all that it may ask for, and could use more of this size. */
  readonly cappedAt?: Resource | undefined;
  take(tasks: Tasks): void;
  launched(container: Container): void;
  preempted(container: Container): void;
  hear?(notice: Notice): void;
}

/** What a crew tells its job. */
export interface Foreman {
  readonly id: string;
  /** False once the crew has been dismissed. */
  readonly isOn: boolean;
  /** Containers have been taken away, or work has been lost with them. */
  lost(containers: number, workMs: number): void;
  fail(why: string): void;
  /** What it lacks may have changed. */
  changed(): void;
}
