import type { ExecutorLoss, ExecutorRequest } from "../../launcher.js";
import type { Estate } from "../kind.js";

/** Reports about an executor that was withdrawn, and repeated ones, are harmless. */
export interface EngineEvents {
  /** Why it has not started, as the rest of a sentence. */
  pending(id: string, reason: string): void;
  ended(id: string, loss: ExecutorLoss): void;
  /** It will not start, and asking again would not help. */
  refused(id: string, error: Error): void;
}

/** What differs between Kubernetes and Slurm. */
export interface Engine {
  readonly estate: Estate;
  /** The address of this machine that the engine's nodes most likely reach. */
  readonly driverHost: string;
  submit(requests: readonly ExecutorRequest[], gang: boolean): void;
  withdraw(ids: readonly string[]): void;
  /** Called every second with the executors of which news is due: they have not joined, or are cut off. */
  attend(awaited: { readonly starting: readonly string[]; readonly cutOff: readonly string[] }): void;
  /** Whether another job waits for room that this one's executors might hold. */
  isContended(): Promise<boolean>;
  /** Stops watching and submitting, and deletes the estate. */
  close(): Promise<void>;
}

/** `application` is unique, and valid as a Kubernetes name and label. */
export type OpenEngine = (application: string, events: EngineEvents) => Promise<Engine>;
