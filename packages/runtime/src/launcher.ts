import type { Tracer, WorkSource } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { ExecutorUse, Recall } from "@heddle/resources/internal/sizing";

export type { ExecutorUse, Recall };

export interface ExecutorRequest {
  /** Chosen by the pool, and never used twice. */
  readonly id: string;
  /** What the executor needs to find the driver and to have its locale. Holds a secret: keep it out of logs. */
  readonly env: Readonly<Record<string, string>>;
  readonly resource: Resource;
  /** Where the data of the latest job is, best first. Any other host will do. */
  readonly preferredHosts: readonly string[];
}

export interface ExecutorLoss {
  /** `exited` and `out-of-memory` may be a task's fault, and count against it. The others never are. */
  readonly reason: "exited" | "out-of-memory" | "preempted" | "node-lost" | "launch-failed" | "driver-unreachable";
  readonly message: string;
}

/** How a pool uses its executors. */
export interface PoolUse {
  /** By id, those whose use has changed since the last report. */
  readonly changed: ReadonlyMap<string, ExecutorUse>;
  readonly waitingTasks: number;
  /** How many more executors it would ask a larger cluster for. */
  readonly unasked: number;
}

/** How a launcher tells the pool what happened. */
export interface LauncherEvents {
  /** The executor has ended or will never start. Reporting one that was released, or one twice, is harmless. */
  lost(id: string, loss: ExecutorLoss): void;
  /** The executor will be taken away at `deadline` (epoch milliseconds), and is released as soon as it is idle. */
  draining(id: string, deadline: number): void;
  /** An executor that was draining will stay after all. */
  reprieved(id: string): void;
  /** All the executors that are now wanted back. The pool releases each as soon as it is idle. */
  recalled(recalls: readonly Recall[]): void;
  /** The cluster has grown, and now suits so many executors. */
  offered(executors: number): void;
  /** Why requested executors have not started yet, in a sentence for the user. */
  waiting(reason: string): void;
  /** The application cannot go on: it was killed, refused or cut off. Running and later jobs fail with `error`. */
  failed(error: Error): void;
}

/**
 * Starts and stops executor processes for one application. An executor is `node` running `executorCommand()`.
 * Whoever starts one gives it an empty folder in `HEDDLE_EXECUTOR_SCRATCH` and deletes that folder when it has ended.
 * A launcher never keeps the driver's process alive between calls: it unrefs its sockets, timers and children.
 */
export interface Launcher {
  /** Whether executors see the driver's node_modules at the same paths, so that packages need not be sent. */
  readonly sharesPackages?: boolean;
  /** Whether executors run as an unprivileged user of the system, who is not the driver's. */
  readonly isConfined?: boolean;
  /** A sentence for a user whose executors cannot see a file that the driver can. */
  readonly filesAdvice?: string;
  /**
   * Called once, first. For a user who named none, it may say how many executors of `resource` suit the cluster, and
   * which address of this machine they can reach.
   */
  start(
    application: { readonly name: string; readonly resource: Resource },
    events: LauncherEvents,
  ): Promise<{ readonly executors?: number; readonly driverHost?: string }>;
  /** Asks for executors. Each starts when it can, on its own; with `gang`, they start all together or not at all. */
  launch(requests: readonly ExecutorRequest[], options?: { readonly gang?: boolean }): void;
  /** A job is starting whose data is on these hosts, best first. Requests that still wait may be placed by it. */
  prefer?(hosts: readonly string[]): void;
  /** The hosts on which executors are about to start. Tasks whose data is there wait a little for them. */
  expectedHosts?(): readonly string[];
  /** A launcher that has this method is elastic: it is asked for executors as tasks are ready, and gets idle ones back. */
  report?(use: PoolUse): void;
  /** The most executors that the cluster could hold now. Without an answer, a group of any size is tried. */
  measure?(): Promise<number | undefined>;
  /** The executor has reached the driver. */
  joined?(id: string): void;
  /** Its connection has closed. A launcher that has this method gets 15 seconds rather than 3 to report the cause. */
  disconnected?(id: string): void;
  /** Ends an executor by force, even a frozen one, or withdraws its request. */
  release(id: string): void;
  /** Ends every executor and the application, and resolves when they are gone. */
  stop(outcome: "succeeded" | "failed"): Promise<void>;
  /** Not promised: by this, the launcher for Heddle's manager learns what to show of the application's jobs. */
  readonly follow?: (source: WorkSource) => void;
  /** Not promised: with this, that launcher records the application's work for simulations. It is there after `start`. */
  readonly tracer?: Tracer | undefined;
  /** The driver's process is exiting without `stop`: do what can be done synchronously. */
  abandon?(outcome: "succeeded" | "failed"): void;
}
