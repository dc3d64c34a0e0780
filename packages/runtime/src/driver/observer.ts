import type { ExecutorLoss } from "../launcher.js";
import type { Executor } from "./executor.js";

export interface PoolObserver {
  joined?(executor: Executor): void;
  /** It must get no new work. Once it is idle, it is released. */
  draining?(id: string): void;
  /** An executor that was draining may have work again. */
  reprieved?(id: string): void;
  lost?(executor: Executor, loss: ExecutorLoss): void;
  /** It was idle, and has been given back. */
  released?(executor: Executor): void;
  /** A borrowed executor has ended before it joined. */
  missed?(id: string, loss: ExecutorLoss): void;
  /** Why executors have not started yet. */
  waiting?(reason: string): void;
  /** What a task printed is about to be written. */
  printing?(): void;
  /** The pool has failed or was closed: no executor will answer again. */
  ended?(error: Error): void;
  /** The executors are about to be ended, and can be called one last time. It must bound its own time. */
  closing?(): Promise<void>;
  /** The executors are gone, and so cannot write any more: the time to delete what they left in shared places. */
  cleanUp?(): Promise<void>;
  /** The same, when the process is exiting and nothing can be awaited. */
  cleanUpNow?(): void;
}
